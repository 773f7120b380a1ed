"""The formula of docs/formula.md, for the solver. The checker builds its own, and the two must agree."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import chain
from math import comb
from typing import NamedTuple

from certify.extremal.clauses import encoding_of
from certify.extremal.gadgets import Builder, Clause, Coordinates, H, Literals, require_few, too_large
from certify.extremal.inequalities import size_bound
from certify.extremal.question import Question
from certify.extremal.space import word_count
from certify.extremal.swaps import Symmetry, standard_swaps
from certify.model.spaces import Space

MAX_SPACE = 2**22  # of (n + 1) · k times the number of words: the checker's limit


class Count(NamedTuple):
    """Each label at the coordinate j is in `least` to `most` rows."""

    j: int
    least: int
    most: int


class Plan(NamedTuple):
    """All that decides a formula: the question, and what a proof adds to it.

    `copies` makes it the formula of a census, in which no class is one of those, given by its words' numbers.
    """

    question: Question
    counts: tuple[Count, ...] = ()
    symmetries: tuple[Symmetry, ...] = ()
    copies: tuple[tuple[int, ...], ...] | None = None


@dataclass(frozen=True)
class Formula:
    """Variable i + 1 says that word i is in the class."""

    clauses: list[Clause]
    against_symmetry: slice  # which of the clauses break symmetry
    seen: dict[Coordinates, Literals]  # each projection of the class in which a pseudo-cube may be forbidden


def require_encodable(question: Question) -> None:
    """Refuse at once what is plainly past a limit. `encode` holds to the exact count."""
    space, n, words = question.space, question.space.coordinates, word_count(question.space)
    if (n + 1) * max(space.alphabet_size, 2) * words > MAX_SPACE:
        raise too_large(space, f"(n + 1) · k times its number of words is past the limit of {MAX_SPACE:,}")
    literals = 0
    if space.allowed is None and not space.required:  # each exchange of labels costs three clauses for a word
        literals += sum(9 * (k - 1) * words // k for k in space.sides)
    for bound in question.bounds:
        encoding, s = encoding_of(bound.measure), int(bound.value) + (bound in question.upper)
        if encoding.at_most and s <= n:
            literals += comb(n, min(s, n - s, MAX_SPACE.bit_length())) * 3 * words  # for the projections
            require_few(space, literals)
            if space.allowed is None:
                literals += _over_sets([encoding.literals(k, bound.list_size) for k in space.sides], s)
    require_few(space, literals)


def _over_sets(factors: Sequence[int], s: int) -> int:
    """The sum of the products of s factors."""
    sums = [1] + [0] * s
    for factor in factors:
        sums = [1, *(without + fewer * factor for without, fewer in zip(sums[1:], sums, strict=False))]
    return sums[s]


def sizes(question: Question) -> tuple[int, int]:
    """N and T of docs/spaces.md: if any class meets the conditions, then one of N to T rows does."""
    least, words = question.least_rows or 1, word_count(question.space)
    most = words if question.most_rows is None else min(words, question.most_rows)
    can_shrink = not question.lower and len(question.space.required) <= least
    return least, min(most, least) if can_shrink else most


@lru_cache(1)  # the tasks of one question follow each other
def encode(plan: Plan) -> Formula:
    question, space = plan.question, plan.question.space
    require_encodable(question)
    F = Builder(space)
    members = F.members(H)
    F.add(list(members.values()), *[(members[word],) for word in space.required])
    if plan.counts:
        _slices(F, plan.counts, *sizes(question))
    else:
        if question.most_rows is not None:
            F.at_most(question.most_rows, members)
        if question.least_rows is not None:
            F.at_least(question.least_rows, members)
    witnesses = _measures(F, question)
    start = len(F.clauses)
    _break(F, [*standard_swaps(space), *plan.symmetries], [*witnesses, H])
    against_symmetry = slice(start, len(F.clauses))
    if plan.copies is not None:
        _census(F, question)
        F.clauses += [[-1 - u for u in copy] for copy in plan.copies]

    order = dict.fromkeys(map(abs, chain.from_iterable(F.clauses)))
    number = {sign * old: sign * new for new, old in enumerate(order, 1) for sign in (1, -1)}
    clauses: list[Clause] = [tuple(map(number.__getitem__, clause)) for clause in F.clauses]
    forbidding = (bound for bound in question.upper if encoding_of(bound.measure).forbids)
    watched = (S for bound in forbidding for S in F.sets_of_size(int(bound.value) + 1))
    seen = {S: {pattern: number[v] for pattern, v in F.tables[H, S].items()} for S in watched}
    return Formula(clauses, against_symmetry, seen)


def _slices(F: Builder, counts: Iterable[Count], least_rows: int, most_rows: int) -> None:
    members = F.members(H)
    for j, least, most in counts:
        numerals = []
        for words in F.above((j,)).values():
            numeral = F.tally([members[word] for word in words], most + 1)
            F.between(numeral, least, most)
            numerals.append(numeral[:most])
        F.between(reduce(lambda A, B: F.sum(A, B, most_rows + 1), numerals), least_rows, most_rows)


def _measures(F: Builder, question: Question) -> list[Hashable]:
    """Add the bounds on measures, and return the names of their witnesses."""
    for bound in question.upper:
        if at_most := encoding_of(bound.measure).at_most:
            at_most(F, bound.list_size, int(bound.value))
    witnesses: list[Hashable] = []
    for bound in question.lower:
        encoding = encoding_of(bound.measure)
        if encoding.has_witness:
            witnesses.append(bound)
            W = list(F.members(bound).values())
            F.add(*[(-w, h) for w, h in zip(W, F.members(H).values(), strict=True)], W)
        if encoding.at_least:
            encoding.at_least(F, bound.list_size, int(bound.value), bound if encoding.has_witness else H)
    return witnesses


def _break(F: Builder, swaps: Iterable[Symmetry], sets: list[Hashable]) -> None:
    """No swap may give the sets a greater string of bits."""
    for swap in swaps:
        moves = [(word, image) for word in F.space.words if word < (image := swap.image(word))]
        pairs = [(members[word], members[image]) for members in map(F.members, sets) for word, image in moves]
        tied = F.fresh(len(pairs) + 1)
        clauses: list[Clause] = [(tied[0],)]
        for (a, b), so_far, still in zip(pairs, tied, tied[1:], strict=False):
            clauses += (-so_far, a, -b), (-so_far, a, still), (-so_far, -b, still)
        F.add(*clauses)


def _census(F: Builder, question: Question) -> None:
    """Every projection of a maximum class is maximum."""
    [bound] = question.upper
    d = int(bound.value)
    size = size_bound(Space(question.space.alphabet_size, d + 1), question.list_size, d)
    for S in F.sets_of_size(d + 1):
        F.at_most(size, F.tables[H, S])
        F.at_least(size, F.tables[H, S])
