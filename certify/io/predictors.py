"""Reading a class of list predictors. The rules are in docs/dimensions.md."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from certify.io.files import read_bytes
from certify.io.formats import content
from certify.io.options import ReadOptions
from certify.labels.cells import Listed, complaint, label_key, shown
from certify.labels.list_cells import is_doubtful_list, is_list, members
from certify.labels.numbering import numbered, used_codes
from certify.labels.objects import cell_text, named, object_table
from certify.labels.table import Table
from certify.model.list_classes import ListClass
from certify.support.errors import InputError
from certify.support.text import counted
from checker.claims import lists as checker_lists
from checker.core.syntax.errors import Rejected


@dataclass(frozen=True)
class ListReading:
    """A class of list predictors, with what a user should be told about how it was read."""

    hypotheses: ListClass
    summary: str
    notes: list[str]


def read_list_class(path: str | os.PathLike[str], **flags: Any) -> ListReading:
    """Read a table whose cells are lists, such as {cat, dog} or cat|dog. The flags are `read_class`'s."""
    options = replace(ReadOptions(**flags), lists=True)
    try:
        file = content(read_bytes(path), Path(path).suffix, options)
        if file.holds_sets:
            raise InputError(f"--input-format {file.options.input_format} gives sets, and lists need a table")
        if (C := _stated(file.value, options)) is not None:
            return ListReading(C, _summary(C, len(C), ()), [])
        table = file.table()
        C = _list_class(table, options.alphabet_size, options.literal)
    except InputError as error:
        raise InputError(f"{'standard input' if path == '-' else path}: {error}") from None
    return ListReading(C, _summary(C, len(table.codes), table.facts), [*table.notes])


def _stated(value: Any, options: ReadOptions) -> ListClass | None:
    """The class in a certificate, or in the `class` part of one, exactly as it stands there."""
    certificate = isinstance(value, dict) and value.get("format") == "ds-certificate"
    part = value.get("class") if certificate else value
    if not (isinstance(part, dict) and part.get("kind") == "list-predictors"):
        if certificate:
            raise InputError("the certificate is not about list predictors")
        return None
    if options.transpose or options.dropped:
        raise InputError("--transpose and --drop do not apply to the list predictors of a certificate")
    try:
        checked, names = checker_lists.ListClass(part), part.get("names", {})
    except Rejected as error:
        raise InputError(str(error)) from None
    k = options.alphabet_size or checked.k
    labels = names.get("labels") and [column[:k] for column in names["labels"]]
    return ListClass.from_labels(checked.rows, k, names.get("coordinates"), labels)


def _summary(C: ListClass, rows_read: int, facts: Iterable[str]) -> str:
    shape = f"{counted(len(C), 'list predictor')}, {counted(C.coordinates, 'column')}, k = {C.alphabet_size}"
    lengths = " to ".join(map(str, sorted({min(C.lengths, default=0), max(C.lengths, default=0)})))
    repeats = (
        f"{counted(rows_read - len(C), 'repeated row')} left out" if rows_read > len(C) else "no repeats"
    )
    return "; ".join([shape, f"lists of {lengths}", *facts, repeats])


def as_list_class(rows: Any, alphabet_size: int | None = None) -> ListClass:
    """The class of rows whose cells are collections of labels, as sequences, a DataFrame or an array.

    An array has three axes: predictors, points and places in a list. Labels are numbered as by `as_class`.

    >>> C = as_list_class([[{"cat", "dog"}, {"cat"}], [{"fox"}, set()]])
    >>> C.rows, C.label_names
    ((((0, 1), (0,)), ((2,), ())), (('cat', 'dog', 'fox'), ('cat',)))
    """
    if isinstance(rows, ListClass | ListReading):
        return rows if isinstance(rows, ListClass) else rows.hypotheses
    if isinstance(rows, str | bytes | os.PathLike):
        raise InputError("a class is a collection of rows; to read a file, use certify.read_list_class(path)")
    frame = rows if hasattr(rows, "columns") else None
    try:
        cells = [[_spelled(cell) for cell in row] for row in (rows if frame is None else frame.to_numpy())]
    except TypeError:
        raise InputError(
            "a class of list predictors is a collection of rows, each a sequence of lists"
        ) from None
    table = object_table(cells)
    return _list_class(table if frame is None else named(table, frame.columns), alphabet_size, False)


def _spelled(cell: Any) -> str:
    return cell_text(list(cell) if isinstance(cell, tuple | frozenset | range) else cell)


def _list_class(table: Table, alphabet_size: int | None, literal: bool) -> ListClass:
    used = used_codes(table)
    lists = {code: members(table.texts[code]) for code in used}
    if not any(is_list(table.texts[code]) or len(lists[code]) > 1 for code in used):
        raise InputError(
            "no cell is a list. Write a list as {cat, dog} or cat|dog, or read the cells as single labels"
        )
    _require_lists(table, lists, literal)

    # Number the labels as those of a table with one layer of rows for each place in a list.
    texts = sorted({text for labels in lists.values() for text in labels}) or ["0"]
    places, longest = {text: i for i, text in enumerate(texts)}, max(1, *map(len, lists.values()))
    columns = [np.unique(column).tolist() for column in table.codes.T]
    layers = np.zeros((longest, len(table.texts)), np.min_scalar_type(len(texts)))
    for code, labels in lists.items():
        layers[:, code] = np.resize([places[text] for text in labels], longest)
    codes = np.concatenate([layer[table.codes] for layer in layers])
    for j, column in enumerate(columns):  # an empty list stands in for one that its column has anyway
        if filled := [code for code in column if lists[code]]:
            empty = np.isin(table.codes[:, j], filled, invert=True)
            codes[np.tile(empty, longest), j] = layers[0, filled[0]]
    flat = replace(table, codes=codes, texts=texts, row_numbers=np.tile(table.row_numbers, longest))
    H = numbered(flat, alphabet_size, literal)

    cells = []
    for j, column in enumerate(columns):
        numbers = {label_key(H.label_name(j, a)): a for a in np.unique(H.rows[:, j]).tolist()}
        cells.append({code: [numbers[label_key(text)] for text in lists[code]] for code in column})
    rows = ([column[code] for column, code in zip(cells, row, strict=True)] for row in table.codes.tolist())
    return ListClass.from_labels(rows, H.alphabet_size, H.coordinate_names, H.label_names)


def _require_lists(table: Table, lists: dict[int, list[str]], literal: bool) -> None:
    alone = {text for labels in lists.values() for text in labels}
    separated = any(len(labels) > 1 for labels in lists.values())
    for code, labels in lists.items():
        cell = table.texts[code]
        for text in labels:
            words = text.split()
            bare = not isinstance(cell, Listed) and f"'{text}'" not in cell and f'"{text}"' not in cell
            if not cell:
                fault: str | None = "is empty; write {} for an empty list"
            elif is_doubtful_list(cell):
                fault = f"holds {shown(cell)}; put a list in braces, and in them quote a label with a comma"
            elif is_list(text) and (bare or text.startswith("[")):
                fault = f"holds {shown(cell)}, a list inside a list"
            elif bare and len(words) > 1 and (not separated or alone.issuperset(words)):
                fault = (
                    f"holds {shown(cell)}; put commas between labels, and quote a label with a space in it"
                )
            else:
                fault = complaint(text, literal) if text else f"holds {shown(cell)}, with an empty label"
            if fault:
                raise InputError(f"{table.place(*table.find([code]))} {fault}")
