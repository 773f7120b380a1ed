"""The cells of a family of sets, kept so that nothing costs sets × points.

With no point chosen, and with one, the parts' sizes come from counting along lists. Below that a cell is a
bit set, over just the rows that the surviving points touch.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Protocol

from checker.core.compute.counting import Pattern
from checker.core.compute.work import Work
from checker.core.syntax.limits import ROW_SET_BITS, within

Sets = list[list[int]]
Columns = dict[int, list[int]]
BITS_PER_UNIT = 512  # of an intersection that is counted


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
    def survivors(self, candidates: set[int], least: int, needed: int) -> set[int]:
        """A new set, of the candidates that divide every cell into two parts of `least` rows or more.

        Shortcut: where fewer than `needed` do, it may be any set of fewer than `needed`.
        """

    def divided(self, j: int) -> "SparseCells":
        """Each cell divided in two by j, which has survived."""


@dataclass
class AllRows:
    """The one cell of the root."""

    sets: Sets
    columns: Columns
    work: Work

    def survivors(self, candidates: set[int], least: int, needed: int) -> set[int]:
        return {j for j in candidates if least <= len(self.columns[j]) <= len(self.sets) - least}

    def divided(self, j: int) -> SparseCells:
        return Halves(self, self.columns[j])


class Halves:
    """Two cells: the rows `inside`, which hold the first point chosen, and the rest."""

    def __init__(self, root: AllRows, inside: list[int]) -> None:
        self.root, self.inside = root, inside
        self.sizes = len(inside), len(root.sets) - len(inside)
        self.surviving: list[int] = []

    def survivors(self, candidates: set[int], least: int, needed: int) -> set[int]:
        """A point that no row inside holds has an empty part, so only those rows' points are looked at."""
        sets, columns = [self.root.sets[u] for u in self.inside], self.root.columns
        self.root.work.spend(50 + sum(2 + len(points) for points in sets))
        inside, outside = self.sizes
        self.surviving = [
            j
            for j, both in Counter(chain.from_iterable(sets)).items()
            if least <= both <= inside - least
            and j in candidates
            and least <= len(columns[j]) - both <= outside - least
        ]
        return set(self.surviving)

    def divided(self, j: int) -> SparseCells:
        return self._as_bits.divided(j)

    @cached_property
    def _as_bits(self) -> "BitCells":
        """The rows inside take the lowest bits, so the cells among them are short integers."""
        columns, work = {j: self.root.columns[j] for j in self.surviving}, self.root.work
        work.spend(3 * sum(map(len, columns.values())))
        place = {u: i for i, u in enumerate(dict.fromkeys(chain(self.inside, *columns.values())))}
        within(len(columns) * len(place), ROW_SET_BITS, "the bits of the row sets of one case")
        work.spend(len(columns) * len(place) // BITS_PER_UNIT)
        bits = {}
        for j, rows in columns.items():
            marks = bytearray(len(place) // 8 + 1)
            for i in map(place.__getitem__, rows):
                marks[i >> 3] |= 1 << (i & 7)
            bits[j] = int.from_bytes(marks, "little")
        inside = (1 << len(self.inside)) - 1
        outside = (1 << len(place)) - 1 - inside
        return BitCells([(self.sizes[0], inside), (self.sizes[1], outside)], bits, len(place), work)


@dataclass(slots=True)
class BitCells:
    """A cell is its size and a bit set. The size also counts rows with no bit, which hold no candidate."""

    cells: list[tuple[int, int]]
    columns: dict[int, int]
    width: int
    work: Work

    def survivors(self, candidates: set[int], least: int, needed: int) -> set[int]:
        """The smallest cells come first, since they drop the most."""
        columns, left = self.columns, list(candidates)
        for size, cell in sorted(self.cells):
            if len(left) < needed:
                break
            self.work.spend(10 + len(left) * (2 + cell.bit_length() // BITS_PER_UNIT))
            most = size - least
            left = [j for j in left if least <= (columns[j] & cell).bit_count() <= most]
        return set(left)

    def divided(self, j: int) -> SparseCells:
        within(2 * len(self.cells) * self.width, ROW_SET_BITS, "the bits of the cells in one case")
        self.work.spend(50 + len(self.cells) * (5 + self.width // BITS_PER_UNIT))
        column, parts = self.columns[j], []
        for size, cell in self.cells:
            holding = cell & column
            count = holding.bit_count()
            parts += [(count, holding), (size - count, cell ^ holding)]
        return BitCells(parts, self.columns, self.width, self.work)
