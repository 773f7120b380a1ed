"""The formula that every class which meets the conditions satisfies, after a suitable symmetry.

The functions follow the parts in docs/formula.md, where each variable has its meaning.
"""

from functools import reduce

from checker.claims.spaces.conditions import Bound, Conditions
from checker.claims.spaces.counts import Counts
from checker.claims.spaces.gadgets import negated
from checker.claims.spaces.symmetries import Swap, swaps
from checker.claims.spaces.variables import ClassFormula, H
from checker.core.compute.work import Work
from checker.core.syntax.parsing import Json


def build(conditions: Conditions, counts: list[Counts], symmetries: Json, work: Work) -> ClassFormula:
    """Parts 1 to 6. The caller has confirmed the counts."""
    F = ClassFormula(conditions.space.words(work), work)
    members = F.members(H)

    # Part 1. The class is not empty, and it holds the required words.
    F.add(*members.values())
    for word in conditions.space.required:
        F.add(members[word])

    # Parts 2 and 3. The size is within its bounds.
    if not counts and conditions.most_rows is not None:
        F.at_most(conditions.most_rows, members)
    if not counts and conditions.least_rows is not None:
        F.at_least(conditions.least_rows, members)
    for entry in counts:
        count_slices(F, entry)

    # Parts 4 and 5. So is each measure that has an encoding.
    for bound in conditions.upper:
        if bound.measure.encoding.at_most:
            bound.measure.encoding.at_most(F, bound.ell, int(bound.value))
    for bound in conditions.lower:
        reach(F, bound)

    # Part 6. No swap makes the string of bits greater.
    witnesses = [bound.key for bound in conditions.lower if bound.measure.encoding.has_witness]
    for swap in swaps(conditions.space, symmetries, work):
        no_less_than_image(F, swap, [*witnesses, H])
    return F


def count_slices(F: ClassFormula, counts: Counts) -> None:
    """Part 3: each slice along one coordinate has a size within its limits, and so has their sum."""
    members, sizes = F.members(H), []
    for a, (least, most) in enumerate(zip(counts.least, counts.most, strict=True)):
        size = F.tally([literal for word, literal in members.items() if word[counts.j] == a], most + 1)
        F.between(size, least, most)
        sizes.append(size[:most])
    F.between(reduce(lambda A, B: F.sum(A, B, counts.T + 1), sizes), counts.N, counts.T)


def reach(F: ClassFormula, bound: Bound) -> None:
    """Part 5, for one lower bound. A witness is a subset of H that is not empty."""
    encoding = bound.measure.encoding
    if encoding.has_witness:
        witness = F.members(bound.key)
        for word, member in F.members(H).items():
            F.add(negated(witness[word]), member)
        F.add(*witness.values())
    if encoding.at_least:
        encoding.at_least(F, bound.ell, int(bound.value), bound.key if encoding.has_witness else H)


def no_less_than_image(F: ClassFormula, swap: Swap, sets: list[str]) -> None:
    """Part 6: at the first pair whose members differ, it is the first member that is true."""
    moved = [(word, image) for word, image in swap.items() if word < image]
    pairs = [(members[word], members[image]) for members in map(F.members, sets) for word, image in moved]
    tag = object()
    F.add(F.variable("tied", tag, 0))
    for i, (a, b) in enumerate(pairs):
        tied, still_tied = F.variable("tied", tag, i), F.variable("tied", tag, i + 1)
        F.add(negated(tied), a, negated(b))
        F.add(negated(tied), a, still_tied)
        F.add(negated(tied), negated(b), still_tied)
