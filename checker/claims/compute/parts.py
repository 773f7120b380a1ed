"""Subclasses as sets of rows, and their parts: the rows that show one label at one coordinate."""

from collections import defaultdict
from functools import lru_cache

from checker.core.compute.row_sets import RowSet, RowSets, members, row_set
from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass


class Parts:
    def __init__(self, H: HypothesisClass, work: Work) -> None:
        self.H, self.work, self.sets = H, work, RowSets(H.rows, work)
        self.everything = self.sets.everything
        self._showing = lru_cache(self.sets.room)(self.sets.showing)

    def part(self, rows: RowSet, j: int, label: int) -> RowSet:
        """Those of the rows that have this label at j."""
        self.work.spend(3 + self.sets.cost)
        return rows & self._showing(j, label)

    def split(self, rows: RowSet, j: int) -> list[RowSet]:
        """The parts at j that are not empty. It goes by labels or by rows, whichever are fewer."""
        labels = self.sets.places(j)
        if len(labels) <= 8 or len(labels) <= rows.bit_count():
            self.work.spend(10 + len(labels) * (3 + 4 * self.sets.cost))
            return [part for label in labels if (part := rows & self._showing(j, label))]
        self.work.spend(10 + rows.bit_count() * (10 + 8 * self.sets.cost))
        groups = defaultdict(list)
        for u in members(rows):
            groups[self.H.rows[u][j]].append(u)
        return [row_set(group, self.H.m) for group in groups.values()]
