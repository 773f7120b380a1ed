"""What the rules share: columns as sets of rows, and twins."""

from itertools import pairwise

import numpy as np

from certify.model.classes import HypothesisClass, Labels, SetFamily
from certify.support.bitsets import to_bits

FEW_ROWS = 64  # up to here, a loop over the rows is quicker than a call of NumPy for each label


def numbered(column: Labels) -> Labels:
    """The column with its labels renumbered from 0 in order of first appearance. Twins become equal."""
    _, first, numbers = np.unique(column, return_index=True, return_inverse=True)
    renumbered: Labels = first.argsort().argsort().astype(np.min_scalar_type(len(first) - 1))[numbers]
    return renumbered


def rarer_sides(H: SetFamily) -> list[Labels]:
    """For each coordinate, the rows that show its rarer label. Twins become equal."""
    m, starts, rows = len(H), *H.columns()
    sides = [rows[start:stop] for start, stop in pairwise(starts.tolist())]
    for j, side in enumerate(sides):
        if 2 * len(side) > m or (2 * len(side) == m and side[0] == 0):
            sides[j] = np.setdiff1d(np.arange(m, dtype=rows.dtype), side)
    return sides


def untwinned(H: HypothesisClass | SetFamily) -> list[int]:
    """The coordinates that do not split the rows as an earlier coordinate does."""
    first: dict[bytes, int] = {}
    for j, column in enumerate(rarer_sides(H) if isinstance(H, SetFamily) else map(numbered, H.rows.T)):
        first.setdefault(column.tobytes(), j)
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


def cube_ceiling(rows: int, list_size: int) -> int:
    """The largest s with (ℓ+1)^s ≤ rows."""
    s = 0
    while (list_size + 1) ** (s + 1) <= rows:
        s += 1
    return s
