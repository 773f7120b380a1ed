"""Whether a table's first row holds names or labels. A wrong answer changes the class."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from itertools import chain
from math import prod
from operator import contains

from certify.io.files import File
from certify.io.options import EITHER, ReadOptions, unclear
from certify.labels.cells import in_order, is_number, is_word, label_name, shown
from certify.labels.list_cells import is_list, members
from certify.labels.table import Table
from certify.support.errors import InputError
from certify.support.options import option

SELDOM = 0.02  # a row would bring this many new labels so seldom that the line is taken for names
SUSPECT = 0.25  # and so seldom that it is not taken for a row
EDGE_NAMES = re.compile(r"(?i)source,target|target,source|from,to|src,dst|(node|vertex)_?1,\1_?2")
ROW_NAMES = re.compile(r"(?i)(.*[_ .])?(id|index|name|model|hypothesis|classifier)|no\.|nr\.?|#")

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
        apart = len(set(index) - {""}) == len(index) and (len(index) > 4 or counts_up(index))
        if first[0] or (len(set(index)) == len(index) and all(map(is_word, index))):
            return Kind.NAMES
        return (Kind.UNCLEAR if kind is Kind.LABELS else Kind.NAMES) if apart and len(index) > 2 else kind
    if any(map(is_list, first)) or _is_latin_square([first, *body]):
        return Kind.LABELS
    rows = [row for row in body if row != first]  # joined files repeat their header
    columns = [_labels([row[j] for row in rows]) for j in range(len(first))]
    return _weigh([*map(label_name, first)], columns, len(rows))


def _weigh(first: Cells, columns: Sequence[Cells], rows: int) -> Kind:
    n, counts = len(first), Counter(label for column in columns for label in column)
    distinct, numbers = len(set(first)) == n, [cell for cell in first if not is_word(cell)]
    words, new = {j for j in range(n) if is_word(first[j])}, {j for j in range(n) if first[j] not in counts}
    above_numbers = sum(is_numeric(columns[j]) for j in words)
    # The chance that a row brings a new label to a column, by the share of labels that were seen only once.
    novelty = [(1 + sum(counts[label] == 1 for label in column)) / (rows + 1) for column in columns]
    chance = prod({first[j]: novelty[j] for j in new}.values())

    if words <= new and counts_up(numbers) and (len(numbers) > 2 - bool(new) or first[:2] == ["0", "1"][:n]):
        return Kind.NAMES if above_numbers else Kind.UNCLEAR
    if above_numbers == n and (len(set(first)) > 1 or n == 1):
        return Kind.NAMES
    if len(words) == n > 1 and distinct and not any(map(contains, columns, first)):
        rare = len(new) == n and chance < (SUSPECT if stem(first) or above_numbers else SELDOM)
        if rare or 2 * above_numbers >= n:
            return Kind.NAMES
    if not distinct:  # names differ from one another, and labels seldom do
        row = not words & new or 2 * len(new) <= n or (not above_numbers and chance > SUSPECT)
    elif words & new:  # they must stand in columns of names, beside labels that occur below
        row = all(novelty[j] > 0.9 and not ROW_NAMES.fullmatch(first[j]) for j in new)
        row = row and not above_numbers and len(words & new) + (len(words) == n) < n
    else:  # numbers that could not well be names, as years and chosen indices are
        wider = min(map(len, first)) > max(map(len, counts), default=0)
        row = len(new) < max(2, n / 2) or (chance > SUSPECT and not wider) or not rows
    rising = n > 3 and _rises(first) and 4 * sum(map(_rises, zip(*columns, strict=False))) < rows
    return Kind.LABELS if row and not rising else Kind.UNCLEAR


def _labels(cells: Cells) -> list[str]:
    return [label_name(label) for cell in cells for label in (members(cell) if is_list(cell) else [cell])]


def _is_latin_square(rows: Sequence[Cells]) -> bool:
    lines = chain(rows, zip(*rows, strict=True))
    return len(rows) == len(rows[0]) > 2 and all(sorted(line) == sorted(set(rows[0])) for line in lines)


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
    options, header, typed = file.options, file.options.header, table.unit == "row"
    if table.names is not None or table.codes.shape[1] == 0:
        return table
    first, *body = table.cells(max(12, min(500, 15_000 // table.codes.shape[1])))
    number = int(table.row_numbers[0])
    top = f"{table.unit} {number}, {shown(','.join(first))},"
    kind = Kind.LABELS if typed and not any(map(is_word, first)) else judge(first, body)
    if options.input_format == "strings" and {len(",".join(row)) for row in body} <= {len(first[0])}:
        kind = Kind.LABELS if not body or set(first[0]) & {*"".join(row[0] for row in body)} else kind
    others: dict[str, object] = {"drop": first[0]} if ROW_NAMES.fullmatch(first[0]) else {}
    if options.input_format is None and all(list(row) == in_order(set(row)) for row in (first, *body)):
        others["input_format"] = "sets" if len(first) > 1 else "strings"
    if header is None and not typed and _gives_sizes(first, body, len(table.codes) - 1):
        raise unclear(f"{top} could be sizes, a header or a row", skip=number, header=EITHER, **others)
    if header or (header is None and kind is not Kind.LABELS):
        _require_one_header(table, first, body, options)
    if header and kind is Kind.LABELS and options.transpose and options.index is None and is_word(first[0]):
        raise unclear(f"{top} is no header, unless the first column is settled too", index=EITHER)
    if header is None:
        given = {str(column).lower() for column in (*options.drop, *options.long) if is_word(str(column))}
        if kind is Kind.UNCLEAR and given.isdisjoint(map(str.lower, first[options.transpose :])):
            raise unclear(f"{top} could be a header or a row", header=EITHER, **others)
        header = kind is not Kind.LABELS
    file.facts += ["with a header"] if header else ["no header"] * (not typed)
    if not header:
        return table
    if not body:
        raise InputError(f"there are no rows under the header, {table.unit} {number}")
    table = replace(table, codes=table.codes[1:], row_numbers=table.row_numbers[1:], names=tuple(first))
    # The header was judged by the first rows only, so look for its words in the others.
    words = [j for j, name in enumerate(first) if is_word(name)] * (kind is not Kind.LABELS)
    if {first[j] for j in words} & {table.texts[code] for code in table.used}:
        hits = [[cell == first[j] for cell in table.column(j)] for j in words]
        for again, row in zip(table.row_numbers, zip(*hits, strict=True), strict=True):
            if all(row):
                raise unclear(f"{table.unit} {again} repeats the header, unless both are rows", header=False)
            if any(row) and options.header is None:
                raise unclear(f"{top} could be a header, or a row like {table.unit} {again}", header=EITHER)
    return table


def _gives_sizes(first: Cells, body: Sequence[Cells], rows: int) -> bool:
    """Whether a line gives the numbers of rows and of columns, or the number of labels in each column."""
    labels = {cell for row in body for cell in row}
    if rows < 2 or (len(first) == 1 and rows == len(labels)) or not "".join(first).isdecimal():
        return False
    shape = [str(rows), str(len(first))] if all(first) and len(first) > 1 else [str(rows)]
    if Counter(shape) <= Counter(first) and not labels.issuperset(shape):
        return True
    counts = [str(len(set(column))) for column in zip(*body, strict=True)]
    return list(first) == counts and len(first) > 2 and labels.isdisjoint(first) and rows > 3


def _require_one_header(table: Table, first: Cells, body: Sequence[Cells], options: ReadOptions) -> None:
    """Refuse a second line of names, units or types, as under pandas' columns of two levels."""
    if len(body) < 2 or (options.header and options.literal):
        return
    (second, *rest), (one, two) = body, table.row_numbers[:2].tolist()
    labels, kind = Counter(cell for row in rest for cell in row), judge(second, rest)
    new = [cell for cell in second if cell not in labels]
    above_numbers = [cell for cell, *column in zip(second, *rest, strict=True) if all(map(is_number, column))]
    units = len(above_numbers) > 1 and any(is_word(cell) or cell == "-" for cell in above_numbers)
    units &= not any(map(is_number, second))
    types = len(rest) > 3 and sum(map(is_word, new)) == len(second) > 1 and min(labels.values()) > 1
    indexed = not first[0] and not second[0] and all(row[0] for row in rest)
    sure = units or types or indexed or kind is Kind.NAMES
    years = kind is Kind.UNCLEAR and len(rest) > 2 and sum(map(is_number, new)) >= max(2, len(first) / 2)
    if sure or (options.header is None and (years or len({*first} - {""}) < sum(map(bool, first)))):
        as_row = option("header", True) + f" with {option('literal', True)}" * sure
        raise InputError(
            f"{table.unit}s {one} and {two} could both be headers; give {option('skip', one)} with "
            f"{option('header', True)} if so, {as_row} if the second is a row, or {option('header', False)}"
        )
