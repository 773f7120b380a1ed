"""From lines of text to rows of cells: the delimiter, quotation marks, and lines that hold no cells."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from certify.io.files import read_bytes, text_lines
from certify.labels.cells import clean, is_missing, is_number, is_word, label_key, shown
from certify.labels.list_cells import with_lists_quoted
from certify.support.errors import InputError

Row = tuple[int, Sequence[str]]  # a line's number, counting from 1, and its cells

DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}  # the first wins a tie
COMMENT_MARKS = ("#", "%", "//")
SAMPLE_LINES, SAMPLE_SIZE = 500, 30_000

_BLANK = " \t,;\xa0\ufeff"  # a spreadsheet saves an empty row as its delimiters
_RULE = re.compile(r"(?!.*\+\+)(?=.*(---|===))[-=+|:\s]+|```\w*")
_SIGNS = re.compile(r"(?<![^\s,;|])[-+=]+(?![^\s,;|])")
_EXCEL = re.compile(r'"?sep=(.)"?[,;\t]*')
_BRACKETED = re.compile(r"\s*(?:array\()?[\[(]+([^\[\]()]*?)(?:,?[\])])+,?\s*")
# Numbers, and then a comment rather than a colour such as #ff0000.
_NOTED = re.compile(r"([-+.\deE\s,;|]*\d)\s*#(?![0-9a-fA-F]{3,8}\s*$)(?=.*[^\W\d_]).*")


@dataclass(frozen=True)
class Lines:
    """The lines of a delimited file. Those that hold no cells are empty, so that each keeps its number."""

    texts: list[str]
    delimiter: str
    comments: dict[int, str]

    def rows(self) -> Iterator[Row]:
        return split(self.texts, self.delimiter)


def text_rows(
    path: str | os.PathLike[str], *, delimiter: str | None = None, encoding: str | None = None
) -> list[tuple[int, list[str]]]:
    """Each line number of a delimited file with its cleaned cells, less the empty ones at the end."""
    lines = delimited_lines(text_lines(read_bytes(path), encoding), delimiter)
    return [(number, trimmed(cells)) for number, cells in lines.rows()]


def trimmed(cells: Iterable[str]) -> list[str]:
    kept = [clean(cell) for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return kept


def delimited_lines(lines: Sequence[str], delimiter: str | None = None) -> Lines:
    """Find the delimiter, and set aside blank lines and comments."""
    texts = [line if line.strip(_BLANK) else "" for line in lines]
    first = next((i for i, line in enumerate(texts) if line), 0)
    if texts and (stated := _EXCEL.fullmatch(texts[first])):
        texts[first], delimiter = "", delimiter or stated[1]
    marked, rules = {}, {}
    for i, line in enumerate(texts):
        if ("#" in line or "%" in line or "//" in line) and line.lstrip().startswith(COMMENT_MARKS):
            marked[i], texts[i] = line, ""
        elif "#" in line and (noted := _NOTED.fullmatch(line)):
            texts[i] = noted[1]
        elif ("--" in line or "==" in line or "`" in line) and _RULE.fullmatch(line):
            rules[i], texts[i] = line, ""
        elif "{" in line or "[" in line:
            texts[i] = with_lists_quoted(line)
    # What looks like the rule under a printed header is a row if signs are labels in this file.
    if rules and (not any(texts) or any(_SIGNS.search(line) for line in sample(texts))):
        for i, line in rules.items():
            texts[i] = "" if "`" in line else line
    texts = _without_brackets(texts)
    delimiter = delimiter_named(delimiter) if delimiter else _find_delimiter(sample(texts))
    rows = [trimmed(cells) for _, cells in split(sample(texts), delimiter)]
    for i in _rows_among(marked, rows, delimiter, usual_width(rows)):
        texts[i] = marked.pop(i)
    return Lines(texts, delimiter, {i + 1: line.strip() for i, line in marked.items()})


def delimiter_named(given: str) -> str:
    delimiter = (DELIMITERS | {"\\t": "\t"}).get(given, given)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"--delimiter takes one character or one of {', '.join(DELIMITERS)}, not {given!r}")
    return delimiter


def split(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """The cells of each line that is not empty. The delimiter " " stands for any run of white space."""
    if not any('"' in line for line in lines):  # nothing to parse, and this is twice as fast
        separator = None if delimiter == " " else delimiter
        yield from ((number, line.split(separator)) for number, line in enumerate(lines, 1) if line)
        return
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if any(cells):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"line {number} cannot be split ({error}); is a quotation mark not closed?"
        ) from None


def sample(lines: Iterable[str]) -> list[str]:
    """The first lines that are not empty, enough of them to tell a file's layout."""
    taken, size = [], 0
    for line in islice(filter(None, lines), SAMPLE_LINES):
        taken.append(line)
        size += len(line)
        if size > SAMPLE_SIZE and len(taken) >= 12:
            break
    return taken


