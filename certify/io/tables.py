"""From a file's table to its class. Header, index and labels are decided here, for every format alike."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from certify.io import doubts
from certify.io.delimiters import possible_delimiters
from certify.io.files import File
from certify.io.flags import Column, ReadOptions
from certify.io.header import Kind, counts_up, judge, with_header
from certify.labels.cells import Verbatim, clean, is_list, is_number, is_word, label_key, shown
from certify.labels.incidences import Incidences, of_sets
from certify.labels.numbering import merged_spellings, numbered
from certify.labels.predictors import numbered_lists, require_no_lists
from certify.labels.table import Table, from_codes, from_rows
from certify.labels.unclear import EITHER, Flags, unclear
from certify.model.classes import HypothesisClass, require_table_fits
from certify.model.list_classes import ListClass
from certify.support.errors import InputError
from certify.support.text import counted
from certify.support.wording import option

_INDEX = re.compile(r"\s*[0-9]{1,19}\s*")


def memberships_of(table: Table, file: File) -> Incidences:
    """The family of sets in a table with one row for each element of each set."""
    table = with_header(table, file)
    holder, member = _long_columns(table, file)
    (sets, names), (points, elements) = (_places(table, j, file.options.literal) for j in (holder, member))
    file.facts += [counted(len(names), "set"), f"long form, from {counted(len(sets), table.unit)}"]
    return Incidences(sets, points, len(names), elements)


def _long_columns(table: Table, file: File) -> list[int]:
    width = table.codes.shape[1]
    columns = [find_column(column, table.names or (), width, "long") for column in file.options.long]
    if len(set(columns)) < len(columns):
        raise InputError(f"{option('long')} needs different columns")
    if len(columns) < width:
        file.facts.append(f"{counted(width - len(columns), 'other column')} left out")
        file.lossy.add("long")
    return columns


def class_of(table: Table, file: File) -> tuple[HypothesisClass | ListClass, int]:
    """The class, and how many rows it had with their repeats."""
    by_hand = file.format in ("csv", "workbook") and not file.options.literal  # it may hold totals or slips
    if table.names is None and not file.options.header and doubts.is_design(table):
        file.state(header=False, index=False, wide=True)
    table = with_header(table, file)
    if file.options.long:
        table = _pivoted(table, _long_columns(table, file), file)
    elif by_hand:
        doubts.require_no_totals(table, file.options.alphabet_size)
    # Beside names, the strings are what is left once those are gone.
    table = _split_strings(_selected(_split_strings(table, file), file), file)
    options = file.options
    if options.input_format == "strings" and table.unit != "row":
        longest = max(range(table.codes.shape[1]), key=lambda j: len(table.texts[table.codes[0, j]]))
        others = [int(number) - 1 for j, number in enumerate(table.column_numbers) if j != longest]
        raise unclear("strings need one column, and the file has more", {"drop": others[:8]})
    if note := merged_spellings(table, options.literal):
        file.notes.append(note)
    if table.codes.shape[1] == 1 and options.input_format == "csv":
        file.lossy.add("input_format")  # each label may be a whole row
    final = _filled(table, file).turned() if options.transpose else _filled(table, file)
    if options.lists is None and not options.literal:
        require_no_lists(final)
    H = (numbered_lists if options.lists else numbered)(final, options.alphabet_size, options.literal)
    if options.input_format is None:
        doubts.require_no_sets(table, file.format)
    if not options.wide:
        doubts.require_wide(table)
    if options.index is not False:
        doubts.require_no_row_names(table)
    if by_hand:
        doubts.require_no_stray_words(table)
    if any(H.label_names or ()):
        file.facts.append("labels renumbered")
    if any("?" in names for names in H.label_names or ()):
        file.facts.append("? occurs and counts as a label")
    return H, len(final.codes)


def _filled(table: Table, file: File) -> Table:
    """The table with the user's label in each empty cell."""
    if not (empty := [code for code in table.used if not table.texts[code]]):
        return table
    if file.options.blank is None:
        u, j = table.find(empty)
        readings: list[Flags] = [{"blank": "{}" if file.options.lists else "?"}]
        filled = table.where(bool)
        if file.options.input_format is None and (filled[:, :-1] >= filled[:, 1:]).all():
            readings.append({"input_format": "sets"})  # a spreadsheet pads them to one length
        if filled[1:].all() and table.unit in ("line", "sheet row") and not table.names:
            readings += [{"skip": int(table.row_numbers[0]), "header": header} for header in EITHER]
        raise unclear(f"{table.place(u, j)} is empty", *readings)
    label = clean(file.options.blank)
    if label_key(label) in {label_key(table.texts[code]) for code in table.used}:
        file.lossy.add("blank")
    file.facts.append(f"empty cells read as {label!r}")
    return replace(table, texts=[text or label for text in table.texts])


