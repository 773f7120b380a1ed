"""A table in delimited text: titles, the header, and then the rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from certify.io.header import Kind, judge, judge_line, starts_with_names, stem
from certify.io.options import ReadOptions
from certify.io.splitting import Lines, Row, sample, split, trimmed, usual_width
from certify.io.strays import require_no_totals
from certify.io.titles import count_titles, names_all_but_row_names
from certify.labels.cells import clean, is_number, is_word, shown
from certify.labels.table import Table, from_rows, ragged
from certify.model.classes import require_table_fits
from certify.support.errors import InputError


def delimited_table(lines: Lines, options: ReadOptions) -> Table:
    head = [
        (number, [*map(clean, cells)]) for number, cells in islice(lines.rows(), len(sample(lines.texts)))
    ]
    if not head:
        hint = "; if its comments are rows, put their first labels in double quotes" * bool(lines.comments)
        raise InputError(f"the file is empty: it holds no rows{hint}")
    columns = _filled_columns(head)
    titles = count_titles(head, columns, lines)
    notes = [f"skipped line {n} as a title: {shown(lines.texts[n - 1].strip())}" for n, _ in head[:titles]]
    head = head[titles:]
    if names_all_but_row_names(head, columns, lines):
        head[0] = (head[0][0], ["", *head[0][1]])
    first, *body = (list(cells) for _, cells in _fitted(iter(head), columns))

    number, kind = head[0][0], judge_line(first, body)
    if options.input_format == "strings" and len(first) == 1 and _is_like_the_strings(first[0], body):
        kind = Kind.LABELS
    if _is_quoted_above_bare_numbers(lines, head, first):
        kind = Kind.NAMES
    names = _commented_names(lines, number, [first, *body], options) if kind is Kind.LABELS else None
    may_be_header = options.header or (options.header is None and kind is not Kind.LABELS)
    if names is None and may_be_header and not options.literal and starts_with_names(body):
        raise InputError(
            f"lines {number} and {head[1][0]} both look like headers; delete one, "
            "or give --header and --literal if the second is a row"
        )
    if header := names is None and _has_header(kind, number, first, body, options):
        names = first
        if not body:
            raise InputError(f"the file holds no rows under its header, line {number}")
    require_table_fits(len(lines.texts) - lines.texts.count("") - titles - header, len(columns))
    rows = _fitted(islice(lines.rows(), titles + header, None), columns)
    table = replace(from_rows(rows, names=names), column_numbers=np.array(columns) + 1)
    if header and kind is Kind.NAMES:
        _require_names_once(table, first, sure=bool(options.header))
    if not options.literal:
        require_no_totals(table, options.alphabet_size)
    return table.saying("no header" if names is None else "with a header", notes=notes)


def _filled_columns(head: Sequence[Row]) -> range:
    """The columns of the table, without the empty ones that a spreadsheet leaves at either side."""
    rows = [trimmed(cells) for _, cells in head]
    width = usual_width(rows)
    padded = usual_width(cells for (_, cells), row in zip(head, rows, strict=True) if len(row) == width)
    # Where the last column is mostly empty it is still a column, and its gaps must be reported.
    full = [
        row for (_, cells), row in zip(head, rows, strict=True) if len(cells) == padded and len(row) >= width
    ]
    start = min(next((j for j, cell in enumerate(row) if cell), 0) for row in full)
    return range(start, max(1, *map(len, full)))


def _fitted(rows: Iterator[Row], columns: range) -> Iterator[Row]:
    start, stop = columns.start, columns.stop
    for number, cells in rows:
        if start or len(cells) != stop:
            if len(cells) < stop or trimmed(cells[stop:]):
                raise ragged(f"line {number}", len(trimmed(cells)), "the table", stop)
            if trimmed(cells[:start]):
                raise InputError(f"line {number} starts before column {start + 1}, where the table does")
            cells = cells[start:stop]
        yield number, cells


def _has_header(
    kind: Kind, number: int, first: Sequence[str], body: Sequence[Sequence[str]], options: ReadOptions
) -> bool:
    if options.header is not None:
        # With --transpose, a header may be meant of the transposed table: `arranged` takes it from there.
        turned = options.transpose and options.index is None and len(set(first[1:])) < len(first[1:])
        return options.header and not (turned and kind is Kind.LABELS and is_word(first[0]))
    if kind is Kind.UNCLEAR:
        other = ""
        if len(first) == 2 and len({cell for row in body for cell in row}) > 10:
            other = ", or --input-format edges if the file is a graph"
        elif len(first) == 1 and len(first[0]) > 1:
            other = ", or --input-format strings or --delimiter if the line holds several labels"
        raise InputError(
            f"line {number}, {shown(','.join(first))}, could be a header or a row; "
            f"give --header or --no-header{other}"
        )
    return kind is Kind.NAMES


def _commented_names(
    lines: Lines, number: int, rows: Sequence[Sequence[str]], options: ReadOptions
) -> list[str] | None:
    """The names in a comment just above the first row, which is where numpy.savetxt puts a header."""
    comment = lines.comments.get(number - 1, "").replace('"', "").lstrip("#%/ ")
    if options.header is False or not comment:
        return None
    names = trimmed(next(split([comment], lines.delimiter))[1])
    if len(names) != len(rows[0]):
        return None
    kind = judge(names, rows)
    prose = (len(names) == 1 or lines.delimiter == " " or any(" " in n for n in names)) and not stem(names)
    if not options.header:
        return names if kind is Kind.NAMES and not prose else None
    if kind is not Kind.LABELS and prose and len(set(rows[0])) == len(rows[0]):
        raise InputError(
            f"the header could be line {number} or the comment above it; remove the comment, or only its mark"
        )
    return None if kind is Kind.LABELS else names


def _is_quoted_above_bare_numbers(lines: Lines, head: Sequence[Row], first: Sequence[str]) -> bool:
    """R quotes names and never numbers, which tells the header "1","2" from the row 1,2."""
    top, *below = (lines.texts[number - 1] for number, _ in head)
    quoted = top.count('"') == 2 * len(first) and len(set(first)) == len(first) > 1
    return quoted and all(map(is_number, first)) and bool(below) and not any('"' in line for line in below)


def _is_like_the_strings(first: str, body: Sequence[Sequence[str]]) -> bool:
    strings = [row[0] for row in body]
    return not strings or (len(first) == len(strings[0]) and not set(first).isdisjoint("".join(strings)))


def _require_names_once(table: Table, names: Sequence[str], sure: bool) -> None:
    """The header was judged by the first rows only, so look for it in the others."""
    codes = {text: code for code, text in enumerate(table.texts)}
    words = [j for j, name in enumerate(names) if is_word(name)]
    known = [j for j in words if names[j] in codes]
    hits = table.codes[:, known] == np.array([codes[names[j]] for j in known])
    if words and known == words and (again := hits.all(axis=1)).any():
        advice = "delete it" if sure else "delete it, or give --no-header if both are rows"
        raise InputError(f"line {table.row_numbers[again.argmax()]} repeats the header; {advice}")
    if hits.any() and not sure:
        u, place = divmod(int(hits.argmax()), len(known))
        raise InputError(
            f"{table.place(u, known[place])} holds its column's name, so the first line could be a row; "
            "give --header or --no-header"
        )
