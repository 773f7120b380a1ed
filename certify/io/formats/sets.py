"""Families of sets: one set a row."""

import re
from ast import literal_eval
from collections.abc import Sequence
from dataclasses import replace

from certify.io.comments import marked_lines
from certify.io.delimiters import QUOTED, delimiter_named, name_of, possible_delimiters, split
from certify.io.files import File, Rows, damaged
from certify.io.header import stem
from certify.labels.cells import clean, is_number, is_word, shown
from certify.labels.incidences import Incidences, of_sets
from certify.labels.objects import point_text
from certify.labels.unclear import EITHER, unclear
from certify.support.errors import InputError
from certify.support.text import counted

_NAMED = re.compile(r"\s*(\w+) *[:=](?:\s+|(?=\{)|$)(.*)")  # as in A = {1, 2} and S1: 1 2
_BRACED = re.compile(r"\s*(?:\{([^{}]*)\}|∅|set\(\))[\s,;]*")
_INTEGERS = re.compile(r"[0-9 \t,;]*")


def read(file: File) -> Rows:
    """The elements on each line, which may have a name and braces. A blank line gives one blank cell."""
    options, lines = file.options, file.lines()
    marked = marked_lines(lines, file)
    for i, line in marked.items() if options.comments is None else ():
        if re.match(r"[#%/]+\w", line):
            raise unclear(f"line {i + 1}, {shown(line)}, could be a comment or a set", comments=EITHER)
    file.skipped["comment"] = len(marked)
    kept = [i + 1 for i in range(options.skip, len(lines)) if i not in marked]
    texts = _after_names({n: lines[n - 1] for n in kept if clean(lines[n - 1]).strip(",; \t")}, file)
    braced = {n: match[1] or "" for n, text in texts.items() if (match := _BRACED.fullmatch(text))}
    if braced:
        file.state(blank_lines="skip")
    printed = {n: _printed_by_python(text) for n, text in braced.items() if text.lstrip().startswith("'")}
    cells = _elements({n: text for n, text in (texts | braced).items() if n not in printed}, file) | printed
    for number, row in cells.items() if braced else ():
        if any(cell.strip().startswith("{") for cell in row):  # then {a} on a line could be this element
            raise InputError(f"line {number} has braces round an element, and other lines round their sets")
    return Rows([(n, cells.get(n, [""])) for n in kept], "line")


def _after_names(texts: dict[int, str], file: File) -> dict[int, str]:
    """What follows the name on each line, if every line starts with one."""
    named = {n: match for n, text in texts.items() if (match := _NAMED.fullmatch(text))}
    if file.options.index is False or not named or len(named) < len(texts):
        return texts
    if file.options.index is None and len({match[1] for match in named.values()}) < len(named):
        raise unclear("each line starts with what could be a name, but the names repeat", index=EITHER)
    file.options = replace(file.options, index=False)  # the names are dealt with
    return {n: match[2] for n, match in named.items()}


def _printed_by_python(elements: str) -> Sequence[str]:
    with damaged("list of sets as Python prints them"):
        return [*map(point_text, literal_eval(f"[{elements}]"))]


def _elements(texts: dict[int, str], file: File) -> dict[int, Sequence[str]]:
    """The cells of each text. Empty ones, with which a spreadsheet pads its rows, are no elements."""
    given = file.options.delimiter
    if given is None and all(map(_INTEGERS.fullmatch, texts.values())):  # any delimiter splits integers
        return {n: re.findall("[0-9]+", text) for n, text in texts.items()}
    bare = "".join(QUOTED.sub("q", text) for text in texts.values())
    marks = [mark for mark in "\t;," if mark in bare] or [" "]
    if given is None and marks == [";", ","]:
        raise unclear("both commas and semicolons stand between elements", delimiter=[*map(name_of, marks)])
    if (delimiter := delimiter_named(given or marks[0])) != marks[0]:
        file.lossy.add("delimiter")
    rows = dict(split([texts.get(n, "") for n in range(1, max(texts, default=0) + 1)], delimiter))
    points = {clean(cell) for row in rows.values() for cell in row}
    for number, row in rows.items() if given is None else ():
        text = clean(row[0]) if len(row) == 1 and '"' not in texts[number] else ""
        if '"' not in texts[number] and row[-1].rstrip().endswith((",", ";")):
            doubt = f"in line {number}, {shown(row[-1])} could be one point, or a point and a closing mark"
            raise unclear(doubt, delimiter=name_of(delimiter))
        if re.search("[,;、]", text) or (" " in text and not points.isdisjoint(text.split())):
            doubt = f"line {number}, {shown(row[0])}, could be one point or several"
            raise unclear(doubt, delimiter=[name_of(delimiter), *possible_delimiters(row[0])])
    return {n: rows.get(n, []) for n in texts}


def family_of(source: Rows, file: File) -> Incidences:
    options, unit, given = file.options, source.unit, list(source.rows)
    rows = [(number, [cell for cell in map(clean, row) if cell]) for number, row in given]
    if options.blank_lines in (None, "skip"):
        blank = {number for number, row in given if row and not any(map(clean, row))}
        rows, file.skipped["blank row"] = [row for row in rows if row[0] not in blank], len(blank)
        if blank and rows and min(blank) < rows[-1][0]:
            file.lossy.add("blank_lines")
            if options.blank_lines is None:
                doubt = f"{unit} {min(blank)} is blank, which could be the empty set or a gap"
                raise unclear(doubt, blank_lines=["empty-set", "skip"])
    if options.header is None and unit != "row" and len(rows) > 1:
        first, others = rows[0][1], {cell for _, row in rows[1:] for cell in row}
        counts = sorted([str(len(rows) - 1), str(len(others))])  # of the sets and of the points
        sizes = len(rows) > 3 and counts in (sorted(first), sorted(first[:2]))
        if sizes or (any(map(is_word, first)) and others and all(map(is_number, others))):
            raise unclear(f"{unit} {rows[0][0]} could be a header or a set", header=EITHER)
    file.facts.append(counted(len(rows) - 1 if options.header else len(rows), "set"))
    if options.header:
        rows = rows[1:]
        file.lossy.add("header")
        file.facts.append("with a header")
    names = {row[0] for _, row in rows if row and is_word(row[0])}
    if options.index is None and unit != "row" and len(names) == len(rows) > 1:
        points = {cell for _, row in rows for cell in row[1:]}
        if points and names.isdisjoint(points) and (stem([*names]) or all(map(is_number, points))):
            raise unclear(f"the first cell of each {unit} could name its set or be in it", index=EITHER)
    found = of_sets([(n, row[1:]) for n, row in rows] if options.index else rows, unit, options.literal)
    if options.index:
        file.lossy.add("index")
    if found.repeats_a_point():  # such lines may well be the rows of a table
        file.lossy.add("input_format")
    return found
