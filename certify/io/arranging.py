"""The index column, --drop and --transpose, in that order."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from certify.io.header import Kind, counts_from, judge
from certify.io.options import ReadOptions
from certify.labels.cells import clean, is_word, shown
from certify.labels.table import Table
from certify.support.errors import InputError

_SAVED_INDEX = re.compile(r"Unnamed: 0(\.\d+)*")


def arranged(table: Table, options: ReadOptions) -> Table:
    """The table with one row per hypothesis and one column per point."""
    width = table.codes.shape[1]
    # A name that no column has may be that of a point which --transpose is about to make a column.
    points = [c for c in options.dropped if options.transpose and not _is_column(c, table.names)]
    dropped = [find_column(c, table.names, width) for c in options.dropped if c not in points]
    facts = [_without(j, table.names) for j in dict.fromkeys(dropped)]
    if width and 0 not in dropped and _has_index(table, options):
        table = replace(table, row_names=tuple(table.column(0)))
        dropped.append(0)
        facts.append("first column taken as " + ("the points' names" if options.transpose else "an index"))
    if options.index is None and table.names:  # an index that pandas saved, read back and saved again
        saved = [j for j, name in enumerate(table.names) if _is_saved_index(table, j, name)]
        saved = [j for j in saved if j not in dropped]
        facts += [_without(j, table.names) for j in saved]
        dropped += saved
    table = table.without(dropped)
    if options.transpose and table.codes.shape[1]:
        table = table.turned()
        gone = [find_column(c, table.names or (), 0) for c in points]
        facts += ["transposed", *(_without(j, table.names) for j in gone)]
        table = table.without(gone)
    if table.codes.shape[1] == 0 and (width or options.transpose):
        raise InputError("no column is left to read")
    return table.saying(*facts)


def find_column(column: str | int, names: Sequence[str] | None, width: int, flag: str = "--drop") -> int:
    """The column with this name, or else with this index, counting from 0.

    >>> find_column("legs", ["fins", "legs"], 2), find_column("0", ["fins", "legs"], 2)
    (1, 0)
    """
    text = clean(str(column))
    if isinstance(column, str) and names and text in names:
        if names.count(text) > 1:
            raise InputError(
                f"{flag} {shown(text)}: {names.count(text)} columns have that name; give an index"
            )
        return names.index(text)
    if _is_index(text) and int(text) < width:
        return int(text)
    close = get_close_matches(text, (names or ())[:2000], 1)
    if close:
        advice = f"did you mean {shown(close[0])}?"
    elif names:
        advice = f"the names are {', '.join(map(shown, names[:8]))}{', ...' * (len(names) > 8)}"
    else:
        advice = "the columns have no names"
    indices = f" An index runs from 0 to {width - 1}." if width else ""
    raise InputError(f"{flag} {shown(text)}: there is no such column; {advice}{'.' * (not close)}{indices}")


def _is_index(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 20


def _is_column(column: str | int, names: Sequence[str] | None) -> bool:
    return _is_index(text := clean(str(column))) or text in (names or ())


def _without(j: int, names: Sequence[str] | None) -> str:
    return f"without {shown(names[j])}" if names and names[j] else f"without the column of index {j}"


def _is_saved_index(table: Table, j: int, name: str) -> bool:
    """`reset_index` makes a column "index", and `to_csv` then writes a new index in front of it."""
    reset = (j, name) == (1, "index") and bool(table.row_names) and counts_from(0, table.column(j))
    return reset or _SAVED_INDEX.fullmatch(name) is not None


def _has_index(table: Table, options: ReadOptions) -> bool:
    if options.index is not None:
        return options.index
    if table.codes.shape[1] < 2 or table.row_names:
        return False
    if table.names and table.names[0] in ("", "Unnamed: 0"):
        return True
    if table.names and table.names[0] == "index" and counts_from(0, table.column(0)):
        return True
    if not options.transpose:
        if table.unit == "line" and not table.names and options.header is None and _numbers_rows(table):
            raise InputError(
                "the first column counts 0, 1, 2, … and could be an index or a point; "
                "give --index or --no-index"
            )
        return False
    # The first column is about to become the first row, where names would pass for a hypothesis.
    corner = table.codes[: max(1000, 100_000 // table.codes.shape[1]), :100][:10_000]
    first, *others = ([table.texts[code] for code in column] for column in np.transpose(corner).tolist())
    if table.unit != "line" and not any(map(is_word, first)):  # an array of numbers holds no names
        return False
    kind = judge(first, others)
    if kind is Kind.UNCLEAR and options.header is False and not any(map(is_word, first)):
        return False
    if kind is Kind.UNCLEAR:
        raise InputError(
            f"the first column, {shown(','.join(first[:20]))}, could name the points or be a hypothesis; "
            "give --index or --no-index"
        )
    return kind is Kind.NAMES


def _numbers_rows(table: Table) -> bool:
    """Whether the first column counts the rows, while the others have far fewer labels."""
    m = len(table.codes)
    if not 5 <= m <= len(table.texts) or not counts_from(0, table.column(0)):
        return False
    return 2 * len(np.unique(table.codes[:, 1:])) <= m
