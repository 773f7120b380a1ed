"""Weka's ARFF: named attributes, then rows that are dense or sparse."""

import csv
import re
from collections.abc import Iterator, Sequence

from certify.io.splitting import Row
from certify.labels.cells import shown
from certify.labels.table import Table, from_rows
from certify.model.classes import require_table_fits
from certify.support.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*" """.strip()
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_QUOTED_OR_COMMENT = re.compile(rf"(?<![^\s,{{])({_QUOTED})|%.*")


def is_arff(lines: Sequence[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line and not line.startswith("%")), "")
    return re.match(r"@(relation|attribute)\s", first, re.IGNORECASE) is not None


def arff_table(lines: Sequence[str]) -> Table:
    numbered = ((number, line) for number, text in enumerate(lines, 1) if (line := _plain(text)))
    names, defaults = [], []
    for number, line in numbered:
        if line.lower() == "@data":
            break
        if (attribute := _ATTRIBUTE.fullmatch(line)) and attribute[2].lower() != "relational":
            names.append(_cells(attribute[1], number)[0])
            nominal = attribute[2].startswith("{")
            # A sparse row leaves out zeros, and the zero of a nominal attribute is its first value.
            defaults.append(_cells(attribute[2].strip("{}"), number)[0] if nominal else "0")
        elif not line.lower().startswith("@relation"):
            raise InputError(
                f"line {number}, {shown(line)}, is not a plain @attribute, nor @relation or @data"
            )
    else:
        raise InputError("the ARFF file has no @data line")
    require_table_fits(len(lines) - lines.count("") - number, len(names))
    return from_rows(_rows(numbered, defaults), names=names).saying("ARFF")


def _plain(line: str) -> str:
    """A line without its comment, and with both of ARFF's quotation marks as the one that csv knows."""

    def requoted(match: re.Match[str]) -> str:
        inner = re.sub(r"\\(.)", r"\1", match[1][1:-1]) if match[1] else None
        return "" if inner is None else '"' + inner.replace('"', '""') + '"'

    return (_QUOTED_OR_COMMENT.sub(requoted, line) if re.search("['\"%]", line) else line).strip()


def _cells(text: str, number: int, delimiter: str = ",") -> list[str]:
    try:
        return next(csv.reader([text.replace("\t", " ")], delimiter=delimiter, skipinitialspace=True)) or [""]
    except csv.Error as error:
        raise InputError(f"line {number} cannot be split: {error}") from None


def _rows(lines: Iterator[tuple[int, str]], defaults: list[str]) -> Iterator[Row]:
    for number, line in lines:
        if not line.startswith("{"):
            yield number, _cells(line, number, "," if "," in line or len(defaults) == 1 else " ")
            continue
        row = defaults.copy()
        for entry in re.findall(r'(?:"[^"]*"|[^,"])+', line[1:].removesuffix("}").strip()):
            index, *label = _cells(entry.strip(), number, " ")
            if not (re.fullmatch("[0-9]{1,9}", index) and int(index) < len(row) and len(label) == 1):
                raise InputError(
                    f"line {number}: {shown(entry.strip())} is not an attribute's index and a value"
                )
            row[int(index)] = label[0]
        if not line.endswith("}"):
            raise InputError(f"line {number}: the sparse row is not closed with }}")
        yield number, row
