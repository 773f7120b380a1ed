"""Tables held in Python: sequences, NumPy arrays and DataFrames. Their first row is never a header."""

import json
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.labels.cells import Listed, Nested, clean, in_order, shown
from certify.labels.table import Row, Table, from_codes, from_rows, require_few_texts
from certify.labels.unclear import unclear
from certify.model.classes import require_table_fits
from certify.support.errors import InputError
from certify.support.text import decimal


def cell_text(value: Any) -> str:
    """A Python value as a file would spell it. Equal values, such as 1, 1.0 and True, are spelled alike.

    >>> [cell_text(value) for value in (1, 2.0, True, None, " a", {2, 1})]
    ['1', '2', '1', '', 'a', '["1", "2"]']
    """
    if isinstance(value, str):
        return clean(value if isinstance(value, Listed | Nested) else str.__str__(value))
    if isinstance(value, bytes):
        return clean(value.decode(errors="backslashreplace"))
    whole = isinstance(value, float | np.floating) and float(value).is_integer()
    if whole or isinstance(value, bool | np.bool_) or type(value) is int:
        return decimal(int(value))
    if value is None or value is np.ma.masked:
        return ""
    if isinstance(value, np.ndarray):
        return cell_text(value.tolist())
    if isinstance(value, list | tuple | Set):
        texts = [cell_text(item) for item in value]
        text = json.dumps(in_order(texts) if isinstance(value, Set) else texts, ensure_ascii=False)
        return Nested(value) if any(isinstance(item, Nested) for item in texts) else Listed(text)
    return Nested(value) if isinstance(value, Mapping) else str(value)


def point_text(value: Any) -> str:
    """The name of a vertex, an element or a column, which may well be a tuple."""
    if isinstance(value, tuple | list):
        return f"({', '.join(map(point_text, value))})"
    if isinstance(value, Set):  # in sorted order, since the order of a set changes from run to run
        return f"{{{', '.join(in_order(map(point_text, value)))}}}"
    return cell_text(value)


def point_rows(rows: Iterable[Iterable[Any]]) -> list[Row]:
    return [(number, [*map(point_text, row)]) for number, row in enumerate(rows, 1)]


def object_table(rows: Any, literal: bool = True) -> Table:
    """The table of a DataFrame, an array, or any iterable of rows."""
    if hasattr(rows, "columns") and hasattr(rows, "to_numpy"):
        return _frame_table(rows)
    if hasattr(rows, "toarray") and len(rows.shape) == 2:
        require_table_fits(*rows.shape)
        rows = rows.toarray()
    if hasattr(rows, "__array__"):
        array = rows if np.ma.isMaskedArray(rows) else np.asarray(rows)
        if not literal:
            _require_no_scores(array)
        return _array_table(array)
    if isinstance(rows, Mapping):
        raise InputError("a dict may hold rows or columns; pass its values() as rows, or make it a DataFrame")
    if not isinstance(rows, Iterable):
        raise InputError(f"a class is a collection of rows, not {shown(repr(rows))}")
    rows = list(rows)
    if rows and all(isinstance(row, Mapping) for row in rows):
        return _record_table(rows)
    return from_rows(_sequences(rows), "row", as_text=cell_text)


def named(table: Table, columns: Iterable[Any]) -> Table:
    """The table with these names for its columns, unless they only count 0, 1, 2, …"""
    names = tuple(map(point_text, columns))
    if len(names) != table.codes.shape[1]:
        raise InputError(f"there are {len(names)} names for {table.codes.shape[1]} columns")
    return table if names == tuple(map(str, range(len(names)))) else replace(table, names=names)


def _require_no_scores(array: NDArray[Any]) -> None:
    """Spelling out an array of probabilities, only to refuse its first cell, would take long."""
    if array.dtype.kind != "f" or array.ndim < 2 or not (fractions := np.floor(array) < array).any():
        return
    u, j, *_ = place = np.unravel_index(fractions.argmax(), array.shape)
    fault = f"row {u + 1}, column {j + 1} holds '{array[place]}', a measurement or a probability"
    if array.ndim > 2:
        raise InputError(f"{fault}; take array.argmax(axis=-1)")
    raise unclear(f"{fault}; take array > 0.5 for two labels", provided="it is a label", literal=True)


def _array_table(array: NDArray[Any]) -> Table:
    if array.ndim == 1 and array.dtype.names:
        require_table_fits(len(array), len(array.dtype.names))
        return from_rows(_sequences(array.tolist()), "row", array.dtype.names, cell_text)
    if (array.ndim == 1 and array.dtype.kind in "OSUT") or (array.ndim == 3 and array.size):
        require_table_fits(len(array), array[:1].size)  # a string in each row, or a list in each cell
        return object_table(array.tolist())
    if array.ndim != 2:
        raise InputError(f"a class has 2 axes, hypotheses and points, and not the shape {array.shape}")
    require_table_fits(*array.shape)
    if array.dtype.kind not in "biuf" or np.ma.is_masked(array):
        return from_rows(_sequences(row.tolist() for row in array), "row", as_text=cell_text)
    array = np.asarray(array)
    least, most = float(array.min(initial=0)), float(array.max(initial=0))
    if least >= 0 and most < 2**16:  # small integers are their own codes, which spares a sort
        codes = array.astype(np.min_scalar_type(int(most)))
        if array.dtype.kind != "f" or np.array_equal(codes, array):
            return from_codes(codes, [str(label) for label in range(int(most) + 1)])
    values = np.unique(array)
    require_few_texts(len(values))
    codes = np.searchsorted(values, array).astype(np.min_scalar_type(len(values)))
    return from_codes(codes, [cell_text(value) for value in values])


def _record_table(records: Sequence[Mapping[Any, Any]]) -> Table:
    """Rows that map each point to its label. A point that a record lacks is an empty cell."""
    points = list({point: None for record in records for point in record})
    require_table_fits(len(records), len(points))
    rows = ([*map(record.get, points)] for record in records)
    return named(from_rows(_sequences(rows), "row", as_text=cell_text), points)


def _frame_table(frame: Any) -> Table:
    require_table_fits(*frame.shape)
    types = set(frame.dtypes)
    # A common type would round large integers to floats, so mixed columns go cell by cell.
    mixed = len(types) > 1 and hasattr(frame, "astype") and not all(str(t).startswith("int") for t in types)
    return named(_array_table((frame.astype(object) if mixed else frame).to_numpy()), frame.columns)


def _sequences(rows: Iterable[Any]) -> Iterator[tuple[int, Sequence[Hashable]]]:
    for number, row in enumerate(rows, 1):
        if isinstance(row, bytes):
            row = cell_text(row)
        if isinstance(row, Set | Mapping) or not isinstance(row, Iterable) or getattr(row, "ndim", 1) == 0:
            raise InputError(f"row {number} is {shown(repr(row))}, but each row must be a sequence of labels")
        if isinstance(row, str) and re.search(r"[\s,;]", row):
            raise InputError(f"row {number} is the string {shown(row)}; split it into its labels first")
        cells = tuple(row.tolist() if hasattr(row, "tolist") else row)
        try:
            hash(cells)
        except TypeError:
            cells = tuple(map(cell_text, cells))
        yield number, cells
