"""A class as sets of rows, one for each pair of a coordinate and a label. Bit u of a set stands for row u."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from certify.dimensions.cells import label_sets
from certify.model.classes import HypothesisClass
from certify.running.clock import PastLimit
from certify.support.bitsets import to_bits

MAX_BITS = 2**33  # of all the sets together: a gibibyte


def members(bits: int) -> Iterator[int]:
    """The members of a set, from the last to the first."""
    while bits:
        last = bits.bit_length() - 1
        bits ^= 1 << last
        yield last


class Pairs:
    """The pairs that some row shows, numbered in order. A coordinate with an earlier twin is left out."""

    def __init__(self, H: HypothesisClass) -> None:
        self.H, self.everything = H, (1 << len(H)) - 1
        self.columns: dict[int, dict[int, int]] = {}  # by coordinate and label, the rows that show the pair
        if len(H) * H.coordinates * min(len(H), H.alphabet_size) > MAX_BITS:
            _require_sets_fit(H)
        seen: set[frozenset[int]] = set()
        for j, column in enumerate(map(label_sets, H.rows.T)):
            groups = frozenset(column.values())
            if len(groups) > 1 and groups not in seen:
                seen.add(groups)
                self.columns[j] = column
        self.coordinate = [j for j, column in self.columns.items() for _ in column]
        self.showing = [rows for column in self.columns.values() for rows in column.values()]
        self.cost = 1 + len(H) // 4096  # the time of one operation on a set, against a short one

    @cached_property
    def of_row(self) -> list[int]:
        """For each row, the set of the pairs that it shows."""
        labels = np.array([a for column in self.columns.values() for a in column], self.H.rows.dtype)
        coordinates = np.array(self.coordinate, np.intp)
        return [to_bits(row[coordinates] == labels) for row in self.H.rows]


def _require_sets_fit(H: HypothesisClass) -> None:
    pairs = sum(len(np.unique(column)) for column in H.rows.T)
    if len(H) * pairs > MAX_BITS:
        raise PastLimit(
            f"{len(H):,} rows times {pairs:,} pairs of a coordinate and a label is past the size limit of "
            f"{MAX_BITS:,}"
        )
