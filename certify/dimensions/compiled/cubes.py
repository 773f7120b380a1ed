"""Cells for the Natarajan dimension: those of `general`, and a search for a cube among their patterns.

A pattern is one integer, with its first label in the highest bits. In a sorted list, the patterns with one
first label are then together. The search is that of `natarajan.find_cube`, with a list for each open case.
"""

from typing import NamedTuple

import numpy as np

from certify.dimensions.compiled import general
from certify.dimensions.compiled.kernels import GIVEN_UP, Array, inlined, kernel, sort_pairs

MAX_EFFORT = (
    2**28
)  # of one search for a cube. A longer one is left to the plain engine, which can be stopped.


class Space(NamedTuple):
    cells: general.Space
    spent: Array
    bits: int  # of a label
    sample: Array  # a row of each cell
    # By open case.
    patterns: Array
    start: Array  # of the labels that are not yet tried
    stop: Array


def workspace(shared: general.Shared, size: int) -> Space:
    cells = general.workspace(shared, size)
    parts, cases = len(cells.size), size * min(shared.list_size + 1, shared.labels)
    start, stop = np.empty((2, cases + 1), np.int64)
    bits, patterns = shared.labels.bit_length(), np.empty((cases + 1, parts), np.int64)
    return Space(cells, cells.spent, bits, np.empty(parts, np.uint32), patterns, start, stop)


@inlined
def _list_patterns(space: Space, depth: int, j: int) -> int:
    cells, patterns, count = space.cells, space.patterns[0], 0
    for r in range(cells.row_count[depth]):
        space.sample[cells.cell_of[depth, r]] = cells.rows[depth, r]
    for p in range(general.core(cells, depth, j)):
        if cells.size[p]:
            pattern, u = np.int64(0), space.sample[cells.cell[p]]
            for i in cells.chosen[:depth]:
                pattern = (pattern | np.int64(cells.columns[i, u])) << space.bits
            patterns[count] = pattern | np.int64(cells.label[p])
            count += 1
    sort_pairs(patterns, space.sample, count)
    return count


@inlined
def _continuing(patterns: Array, taken: Array, shift: int, kept: Array) -> int:
    """Keep the patterns that continue, after their first label, as one of those `taken` does."""
    count, at, label, rest = 0, 0, -1, (1 << shift) - 1
    for pattern in patterns:
        if pattern >> shift != label:
            at, label = 0, pattern >> shift
        while at < len(taken) - 1 and taken[at] & rest < pattern & rest:
            at += 1
        kept[count] = pattern
        count += taken[at] & rest == pattern & rest
    return count


@kernel
def confirm(space: Space, depth: int, j: int) -> int:
    """1 if the patterns of this refinement hold a cube, and 0 if not."""
    side, start, stop = space.cells.list_size + 1, space.start, space.stop
    if space.bits * (depth + 1) > 63:
        return GIVEN_UP
    case, effort = 0, 0
    start[0], stop[0] = 0, _list_patterns(space, depth, j)
    while case >= 0 and effort < MAX_EFFORT:
        later, needed = depth - case // side, side - case % side
        shift, least = later * space.bits, space.cells.fewest[later - 1] if later else 1
        patterns = space.patterns[case, start[case] : stop[case]]
        if len(patterns) < needed * least:
            case -= 1
            continue
        count = 1
        while count < len(patterns) and patterns[count] >> shift == patterns[0] >> shift:
            count += 1
        start[case] += count
        if count < least:
            continue
        if (needed, later) == (1, 0):
            space.spent[0] += effort
            return 1
        case, effort = case + 1, effort + 4 * len(patterns)
        start[case], stop[case], inner = 0, count, space.patterns[case]
        if needed > 1:
            stop[case] = _continuing(patterns[count:], patterns[:count], shift, inner)
        else:
            for at in range(count):
                inner[at] = patterns[at] & (1 << shift) - 1
    space.spent[0] += effort
    return 0 if case < 0 else GIVEN_UP


@inlined
def sieve(space: Space, depth: int, candidates: Array, listed: Array) -> int:
    return general.sieve(space.cells, depth, candidates, listed)


@inlined
def refine(space: Space, depth: int, j: int) -> int:
    return general.refine(space.cells, depth, j)


@inlined
def descend(space: Space, depth: int, j: int) -> None:
    general.descend(space.cells, depth, j)


@inlined
def cells(space: Space, depth: int) -> int:
    return general.cells(space.cells, depth)
