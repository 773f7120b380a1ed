"""Families of sets: one set a row."""

import re

from certify.io.files import File, Rows
from certify.io.flags import EITHER, unclear
from certify.io.formats.csv import delimiter_named, split, take_comments
from certify.io.header import stem
from certify.labels.cells import clean, is_number, is_word, shown
from certify.labels.incidences import Incidences, of_sets
from certify.support.text import counted

_NAME = re.compile(r"^\w+ *[:=](\s+|(?=\{)|$)")  # as in A = {1, 2} and S1: 1 2


def read(file: File) -> Rows:
    """The elements on each line. The empty set is {} or ∅. A blank line gives one blank cell."""
    options, lines = file.options, [clean(line).strip(",; \t") for line in file.lines()]
    blank, marked = {i for i, line in enumerate(lines) if not line}, take_comments(lines, file)
    for i, line in marked.items() if options.comments is None else ():
        if re.match(r"[#%/]+\w", line):
            raise unclear(f"line {i + 1}, {shown(line)}, could be a comment or a set", comments=EITHER)
    if options.index is None and all(_NAME.match(line) for line in lines if line):
        lines = [_NAME.sub("", line) for line in lines]
    for i, line in enumerate(lines):
        if braced := re.fullmatch(r"\{([^{}]*)\}|∅|set\(\)", line):
            lines[i] = (braced[1] or "").replace("'", '"').strip()
            file.state(blank_lines="skip")
    file.skipped["comment"], text = len(marked), "\n".join(lines)
    delimiter = next((d for d in "\t;," if d in re.sub('"[^"\n]*"', "", text)), " ")
    if not options.delimiter and re.fullmatch(r"[\d\s,;]*", text):  # any delimiter splits integers
        lines, delimiter = re.sub("[,;]", " ", text).split("\n"), " "
    cells = dict(split(lines, delimiter_named(options.delimiter or delimiter)))
    points = {cell.strip() for row in cells.values() for cell in row}
    for number, row in cells.items() if options.delimiter is None else ():
        if len(row) == 1 and " " in row[0] and not points.isdisjoint(row[0].split()):
            raise unclear(f"line {number}, {shown(row[0])}, could be one point or several", delimiter=None)
    kept = (i for i in range(options.skip, len(lines)) if i not in marked)
    return Rows([(i + 1, [""] if i in blank else cells.get(i + 1, [])) for i in kept], "line")


def family_of(source: Rows, file: File) -> Incidences:
    options, unit, given = file.options, source.unit, list(source.rows)
    rows = [(number, [cell for cell in map(clean, row) if cell]) for number, row in given]
    if options.blank_lines in (None, "skip"):
        blank = {number for number, row in given if row and not any(map(clean, row))}
        rows, file.skipped["blank row"] = [row for row in rows if row[0] not in blank], len(blank)
        if options.blank_lines is None and blank and rows and min(blank) < rows[-1][0]:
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
        file.facts.append("with a header")
    names = {row[0] for _, row in rows if row and is_word(row[0])}
    if options.index is None and unit != "row" and len(names) == len(rows) > 1:
        points = {cell for _, row in rows for cell in row[1:]}
        if points and names.isdisjoint(points) and (stem([*names]) or all(map(is_number, points))):
            raise unclear(f"the first cell of each {unit} could name its set or be in it", index=EITHER)
    return of_sets([(n, row[1:]) for n, row in rows] if options.index else rows, unit, options.literal)
