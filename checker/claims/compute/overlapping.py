"""Cells of list predictors. They overlap, since a row realises many patterns."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from checker.claims.lists import ListClass
from checker.core.compute.dividers import Cell
from checker.core.compute.packing import Packing
from checker.core.compute.work import Work
from checker.core.syntax.limits import CELL_ENTRIES, within


class OverlappingDivider:
    """A row goes into the part of each label in its list. So parts multiply, and their size is limited."""

    listing_price = 0

    def __init__(self, C: ListClass, work: Work) -> None:
        self.packing, self.work, self.longest = Packing(C.k), work, C.longest
        self.root: Cell = C.m, 0, list(range(C.m))
        self.column = cache(lambda j: [row[j] for row in C.rows])
        self.entries = 0

    def begin_case(self) -> None:
        self.entries = 0

    def rows_in(self, cell: Cell) -> Iterable[int]:
        rows: list[int] = cell[2]
        return rows

    def parts(self, cell: Cell, j: int, least: int) -> list[Cell]:
        size, pattern, rows = cell
        self.work.spend(10 + size * self.longest)
        column, stem, groups = self.column(j), pattern << self.packing.width, defaultdict(list)
        for u in rows:
            for label in column[u]:
                groups[label].append(u)
        parts = [(len(part), stem | label, part) for label, part in groups.items() if len(part) >= least]
        self.entries += sum([64 + size for size, _, _ in parts])
        within(self.entries, CELL_ENTRIES, "the size of the cells in one case")
        return parts
