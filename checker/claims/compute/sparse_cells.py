"""The cells of a family of sets, kept so that nothing costs sets × points.

With no point chosen, and with one, the parts' sizes come from counting along lists. Below that a cell is a
bit set, over just the rows that the surviving points touch.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Protocol

from checker.claims.compute.halving import BITS_PER_UNIT, BitCells
from checker.core.compute.counting import Pattern
from checker.core.compute.work import Work
from checker.core.syntax.limits import ROW_SET_BITS, within

Sets = list[list[int]]
Columns = dict[int, list[int]]


def columns_of(sets: Sets, work: Work) -> Columns:
    """The rows that hold each point. A point that none holds is left out: it cannot survive."""
    work.spend(len(sets) + 4 * sum(map(len, sets)))
    columns = defaultdict(list)
    for u, points in enumerate(sets):
        for j in points:
            columns[j].append(u)
    return dict(columns)


def project_sets(sets: Sets, coordinates: Sequence[int], work: Work) -> list[Pattern]:
    """Each set's pattern on the coordinates."""
    work.spend(sum(2 + len(points) + 2 * len(coordinates) for points in sets))
    return [tuple([int(j in members) for j in coordinates]) for members in map(set, sets)]


class SparseCells(Protocol):
    def survivors(self, candidates: set[int], skipped: set[int], least: int, few: int) -> set[int]:
        """The candidates that are not skipped, and divide each cell in two parts of `least` rows or more.

        Shortcut: it may stop dropping candidates once no more than `few` are left.
        """

    def divided(self, j: int, least: int) -> "SparseCells | None":
        """Each cell divided in two by j, or None if j does not survive. Call `survivors` first."""


@dataclass
class AllRows:
    """The one cell of the root."""

    sets: Sets
    columns: Columns
    work: Work

    def survivors(self, candidates: set[int], skipped: set[int], least: int, few: int) -> set[int]:
        return {j for j in candidates - skipped if self._divides(j, least)}

    def divided(self, j: int, least: int) -> SparseCells | None:
        return Halves(self, self.columns[j]) if self._divides(j, least) else None

    def _divides(self, j: int, least: int) -> bool:
        return least <= len(self.columns[j]) <= len(self.sets) - least


class Halves:
    """Two cells: the rows `inside`, which hold the first point chosen, and the rest."""

    def __init__(self, root: AllRows, inside: list[int]) -> None:
        self.root, self.inside = root, inside
        self.sizes = len(inside), len(root.sets) - len(inside)
        self.surviving: set[int] = set()

    def survivors(self, candidates: set[int], skipped: set[int], least: int, few: int) -> set[int]:
        inside, outside = self.sizes
        columns = self.root.columns
        self.surviving = {
            j
            for j, both in self._counts_inside(least).items()
            if least <= both <= inside - least
            and j in candidates
            and least <= len(columns[j]) - both <= outside - least
        }
        return self.surviving - skipped

    def _counts_inside(self, least: int) -> Counter[int]:
        """How many of the sets inside hold each point. A point that under `least` hold may be left out.

        Shortcut: a point that `least` of the sets hold is in some set that is not among the `least` - 1
        largest. So those need not be read through, which matters where one is a hub that holds every point.
        """
        sets = sorted([self.root.sets[u] for u in self.inside], key=len, reverse=True)
        rest = sum(map(len, sets[least - 1 :]))
        hubs = [points for points in sets[: least - 1] if len(points) > 4 * rest]
        read = sets[len(hubs) :]
        counts = Counter(chain.from_iterable(read))
        self.root.work.spend(50 + 4 * len(sets) + sum(map(len, read)) + 4 * len(hubs) * len(counts))
        for points in hubs:
            counts.update([j for j in counts if points[bisect_right(points, j) - 1] == j])
        return counts

    def divided(self, j: int, least: int) -> SparseCells | None:
        return self._as_bits.divided(j, least) if j in self.surviving else None

    @cached_property
    def _as_bits(self) -> BitCells:
        """The rows inside take the lowest bits, so the cells among them are short integers."""
        columns, work = {j: self.root.columns[j] for j in self.surviving}, self.root.work
        work.spend(3 * sum(map(len, columns.values())))
        place = {u: i for i, u in enumerate(dict.fromkeys(chain(self.inside, *columns.values())))}
        within(len(columns) * len(place), ROW_SET_BITS, "the bits of the row sets of one case")
        work.spend(len(columns) * len(place) // BITS_PER_UNIT)
        bits = defaultdict[int, int](int)  # a point that has not survived has no rows here, and is closed
        for j, rows in columns.items():
            marks = bytearray(len(place) // 8 + 1)
            for i in map(place.__getitem__, rows):
                marks[i >> 3] |= 1 << (i & 7)
            bits[j] = int.from_bytes(marks, "little")
        inside = (1 << len(self.inside)) - 1
        outside = (1 << len(place)) - 1 - inside
        cells = sorted([(self.sizes[0], inside), (self.sizes[1], outside)])
        return BitCells(cells, bits, len(place), work)
