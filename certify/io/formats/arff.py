"""Weka's ARFF: attributes with declared types, then rows that are dense or sparse."""

import re

from certify.io.files import File
from certify.labels.cells import Verbatim, is_number, shown
from certify.labels.table import Table, from_rows
from certify.support.errors import InputError

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[^\s,{}'"%][^\s,{}%]*|\S""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_KINDS = dict.fromkeys(("numeric", "real", "integer"), "numeric") | {"string": "string", "date": "string"}


def read(file: File) -> Table:
    tokens = ([token for token in _TOKEN.findall(line) if token[0] != "%"] for line in file.lines())
    lines = ((number, line) for number, line in enumerate(tokens, 1) if line)
    names: list[str] = []
    kinds: list[str | set[str]] = []  # numeric, string, or the declared values
    zeros = []  # what a sparse row leaves out
    for number, (keyword, *rest) in lines:
        if keyword.lower() == "@data" and not rest:
            break
        if keyword.lower() == "@relation":
            continue
        kind = rest[1].lower() if keyword.lower() == "@attribute" and len(rest) > 1 else ""
        if kind not in _KINDS and (kind != "{" or rest[-1] != "}"):
            raise InputError(f"line {number} is no @attribute of numbers, strings, dates or values in braces")
        values = _cells(rest[2:-1])
        names.append(_unquoted(rest[0]))
        kinds.append(_KINDS.get(kind) or {*map(_label, values)})
        zeros.append("0" if kinds[-1] == "numeric" else values[0])
    else:
        raise InputError("the ARFF file has no @data line")

    def label(cell: tuple[int, str]) -> str:
        kind, token = kinds[cell[0]], cell[1]
        if token in ("?", "") or (kind == "numeric" and is_number(token := _unquoted(token))):
            return token
        if kind == "string" or (isinstance(kind, set) and _label(token) in kind):
            return _label(token)
        raise InputError(f"{shown(token)} is not a value that is declared for {shown(names[cell[0]])}")

    return from_rows(((n, [*enumerate(_row(n, line, zeros))]) for n, line in lines), "line", names, label)


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[0] != token[-1]:
        return token
    escape = r"\\(?:u([0-9a-fA-F]{4})|(.))"
    return re.sub(escape, lambda m: chr(int(m[1], 16)) if m[1] else _ESCAPES.get(m[2], m[2]), token[1:-1])


def _label(token: str) -> str:
    """In quotes, ? is a value and not a missing one, so it keeps them."""
    return Verbatim("'?'" if (text := _unquoted(token)) == "?" else text) if token else ""


def _cells(tokens: list[str]) -> list[str]:
    """The tokens between commas, or each token if there are no commas."""
    if "," not in tokens:
        return tokens or [""]
    return [cell.strip() for cell in " ".join("\n" if t == "," else t for t in tokens).split("\n")]


def _row(number: int, tokens: list[str], zeros: list[str]) -> list[str]:
    if tokens[0] != "{":
        return _cells(tokens)
    entries = [token for token in tokens[1:-1] if token != ","]
    given = dict(zip(entries[::2], entries[1::2], strict=False))
    cells = [given.pop(str(j), zero) for j, zero in enumerate(zeros)]
    if given or tokens[-1] != "}" or 2 * len({*entries[::2]}) != len(entries):
        raise InputError(f"line {number}: a sparse row is {{index value, …}}, with each index once")
    return cells
