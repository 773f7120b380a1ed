"""Cells of list predictors. They overlap, since a row realises many patterns."""

from collections import defaultdict

from checker.claims.lists import ListClass
from checker.core.compute.dividers import Cell
from checker.core.compute.packing import Packing
from checker.core.compute.work import Work
from checker.core.syntax.limits import CELL_ENTRIES, within


class OverlappingDivider:
    """A row goes into the part of each label in its list. So parts multiply, and their size is limited."""

    def __init__(self, C: ListClass, work: Work) -> None:
        self.packing, self.work, self.longest = Packing(C.k), work, C.longest
        self.root: Cell = C.m, 0, C.rows
        self.entries = 0

    def begin_case(self) -> None:
        self.entries = 0

    def parts(self, cell: Cell, j: int, least: int) -> list[Cell]:
        size, pattern, rows = cell
        self.work.spend(10 + size * self.longest)
        stem, groups = pattern << self.packing.width, defaultdict(list)
        for row in rows:
            for label in row[j]:
                groups[label].append(row)
        parts = [(len(part), stem | label, part) for label, part in groups.items() if len(part) >= least]
        self.entries += sum([64 + size for size, _, _ in parts])
        within(self.entries, CELL_ENTRIES, "the size of the cells in one case")
        return parts
