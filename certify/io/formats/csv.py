"""Delimited text: the delimiter, quotation marks and comments."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from certify.io.files import MAX_BYTES, File, Rows
from certify.io.flags import EITHER, unclear
from certify.io.header import Kind, is_numeric, judge
from certify.io.layout import first_rows, trimmed, usual_width
from certify.labels.cells import is_number, is_word, shown
from certify.labels.table import Row
from certify.support.errors import InputError
from certify.support.wording import option

DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}  # the first wins a tie

_BLANK = " \t,;\xa0\ufeff"  # a spreadsheet saves an empty row as its delimiters
_STATEMENT = re.compile(r'"?# certify: (no-header|header) alphabet-size ([0-9]{1,16})"?[,;\s]*')
_EXCEL = re.compile(r'"?sep=(.)"?[,;\t]*')
_LIST = re.compile(r'(?<![^\s,;])(\{[^{}"]*\}|\[[^\[\]"]*\])(?![^\s,;])')


def statement(header: bool, alphabet_size: int) -> str:
    """The first line of a CSV file that would otherwise need flags to be read."""
    return f"# certify: {'header' if header else 'no-header'} alphabet-size {alphabet_size}"


def read(file: File) -> Rows:
    lines, edges = file.lines(), file.options.input_format == "edges"
    if edges:  # networkx.write_edgelist adds each edge's attributes
        lines = [re.sub(r"\s\{.*\}\s*$", "", line) if "{" in line else line for line in lines]
    top = next((i for i, line in enumerate(lines) if line.strip()), 0)
    if stated := _STATEMENT.fullmatch(lines[top]):
        file.state(input_format="csv", header=stated[1] == "header", index=False, wide=True)
        file.state(alphabet_size=int(stated[2]))
        lines[top] = ""
    elif stated := _EXCEL.fullmatch(lines[top]):
        file.state(delimiter=stated[1])
        lines[top] = ""
    marked = take_comments(lines, file)
    for i, line in enumerate(lines):
        if ("{" in line or line.count("[") > 1) and '"' not in line:
            lines[i] = _LIST.sub(r'"\1"', line)  # so that the commas in a list do not split it
    filled = (line for line in lines if line.strip(_BLANK) and not (edges and line.isalnum()))
    delimiter = delimiter_named(file.options.delimiter or _find_delimiter([*islice(filled, 200)]))
    lines = [line if delimiter in line.strip(" ") or line.strip(_BLANK) else "" for line in lines]
    head = first_rows(split(lines, delimiter))
    if marked and not file.options.comments:
        for i in _uncommented(marked, head, delimiter, file):
            lines[i] = marked.pop(i)
    file.skipped["comment"] = len(marked)
    if len(head) > 1 and _is_quoted_above_bare_numbers(head, lines):
        file.state(header=True)
    return Rows(split(lines, delimiter), "line")


def take_comments(lines: list[str], file: File) -> dict[int, str]:
    """Empty the lines that start like comments, and return what they held."""
    marked = {}
    for i, line in enumerate(lines) if file.options.comments is not False else ():
        if line.lstrip().startswith(("#", "%", "//")):
            marked[i], lines[i] = line.strip(), ""
        elif "#" in line and re.search(r"\d\s+#\s+[^\W\d]", line):
            raise unclear(f"line {i + 1} ends in a comment; move it, or if it is none", comments=False)
    return marked


def delimiter_named(given: str) -> str:
    delimiter = (DELIMITERS | {"\\t": "\t"}).get(given, given)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"{option('delimiter')} takes one character or one of {', '.join(DELIMITERS)}")
    return delimiter


def split(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """The cells of each line that is not empty. The delimiter " " stands for any run of white space."""
    if not any('"' in line for line in lines):  # nothing to parse, and this is twice as fast
        separator = None if delimiter == " " else delimiter
        yield from ((number, line.split(separator)) for number, line in enumerate(lines, 1) if line)
        return
    if delimiter == " ":
        texts = (line.replace("\t", " ").strip() + "\n" for line in lines)
    else:
        spaced = re.compile(f'" +(?={re.escape(delimiter)}|$)')
        texts = (spaced.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    while (number := reader.line_num + 1) <= len(lines):
        limit = csv.field_size_limit(MAX_BYTES)  # the limit is the whole program's, so it is put back
        try:
            cells = next(reader)
        except csv.Error:
            raise InputError(f"line {number} has a quotation mark that is not closed") from None
        finally:
            csv.field_size_limit(limit)
        if cells:
            yield number, cells


def _find_delimiter(lines: list[str]) -> str:
    """The delimiter that splits the most lines alike. The first lines may be titles, so they have no vote."""
    lines = [re.sub('"[^"]*"', "q", line) for line in lines]
    later = lines[min(5, len(lines) // 2) :]
    scores = {delimiter: _agreement(later, delimiter) for delimiter in DELIMITERS.values()}
    if not any(scores.values()):
        return ","
    tied = [delimiter for delimiter, score in scores.items() if score == max(scores.values())]
    if tied[:2] == [";", ","] and _agreement(lines, ",") >= _agreement(lines, ";"):
        cells = (cell for line in later for cell in line.split(";") if "," in cell)
        if not all(is_number(cell) or ", " in cell for cell in cells):
            raise unclear("commas and semicolons both split every line", delimiter=["comma", "semicolon"])
    return tied[0]


def _agreement(lines: list[str], delimiter: str) -> int:
    """The largest number of lines that the delimiter splits into the same number of cells."""
    if delimiter == " ":
        widths = [len(line.split()) for line in lines if not re.search("[,;|]", line)]
    else:  # a tab after a comma or a semicolon only lines the columns up
        widths = [re.sub(r"([,;]) *\t+", r"\1", line).count(delimiter) + 1 for line in lines]
    return max((count for width, count in Counter(widths).items() if width > 1), default=0)


def _uncommented(marked: dict[int, str], head: Sequence[Row], delimiter: str, file: File) -> Iterator[int]:
    """The lines that start like comments but are rows or the header. One in doubt is refused."""
    if not head:
        raise unclear("the file holds no rows, unless its comments are rows", comments=False)
    width = usual_width(cells for _, cells in head)
    rows = [cells for _, cells in head if len(cells) == width]
    body = rows[1:] or rows
    numeric = [*map(is_numeric, zip(*body, strict=True))]
    if file.options.input_format == "edges" and numeric[0]:
        return
    named = file.options.index or len({row[0] for row in body if is_word(row[0])}) == len(body) > 1 < width
    for i, line in [*marked.items()]:
        cells = re.sub('"[^"]*"', "?", line).split(delimiter.strip(" ") or None)
        names = line.lstrip("#%/ ").split(delimiter.strip(" ") or None)
        if i + 2 == head[0][0] and len(names) == width and judge(names, rows) is Kind.NAMES:
            if file.options.header is False or judge(rows[0], rows[1:]) is Kind.NAMES:
                continue
            if " " not in line.lstrip("#%/ ") and width > 1:  # a header as numpy.savetxt writes it
                marked[i] = line.lstrip("#%/ ")
                yield i
            elif file.options.header:
                raise unclear(f"the header could be line {i + 1} or the next", header=False, skip=i + 1)
            continue
        misfit = any(is_word(cell) and number for cell, number in zip(cells[1:], numeric[1:], strict=False))
        prose = " " in line and (misfit or width == 1)
        if len(trimmed(cells)) <= width <= len(cells) and not prose:
            if not named or re.match(r"\W+(\s|$)", cells[0]):  # a name may start with anything
                raise unclear(f"line {i + 1}, {shown(line)}, could be a comment or a row", comments=EITHER)
            yield i


def _is_quoted_above_bare_numbers(head: Sequence[Row], lines: Sequence[str]) -> bool:
    """R quotes names and never numbers, which tells the header "1","2" from the row 1,2."""
    (_, first), (top, *below) = head[0], (lines[number - 1] for number, _ in head)
    quoted = top.count('"') == 2 * len(first) and len(set(first)) == len(first) > 1
    return quoted and all(map(is_number, first)) and not any('"' in line for line in below)
