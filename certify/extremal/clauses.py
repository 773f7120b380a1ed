"""The clauses that a bound on each measure adds to the formula. A measure's record names its `Encoding`.

A measure needs none: the solver then learns of its bound from the classes that break it, in `lessons`.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from math import comb, prod
from pkgutil import resolve_name
from typing import NamedTuple

from certify.extremal.gadgets import Builder, Coordinates, H, Literals, require_few, too_large
from certify.measures.record import Measure
from certify.model.spaces import Word

MAX_CHOICES = 2**22  # of a set of ℓ+1 labels at each coordinate of one set

# Given a projection and ℓ: lists of variables, such that it is shattered when all of some list are true.
Ways = Callable[[Builder, Coordinates, Literals, int], list[list[int]]]


class Encoding(NamedTuple):
    """Each function takes the formula, the bound's list size and its value.

    `at_least` also takes the name of the set that it speaks of: a witness if it `has_witness`, and else H.
    With `forbids`, the clauses of `at_most` leave it to each case to forbid the pseudo-cubes that it meets.
    `literals` underestimates what one coordinate with k labels multiplies the size of the clauses by.
    """

    at_most: Callable[[Builder, int, int], None] | None = None
    at_least: Callable[[Builder, int, int, Hashable], None] | None = None
    has_witness: bool = False
    forbids: bool = False
    literals: Callable[[int, int], int] = lambda k, list_size: 0


def encoding_of(measure: Measure) -> Encoding:
    return resolve_name(measure.encoding) if measure.encoding else Encoding()


def lines(patterns: Sequence[Word]) -> Iterator[list[Word]]:
    """The patterns that agree outside one place, for each place in turn."""
    for i in range(len(patterns[0])):
        groups: dict[Word, list[Word]] = {}
        for pattern in patterns:
            groups.setdefault(pattern[:i] + pattern[i + 1 :], []).append(pattern)
        yield from (groups[others] for others in sorted(groups))


def choices(seen: Literals, list_size: int) -> int:
    """How many cubes there are among the labels that the patterns use."""
    return prod(comb(len(set(labels)), list_size + 1) for labels in zip(*seen, strict=True))


def cubes(seen: Literals, list_size: int) -> Iterator[list[Word]]:
    """The products of sets of ℓ+1 labels that have only these patterns."""
    if choices(seen, list_size):
        labels = (sorted(set(column)) for column in zip(*seen, strict=True))
        for sides in product(*(combinations(here, list_size + 1) for here in labels)):
            if all(map(seen.__contains__, product(*sides))):
                yield list(product(*sides))


def _cubes(F: Builder, S: Coordinates, seen: Literals, list_size: int) -> list[list[int]]:
    if choices(seen, list_size) > MAX_CHOICES:
        raise too_large(F.space, f"a set of coordinates has more than the limit of {MAX_CHOICES:,} cubes")
    return [[seen[pattern] for pattern in cube] for cube in cubes(seen, list_size)]


def _agreements(F: Builder, S: Coordinates, seen: Literals, list_size: int) -> list[list[int]]:
    """For each pivot, the variables that say that a row agrees with it on one subset of S exactly."""
    require_few(F.space, len(seen) * 2 ** len(S))
    subsets, ways = list(product((0, 1), repeat=len(S))), []
    for pivot in seen:
        agreeing: dict[Word, list[int]] = {subset: [] for subset in subsets}
        for pattern, variable in seen.items():
            agreeing[tuple(map(int.__eq__, pattern, pivot))].append(variable)
        agrees = F.table(("agrees", S, pivot), subsets)
        for subset, variables in agreeing.items():
            F.define(agrees[subset], variables)
        ways.append(list(agrees.values()))
    return ways


def _in_no_way(ways: Ways, F: Builder, list_size: int, d: int) -> None:
    for S in F.sets_of_size(d + 1):
        F.add(*[[-v for v in way] for way in ways(F, S, F.project(H, S), list_size)])


def _in_some_way(ways: Ways, F: Builder, list_size: int, s: int, X: Hashable) -> None:
    wholes: list[int] = []
    for S in F.sets_of_size(s):
        for way in ways(F, S, F.project(X, S), list_size):
            wholes += F.fresh(1)
            F.add(*[(-wholes[-1], v) for v in way])
    F.add(wholes)


def _projections(F: Builder, list_size: int, d: int) -> None:
    for S in F.sets_of_size(d + 1):
        F.project(H, S)


def _a_pseudo_cube(F: Builder, list_size: int, s: int, W: Hashable) -> None:
    carriers: list[int] = []
    for S in F.sets_of_size(s):
        seen = F.project(W, S)
        carriers += F.fresh(1)
        for line in lines(list(seen)):
            full = F.counter(list_size + 1, {pattern: seen[pattern] for pattern in line})
            F.add(*[(-carriers[-1], -seen[pattern], *full) for pattern in line])
    F.add(carriers)


def _few_patterns(F: Builder, list_size: int, d: int) -> None:
    for S in F.sets_of_size(d + 1):
        F.at_most((list_size + 1) ** len(S) - 1, F.project(H, S))


def _many_patterns(F: Builder, list_size: int, s: int, X: Hashable) -> None:
    F.add([root for S in F.sets_of_size(s) for root in F.counter((list_size + 1) ** s, F.project(X, S))])


def _keep_rivals(F: Builder, untaught: Literals, X: Hashable, s: int) -> None:
    """On any fewer than s coordinates, another row of X agrees with each word that is `untaught`."""
    members = F.members(X)
    for S in F.sets_of_size(min(s - 1, F.space.coordinates)):
        agreeing = {word: group for group in F.above(S).values() for word in group}
        for word, variable in untaught.items():
            F.add([-variable, *[members[rival] for rival in agreeing[word] if rival != word]])


def _a_hard_row(F: Builder, list_size: int, s: int, X: Hashable) -> None:
    hard = F.members("hard")
    F.add(*[(-hard[word], member) for word, member in F.members(X).items()])
    _keep_rivals(F, hard, X, s)
    F.add(list(hard.values()))


def _only_hard_rows(F: Builder, list_size: int, s: int, W: Hashable) -> None:
    _keep_rivals(F, F.members(W), W, s)


DS = Encoding(_projections, _a_pseudo_cube, has_witness=True, forbids=True, literals=lambda k, ell: 1)
NATARAJAN = Encoding(
    partial(_in_no_way, _cubes),
    partial(_in_some_way, _cubes),
    literals=lambda k, ell: comb(k, min(ell + 1, k + 1)) * (ell + 1),
)
EXPONENTIAL = Encoding(_few_patterns, _many_patterns, literals=lambda k, ell: 1)
GRAPH = Encoding(
    partial(_in_no_way, _agreements), partial(_in_some_way, _agreements), literals=lambda k, ell: k * k
)
TEACHING = Encoding(at_least=_a_hard_row)
RECURSIVE_TEACHING = Encoding(at_least=_only_hard_rows, has_witness=True)
