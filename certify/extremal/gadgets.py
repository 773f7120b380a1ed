"""The variables and the gadgets of docs/formula.md, from which the formula is built.

Literals are signed integers, as in DIMACS. Variables get their final numbers once every clause is there.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations, product
from operator import itemgetter

from certify.extremal.space import TooLargeError
from certify.model.spaces import Space, Word

MAX_LITERALS = 2**22  # of a formula: the checker's limit

Clause = Sequence[int]
Coordinates = tuple[int, ...]
Literals = dict[Word, int]  # one for each of some words or patterns, in lexicographic order
H = "H"  # the name of the class. Each witness within it has another.


def too_large(space: Space, why: str) -> TooLargeError:
    return TooLargeError(f"the question about {space} is too large to encode: {why}")


def require_few(space: Space, literals: int) -> None:
    if literals > MAX_LITERALS:
        raise too_large(space, f"its formula has more than the limit of {MAX_LITERALS:,} literals")


class Builder:
    """A formula about a class in a space, as it grows."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.clauses: list[Clause] = []
        self.variables = self.literals = 0
        self.tables: dict[Hashable, Literals] = {}
        self.groups: dict[Coordinates, dict[Word, list[Word]]] = {}

    def fresh(self, count: int) -> range:
        self.variables += count
        return range(self.variables - count + 1, self.variables + 1)

    def table(self, name: Hashable, keys: Sequence[Word]) -> Literals:
        """A variable for each key. All who ask under one name share them."""
        if name not in self.tables:
            self.tables[name] = dict(zip(keys, self.fresh(len(keys)), strict=True))
        return self.tables[name]

    def members(self, X: Hashable) -> Literals:
        """For each word, the variable that says it is in the set X."""
        return self.table(X, self.space.words)

    def add(self, *clauses: Clause) -> None:
        self.clauses += clauses
        self.literals += sum(map(len, clauses))
        require_few(self.space, self.literals)

    def sets_of_size(self, s: int) -> Iterable[Coordinates]:
        return combinations(range(self.space.coordinates), min(s, self.space.coordinates + 1))

    def above(self, S: Coordinates) -> dict[Word, list[Word]]:
        """Each pattern that is shown on S, with the words that show it."""
        if S not in self.groups:
            groups: dict[Word, list[Word]] = {}
            for word in self.space.words:
                groups.setdefault(tuple([word[j] for j in S]), []).append(word)
            self.groups[S] = dict(sorted(groups.items()))
        return self.groups[S]

    def define(self, variable: int, literals: Sequence[int]) -> None:
        self.add((-variable, *literals), *[(variable, -literal) for literal in literals])

    def project(self, X: Hashable, S: Coordinates) -> Literals:
        """For each pattern on S, the variable that says some row of X shows it."""
        members, groups = self.members(X), self.above(S)
        seen = self.table((X, S), list(groups))
        for pattern, words in groups.items():
            self.define(seen[pattern], [members[word] for word in words])
        return seen

    def at_least(self, least: int, literals: Literals) -> None:
        self.add(self.counter(least, literals))

    def at_most(self, most: int, literals: Literals) -> None:
        if most < len(literals):
            self.at_least(len(literals) - most, {key: -literal for key, literal in literals.items()})

    def counter(self, target: int, literals: Literals) -> Clause:
        """A totalizer, whose parts follow the slices of the space. Returns its root."""
        if target > len(literals):
            return ()
        keys, slack = list(literals), len(literals) - target

        def counts(part: list[Word]) -> dict[int, Clause]:
            """For each count that matters, the literal that claims it, or none where it is out of reach."""
            needed = range(max(1, len(part) - slack), min(target, len(part)) + 1)
            claims = [literals[part[0]]] if len(part) == 1 else self.fresh(len(needed))
            return {t: (v,) for t, v in zip(needed, claims, strict=True)}

        root = counts(keys)
        pending = [(keys, root)]
        while pending:
            part, whole = pending.pop()
            if len(part) > 1:
                place = next(i for i, label in enumerate(part[0]) if label != part[-1][i])
                cut = bisect_left(part, part[-1][place], key=itemgetter(place))
                left, right = counts(part[:cut]), counts(part[cut:])
                for t, [claim] in whole.items():
                    splits = range(max(1, t - (len(part) - cut)), min(t, cut + 1) + 1)
                    self.add(*[(-claim, *left.get(i, ()), *right.get(t + 1 - i, ())) for i in splits])
                pending += [(part[cut:], right), (part[:cut], left)]
        return root[target]

    def sum(self, A: Sequence[int], B: Sequence[int], top: int) -> Sequence[int]:
        """The sum of two numerals. The literal i of a numeral says that its number is above i."""
        U = self.fresh(min(top, len(A) + len(B)))
        # For each count, the literal that says the number is above it, and the one that says it is below.
        first, second = ([*zip([*zip(X), ()], [(), *((-x,) for x in X)], strict=True)] for X in (A, B))
        clauses: list[Clause] = []
        for (i, (a_above, a_below)), (j, (b_above, b_below)) in product(enumerate(first), enumerate(second)):
            if i + j < len(U):
                clauses.append((-U[i + j], *a_above, *b_above))
            if i + j > 0:
                clauses.append((U[min(i + j, len(U)) - 1], *a_below, *b_below))
        self.add(*clauses)
        return U

    def tally(self, literals: Sequence[int], top: int) -> Sequence[int]:
        """The numeral of how many literals are true."""
        if len(literals) <= 1:
            return literals
        half = len(literals) // 2
        return self.sum(self.tally(literals[:half], top), self.tally(literals[half:], top), top)

    def between(self, numeral: Sequence[int], least: int, most: int) -> None:
        if least > 0:
            self.add(tuple(numeral[least - 1 : least]))
        if most < len(numeral):
            self.add((-numeral[most],))
