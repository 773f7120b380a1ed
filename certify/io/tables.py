"""From a file's table to its class. Header, index and labels are decided here, for every format alike."""

import re
from collections.abc import Sequence
from dataclasses import replace

from certify.io import doubts
from certify.io.files import File
from certify.io.header import Kind, counts_up, judge, with_header
from certify.io.long_form import pivoted, require_wide
from certify.io.options import EITHER, Column, ReadOptions, unclear
from certify.io.strings import split_strings
from certify.labels.cells import clean, is_word, shown
from certify.labels.numbering import numbered, require_no_lists
from certify.labels.predictors import numbered_lists
from certify.labels.table import Table
from certify.model.classes import HypothesisClass
from certify.model.list_classes import ListClass
from certify.support.errors import InputError
from certify.support.options import option

_INDEX = re.compile(r"\s*[0-9]{1,19}\s*")


def class_of(table: Table, file: File) -> tuple[HypothesisClass | ListClass, int]:
    """The class, and how many rows it had with their repeats."""
    by_hand = file.format in ("csv", "workbook") and not file.options.literal  # it may hold totals or slips
    table = with_header(table, file)
    if file.options.long:
        columns = [find_column(c, table.names or (), table.codes.shape[1], "long") for c in file.options.long]
        table = pivoted(table, columns, file)
    elif by_hand:
        doubts.require_no_totals(table, file.options.alphabet_size)
    # Beside names, the strings are what is left once those are gone.
    table = split_strings(_selected(split_strings(table, file), file), file)
    options = file.options
    if options.input_format == "strings" and table.unit != "row":
        raise unclear("strings need one column, and the file has more", drop=None)
    final = _filled(table, file).turned() if options.transpose else _filled(table, file)
    if options.lists is None and not options.literal:
        require_no_lists(final)
    H = (numbered_lists if options.lists else numbered)(final, options.alphabet_size, options.literal)
    if options.input_format is None:
        doubts.require_no_sets(table, file.format)
    if not options.wide:
        require_wide(table)
    if options.index is not False:
        doubts.require_no_row_names(table)
    if by_hand:
        doubts.require_no_stray_words(table)
    file.facts += ["transposed"] * options.transpose + ["labels renumbered"] * any(H.label_names or ())
    file.facts += ["? occurs and counts as a label"] * any("?" in names for names in H.label_names or ())
    return H, len(final.codes)


def _filled(table: Table, file: File) -> Table:
    """The table with the user's label in each empty cell."""
    if not (empty := [code for code in table.used if not table.texts[code]]):
        return table
    if file.options.blank is None:
        u, j = table.find(empty)
        title = {"skip": int(table.row_numbers[0])} if u == 0 and table.unit == "line" else {}
        doubt = f"{table.place(u, j)} is empty; to count that as a label{', or skip a title' * bool(title)}"
        raise unclear(doubt, blank="{}" if file.options.lists else "?", **title)
    label = clean(file.options.blank)
    file.facts.append(f"empty cells read as {label!r}")
    return replace(table, texts=[text or label for text in table.texts])


def _selected(table: Table, file: File) -> Table:
    """The table without its index and what is dropped. With `transpose`, that may be rows, by their names."""
    options, width, names = file.options, table.codes.shape[1], table.names or ()
    points = [c for c in options.drop if options.transpose and not (_INDEX.fullmatch(str(c)) or c in names)]
    dropped = [find_column(c, names, width) for c in options.drop if c not in points]
    indexed = bool(width) and 0 not in dropped and _has_index(table, options)
    if options.index is None:  # an index that pandas saved, read back and saved again
        dropped += [j for j, name in enumerate(names) if j and re.fullmatch(r"Unnamed: 0(\.\d+)*", name)]
        dropped += [1] * (indexed and names[1:2] == ("index",) and counts_up(table.column(1)))
    labels = [shown(names[j]) if names and names[j] else f"the column of index {j}" for j in dropped]
    file.facts += [f"without {label}" for label in dict.fromkeys([*labels, *map(repr, points)])]
    if indexed:
        table = replace(table, row_names=tuple(table.column(0)))
        file.facts.append("first column taken as " + ("names" if options.transpose else "an index"))
    table = table.without(dropped + [0] * indexed)
    if width and table.codes.shape[1] == 0:
        raise InputError("no column is left to read")
    gone = [find_column(c, table.row_names or (), 0) for c in points]
    return table.turned().without(gone).turned() if gone else table


def find_column(column: Column, names: Sequence[str], width: int, keyword: str = "drop") -> int:
    """The column with this name, in any case, or else with this index, counting from 0."""
    text = clean(str(column))
    if isinstance(column, str):
        found = [j for j, name in enumerate(names) if name == text]
        found = found or [j for j, name in enumerate(names) if name.casefold() == text.casefold()]
        if len(found) > 1:
            raise InputError(f"{option(keyword, column)}: {len(found)} columns have that name; give an index")
        if found:
            return found[0]
    if _INDEX.fullmatch(text) and int(text) < width:
        return int(text)
    listed = f"the first names are {', '.join(map(shown, names[:12]))}" if names else "none is named"
    indices = f", and an index runs from 0 to {width - 1}" if width else ""
    raise InputError(f"{option(keyword, column)}: no such column; {listed}{indices}")


def _has_index(table: Table, options: ReadOptions) -> bool:
    if options.index is not None:
        return options.index
    if table.codes.shape[1] < 2 or table.row_names:
        return False
    name = table.names[0] if table.names else None
    if name in ("", "Unnamed: 0") or (name == "index" and counts_up(table.column(0))):
        return True
    if not options.transpose:
        return False
    # The first column is about to become the first row, where names would pass for a hypothesis.
    first, *others = replace(table, codes=table.codes[:10_000, :100].T).cells()
    numbers = not any(map(is_word, first))
    kind = Kind.LABELS if numbers and table.unit == "row" else judge(first, others)
    if kind is Kind.UNCLEAR and not (numbers and options.header is False):
        raise unclear(f"column 1, {shown(','.join(first))}, could be names or a hypothesis", index=EITHER)
    return kind is Kind.NAMES
