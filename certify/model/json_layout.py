"""A certificate as JSON with one row, step or case per line, so that diffs are readable."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from certify.support.errors import InputError
from checker.core.syntax.limits import FILE_BYTES

_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_spaced = json.JSONEncoder().encode


def lay_out(file: dict[str, Any]) -> bytes:
    data = (_value(file, "", "") + "\n").encode("ascii")
    if len(data) > FILE_BYTES:
        raise InputError(f"the certificate takes {len(data):,} bytes, past the size limit of {FILE_BYTES:,}")
    return data


def _value(value: Any, key: str, indent: str) -> str:
    inner = indent + " "
    if isinstance(value, dict) and key != "field":
        return _block("{}", (f"{_spaced(k)}: {_value(v, k, inner)}" for k, v in value.items()), indent)
    if key == "claims":
        return _block("[]", (_value(claim, "", inner) for claim in value), indent)
    if isinstance(value, np.ndarray):
        return _block("[]", _table_lines(value), indent)
    if isinstance(value, list | tuple) and any(isinstance(item, list | tuple | dict) for item in value):
        return _block("[]", map(_compact, value), indent)
    return _spaced(value)


def _block(brackets: Sequence[str], lines: Iterable[str], indent: str) -> str:
    body = f",\n{indent} ".join(lines)
    return f"{brackets[0]}\n{indent} {body}\n{indent}{brackets[1]}"


def _table_lines(table: Any) -> Iterable[str]:
    for start in range(0, len(table), 4096):  # in blocks: one encoder call each, and little memory
        yield from _compact(table[start : start + 4096].tolist())[1:-1].replace("],[", "]\n[").split("\n")
