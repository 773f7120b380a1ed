"""The variables that say which words a class holds, and which patterns it shows."""

from collections.abc import Iterator
from itertools import combinations

from checker.claims.spaces.gadgets import Formula, Literal, Literals
from checker.core.compute.counting import Pattern
from checker.core.compute.work import Work

Coordinates = tuple[int, ...]
H = "H"  # the class. A witness is named by the key of its bound.


class ClassFormula(Formula):
    """A formula about sets of these words. X stands for the class H, or for a witness within it."""

    def __init__(self, words: list[Pattern], work: Work) -> None:
        super().__init__(work)
        self.words, self.n = words, len(words[0])

    def members(self, X: str) -> Literals:
        return {word: self.variable("in", X, word) for word in self.words}

    def sets_of_size(self, s: int) -> Iterator[Coordinates]:
        return combinations(range(self.n), s) if s <= self.n else iter(())

    def above(self, S: Coordinates) -> dict[Pattern, list[Pattern]]:
        """Each pattern that is shown on S, in increasing order, with the words that show it."""
        self.work.spend(200 + len(self.words) * (10 + 4 * len(S)))
        groups: dict[Pattern, list[Pattern]] = {}
        for word in self.words:
            groups.setdefault(tuple([word[j] for j in S]), []).append(word)
        return dict(sorted(groups.items()))

    def seen(self, X: str, S: Coordinates) -> Literals:
        return {p: self.variable("seen", X, S, p) for p in self.above(S)}

    def project(self, X: str, S: Coordinates) -> Literals:
        """Define seen(X, S, p) for each shown pattern p, and return those variables."""
        seen: dict[Pattern, Literal] = {}
        for p, words in self.above(S).items():
            seen[p] = self.variable("seen", X, S, p)
            self.define(seen[p], [self.variable("in", X, word) for word in words])
        return seen
