"""How the class in a certificate differs from the class in a data file."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from certify.model.classes import HypothesisClass, SetFamily
from certify.support.text import counted
from certify.support.wording import option, worded

Class = Any  # a class of any kind that a certificate can hold
_SHOWN = 3


def _same_rows(proved: Class, read: Class) -> bool:
    return bool(np.array_equal(proved.rows, read.rows) if _plain(read) else proved.rows == read.rows)


def _plain(H: Class) -> bool:
    return isinstance(H, HypothesisClass)


def name_differences(proved: Class, read: Class) -> list[str]:
    """For two copies of one class: each name in the certificate that the file does not bear out."""
    found = []
    for j in range(proved.coordinates if proved.coordinate_names or proved.label_names else 0):
        ours, theirs = proved.coordinate_name(j), read.coordinate_name(j)
        if proved.coordinate_names and ours != theirs:
            found.append(f"column {j} is {ours!r} in the certificate and {theirs!r} in the file")
        for a, name in enumerate(proved.label_names[j] if proved.label_names else ()):
            if name != (other := read.label_name(j, a)):
                found.append(
                    f"label {a} of column {j} is {name!r} in the certificate and {other!r} in the file"
                )
    return found


def class_differences(proved: Class, read: Class) -> Iterator[str]:
    """For two different classes: what differs, and the reading flag that may be the cause."""
    if isinstance(proved, SetFamily) and isinstance(read, SetFamily):
        yield from _set_differences(proved, read)
    elif any(isinstance(H, SetFamily) and H.is_sparse for H in (proved, read)) and _size(proved) != _size(
        read
    ):
        yield f"the certificate has {_size(proved)}, the file {_size(read)}"
    else:
        yield from _table_differences(proved.table(), read.table())


def _size(H: Class) -> str:
    return f"{counted(len(H), 'row')} on {counted(H.coordinates, 'column')}"


def _set_differences(proved: SetFamily, read: SetFamily) -> Iterator[str]:
    if proved.coordinates != read.coordinates:
        yield f"the certificate has {counted(proved.coordinates, 'point')}, the file {read.coordinates:,}"
    yield from _column_differences(proved, read)
    # One new point shifts the numbers of others, so sets are told apart by names where both sides have them.
    named = bool(proved.coordinate_names and read.coordinate_names)
    ours, theirs = (
        {tuple(sorted(map(H.coordinate_name if named else str, points))) for points in H.listed()}
        for H in (proved, read)
    )
    if ours == theirs and proved.sets != read.sets:
        yield "the sets have the same names but other numbers, and only numbers are certified"
    for where, only in (("certificate", ours - theirs), ("file", theirs - ours)):
        if only:
            examples = ["{" + ", ".join(points)[:200] + "}" for points in sorted(only)[: _SHOWN + 1]]
            yield f"{counted(len(only), 'set')} in the {where} only: {first_few(examples)}"


def _table_differences(proved: Class, read: Class) -> Iterator[str]:
    if _plain(proved) != _plain(read):
        patterns = worded(python="ListClass.patterns", command_line="`certify patterns`")
        yield (
            f"the certificate's cells are single labels: for the file's patterns, see {patterns}"
            if _plain(proved)
            else f"the certificate's cells are lists of labels: see {option('lists', True)}"
        )
        return
    if proved.coordinates != read.coordinates:
        yield f"the certificate has {counted(proved.coordinates, 'column')}, the file {read.coordinates:,}"
        yield from _column_differences(proved, read)
        if proved.coordinates == len(read) or len(proved) == read.coordinates:
            yield f"the file may have been read the other way round: see {option('transpose', True)}"
        return
    if proved.alphabet_size != read.alphabet_size:
        yield f"the certificate has k = {proved.alphabet_size:,}, the file k = {read.alphabet_size:,}"
        if _same_rows(proved, read):
            yield f"the rows are the same: try {option('alphabet_size', proved.alphabet_size)}"
            return
    yield from _column_differences(proved, read)
    # One new label shifts the numbers of others, so rows are told apart by their names where they can be.
    named = bool(proved.label_names) or not read.label_names
    ours, theirs = _row_set(proved, named), _row_set(read, named)
    if not named and (written := _row_set(read, True)) & ours:
        theirs = written
    if ours == theirs:
        yield (
            "the rows have the same names but other numbers, and only numbers are certified: "
            f"{option('alphabet_size', proved.alphabet_size)} keeps integer labels as they are"
        )
    for where, only in (("certificate", ours - theirs), ("file", theirs - ours)):
        if only:
            examples = ["(" + ", ".join(row)[:200] + ")" for row in sorted(only)[: _SHOWN + 1]]
            yield f"{counted(len(only), 'row')} in the {where} only: {first_few(examples)}"
    if proved.coordinate_names in theirs - ours or read.coordinate_names in ours - theirs:
        flags = f"{option('header', True)} and {option('header', False)}"
        yield f"one side takes the first line for names and the other for a row: see {flags}"


def _column_differences(proved: Class, read: Class) -> Iterator[str]:
    if not (proved.coordinate_names and read.coordinate_names):
        return
    ours, theirs = Counter(proved.coordinate_names), Counter(read.coordinate_names)
    if ours - theirs:
        yield f"columns in the certificate only: {first_few(list(map(repr, ours - theirs)))}"
    if theirs - ours:
        yield f"columns in the file only: {first_few(list(map(repr, theirs - ours)))} (see {option('drop')})"
    if ours == theirs and proved.coordinate_names != read.coordinate_names:
        yield "the columns have the same names, in another order"


def _row_set(H: Class, named: bool) -> set[tuple[str, ...]]:
    def cell(j: int, value: Any) -> str:
        if isinstance(value, tuple):
            return "{" + ", ".join(sorted(cell(j, a) for a in value)) + "}"
        return str(H.label_name(j, value) if named else value)

    rows = map(np.ndarray.tolist, H.rows) if _plain(H) else H.rows
    return {tuple(cell(j, value) for j, value in enumerate(row)) for row in rows}


def first_few(items: list[str], separator: str = ", ") -> str:
    return separator.join(items[:_SHOWN] + ["..."] * (len(items) > _SHOWN))