def usual_width(rows: Iterable[Sequence[str]]) -> int:
    """The number of cells that most rows have. Single cells, which may be titles, count for little."""
    counts = Counter(len(row) for row in rows)
    return max(counts, key=lambda width: (counts[width] / (1 if width > 1 else 4), width), default=0)


def _find_delimiter(lines: list[str]) -> str:
    """The delimiter that splits the most lines alike. The first lines may be titles, and only break ties."""
    lines = [re.sub('"[^"]*"', "q", line) for line in lines]
    later = lines[min(5, len(lines) // 2) :]
    scores = {delimiter: _agreement(later, delimiter) for delimiter in DELIMITERS.values()}
    if not any(scores.values()):
        return ","
    tied = [delimiter for delimiter, score in scores.items() if score == max(scores.values())]
    if scores[tied[0]] < len(later):
        return max(tied, key=lambda delimiter: delimiter != " " and _agreement(lines, delimiter))
    if tied[:2] == [";", ","] and _agreement(lines, ",") >= _agreement(lines, ";"):
        cells = (cell for line in later for cell in line.split(";") if "," in cell)
        if not all(is_number(cell) or ", " in cell for cell in cells):
            raise InputError("commas and semicolons both split every line; say which with --delimiter")
    return tied[0]


def _agreement(lines: list[str], delimiter: str) -> int:
    """The largest number of lines that the delimiter splits into the same number of cells."""
    if delimiter == " ":
        widths = [len(line.split()) for line in lines if not re.search("[,;|]", line)]
    else:  # a tab after a comma or a semicolon only lines the columns up
        widths = [re.sub(r"([,;]) *\t+", r"\1", line).count(delimiter) + 1 for line in lines]
    return max(Counter(width for width in widths if width > 1).values(), default=0)


def _without_brackets(lines: list[str]) -> list[str]:
    """Rows as Python and NumPy print them, such as (0, 1) or [[0 1], lose their brackets."""
    rows = [line for line in sample(lines) if line.strip() not in ("[", "]")]
    if not rows or not all(_BRACKETED.fullmatch(line) for line in rows[1:] or rows):
        return lines
    found = (_BRACKETED.fullmatch(line) for line in lines)
    bare = [match[1].replace("'", '"') if match else line for match, line in zip(found, lines, strict=True)]
    return ["" if line.strip() in ("[", "]") else line for line in bare]


def _rows_among(marked: dict[int, str], rows: list[list[str]], delimiter: str, width: int) -> list[int]:
    """Which lines that start like comments are rows, whose first label merely starts with the mark."""
    labels = {label_key(cell) for row in rows for cell in row}
    found = []
    for i, line in marked.items():
        first, *others = trimmed(next(split([line.replace('"', "")], delimiter))[1]) or [""]
        bare, fits = first.lstrip("#%/ "), len(others) + 1 == width
        like_labels = all(label_key(cell) in labels or cell == first or not is_word(cell) for cell in others)
        doubtful = False
        if not others:
            doubtful = fits and " " not in first and not all(map(is_number, rows[-1]))
        elif (not bare and delimiter != " ") or (like_labels and (first in labels or is_missing(first))):
            found.append(i)
        elif fits:  # a row that was commented out, or prose, is a comment
            commented_out = bare != "" and (label_key(bare) in labels or is_number(bare))
            doubtful = first in labels or (like_labels and not commented_out and " " not in first)
        if doubtful:
            raise InputError(
                f"line {i + 1} could be a comment or a row that starts with the label {shown(first)}; "
                "delete the line, or put that label in double quotes"
            )
    return found
