"""The formula that every class which meets the conditions satisfies, after a suitable symmetry.

The methods follow the parts in docs/spaces.md, where each variable has its meaning.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product
from math import comb

from checker.claims.spaces.conditions import DIMENSIONS, Conditions
from checker.claims.spaces.gadgets import FORMULA_LITERALS, Clause, Formula, Literal, negated, numbered
from checker.core.compute.counting import Pattern
from checker.core.compute.work import Work
from checker.core.syntax.limits import within

SPACE_SIZE = 2**22  # of (n + 1) · k^(n+1): each of about nk swaps looks at every word

Coordinates = tuple[int, ...]
PseudoCube = tuple[Coordinates, list[Pattern]]


def build(conditions: Conditions, forbidden: list[PseudoCube], work: Work) -> tuple[list[Clause], int]:
    """The clauses in order, and the number of variables. The caller has confirmed each pseudo-cube."""
    n, base = conditions.n, max(conditions.k, 2)
    size = (n + 1) * base ** min(n + 1, SPACE_SIZE.bit_length())
    within(size, SPACE_SIZE, "the size of a space")
    work.spend(size // 4)

    F = ClassFormula(conditions, work)
    F.bound_size()
    for measure in DIMENSIONS:
        if measure in conditions.at_most:
            F.dimension_below(measure, conditions.at_most[measure] + 1)
    for measure in DIMENSIONS:
        if measure in conditions.at_least:
            F.dimension_at_least(measure, conditions.at_least[measure])
    for swap in swaps(conditions.k, n):
        F.no_less_than_image(swap, "WH" if "ds" in conditions.at_least else "H")
    against = [tuple(negated(F.seen("H", S, p)) for p in patterns) for S, patterns in forbidden]
    return numbered(F.clauses + against)


class ClassFormula(Formula):
    """X is "H" for the class, or "W" for the subset that witnesses a lower bound on the DS dimension."""

    def __init__(self, conditions: Conditions, work: Work) -> None:
        super().__init__(conditions.k, work)
        self.conditions, self.ell = conditions, conditions.ell
        self.words = self.patterns(conditions.n)

    def patterns(self, s: int) -> list[Pattern]:
        return list(product(range(self.k), repeat=s))

    def sets_of_size(self, s: int) -> list[Coordinates]:
        return list(combinations(range(self.conditions.n), s)) if s <= self.conditions.n else []

    def member(self, X: str, word: Pattern) -> Literal:
        return self.variable("in", X, word)

    def seen(self, X: str, S: Coordinates, pattern: Pattern) -> Literal:
        return self.variable("seen", X, S, pattern)

    def project(self, X: str, S: Coordinates) -> list[Literal]:
        """Define seen(X, S, p) for each p, and return those variables."""
        above: dict[Pattern, list[Literal]] = {p: [] for p in self.patterns(len(S))}
        for word in self.words:
            above[tuple([word[j] for j in S])].append(self.member(X, word))
        for p, members in above.items():
            self.define(self.seen(X, S, p), members)
        return [self.seen(X, S, p) for p in above]

    def boxes(self, measure: str, S: Coordinates) -> Iterator[list[Literal]]:
        """S is shattered exactly when all the variables of some box are true."""
        return self.cubes(S) if measure == "natarajan" else self.agreements(S)

    def cubes(self, S: Coordinates) -> Iterator[list[Literal]]:
        within(comb(self.k, self.ell + 1), FORMULA_LITERALS, "the literals of a formula")
        sides = list(combinations(range(self.k), self.ell + 1)) if self.ell < self.k else []
        for cube in product(sides, repeat=len(S)):
            yield [self.seen("H", S, p) for p in product(*cube)]

    def agreements(self, S: Coordinates) -> Iterator[list[Literal]]:
        patterns, subsets = self.patterns(len(S)), list(product((False, True), repeat=len(S)))
        for pivot in patterns:
            agreeing: dict[tuple[bool, ...], list[Literal]] = {A: [] for A in subsets}
            for p in patterns:
                agreeing[tuple(map(int.__eq__, p, pivot))].append(self.seen("H", S, p))
            for A in subsets:
                self.define(self.variable("agrees", S, pivot, A), agreeing[A])
        for pivot in patterns:
            yield [self.variable("agrees", S, pivot, A) for A in subsets]

    def bound_size(self) -> None:
        """Parts 1 to 3."""
        members = [self.member("H", word) for word in self.words]
        self.add(*members)
        if "size" in self.conditions.at_most:
            self.at_most(self.conditions.at_most["size"], members)
        if "size" in self.conditions.at_least:
            self.at_least(self.conditions.at_least["size"], members)

    def dimension_below(self, measure: str, s: int) -> None:
        """Part 4: no s coordinates are shattered. For `ds` that is left to the forbidden pseudo-cubes."""
        for S in self.sets_of_size(s):
            shown = self.project("H", S)
            if measure == "exponential":
                self.at_most((self.ell + 1) ** s - 1, shown)
            elif measure != "ds":
                for box in self.boxes(measure, S):
                    self.add(*map(negated, box))

    def dimension_at_least(self, measure: str, s: int) -> None:
        """Part 5: some s coordinates are shattered, in one of the listed ways."""
        if measure == "ds":
            for word in self.words:
                self.add(negated(self.member("W", word)), self.member("H", word))
            self.add(*[self.member("W", word) for word in self.words])
        ways: list[Literal] = []
        for S in self.sets_of_size(s):
            if measure == "ds":
                ways.append(self.carries(S))
            elif measure == "exponential":
                ways += self.counter((self.ell + 1) ** s, self.project("H", S))
            else:
                self.project("H", S)
                ways += [self.all_of(box) for box in self.boxes(measure, S)]
        self.add(*ways)

    def all_of(self, box: list[Literal]) -> Literal:
        whole = self.variable("all", *box)
        for literal in box:
            self.add(negated(whole), literal)
        return whole

    def carries(self, S: Coordinates) -> Literal:
        """If the projection of W is a pseudo-cube, each line that holds one member holds ℓ+1."""
        carries = self.variable("carries", S)
        self.project("W", S)
        for i in range(len(S)):
            for rest in self.patterns(len(S) - 1):
                line = [self.seen("W", S, (*rest[:i], a, *rest[i:])) for a in range(self.k)]
                full = self.counter(self.ell + 1, line)
                for literal in line:
                    self.add(negated(carries), negated(literal), *full)
        return carries

    def no_less_than_image(self, swap: Callable[[Pattern], Pattern], sets: str) -> None:
        """Part 6: at the first pair whose members differ, it is the first member that is true."""
        moved = [(word, image) for word in self.words if word < (image := swap(word))]
        pairs = [(self.member(X, word), self.member(X, image)) for X in sets for word, image in moved]
        self.add(self.variable("tied", swap, 0))
        for i, (a, b) in enumerate(pairs):
            tied, still_tied = self.variable("tied", swap, i), self.variable("tied", swap, i + 1)
            self.add(negated(tied), a, negated(b))
            self.add(negated(tied), a, still_tied)
            self.add(negated(tied), negated(b), still_tied)


def swaps(k: int, n: int) -> list[Callable[[Pattern], Pattern]]:
    """Of adjacent labels at one coordinate, and then of adjacent coordinates."""
    of_labels = [partial(swap_labels, j, a) for j in range(n) for a in range(k - 1)]
    return [*of_labels, *(partial(swap_coordinates, j) for j in range(n - 1))]


def swap_labels(j: int, a: int, word: Pattern) -> Pattern:
    if word[j] not in (a, a + 1):
        return word
    return (*word[:j], 2 * a + 1 - word[j], *word[j + 1 :])


def swap_coordinates(j: int, word: Pattern) -> Pattern:
    return (*word[:j], word[j + 1], word[j], *word[j + 2 :])
