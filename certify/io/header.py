"""Whether a table's first row holds names or labels. A wrong answer changes the class."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from itertools import chain
from math import prod
from operator import contains
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import numpy as np

from certify.io.files import File
from certify.io.flags import ReadOptions
from certify.labels.cells import in_order, is_list, is_number, is_word, label_name, members, shown
from certify.labels.table import Table
from certify.labels.unclear import EITHER, unclear
from certify.support.errors import InputError

SELDOM = 0.02  # a row would bring this many new labels so seldom that the line is taken for names
SUSPECT = 0.25  # and so seldom that it is not taken for a row
EDGE_NAMES = re.compile(r"(?i)source,target|target,source|from(|node\w*),to\1|src,dst|(node|vertex)_?1,\2_?2")
ROW_NAMES = re.compile(r"(?i)(.*[_ .])?(id|index|name|model|hypothesis|classifier)|no\.|nr\.?|#")
_LETTERS = (ascii_lowercase, ascii_uppercase, "xyz", "XYZ", "pqrstu")

Cells = Sequence[str]
Kind = Enum("Kind", ["NAMES", "LABELS", "UNCLEAR"])


def judge(first: Cells, body: Sequence[Cells]) -> Kind:
    """What a line holds, given some of the rows under it. Cells are cleaned, and rows equally long.

    >>> [judge(line, [["0", "1"], ["1", "1"]]).name for line in (["a", "b"], ["1", "0"], ["0", "1"])]
    ['NAMES', 'LABELS', 'UNCLEAR']
    """
    if len(first) > 1 and first[0] in ("", "Unnamed: 0") and all(first[1:]) and body:
        # A row whose first cell is missing looks the same, unless the column under it is plainly an index.
        index, kind = [row[0] for row in body], judge(first[1:], [row[1:] for row in body])
        distinct = all(index) and len(set(index)) == len(index)
        if first[0] == "Unnamed: 0" or (distinct and all(map(is_word, index))):
            return Kind.NAMES
        if distinct and len(index) > (2 if counts_up(index) else 4):
            return Kind.UNCLEAR if kind is Kind.LABELS else Kind.NAMES
        return kind
    if any(map(is_list, first)):
        return Kind.LABELS
    rows = [row for row in body if row != first]  # joined files repeat their header
    labels = {cell: members(cell) if is_list(cell) else [cell] for row in rows for cell in row}
    columns = [[label_name(label) for row in rows for label in labels[row[j]]] for j in range(len(first))]
    return _weigh([*map(label_name, first)], columns, len(rows))


def _weigh(first: Cells, columns: Sequence[Cells], rows: int) -> Kind:
    n, below = len(first), Counter(chain.from_iterable(columns))
    distinct = len(set(first)) == n
    words = {j for j in range(n) if is_word(first[j])}
    new = {j for j in range(n) if first[j] not in below}
    above_numbers = sum(is_numeric(columns[j]) for j in words)
    # The chance that a row brings a new label to a column, by the share of labels that were seen only once.
    novelty = [(1 + sum(below[label] == 1 for label in column)) / (rows + 1) for column in columns]
    chance = prod({first[j]: novelty[j] for j in new}.values())  # that a row brings all these new labels

    numbers = [cell for cell in first if not is_word(cell)]
    as_pandas = first[:2] in (["0"], ["0", "1"])
    if words <= new and counts_up(numbers) and (as_pandas or len(numbers) >= (2 if new else 3)):
        return Kind.NAMES if above_numbers else Kind.UNCLEAR
    if not {*range(1, n)} <= new and (_in_sequence(first) or (n > 3 and _in_sequence(first[1:]))):
        return Kind.UNCLEAR  # such as the questions A, B, C above the answers A to C
    if above_numbers == n and (len(set(first)) > 1 or n == 1):
        return Kind.NAMES
    if len(words) == n > 1 and distinct and not any(map(contains, columns, first)):
        rare = len(new) == n and chance < (SUSPECT if stem(first) or above_numbers else SELDOM)
        if rare or above_numbers >= n / 2:
            return Kind.NAMES

    if not distinct:  # names differ from one another, and labels seldom do
        is_row = not words & new or len(new) <= n / 2 or (not above_numbers and chance > SUSPECT)
    elif words & new:  # they must stand in columns of names, beside labels that occur below
        among_names = all(novelty[j] > 0.9 and not ROW_NAMES.fullmatch(first[j]) for j in new)
        old_cells_needed = 2 if len(words) == n else 1
        is_row = among_names and not above_numbers and n - len(words & new) >= old_cells_needed
    else:  # numbers that could not well be names, as years and chosen indices are
        wider = min(map(len, first)) > max(map(len, below), default=0)
        likely = not wider and chance > (SELDOM if len(below) > 3 else SUSPECT)
        is_row = likely or len(new) < max(2, n / 2) or not rows
    rises_alone = _rises(first) and sum(map(_rises, zip(*columns, strict=False))) < rows / 4
    return Kind.LABELS if is_row and not rises_alone else Kind.UNCLEAR


def _in_sequence(cells: Cells) -> bool:
    """Whether the cells read A, B, C, … or x, y, z or q1, q2, q3, …, as the names of columns often do."""
    letters = "".join(cells) if {*map(len, cells)} == {1} else "?"
    lettered = any(run.startswith(letters) for run in _LETTERS)
    prefix = stem(cells)
    return len(cells) > 1 and (lettered or bool(prefix and counts_up([c[len(prefix) :] for c in cells])))


def _rises(cells: Cells) -> bool:
    numbers = [cell for cell in cells if cell.isdecimal()]
    return len(numbers) > 3 and numbers == in_order(set(numbers))


def is_numeric(column: Cells) -> bool:
    return any(map(is_number, column)) and not any(map(is_word, column))


def counts_up(cells: Cells) -> bool:
    """Whether the cells read 0, 1, 2, …, or do so from 1 or from -1."""
    return any(list(cells) == [*map(str, range(start, start + len(cells)))] for start in (0, 1, -1))


def stem(names: Cells) -> str | None:
    """The x of x1, x2, x3, if the names have that form."""
    stems = {name.rstrip("0123456789") for name in names}
    found = stems.pop() if len(stems) == 1 else ""
    return found if is_word(found) and found not in names else None


def with_header(table: Table, file: File) -> Table:
    """The table with its first row for names, if that is what the row holds."""
    options = file.options
    if table.names is not None or table.codes.shape[1] == 0:
        return table
    first, *body = table.cells(max(12, min(500, 15_000 // table.codes.shape[1])))
    kind = judge(first, body)
    if table.unit == "row" and not any(map(is_word, first)):  # JSON and arrays have no numbers for names
        kind = Kind.LABELS
    elif options.input_format == "strings" and all(len(",".join(row)) == len(first[0]) for row in body):
        characters = {character for row in body for character in row[0]}
        kind = kind if body and characters.isdisjoint(first[0]) else Kind.LABELS
    if options.header is None:
        header = _settled(kind, table, first, body, options)
    elif header := options.header:
        _require_one_header(table, first, body, options)
        if kind is not Kind.NAMES and not _only_here(first, table):
            file.lossy.add("header")
        if kind is Kind.LABELS and options.transpose and options.index is None and is_word(first[0]):
            raise unclear(f"{_top(table)} is no header, unless the first column is settled too", index=EITHER)
    if header or table.unit != "row":
        file.facts.append("with a header" if header else "no header")
    if not header:
        return table
    if not body:
        raise InputError(f"there are no rows under the header, {table.unit} {table.row_numbers[0]}")
    if kind is not Kind.LABELS:
        _require_names_unused(table, first, options)
    return replace(table, codes=table.codes[1:], row_numbers=table.row_numbers[1:], names=tuple(first))


def _only_here(first: Cells, table: Table) -> bool:
    """Whether the first row consists of distinct words that occur in no other."""
    names = set(first)
    recur = table.where(names.__contains__)[1:].any()
    return len(names) == len(first) and all(map(is_word, names)) and not recur


def _top(table: Table) -> str:
    return f"{table.unit} {table.row_numbers[0]}, {shown(','.join(table.cells(1)[0]))},"


def _settled(kind: Kind, table: Table, first: Cells, body: Sequence[Cells], options: ReadOptions) -> bool:
    """Whether the first line is a header, where the user has not said. A line in doubt is refused."""
    advice: dict[str, Any] = {"drop": first[0]} if ROW_NAMES.fullmatch(first[0]) else {}
    advice["header"] = EITHER
    if options.input_format is None and all(list(row) == in_order(set(row)) for row in (first, *body)):
        advice["input_format"] = {1: "strings", 2: ["edges", "sets"]}.get(len(first), "sets")
    if table.unit != "row" and _gives_sizes(first, body, len(table.codes) - 1):
        doubt = f"{_top(table)} could be sizes, a header or a row"
        raise unclear(doubt, skip=int(table.row_numbers[0]), **advice)
    if kind is Kind.LABELS:
        return False
    _require_one_header(table, first, body, options)
    given = {str(column).lower() for column in (*options.drop, *options.long) if is_word(str(column))}
    names = first[1:] if options.transpose else first  # there the first cell may name a point
    if kind is Kind.UNCLEAR and given.isdisjoint(map(str.lower, names)):
        raise unclear(f"{_top(table)} could be a header or a row", **advice)
    return True


def _require_names_unused(table: Table, first: Cells, options: ReadOptions) -> None:
    """The header was judged by the first rows only, so look for its words in the others."""
    words = [j for j, name in enumerate(first) if is_word(name)]
    codes = {text: code for code, text in enumerate(table.texts)}  # a text may have had several
    cells = np.array([codes[text] for text in table.texts], table.codes.dtype)[table.codes[:, words]]
    again = cells[1:] == cells[0]
    for u in again.any(axis=1).nonzero()[0]:
        other = f"{table.unit} {table.row_numbers[u + 1]}"
        if again[u].all():
            raise unclear(f"{other} repeats the header; delete it", provided="both are rows", header=False)
        if options.header is None:
            raise unclear(f"{_top(table)} could be a header, or a row like {other}", header=EITHER)


def _gives_sizes(first: Cells, body: Sequence[Cells], rows: int) -> bool:
    """Whether a line gives the numbers of rows and of columns, or the number of labels in each column."""
    if rows < 2 or not all(re.fullmatch(r"\d{0,18}", cell) for cell in first):
        return False
    sizes, labels = [int(cell) for cell in first if cell], {cell for row in body for cell in row}
    if len(first) == 1:  # above strings, and not among labels
        return sizes == [rows] and (len(labels) < rows or min(map(len, labels)) > len(first[0]))
    most = max((int(label) for label in labels if re.fullmatch(r"\d{1,18}", label)), default=0)
    shape = Counter([rows, len(first)]) <= Counter(sizes) and max(sizes) > most
    counts = sizes == [len(set(column)) for column in zip(*body, strict=True)] and labels.isdisjoint(first)
    leads = sizes[:2] == [rows, len(first)] and rows > 2
    return shape or leads or (rows in sizes and rows > most + 1) or (counts and len(first) > 2 and rows > 3)


def _require_one_header(table: Table, first: Cells, body: Sequence[Cells], options: ReadOptions) -> None:
    """Refuse a second line of names, units or types, as under pandas' columns of two levels."""
    if len(body) < 2 or (options.header and options.literal):
        return
    (second, *rest), (one, two) = body, table.row_numbers[:2].tolist()
    labels, kind = Counter(chain.from_iterable(rest)), judge(second, rest)
    new = [cell for cell in second if cell not in labels]
    above_numbers = [cell for cell, *column in zip(second, *rest, strict=True) if all(map(is_number, column))]
    units = len(above_numbers) > 1 and any(is_word(cell) or cell == "-" for cell in above_numbers)
    types = len(rest) > 2 and sum(map(is_word, new)) == len(second) > 1 and min(labels.values()) > 1
    indexed = not first[0] and not second[0] and all(row[0] for row in rest)
    no_labels = (units and not any(map(is_number, second))) or types or indexed or kind is Kind.NAMES

    years = sum(map(is_number, new)) >= max(2, len(first) / 2)
    counting = counts_up(second) and new and len(labels) <= 2
    numbers = kind is Kind.UNCLEAR and len(rest) > 2 and (years or counting)
    groups = "" in first[1:] or len(set(first)) < len(first)  # names that span several columns
    if no_labels or (options.header is None and (numbers or groups)):
        as_row = {"header": True, "literal": True} if no_labels else {"header": True}
        doubt = f"{table.unit}s {one} and {two} could both be headers"
        raise unclear(doubt, {"skip": one, "header": True}, as_row, header=False)
