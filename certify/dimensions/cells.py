"""What the rules share: columns as sets of rows, and twins."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from certify.model.classes import HypothesisClass, Labels, SetFamily
from certify.support.bitsets import to_bits

FEW_ROWS = 64  # up to here, a loop over the rows is quicker than a call of NumPy for each label
FEW_CELLS = 64  # and up to here, a loop over a whole table is quicker than a few calls of NumPy


class Sides(NamedTuple):
    """For two labels: `rows[starts[j]:starts[j + 1]]` show the rarer label at coordinate j."""

    starts: Labels
    rows: Labels


class LabelSets(dict[int, dict[int, int]]):
    """For each coordinate, and for each of its labels, the set of the rows that show it. Filled on demand."""

    def __init__(self, H: HypothesisClass | SetFamily) -> None:
        self.H = H

    def __missing__(self, j: int) -> dict[int, int]:
        self[j] = label_sets(self.table[:, j])
        return self[j]

    @cached_property
    def table(self) -> Labels:
        return self.H.table().rows


def numbered(column: Labels) -> Labels:
    """The column with its labels renumbered from 0 in order of first appearance. Twins become equal."""
    _, first, numbers = np.unique(column, return_index=True, return_inverse=True)
    renumbered: Labels = first.argsort().argsort().astype(np.min_scalar_type(len(first) - 1))[numbers]
    return renumbered


def numbered_columns(H: HypothesisClass) -> Labels:
    """Each column of the class, `numbered`, as a row of the result."""
    return np.array([numbered(column) for column in H.rows.T]).reshape(H.coordinates, len(H))


def rarer_sides(H: HypothesisClass | SetFamily) -> Sides:
    """No coordinate may show more than two labels. Twins get equal sides."""
    m = len(H)
    if isinstance(H, SetFamily):
        starts, rows = H.columns()
        sides = [rows[start:stop] for start, stop in pairwise(starts.tolist())]
    else:
        sides = [np.flatnonzero(column != column[0]).astype(np.int32) for column in H.rows.T]
    for j, side in enumerate(sides):
        if 2 * len(side) > m or (2 * len(side) == m and side[0] == 0):
            sides[j] = np.setdiff1d(np.arange(m, dtype=np.int32), side, assume_unique=True)
    return Sides(np.cumsum([0, *map(len, sides)]), np.concatenate([np.empty(0, np.int32), *sides]))


def first_of_each(keys: Iterable[Hashable]) -> list[int]:
    """The places at which a key appears for the first time."""
    first: dict[Hashable, int] = {}
    for place, key in enumerate(keys):
        first.setdefault(key, place)
    return list(first.values())


def label_sets(column: Labels) -> dict[int, int]:
    """For each label, the set of the rows that show it."""
    if len(column) <= FEW_ROWS:
        labels = column.tolist()
        sets = dict.fromkeys(sorted(set(labels)), 0)
        for u, a in enumerate(labels):
            sets[a] |= 1 << u
        return sets
    column = np.ascontiguousarray(column)
    return {a: to_bits(column == a) for a in np.unique(column).tolist()}


def distinct_lists(starts: Labels, rows: Labels) -> list[int]:
    """The coordinates j whose list `rows[starts[j]:starts[j + 1]]` no earlier coordinate has."""
    return first_of_each(rows[start:stop].tobytes() for start, stop in pairwise(starts.tolist()))


def untwinned(columns: LabelSets) -> list[int]:
    """The coordinates that do not split the rows as an earlier coordinate does."""
    H = columns.H
    if isinstance(H, SetFamily):
        return distinct_lists(*rarer_sides(H))
    if len(H) <= FEW_ROWS:
        return first_of_each(frozenset(columns[j].values()) for j in range(H.coordinates))
    return first_of_each(numbered(column).tobytes() for column in H.rows.T)


def cube_ceiling(rows: int, list_size: int) -> int:
    """The largest s with (ℓ+1)^s ≤ rows."""
    s = 0
    while (list_size + 1) ** (s + 1) <= rows:
        s += 1
    return s
