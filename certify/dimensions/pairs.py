"""A class as sets of rows, one for each pair of a coordinate and a label. Bit u of a set stands for row u."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from certify.dimensions.cells import label_sets
from certify.dimensions.meter import Meter
from certify.model.classes import MAX_CELLS, HypothesisClass, SetFamily
from certify.running.clock import PastLimit

MAX_BITS = 2**33  # of all the sets together: a gibibyte


def members(bits: int) -> Iterator[int]:
    """The members of a set, from the last to the first."""
    while bits:
        last = bits.bit_length() - 1
        bits ^= 1 << last
        yield last


class Pairs:
    """The pairs that some row shows, numbered in order.

    A coordinate is left out if it is constant or has an earlier twin, since it then tells no more rows apart.
    """

    def __init__(self, H: HypothesisClass | SetFamily, meter: Meter) -> None:
        if len(H) * H.coordinates > MAX_CELLS:
            raise PastLimit(f"the class as a table would pass the size limit of {MAX_CELLS:,} cells")
        self.rows, self.everything = H.table().rows, (1 << len(H)) - 1
        self.cost = 1 + len(H) // 2048  # the time of one operation on a set, against a short one
        self.columns: dict[int, dict[int, int]] = {}  # by coordinate and label, the rows that show the pair
        self.twins: Counter[int] = Counter()  # for each of those coordinates, how many it stands for
        first: dict[frozenset[int], int] = {}
        room = MAX_BITS // len(H)
        for j, labels in enumerate(self.rows.T):
            if min(len(H), H.alphabet_size) > room and len(np.unique(labels)) > room:
                raise PastLimit(f"the rows times the labels shown pass the size limit of {MAX_BITS:,}")
            column = label_sets(labels)
            meter.spend(len(column) * (10 + len(H) // 64))
            room -= len(column)
            twin = first.setdefault(frozenset(column.values()), j)
            self.twins[twin] += 1
            if twin == j and len(column) > 1:
                self.columns[j] = column
        self.coordinate = [j for j, column in self.columns.items() for _ in column]
        self.showing = [rows for column in self.columns.values() for rows in column.values()]

    @cached_property
    def of_row(self) -> list[int]:
        """For each row, the set of the pairs that it shows."""
        labels = np.array([a for column in self.columns.values() for a in column], self.rows.dtype)
        coordinates, height = np.array(self.coordinate, np.intp), 1 + 2**20 // (len(labels) + 1)
        sets = []
        for start in range(0, len(self.rows), height):
            shown = self.rows[start : start + height].take(coordinates, axis=1) == labels
            packed = np.packbits(shown, axis=1, bitorder="little")
            sets += [int.from_bytes(row.tobytes(), "little") for row in packed]
        return sets
