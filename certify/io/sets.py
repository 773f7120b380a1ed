"""Families of sets, as binary classes: one set a line, or Python's sets."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from certify.io.arranging import find_column
from certify.io.header import counts_from, stem
from certify.io.options import ReadOptions
from certify.io.remarks import Reading, summary
from certify.io.splitting import COMMENT_MARKS, Row, delimiter_named, split, trimmed
from certify.labels.cells import (
    Key,
    clean,
    complaint,
    folded,
    in_order,
    is_number,
    is_word,
    label_key,
    label_name,
    shown,
)
from certify.labels.numbering import with_alphabet
from certify.labels.table import require_few_texts
from certify.model.classes import SetFamily
from certify.support.errors import InputError
from certify.support.text import counted

_INTEGER = re.compile("0|[1-9][0-9]{0,17}")
_NAME = re.compile(r"^\w+ *[:=](\s+|(?=[{\[(])|$)")  # as in A = {1, 2} and S1: 1 2
_BRACED = re.compile(r"(?:frozenset\(|set\()?[{\[(]?([^{}\[\]()]*)[}\])]{1,2},?")


def numbered_points(
    rows: Sequence[Row], options: ReadOptions, unit: str
) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    """The index of each point that the rows name, one after another, and the points' sorted names."""
    cells = [*chain.from_iterable(row for _, row in rows)]
    texts = {cell: clean(cell) for cell in dict.fromkeys(cells)}
    require_few_texts(len(texts))
    if all(map(_INTEGER.fullmatch, texts.values())):  # most graphs, and faster
        names = [str(point) for point in sorted({*map(int, texts.values())})]
    else:
        for cell, text in texts.items():
            if why := None if is_number(text) else complaint(text, options.literal, delimited=unit == "line"):
                number, row = next(entry for entry in rows if cell in entry[1])
                raise InputError(f"{unit} {number}, column {row.index(cell) + 1} {why.partition(';')[0]}")
        texts = {cell: label_name(text) for cell, text in texts.items()}
        names = in_order(dict.fromkeys(texts.values()))
        _require_apart(names, label_key, "add a letter to each")
        if not options.literal:
            _require_apart(names, folded, "give --literal")
    places = {name: j for j, name in enumerate(names)}
    index = {cell: places[text] for cell, text in texts.items()}
    return np.fromiter(map(index.__getitem__, cells), np.int64, len(cells)), tuple(names)


def _require_apart(names: Sequence[str], key: Callable[[str], Key], advice: str) -> None:
    seen: dict[Key, str] = {}
    for name in names:
        if (other := seen.setdefault(key(name), name)) != name:
            raise InputError(
                f"{shown(other)} and {shown(name)} may be one point or two; spell them alike, or {advice}"
            )


def family_reading(
    sets: NDArray[np.int64],
    points: NDArray[np.int64],
    size: int,
    names: Sequence[str],
    options: ReadOptions,
    facts: Iterable[str] = (),
    notes: Iterable[str] = (),
) -> Reading:
    """The family of `size` sets in which `sets[i]` holds `points[i]`, after --drop and --transpose."""
    facts, keep = list(facts), np.ones(len(names), bool)
    for point in options.dropped:
        j = find_column(str(point), names, 0)
        keep[j] = False
        facts.append(f"without {shown(names[j])}")
    sets, points = sets[keep[points]], (keep.cumsum() - 1)[points[keep[points]]]
    names = [name for name, kept in zip(names, keep.tolist(), strict=True) if kept]
    shape, kept_names = (size, len(names)), None if counts_from(0, names) else names
    if options.transpose:
        sets, points, shape, kept_names = points, sets, (len(names), size), None
        facts.append("transposed")
    if shape[0] == 0:
        raise InputError("there are no rows, and a class needs at least one")
    family = with_alphabet(SetFamily.from_pairs(sets, points, shape, kept_names), options.alphabet_size)
    return Reading(family, summary(family, shape[0], facts), list(notes))


