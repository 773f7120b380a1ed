"""Users' names for coordinates and labels, written so that two different things never look alike."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

from certify.report.document import Math, Name, Span
from certify.support.text import printable

LONGEST_NAME = 40
_WORD = re.compile(r"[^\W\d][\w.?'’-]*")
_LABEL = re.compile(r"[\w.?+-][\w.?+'’-]*")
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Names:
    """A name is quoted unless it is one plain word, and gets `#number` where it would be ambiguous.

    `cut` collects the names that were handed out in short, each with its coordinate, for the report's key.
    """

    def __init__(self, coordinates: Sequence[str] | None, labels: Sequence[Sequence[str]] | None) -> None:
        self._coordinates = _distinct(coordinates or (), _WORD)
        self._labels = cache(lambda j: _distinct(labels[j] if labels else (), _LABEL))
        self.cut: dict[tuple[int, int | None], Name] = {}

    def coordinate(self, j: int) -> Span:
        name = self.variable(j)
        return Math((name,)) if isinstance(name, str) else name

    def variable(self, j: int) -> str | Name:
        """The coordinate, as a part of a formula."""
        return self._used(self._coordinates[j], j, None) if self._coordinates else f"x_{{{j}}}"

    def label(self, j: int, label: int) -> str | Name:
        names = self._labels(j)
        if label < len(names):
            return self._used(names[label], j, label)
        return Name(f"#{label}") if names else str(label)

    def number(self, j: int, label: int) -> str | Name:
        """The label inside arithmetic. A name is always quoted there, since `4` may name the number 2."""
        name = self.label(j, label)
        return Name(_in_quotes(name.text)) if isinstance(name, Name) and name.text[0] not in "'\"#" else name

    def named_labels(self, j: int) -> int:
        return len(self._labels(j))

    def plain_coordinate(self, j: int) -> str:
        name = self.variable(j)
        return "x" + str(j).translate(_SUBSCRIPTS) if isinstance(name, str) else name.text

    def plain_label(self, j: int, label: int) -> str:
        name = self.label(j, label)
        return name if isinstance(name, str) else name.text

    def _used(self, name: Name, j: int, label: int | None) -> Name:
        if name.full:
            self.cut[j, label] = name
        return name


def width(text: str) -> int:
    """How many cells of a fixed-width font a text takes.

    >>> width("été"), width("都道府県")
    (3, 8)
    """
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


def _distinct(names: Sequence[str], plain: re.Pattern[str]) -> list[Name]:
    """The names as they are shown, or none if they only repeat the numbers."""
    if all(name == str(i) for i, name in enumerate(names)):
        return []
    shown = [_shown(name, plain) for name in names]
    looks = [_look(name.text) for name in shown]
    counts = Counter(looks)
    return [
        name if counts[looks[i]] == 1 else Name(f"{name.text}#{i}", name.full) for i, name in enumerate(shown)
    ]


def as_typed(text: str) -> str:
    r"""Spaces and joiners are part of how a word is written, so only other controls are spelled out.

    >>> as_typed("東京\u3000都") == "東京\u3000都", as_typed("a\u202eb")
    (True, 'a\\u202eb')
    """
    return "".join(c if c in _JOINERS or unicodedata.category(c) == "Zs" else printable(c) for c in text)


def _look(text: str) -> str:
    """The same for two texts that a reader could take for each other."""
    return re.sub(r"\s", " ", unicodedata.normalize("NFC", re.sub(f"[{_JOINERS}]", "", text)))


def _shown(name: str, plain: re.Pattern[str]) -> Name:
    text = as_typed(name)
    if len(text) > LONGEST_NAME:
        return Name(_in_quotes(text[: LONGEST_NAME - 1] + "…"), full=text)
    letters = "".join(c for c in name if unicodedata.category(c)[0] != "M")  # accents and vowel signs aside
    return Name(text if plain.fullmatch(letters) else _in_quotes(text))


def _in_quotes(text: str) -> str:
    """Nothing inside is escaped: the name stays as it was typed."""
    return f'"{text}"' if "'" in text and '"' not in text else f"'{text}'"
