"""The kinds of class `space` and `box`. They have no rows of their own, only words that a class may hold."""

from collections import Counter
from functools import cached_property
from itertools import product

from checker.core.compute.counting import Pattern
from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass, digest_of
from checker.core.syntax.errors import require
from checker.core.syntax.limits import within
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, record

SPACE_SIZE = 2**22  # of (n + 1) · k · the number of words: each of about nk swaps looks at every word


class Space:
    """The box [k]^n. Its n may be too large for a list of its alphabets."""

    m = None
    allowed: list[Pattern] | None = None
    required: list[Pattern]

    def __init__(self, part: Json) -> None:
        record(part, "the space", {"kind", "alphabet_size", "coordinates"})
        self.k = integer(part["alphabet_size"], "alphabet_size", 1)
        self.n = integer(part["coordinates"], "coordinates")
        self.shape = {self.k: self.n}  # for each size of alphabet, how many coordinates have it
        self.required = []
        self.digest = digest_of(f"space {self.k} {self.n}")

    def alphabet(self, j: int) -> int:
        """k_j, the number of labels at coordinate j."""
        return self.k

    def table(self, rows: Json) -> HypothesisClass:
        """Some words of the box, in increasing order, as an ordinary class."""
        return HypothesisClass({"alphabet_size": self.k, "coordinates": self.n, "rows": rows})

    def words(self, work: Work) -> list[Pattern]:
        """The words of the space, in increasing order."""
        count = 1 if self.allowed is None else len(self.allowed)
        if self.allowed is None:
            for k, coordinates in self.shape.items():
                count = min(count * k ** min(coordinates, SPACE_SIZE.bit_length()), SPACE_SIZE + 1)
        size = (self.n + 1) * max(self.k, 2) * count
        within(size, SPACE_SIZE, "the size of a space")
        work.spend(size // 4)
        return self._words

    @cached_property
    def _words(self) -> list[Pattern]:
        return self.allowed or list(product(*(range(self.alphabet(j)) for j in range(self.n))))

    def holds(self, word: Pattern) -> bool:
        """Whether n labels are a word of the space."""
        if self.allowed is not None:
            return word in self._allowed_set
        return all(a < self.alphabet(j) for j, a in enumerate(word))

    @cached_property
    def _allowed_set(self) -> frozenset[Pattern]:
        return frozenset(self.allowed or ())


class Box(Space):
    """Each coordinate has an alphabet of its own, and some words may be allowed or required."""

    def __init__(self, part: Json) -> None:
        record(part, "the box", {"kind", "alphabets"}, ("allowed", "required"))
        self.alphabets = [
            integer(k, "each of the alphabets", 1) for k in items(part["alphabets"], "alphabets")
        ]
        self.k, self.n = max(self.alphabets, default=1), len(self.alphabets)
        self.shape = Counter(self.alphabets)
        # The allowed words are read first, since they then are the space that holds the required ones.
        self.allowed = self._read_words(part, "allowed") or None
        self.required = self._read_words(part, "required")
        lines = (_line(key, word) for key in ("allowed", "required") for word in part.get(key, []))
        self.digest = digest_of(_line("box", self.alphabets), lines)

    def alphabet(self, j: int) -> int:
        return self.alphabets[j]

    def _read_words(self, part: Json, key: str) -> list[Pattern]:
        words = list(map(tuple, self.table(part[key]).rows)) if key in part else []
        for word in words:
            require(self.holds(word), "the " + key + " word {} is not in the space", list(word))
        return words


def _line(name: str, numbers: list[int]) -> str:
    return " ".join([name, *map(str, numbers)])