def set_reading(rows: Sequence[Row], options: ReadOptions, unit: str = "line") -> Reading:
    """The class with one point for each element that occurs, and label 1 where a set holds it."""
    facts = [counted(len(rows) - bool(options.header), "set")]
    if options.header:
        rows = rows[1:]
    elif options.header is None and unit == "line" and len(rows) > 1 and any(map(is_word, rows[0][1])):
        others = {cell for _, row in rows[1:] for cell in row}
        if others and all(map(is_number, others)):
            raise InputError(f"line {rows[0][0]} could be a header or a set; give --header or --no-header")
    points, names = numbered_points(rows, options, unit)
    sets = np.repeat(np.arange(len(rows)), [len(row) for _, row in rows])
    twice = [number for number, row in rows if len(set(row)) < len(row)][:1]
    notes = [
        f"{unit} {number} names a point twice; is the file a table rather than sets?" for number in twice
    ]
    return family_reading(sets, points, len(rows), names, options, facts, notes)


def set_rows(lines: Sequence[str], options: ReadOptions) -> list[Row]:
    """The elements on each line. The empty set is {} or ∅, or a blank line if the user says so."""
    texts = {number: clean(line) for number, line in enumerate(lines, 1)}
    texts = {number: text for number, text in texts.items() if not text.startswith(COMMENT_MARKS)}
    blank = [number for number, text in texts.items() if not text.strip(",; \t")]
    filled = {
        number: re.sub(r"\s#\s.*", "", text).rstrip(",; \t")
        for number, text in texts.items()
        if text.strip(",; \t")
    }
    if named := options.index is not False and all(map(_NAME.match, filled.values())):
        filled = {number: _NAME.sub("", text) or "{}" for number, text in filled.items()}
    braced = {n: match[1] for n, text in filled.items() if (match := _BRACED.fullmatch(text.strip()))}
    braced = {n: inner.replace("'", '"') for n, inner in braced.items() if filled[n][0] in "{[(fs"}
    inside = {n: "" if text == "∅" else braced.get(n, text) for n, text in filled.items()}
    if options.blank_lines == "empty-set":
        inside |= dict.fromkeys(blank, "")
    elif not filled:
        raise InputError("the file is empty: it holds no sets")
    elif (
        options.blank_lines is None
        and not braced
        and all(inside.values())
        and blank
        and blank[0] < max(filled)
    ):
        raise InputError(
            f"line {blank[0]} is blank, which could be the empty set; "
            "give --blank-lines empty-set or --blank-lines skip"
        )
    texts_in_order = [inside.get(number, "").strip() for number in range(1, len(lines) + 1)]
    everything = "\n".join(texts_in_order)
    delimiter = next((d for d in "\t;," if d in re.sub('"[^"\n]*"', "", everything)), " ")
    if options.delimiter:
        delimiter = delimiter_named(options.delimiter)
    elif re.fullmatch(r"[\d\s,;]*", everything):  # integers hold no delimiter, so any of them splits
        texts_in_order, delimiter = re.sub("[,;]", " ", everything).split("\n"), " "
    cells = dict(split(texts_in_order, delimiter))
    rows: list[Row] = [(n, [cell for cell in trimmed(cells.get(n, ())) if cell]) for n in sorted(inside)]
    points = {cell for _, row in rows for cell in row}
    for number, row in rows if options.delimiter is None else ():
        if len(row) == 1 and " " in row[0] and not points.isdisjoint(row[0].split()):
            raise InputError(
                f"line {number}, {shown(row[0])}, could be one point or several; give --delimiter"
            )
    return rows if named else _without_names(rows, options)


def _without_names(rows: list[Row], options: ReadOptions) -> list[Row]:
    """The first cell of each line may name its set."""
    if options.index is None and len(rows) > 1 and not options.header:
        names = {row[0] for _, row in rows if row and is_word(row[0])}
        points = {cell for _, row in rows for cell in row[1:]} if len(names) == len(rows) else set()
        if points and names.isdisjoint(points) and (stem([*names]) or all(map(is_number, points))):
            raise InputError("the first cell of each line could name its set; give --index or --no-index")
    return [(number, row[1:]) for number, row in rows] if options.index else rows
