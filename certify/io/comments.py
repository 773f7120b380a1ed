"""Which lines of a text are comments. One that could as well be a row is never passed over unasked."""

import re
from collections.abc import Sequence

from certify.io.delimiters import QUOTED
from certify.io.files import File
from certify.io.header import Kind, is_numeric, judge
from certify.io.layout import trimmed, usual_width
from certify.labels.cells import is_word, shown
from certify.labels.table import Row
from certify.labels.unclear import EITHER, unclear

MARKS = "#%/ "


def marked_lines(lines: Sequence[str], file: File) -> dict[int, str]:
    """The lines that start like comments, by their indices."""
    marked = {}
    for i, line in enumerate(lines) if file.options.comments is not False else ():
        if line.lstrip().startswith(("#", "%", "//")):
            marked[i] = line.strip(" ")
        elif "#" in line and re.search(r"\d\s+#\s+[^\W\d]", QUOTED.sub("q", line)):
            raise unclear(f"line {i + 1} ends in a comment; move it", provided="it is none", comments=False)
    if marked and file.options.comments:
        file.lossy.add("comments")
    return marked


def rows_among(marked: dict[int, str], head: Sequence[Row], delimiter: str, file: File) -> dict[int, Kind]:
    """Those of the marked lines that hold labels or the table's names. `head` has the first other rows."""
    if not head:
        raise unclear("the file holds no rows, unless its comments are rows", comments=False)
    options, width = file.options, usual_width(cells for _, cells in head)
    rows = [cells for _, cells in head if len(cells) == width]
    body, separator = rows[1:] or rows, delimiter.strip(" ") or None
    numeric = [*map(is_numeric, zip(*body, strict=True))]
    if options.input_format == "edges" and all(numeric[:2]):
        return {}
    wordless = options.input_format == "strings" or (all(numeric) and not options.literal)
    named = options.index or len({row[0] for row in body if is_word(row[0])}) == len(body) > 1 < width
    found = {}
    for i, line in marked.items():
        cells, text = QUOTED.sub("?", line).split(separator), line.lstrip(MARKS)
        names = text.split(separator)
        if len(cells) > width:  # a backslash may keep a delimiter within its cell
            cells = re.sub(r"\\.", "?", QUOTED.sub("?", line)).split(separator)
        if i + 2 == head[0][0] and len(names) == width and judge(names, rows) is Kind.NAMES:
            if options.header is not False and judge(rows[0], rows[1:]) is Kind.NAMES:
                continue  # it stands above the header
            if options.header is not False and " " not in text and width > 1:
                found[i] = Kind.NAMES  # as numpy.savetxt writes them
                continue
            if options.header:
                raise unclear(f"the header could be line {i + 1} or the next", header=False, skip=i + 1)
        prose = " " in line and wordless and (width == 1 or any(map(is_word, cells[1:])))
        padded = len(trimmed(cells)) == 1 < width and options.blank is None  # as a spreadsheet saves it
        if len(trimmed(cells)) <= width <= len(cells) and not (prose or (padded and " " in line)):
            if not named or re.match(r"\W+(\s|$)", cells[0]):  # a name may start with anything
                raise unclear(f"line {i + 1}, {shown(line)}, could be a comment or a row", comments=EITHER)
            found[i] = Kind.LABELS
    return found
