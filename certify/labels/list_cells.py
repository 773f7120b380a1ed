"""The text of a cell that holds a list of labels: {cat, dog}, [0, 1] or cat|dog."""

import json
import re
from collections.abc import Sequence

from certify.labels.cells import Listed, clean, is_number

_ENCLOSED = re.compile(r"\{(.*)\}|\[(.*)\]|(?:frozen)?set\((?:\{(.*)\})?\)|\((.*,.*|)\)")
_JOINED = re.compile(r"[^|]\|[^|]|[^\W\d][,;][^\W\d]")  # "Paris, France" and 0,5 are single labels
_QUOTED = r"""'[^']*'|"[^"]*\""""
_MEMBER = re.compile(rf"\s*(?:({_QUOTED})\s*[,;|]?|([^,;|]*)[,;|]?)")
_NUMPY = re.compile(rf"np\.\w+\(({_QUOTED}|[^()]*)\)")  # NumPy's scalars, as Python prints them in a list
_UNQUOTED = re.compile(r'(?<![^\s,;])(\{[^{}"]*\}|\[[^\[\]"]*\])(?![^\s,;])')


def is_list(text: str) -> bool:
    """Whether a cell is written as a list. Any other cell of a list predictor is one label.

    >>> [is_list(text) for text in ("{}", "[0, 1]", "cat|dog", "cat", "|", "[0,5)")]
    [True, True, True, False, False, False]
    """
    return isinstance(text, Listed) or bool(_ENCLOSED.fullmatch(text) or _JOINED.search(text))


def members(text: str) -> list[str]:
    """The labels in a cell.

    >>> [members(text) for text in ("{polar bear, cat}", "[0 1]", "['a,b', 'c']", "a|b", "a", "set()")]
    [['polar bear', 'cat'], ['0', '1'], ['a,b', 'c'], ['a', 'b'], ['a'], []]
    """
    if isinstance(text, Listed):
        return list(map(clean, json.loads(text)))
    if enclosed := _ENCLOSED.fullmatch(text):
        text = _NUMPY.sub(r"\1", "".join(enclosed.groups("")).strip())
        if "," not in text and all(map(is_number, text.split())):
            return text.split()
    found = [match for match in _MEMBER.finditer(text) if match[0].strip()]
    return [clean(match[1][1:-1] if match[1] else match[2]) for match in found] or [""]


def is_doubtful_list(text: str) -> bool:
    """Whether a cell could as well be one label with a comma in it as a list."""
    return not is_list(text) and bool(re.search(r"[,;]\s", text)) and not all(map(is_number, members(text)))


def layers(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """Rows of single labels that show, column by column, the labels of these rows' lists.

    >>> layers([["0|1", "2"]])
    [['0', '2'], ['1', '2']]
    """
    if not any(is_list(cell) for row in rows for cell in row):
        return rows
    lists = [[members(cell) or ["?"] for cell in row] for row in rows]
    return [[cell[i % len(cell)] for cell in row] for row in lists for i in range(max(map(len, row)))]


def with_lists_quoted(line: str) -> str:
    """Put quotation marks round each list in a line, so that its commas do not split it into cells.

    >>> with_lists_quoted("{0,1},{2}"), with_lists_quoted("[0, 1]")
    ('"{0,1}","{2}"', '[0, 1]')
    """
    if '"' in line or not ("{" in line or line.count("[") > 1):  # one pair of brackets encloses a row
        return line
    return _UNQUOTED.sub(r'"\1"', line)
