"""Users' names for coordinates and labels, written so that two different things never look alike."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from certify.report.document import Math, Name, Span
from certify.support.text import printable

LONGEST_NAME = 40
_WORD = re.compile(r"[^\W\d][\w.?-]*")
_LABEL = re.compile(r"[\w.?+-]+")


class Names:
    """A name is quoted unless it is one plain word, and gets `#number` where it would be ambiguous."""

    def __init__(self, coordinates: Sequence[str] | None, labels: Sequence[Sequence[str]] | None) -> None:
        self._coordinates = _distinct(coordinates or (), _WORD)
        self._labels = cache(lambda j: _distinct(labels[j] if labels else (), _LABEL))

    def coordinate(self, j: int) -> Span:
        return Name(self._coordinates[j]) if self._coordinates else Math((f"x_{{{j}}}",))

    def variable(self, j: int) -> str | Name:
        """The coordinate, as a part of a formula."""
        return Name(self._coordinates[j]) if self._coordinates else f"x_{{{j}}}"

    def label(self, j: int, label: int) -> str | Name:
        names = self._labels(j)
        if label < len(names):
            return Name(names[label])
        return Name(f"#{label}") if names else str(label)

    def number(self, j: int, label: int) -> str | Name:
        """The label inside arithmetic. A name is always quoted there, since `4` may name the number 2."""
        name = self.label(j, label)
        return Name(f"'{name.text}'") if isinstance(name, Name) and name.text[0] not in "'#" else name

    def named_labels(self, j: int) -> int:
        return len(self._labels(j))

    def plain_coordinate(self, j: int) -> str:
        return self._coordinates[j] if self._coordinates else "x" + str(j).translate(_SUBSCRIPTS)

    def plain_label(self, j: int, label: int) -> str:
        name = self.label(j, label)
        return name if isinstance(name, str) else name.text


_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _distinct(names: Sequence[str], plain: re.Pattern[str]) -> list[str]:
    """The names as they are shown, or none if they only repeat the numbers."""
    if all(name == str(i) for i, name in enumerate(names)):
        return []
    shown = [_quoted(name, plain) for name in names]
    counts = Counter(shown)
    return [text if counts[text] == 1 else f"{text}#{i}" for i, text in enumerate(shown)]


def _quoted(name: str, plain: re.Pattern[str]) -> str:
    if plain.fullmatch(name) and len(name) <= LONGEST_NAME:
        return name
    text = printable(name[: LONGEST_NAME + 1].replace("'", "\\'"))
    return f"'{text}'" if len(text) <= LONGEST_NAME else f"'{text[: LONGEST_NAME - 1]}…'"
