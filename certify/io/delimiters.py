"""Which delimiter a text has, and the cells that it gives. No line is edited before it is parsed."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import chain

from certify.io.files import MAX_BYTES, File
from certify.labels.cells import is_list, is_number
from certify.labels.table import Row
from certify.labels.unclear import unclear
from certify.support.errors import InputError
from certify.support.wording import option

DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}  # the first wins a tie
QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"')

_BETWEEN_BLANKS = re.compile(r"[^ \t]+")


def delimiter_named(given: str) -> str:
    delimiter = (DELIMITERS | {"\\t": "\t"}).get(given, given)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"{option('delimiter')} takes one character or one of {', '.join(DELIMITERS)}")
    return delimiter


def name_of(delimiter: str) -> str:
    return next((name for name in DELIMITERS if DELIMITERS[name] == delimiter), delimiter)


def possible_delimiters(text: str) -> list[str]:
    """The marks in a text that was not split, of which one may be its delimiter."""
    return [name_of(mark) for mark, _ in Counter(re.findall(r'[^\w"\n]|_', text)).most_common(3)]


def split(lines: Sequence[str], delimiter: str, comments: Container[int] = ()) -> Iterator[Row]:
    """The cells of each row. The delimiter " " stands for any run of spaces and tabs.

    `comments` are the indices of lines to pass over, unless they lie within a quoted cell.
    """
    rest = enumerate(lines)
    for i, line in rest:
        if i in comments or not line.strip(" "):
            continue
        if '"' in line:
            yield i + 1, _quoted_cells(i + 1, line, (later for _, later in rest), delimiter)
        elif delimiter != " ":  # there is nothing to parse, and this is twice as fast
            yield i + 1, line.split(delimiter)
        elif cells := line.split() if line.isascii() else _BETWEEN_BLANKS.findall(line):
            yield i + 1, cells


def _quoted_cells(number: int, line: str, later: Iterator[str], delimiter: str) -> list[str]:
    """The cells of a row that has quotation marks. One that is left open takes in the `later` lines."""
    exact, padded = _grammars(delimiter)
    # Spaces outside the quotation marks are no part of CSV, but people type them.
    irregular = delimiter == " " or ((' "' in line or '" ' in line) and not exact.fullmatch(line))
    lenient = irregular and delimiter != " " and bool(padded.fullmatch(line))
    texts = (text + "\n" for text in chain([line], later))
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=irregular, strict=not lenient)
    limit = csv.field_size_limit(MAX_BYTES)  # the limit is the whole program's, so it is put back
    try:
        cells = next(reader)
    except csv.Error:
        fault = "has a quotation mark that is not closed, or text right after a closing one"
        raise InputError(f"line {number} {fault}") from None
    finally:
        csv.field_size_limit(limit)
    return cells[:-1] if delimiter == " " and line.endswith(" ") and not cells[-1] else cells


@cache
def _grammars(delimiter: str) -> list[re.Pattern[str]]:
    """A line of CSV, and one that may also have spaces round its quoted cells."""
    mark = re.escape(delimiter)
    cells = (f'(?:{pad}"(?:[^"]|"")*+"{pad}|(?! *")[^{mark}]*+)' for pad in ("", " *+"))
    return [re.compile(f"{cell}(?:{mark}{cell})*+") for cell in cells]


def find_delimiter(lines: list[str], file: File) -> str:
    """The delimiter that splits the most lines alike. The text is refused if another could be meant."""
    lines = [QUOTED.sub("q", line) for line in lines]
    later = without_titles(lines)
    unpunctuated = [line for line in later if not re.search("[,;|]", line)]
    scores = {mark: _agreement(unpunctuated if mark == " " else later, mark) for mark in DELIMITERS.values()}
    if not any(scores.values()):
        return ","
    best = max(scores, key=scores.__getitem__)
    if best not in "\t " and _has_tabs_within_cells(later, best):
        names = [name_of(best), "tab"]
        raise unclear(f"{names[0]}s and tabs both split the lines", delimiter=names)
    for rival in ";,| " if best != "\t" else "":  # labels hold commas and spaces, but hardly ever tabs
        as_good = all(_best_agreement(part, rival) >= _agreement(part, best) for part in (later, lines))
        if rival != best and as_good and not _is_within_cells(rival, best, later, file):
            names = [name_of(best), name_of(rival)]
            raise unclear(f"{names[0]}s and {names[1]}s both split the lines alike", delimiter=names)
    return best


def without_titles(lines: list[str]) -> list[str]:
    """The lines less the first few, which may be titles."""
    return lines[min(5, len(lines) // 2) :]


def _has_tabs_within_cells(lines: list[str], delimiter: str) -> bool:
    """Whether every line has a tab that does more than line its columns up."""
    return all(any("\t" in cell.strip() for cell in line.split(delimiter)) for line in lines)


def _is_within_cells(rival: str, delimiter: str, lines: list[str], file: File) -> bool:
    """Whether a second mark in every line has a plain part there: in numbers, in lists or in names."""
    cells = [cell for line in lines for cell in map(str.strip, line.split(delimiter)) if rival in cell]
    if rival in "| " and file.suffix == ".csv":
        return True
    if rival == "|":
        return file.options.lists is not False and not file.options.literal and all(map(is_list, cells))
    if rival == " ":
        separates = delimiter in lines[-1].strip(delimiter + " ")
        return (separates and not cells) or len(lines[-1].split()) <= lines[-1].count(delimiter)
    return all(map(is_number, cells))


def _best_agreement(lines: list[str], delimiter: str) -> int:
    """The agreement, whether or not a backslash keeps the delimiter after it within its cell."""
    unescaped = [line.replace(f"\\{delimiter}", "q") for line in lines]
    return max(_agreement(lines, delimiter), _agreement(unescaped, delimiter))


def _agreement(lines: list[str], delimiter: str) -> int:
    """The largest number of lines that the delimiter splits into the same number of cells."""
    if delimiter == " ":
        widths = [len(_BETWEEN_BLANKS.findall(line)) for line in lines]
    else:  # a tab after a comma or a semicolon only lines the columns up
        widths = [re.sub(r"([,;]) *\t+", r"\1", line).count(delimiter) + 1 for line in lines]
    return max((count for width, count in Counter(widths).items() if width > 1), default=0)
