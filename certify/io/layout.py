"""Where a table stands among the rows of a text or a sheet: under its titles, and inside its margins."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice

import numpy as np

from certify.io.files import File, Rows
from certify.io.header import Kind, counts_up, judge
from certify.labels.cells import clean, is_number, is_word, shown
from certify.labels.table import Row, Table, from_rows
from certify.labels.unclear import unclear
from certify.support.errors import InputError
from certify.support.text import counted

SAMPLE_ROWS = 500
_SENTENCE = re.compile(r"[A-Z]\w+( [a-z]\w*)*\W*")


def table_of(source: Rows, file: File) -> Table:
    """The table, whose first row may still be a header."""
    options, unit, keep = file.options, source.unit, file.options.blank_lines in ("keep", "empty-set")
    blank: list[int] = []
    rows = iter(source.rows if keep else _filled(source.rows, blank))
    sample = [*islice(rows, SAMPLE_ROWS)]
    if not (head := first_rows(sample)):
        raise InputError("the file holds no rows")
    width = usual_width(cells for _, cells in head)
    filled = max(1, *(len(trimmed(cells)) for _, cells in head if len(cells) == width))  # less the margin
    head, headed = _under_titles(head, filled, unit, file)
    # The table takes its cells as they are spelled, and not from the cleaned head.
    top, first = head[0]
    body = [row for row in sample if row[0] >= top]
    if len(first) > len(body[0][1]):  # the header has gained an empty name for the index
        body[0] = head[0]
    table = from_rows(_fitted(chain(body, rows), filled, width, top, unit), unit)

    used = np.flatnonzero(table.where(bool).any(axis=0)) if "" in table.texts else np.arange(width)
    margins = [*range(used.min(initial=width)), *range(used.max(initial=0) + 1, width)]
    # Where an empty cell is a label, a line of them could be a row, and a column of them a point.
    gaps = [f"{unit} {number}" for number in blank if not headed or number > top]
    gaps += [f"column {j + 1}" for j in margins if not headed]
    floats = any(cell.endswith(".0") for cell in head[-1][1])  # as pandas writes a column with missing values
    if gaps and (options.blank or floats) and not keep:
        if options.blank_lines is None:
            raise unclear(f"{gaps[0]} is empty, as a gap or as labels", blank_lines=["skip", "keep"])
        file.lossy.add("blank_lines")
    file.skipped["blank row"] = len(blank)
    return table if keep and not headed else table.without(margins)


def _under_titles(head: list[Row], filled: int, unit: str, file: File) -> tuple[list[Row], bool]:
    """The first rows less any titles, and whether they start with a clear header."""
    top = next((i for i, (_, row) in enumerate(head) if len(trimmed(row)) == filled), 0)  # the first full row
    left = min(next((j for j, cell in enumerate(row) if cell), filled - 1) for _, row in head[top:])
    lines = [row[left:filled] for _, row in head[top:] if len(row) >= filled]
    labels = {cell for line in lines[1:] for cell in line if cell}  # what stands above a header holds none
    headed = judge(lines[0], lines[1:]) is Kind.NAMES and all(labels.isdisjoint(row) for _, row in head[:top])
    if top and not headed and _names_all_but_the_index(head[top - 1], lines, file):
        top, headed = top - 1, True
        head[top] = (head[top][0], ["", *head[top][1]])
        file.state(header=True)
    if not headed:
        top = next((i for i in range(top) if not _is_title(head[i][1], lines)), top)
    if file.options.header is False or not headed:
        # Where an empty cell is a label, a line as wide as the table is a row, however little it holds.
        top = next((i for i in range(top) if file.options.blank and len(head[i][1]) >= filled), top)
    file.skipped["title"] = top
    file.notes += [f"skipped {unit} {n} as a title: {shown(' '.join(trimmed(row)))}" for n, row in head[:top]]
    return head[top:], headed


def first_rows(rows: Iterable[Row]) -> list[Row]:
    """Enough rows to tell a file's layout, cleaned."""
    taken: list[Row] = []
    for number, cells in rows:
        taken.append((number, [*map(clean, cells)]))
        if len(taken) >= SAMPLE_ROWS or (len(taken) >= 12 and len(taken) * len(cells) > 15_000):
            break
    return taken


def usual_width(rows: Iterable[Sequence[str]]) -> int:
    """The number of cells that most rows have. Single cells, which may be titles, count for little."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width] / (1 if width > 1 else 4), width))


def trimmed(cells: Iterable[str]) -> list[str]:
    kept = [*map(clean, cells)]
    while kept and not kept[-1]:
        kept.pop()
    return kept


def _filled(rows: Iterable[Row], blank: list[int]) -> Iterator[Row]:
    for row in rows:
        if any(map(str.strip, row[1])):
            yield row
        else:
            blank.append(row[0])


def _fitted(rows: Iterable[Row], filled: int, width: int, first: int, unit: str) -> Iterator[Row]:
    """Rows of this width. They may differ only in empty cells past the first `filled`."""
    for number, cells in rows:
        if (size := len(cells)) < filled or (size > width and trimmed(cells[width:])):
            column = f"column {size + 1} is missing" if size < filled else f"column {width + 1} is extra"
            fault = f"{unit} {number} has {counted(size, 'cell')}, but the table has {filled}: {column}"
            if number == first:
                raise unclear(f"{fault}, unless it is a title", skip=number, input_format="sets")
            raise unclear(f"{fault}; correct it", provided=f"each {unit} is a set", input_format="sets")
        yield number, cells if size == width else [*cells[:width], *[""] * (width - size)]


def _is_title(row: Sequence[str], table: Sequence[Sequence[str]]) -> bool:
    """Whether a line is prose that no row could be: it is too short, or stands above numbers."""
    cells = [*dropwhile(lambda cell: not cell, trimmed(row))]
    opens_with_word = cells and is_word(cells[0].split()[0]) and re.search(r"[^\W\d_]{2}", cells[0])
    if not opens_with_word or "" in cells:  # with gaps, it names groups of columns, and more names may follow
        return False
    phrase = any(" " in cell for cell in cells) or bool(_SENTENCE.fullmatch(" ".join(cells)))
    if all(is_number(below[0]) for below in table):
        return phrase or len(cells) == 1
    return phrase and len(row) < len(table[0]) and not any(row[0] in below for below in table)


def _names_all_but_the_index(line: Row, body: Sequence[Sequence[str]], file: File) -> bool:
    """Whether a line lacks a name for a first column of row names, as in R and in printed DataFrames."""
    (number, names), index = line, [row[0] for row in body]
    if len(names) != len(body[0]) - 1 or not all(names) or file.options.header is False:
        return False
    if file.options.index is not None:
        return file.options.index
    kind = judge(names, [row[1:] for row in body])
    if len(set(index)) < max(2, len(index)) or kind is Kind.LABELS:
        return False
    named = len(index) > 2 and (counts_up(index) or all(map(is_word, index)))
    if kind is Kind.NAMES and named and not _SENTENCE.fullmatch(" ".join(names)):
        return True
    raise unclear(f"line {number} could be a title, or names beside an index", skip=number, index=True)
