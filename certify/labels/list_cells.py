"""The text of a cell that holds a list of labels: {cat, dog}, [0, 1] or cat|dog."""

import json
import re

from certify.labels.cells import Listed, Nested, Verbatim, clean, is_number

_ENCLOSED = re.compile(r"\{(.*)\}|\[(.*)\]|(?:frozen)?set\((?:\{(.*)\})?\)|\((.*,.*|)\)")
_JOINED = re.compile(r"[^|]\|[^|]|[^\W\d][,;][^\W\d]")  # "Paris, France" and 0,5 are single labels
_QUOTED = r"""'[^']*'|"[^"]*\""""
_MEMBER = re.compile(rf"\s*(?:({_QUOTED})\s*[,;|]?|([^,;|]*)[,;|]?)")
_NUMPY = re.compile(rf"np\.\w+\(({_QUOTED}|[^()]*)\)")  # NumPy's scalars, as Python prints them in a list


def is_list(text: str) -> bool:
    """Whether a cell is written as a list. Any other cell of a list predictor is one label.

    >>> [is_list(text) for text in ("{}", "[0, 1]", "cat|dog", "cat", "|", "[0,5)")]
    [True, True, True, False, False, False]
    """
    plain = not isinstance(text, Verbatim | Nested)
    return isinstance(text, Listed) or (plain and bool(_ENCLOSED.fullmatch(text) or _JOINED.search(text)))


def members(text: str) -> list[str]:
    """The labels in a cell."""
    if isinstance(text, Listed):
        return list(map(clean, json.loads(text)))
    if enclosed := _ENCLOSED.fullmatch(text):
        text = _NUMPY.sub(r"\1", "".join(enclosed.groups("")).strip())
        if "," not in text and all(map(is_number, text.split())):
            return text.split()
    found = [match for match in _MEMBER.finditer(text) if match[0].strip()]
    return [clean(match[1][1:-1] if match[1] else match[2]) for match in found] or [""]
