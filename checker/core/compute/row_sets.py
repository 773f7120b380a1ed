"""Sets of rows as the bits of an integer, so that one machine operation meets many rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from checker.core.compute.work import Work
from checker.core.syntax.classes import Row
from checker.core.syntax.limits import ROW_SET_BITS

RowSet = int  # bit u stands for row u


def row_set(indices: Iterable[int], m: int) -> RowSet:
    """The set of these rows out of m. Setting bits in an integer would copy it each time."""
    bits = bytearray(m // 8 + 1)
    for u in indices:
        bits[u >> 3] |= 1 << (u & 7)
    return int.from_bytes(bits, "little")


def members(rows: RowSet) -> Iterator[int]:
    """The rows of a set, from the last to the first."""
    while rows:
        u = rows.bit_length() - 1
        rows ^= 1 << u
        yield u


class RowSets:
    """The rows that show each label at each coordinate. A column is read when it is first asked for."""

    def __init__(self, rows: list[Row], work: Work) -> None:
        self.rows, self.work = rows, work
        self.everything: RowSet = (1 << len(rows)) - 1
        self.cost = 1 + len(rows) // 2048  # the work of one operation on a set
        self.room = min(ROW_SET_BITS // len(rows), 2**20)  # how many sets a cache may hold
        self._indices = list(range(len(rows)))  # one copy of each integer serves every column
        self.places = cache(self._places)

    def showing(self, j: int, label: int) -> RowSet:
        """The rows with this label at j."""
        places = self.places(j).get(label, [])
        self.work.spend(4 * self.cost + len(places))
        return row_set(places, len(self.rows))

    def _places(self, j: int) -> dict[int, list[int]]:
        """For each label that occurs at j, its rows in a list."""
        places = defaultdict(list)
        for u, label in zip(self._indices, [row[j] for row in self.rows], strict=True):
            places[label].append(u)
        return places
