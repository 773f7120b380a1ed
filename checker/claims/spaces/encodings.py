"""Parts 4 and 5 of the formula: the clauses that a bound on each measure adds.

A measure needs none. A proof can always list classes whose measure is too high or too low instead.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from math import comb

from checker.claims.spaces.gadgets import FORMULA_LITERALS, Literal, Literals, negated
from checker.claims.spaces.variables import ClassFormula, Coordinates, H
from checker.core.compute.counting import Pattern
from checker.core.syntax.limits import within

# Given the projection on S and ℓ: lists of variables, such that S is shattered when all of some list hold.
Ways = Callable[[ClassFormula, Coordinates, Literals, int], Iterator[list[Literal]]]


@dataclass(frozen=True)
class Encoding:
    """Each function takes the formula, the bound's list size and its value.

    `at_least` also takes the name of the set that it speaks of, which is H unless it `has_witness`.
    """

    at_most: Callable[[ClassFormula, int, int], None] | None = None
    at_least: Callable[[ClassFormula, int, int, str], None] | None = None
    has_witness: bool = False


def ds_at_most(F: ClassFormula, ell: int, d: int) -> None:
    """Only the projections. Each leaf forbids the pseudo-cubes in them that it needs."""
    for S in F.sets_of_size(d + 1):
        F.project(H, S)


def ds_at_least(F: ClassFormula, ell: int, s: int, W: str) -> None:
    """The projection of W on some S is a pseudo-cube: each line that holds one member holds ℓ+1."""
    carriers = []
    for S in F.sets_of_size(s):
        seen, carries = F.project(W, S), F.variable("carries", W, S)
        for i in range(s):
            lines: dict[Pattern, Literals] = {}
            for p, literal in seen.items():
                lines.setdefault(p[:i] + p[i + 1 :], {})[p] = literal
            for _, line in sorted(lines.items()):
                full = F.counter(ell + 1, line)
                for literal in line.values():
                    F.add(negated(carries), negated(literal), *full)
        carriers.append(carries)
    F.add(*carriers)


def cubes(F: ClassFormula, S: Coordinates, seen: Literals, ell: int) -> Iterator[list[Literal]]:
    """A product of sets of ℓ+1 labels. Shortcut: no label is tried that no shown pattern has."""
    labels = [sorted({p[i] for p in seen}) for i in range(len(S))]
    if min(map(len, labels)) <= ell:
        return
    within(sum(comb(len(here), ell + 1) for here in labels), FORMULA_LITERALS, "the literals of a formula")
    for sides in product(*(combinations(here, ell + 1) for here in labels)):
        F.work.spend(min((ell + 1) ** len(S), len(seen)) * len(S))
        if all(p in seen for p in product(*sides)):
            yield [seen[p] for p in product(*sides)]


def agreements(F: ClassFormula, S: Coordinates, seen: Literals, ell: int) -> Iterator[list[Literal]]:
    """A pivot, with which some row agrees on each subset of S and nowhere else."""
    within(2 ** len(S), FORMULA_LITERALS, "the literals of a formula")
    subsets = list(product((False, True), repeat=len(S)))
    for pivot in seen:
        agreeing: dict[tuple[bool, ...], list[Literal]] = {A: [] for A in subsets}
        for p, literal in seen.items():
            agreeing[tuple(map(int.__eq__, p, pivot))].append(literal)
        for A in subsets:
            F.define(F.variable("agrees", S, pivot, A), agreeing[A])
    for pivot in seen:
        yield [F.variable("agrees", S, pivot, A) for A in subsets]


def in_no_way(ways: Ways, F: ClassFormula, ell: int, d: int) -> None:
    """No d + 1 coordinates are shattered."""
    for S in F.sets_of_size(d + 1):
        for way in ways(F, S, F.project(H, S), ell):
            F.add(*map(negated, way))


def in_some_way(ways: Ways, F: ClassFormula, ell: int, s: int, X: str) -> None:
    """Some s coordinates are shattered."""
    wholes = []
    for S in F.sets_of_size(s):
        for way in ways(F, S, F.project(X, S), ell):
            wholes.append(F.variable("all", *way))
            for literal in way:
                F.add(negated(wholes[-1]), literal)
    F.add(*wholes)


def exponential_at_most(F: ClassFormula, ell: int, d: int) -> None:
    for S in F.sets_of_size(d + 1):
        F.at_most((ell + 1) ** len(S) - 1, F.project(H, S))


def exponential_at_least(F: ClassFormula, ell: int, s: int, X: str) -> None:
    F.add(*[root for S in F.sets_of_size(s) for root in F.counter((ell + 1) ** s, F.project(X, S))])


def keep_rivals(F: ClassFormula, untaught: Literals, X: str, s: int) -> None:
    """Fewer than s coordinates do not teach these words: on any such set, another row of X agrees."""
    members = F.members(X)
    for S in F.sets_of_size(min(s - 1, F.n)):
        agreeing = {word: group for group in F.above(S).values() for word in group}
        for word in F.words:
            F.add(negated(untaught[word]), *[members[other] for other in agreeing[word] if other != word])


def teaching_at_least(F: ClassFormula, ell: int, s: int, X: str) -> None:
    hard = {word: F.variable("hard", word) for word in F.words}
    for word, member in F.members(X).items():
        F.add(negated(hard[word]), member)
    keep_rivals(F, hard, X, s)
    F.add(*hard.values())


def recursive_teaching_at_least(F: ClassFormula, ell: int, s: int, W: str) -> None:
    keep_rivals(F, F.members(W), W, s)


NO_CLAUSES = Encoding()
DS = Encoding(ds_at_most, ds_at_least, has_witness=True)
NATARAJAN = Encoding(partial(in_no_way, cubes), partial(in_some_way, cubes))
EXPONENTIAL = Encoding(exponential_at_most, exponential_at_least)
GRAPH = Encoding(partial(in_no_way, agreements), partial(in_some_way, agreements))
TEACHING = Encoding(at_least=teaching_at_least)
RECURSIVE_TEACHING = Encoding(at_least=recursive_teaching_at_least, has_witness=True)
