"""The lines above a table: titles, and a header that has no name for the column of row names."""

import re
from collections.abc import Sequence

from certify.io.header import Kind, counts_from, judge, judge_line, starts_with_names
from certify.io.splitting import Lines, Row, trimmed
from certify.labels.cells import is_number, is_word, label_key

_SENTENCE = re.compile(r"[A-Z]\w+( [a-z]\w*)+\W*")


def count_titles(head: Sequence[Row], columns: range, lines: Lines) -> int:
    """How many lines stand above the table. A short row is no title: it is left to be reported."""
    rows = [trimmed(cells) for _, cells in head]
    top = next((i for i, row in enumerate(rows) if len(row) == columns.stop), 0)
    table = [row[columns.start :] for row in rows[top:] if len(row) == columns.stop]
    if not table:
        return 0
    if top and names_all_but_row_names(head[top - 1 :], columns, lines):
        return top - 1
    # Between spaces, a title may happen to have as many words as the table has columns.
    if lines.delimiter == " " and len(table) > 1 and all(map(is_word, table[0])):
        unclear = _SENTENCE.fullmatch(" ".join(table[0])) and judge(table[1], table[2:]) is not Kind.LABELS
        if (unclear or starts_with_names(table[1:])) and judge(table[0], table[2:]) is Kind.NAMES:
            return top + 1
    if judge_line(table[0], table[1:]) is Kind.NAMES:
        return top
    return next((i for i in range(top) if not _is_title(rows[i], table, lines.delimiter)), top)


def _is_title(row: Sequence[str], table: Sequence[Sequence[str]], delimiter: str) -> bool:
    """Whether a line is prose, where no header under it vouches that it is no row."""
    cells = [cell for cell in row if cell]
    words = re.split(r"[\s,;|]+", " ".join(cells))
    if not re.search(r"[^\W\d_]{2}", " ".join(words)):
        return False
    if len(cells) == len(table[0]) - 1 > 1 and len({row[0] for row in table}) == len(table) > 2:
        return False  # it may be the header of a table with row names
    sentence = len(words) > len(cells) or delimiter == " "
    if all(is_number(row[0]) for row in table):
        return is_word(words[0]) and (sentence or len(cells) == 1)
    labels = {label_key(cell) for row in table for cell in row}
    return len(words) > 1 and sentence and labels.isdisjoint(map(label_key, [*words, *cells]))


def names_all_but_row_names(head: Sequence[Row], columns: range, lines: Lines) -> bool:
    """Whether the first line lacks a name for a first column of row names, as in R and in printed tables."""
    (number, names), *rows = head
    body = [cells for _, cells in rows if len(cells) == columns.stop]
    if len(names) != columns.stop - 1 or not body or not all(names) or len(set(names)) < len(names):
        return False
    index, line, below = [row[0] for row in body], lines.texts[number - 1], lines.texts[rows[0][0] - 1]
    if len(set(index)) < len(index) or judge(body[0], body[1:]) is Kind.NAMES:
        return False
    kind = judge(names, [row[1:] for row in body])
    if line[0] == below[0] == '"' or (
        lines.delimiter == " " and line[0].isspace() and not below[0].isspace()
    ):
        return kind is not Kind.LABELS
    labelled = counts_from(0, index) or counts_from(1, index) or all(map(is_word, index))
    return (
        kind is Kind.NAMES
        and labelled
        and len(index) > 2
        and len(names) > 1
        and not _SENTENCE.fullmatch(line)
    )
