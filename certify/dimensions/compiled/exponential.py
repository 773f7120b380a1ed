"""Cells for the exponential dimension: one row for each pattern that still matters, listed cell by cell."""

from typing import NamedTuple

import numpy as np

from certify.dimensions.compiled.kernels import Array, always_confirmed, inlined, kernel
from certify.dimensions.compiled.packing import Merger, Packed, merge, merger, pack

confirm = always_confirmed


class Shared(NamedTuple):
    table: Array  # the labels of each row, numbered from 0 in each column
    packed: Packed
    labels: int
    list_size: int


class Space(NamedTuple):
    table: Array
    merger: Merger
    target: int  # the patterns on a shattered set
    spent: Array
    # By depth.
    chosen: Array
    row_count: Array
    rows: Array
    cell_of: Array
    # By label.
    seen: Array  # the value of `stamp` when it was last met
    place: Array
    met: Array
    stamp: Array
    # By candidate.
    shown: Array  # labels, in one cell
    reach: Array
    largest: Array  # of `shown`, in falling order
    patterns: Array  # by coordinate


def prepare(columns: Array, list_size: int) -> Shared:
    labels = int(columns.max(initial=0)) + 1
    table = np.ascontiguousarray(columns.T, np.uint8 if labels <= 256 else np.uint32)
    return Shared(table, pack(columns), labels, list_size)


def workspace(shared: Shared, size: int) -> Space:
    m, n = shared.table.shape
    rows, cell_of = np.empty((2, size, m), np.uint32)
    rows[0], cell_of[0] = np.arange(m), 0
    seen, place, met = np.zeros((3, shared.labels), np.int64)
    shown, reach, patterns = np.empty((3, n), np.int64)
    return Space(
        shared.table,
        merger(shared.packed),
        target=min((shared.list_size + 1) ** size, m + 1),
        spent=np.zeros(1, np.int64),
        chosen=np.zeros(size, np.int64),
        row_count=np.full(size, m),
        rows=rows,
        cell_of=cell_of,
        seen=seen,
        place=place,
        met=met,
        stamp=np.zeros(1, np.int64),
        shown=shown,
        reach=reach,
        largest=np.empty(size + 1, np.int64),
        patterns=patterns,
    )


@inlined
def _cell_end(cell_of: Array, start: int) -> int:
    stop = start + 1
    while stop < len(cell_of) and cell_of[stop] == cell_of[start]:
        stop += 1
    return stop


@inlined
def _add_cell(space: Space, rows: Array, candidates: Array, needed: int) -> None:
    """Add one cell's term to the reach of each candidate, and its labels to the candidate's patterns."""
    seen, largest, stamp = space.seen, space.largest, space.stamp[0]
    largest[:needed] = 0
    for c, j in enumerate(candidates):
        stamp, labels = stamp + 1, 0
        for u in rows:
            label = space.table[u, np.uint32(j)]
            labels += seen[label] != stamp
            seen[label] = stamp
        space.shown[c] = labels
        space.patterns[j] += labels
        at = needed
        while at > 0 and largest[at - 1] < labels:
            largest[at] = largest[at - 1]
            at -= 1
        largest[at] = labels
    space.stamp[0], others = stamp, 1
    for at in range(needed - 1):
        others = min(others * largest[at], len(rows))
    for c in range(len(candidates)):
        # For a candidate that is among the largest, the next largest takes its place among the others.
        space.reach[c] += min(min(space.shown[c], largest[needed - 1]) * others, len(rows))


@kernel
def sieve(space: Space, depth: int, candidates: Array, listed: Array) -> int:
    before = space.row_count[depth]
    rows, cell_of = space.rows[depth], space.cell_of[depth]
    count = merge(space.merger, space.chosen[:depth], candidates, rows[:before], cell_of[:before])
    space.row_count[depth] = count
    space.spent[0] += 10 * before + 3 * count * len(candidates)
    for c, j in enumerate(candidates):
        space.reach[c] = space.patterns[j] = 0
    start = 0
    while start < count and count >= space.target:
        stop = _cell_end(cell_of[:count], start)
        _add_cell(space, rows[start:stop], candidates, len(space.chosen) - depth)
        start = stop
    kept = 0
    for c, j in enumerate(candidates):
        listed[kept] = j
        kept += space.reach[c] >= space.target
    return kept


@inlined
def refine(space: Space, depth: int, j: int) -> int:
    return int(space.patterns[j])


@kernel
def descend(space: Space, depth: int, j: int) -> None:
    """Sort the rows of each cell by their labels at j."""
    count, place, met = space.row_count[depth], space.place, space.met
    rows, cell_of, column = space.rows[depth], space.cell_of[depth], space.table[:, j]
    new_rows, new_cell_of, start = space.rows[depth + 1], space.cell_of[depth + 1], 0
    while start < count:
        stop, labels = _cell_end(cell_of[:count], start), 0
        for u in rows[start:stop]:
            if place[column[u]] == 0:
                met[labels] = column[u]
                labels += 1
            place[column[u]] += 1
        end = start
        for label in met[:labels]:
            new_cell_of[end : end + place[label]] = end  # a cell is numbered by its first place
            place[label], end = end, end + place[label]
        for u in rows[start:stop]:
            new_rows[place[column[u]]] = u
            place[column[u]] += 1
        for label in met[:labels]:
            place[label] = 0
        start = stop
    space.chosen[depth], space.row_count[depth + 1] = j, count


@inlined
def cells(space: Space, depth: int) -> int:
    """The steps of this rule do not depend on them."""
    return 0