def _selected(table: Table, file: File) -> Table:
    """The table without its index and what is dropped. With `transpose`, that may be rows, by their names."""
    options, width, names = file.options, table.codes.shape[1], table.names or ()
    points = [c for c in options.drop if options.transpose and not (_INDEX.fullmatch(str(c)) or c in names)]
    dropped = [find_column(c, names, width) for c in options.drop if c not in points]
    indexed = bool(width) and 0 not in dropped and _has_index(table, options)
    if options.index is None:  # an index that pandas saved, read back or reset, and saved again
        dropped += [j for j in range(1, len(names)) if _is_saved_index(table, j)]
    labels = [shown(names[j]) if names and names[j] else f"the column of index {j}" for j in dropped]
    file.facts += [f"without {label}" for label in dict.fromkeys([*labels, *map(repr, points)])]
    if indexed:
        if not (names and (names[0] == "" or _is_saved_index(table, 0))):
            file.lossy.add("index")
        table, dropped = replace(table, row_names=tuple(table.column(0))), [0, *dropped]
        file.facts.append("first column taken as " + ("names" if options.transpose else "an index"))
    table = table.without(dropped)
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


def _is_saved_index(table: Table, j: int) -> bool:
    name = table.names[j] if table.names else ""
    return name.startswith("Unnamed: 0") or (name == "index" and j < 2 and counts_up(table.column(j)))


def _has_index(table: Table, options: ReadOptions) -> bool:
    if options.index is not None:
        return options.index
    if table.codes.shape[1] < 2 or table.row_names:
        return False
    if table.names and (table.names[0] == "" or _is_saved_index(table, 0)):
        if len(set(table.column(0))) < len(table.codes):
            raise unclear("column 1 has no name, as an index has none, but its cells repeat", index=EITHER)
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


def _holds_strings(table: Table, file: File) -> bool:
    """Whether a table is one column of strings, rather than one column of labels."""
    if table.codes.shape[1] != 1 or file.options.input_format or table.unit == "row":
        return table.codes.shape[1] == 1 and file.options.input_format == "strings"
    texts = [table.texts[code] for code in table.used if table.texts[code]]
    longest = max(texts, key=len, default="")
    if len(longest) < 2 or any(isinstance(text, Verbatim) or is_list(text) for text in texts):
        return False
    even, bits = len({*map(len, texts)}) == 1, len(longest) > 2 and not "".join(texts).strip("01")
    if all(map(str.isdecimal, texts)) and (any(re.match("0.", text) for text in texts) or (bits and even)):
        return True
    # A spreadsheet strips the zeros from the front of a string, so long numbers are in doubt too.
    if all(map(is_number, texts)) and (longest.endswith(".0") or not (even or bits or len(longest) > 3)):
        return False
    doubt = f"a row such as {shown(longest)} could be a label a character, one label, or cells not split"
    raise unclear(doubt, input_format=["strings", "csv"], delimiter=possible_delimiters(longest))


def _split_strings(table: Table, file: File) -> Table:
    """One column for each character if the table is one column of strings, and otherwise the table."""
    if not _holds_strings(table, file):
        return table
    rows = zip(table.row_numbers.tolist(), table.column(0), strict=True)
    split = from_rows(rows, table.unit, as_text=lambda character: Verbatim(character.strip()))
    file.facts.append("one label a character")
    file.options = replace(file.options, input_format="csv", index=False, wide=True)  # no doubt is left
    return replace(split, row_names=table.row_names)


def _pivoted(table: Table, columns: list[int], file: File) -> Table:
    """Long form as one row for each hypothesis and one column for each point, both in sorted order."""
    options, (h, p, label) = file.options, columns
    (u, hypotheses), (j, points) = _places(table, h, options.literal), _places(table, p, options.literal)
    require_table_fits(len(hypotheses), len(points))
    texts, labels = [*table.texts, ""], table.codes[:, label]
    codes = np.full((len(hypotheses), len(points)), len(table.texts), np.min_scalar_type(len(texts)))
    codes[u, j] = labels
    for i in np.flatnonzero(codes[u, j] != labels).tolist():
        if (one := texts[labels[i]]) != (other := texts[codes[u[i], j[i]]]):
            cell = f"{shown(hypotheses[u[i]])} at {shown(points[j[i]])}"
            raise InputError(f"{table.place(i, label)} gives {cell} the label {one!r}, and another {other!r}")
    if not options.blank and len(gaps := np.argwhere(codes == len(table.texts))):
        cell = f"{shown(hypotheses[gaps[0, 0]])} at {shown(points[gaps[0, 1]])}"
        raise unclear(f"no {table.unit} labels {cell}", provided="that is to count as a label", blank="?")
    file.facts.append(f"long form, from {len(labels):,} {table.unit}s")
    file.options = replace(options, input_format="csv", index=False, wide=True)  # no doubt is left
    return replace(from_codes(codes, texts, points), unit="hypothesis", row_names=tuple(hypotheses))


def _places(table: Table, j: int, literal: bool) -> tuple[NDArray[np.int64], list[str]]:
    """The names in a column, in sorted order, and each row's place among them."""
    codes, first, inverse = np.unique(table.codes[:, j], return_index=True, return_inverse=True)
    names = [(int(table.row_numbers[u]), [table.texts[code]]) for code, u in zip(codes, first, strict=True)]
    found = of_sets(names, table.unit, literal)
    return found.points[inverse], list(found.names)
