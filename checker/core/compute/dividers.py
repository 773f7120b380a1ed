"""Two ways to hold the rows of a cell and divide them by their labels. They give the same parts."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, Protocol

from checker.core.compute.packing import Packed, Packing
from checker.core.compute.row_sets import RowSet, RowSets, members
from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass

Cell = tuple[int, Packed, Any]  # the number of rows, the pattern, and the rows as the divider holds them


class Divider(Protocol):
    packing: Packing
    work: Work
    root: Cell  # every row, under the empty pattern
    listing_price: int  # the work of `rows_in`, for each row

    def rows_in(self, cell: Cell) -> Iterable[int]:
        """The indices of a cell's rows."""

    def parts(self, cell: Cell, j: int, least: int) -> list[Cell]:
        """The parts of a cell, one for each label at j, that have `least` or more rows. `least` ≥ 1."""


def divider_for(H: HypothesisClass, s: int, work: Work) -> Divider:
    """Sets are far quicker, but each takes m bits. So they serve where s coordinates make few cells."""
    few_cells = H.k ** min(s, 64) <= 2**12
    return SetDivider(H, work) if few_cells else ListDivider(H, work)


class SetDivider:
    """A cell's rows are a set, and a part is what it shares with the rows that show one label."""

    def __init__(self, H: HypothesisClass, work: Work) -> None:
        self.packing, self.work, self.sets = Packing(H.k), work, RowSets(H.rows, work)
        self.root: Cell = H.m, 0, self.sets.everything
        self.column = lru_cache(self.sets.room // H.k + 1)(self._column)
        self.price = 4 + 3 * self.sets.cost
        self.listing_price = 2 * self.sets.cost

    def rows_in(self, cell: Cell) -> Iterable[int]:
        return members(cell[2])

    def parts(self, cell: Cell, j: int, least: int) -> list[Cell]:
        _, pattern, rows = cell
        column, stem, parts = self.column(j), pattern << self.packing.width, []
        self.work.spend(30 + len(column) * self.price)
        for label, showing in column:
            part = rows & showing
            size = part.bit_count()
            if size >= least:
                parts.append((size, stem | label, part))
        return parts

    def _column(self, j: int) -> list[tuple[int, RowSet]]:
        return [(label, self.sets.showing(j, label)) for label in self.sets.places(j)]


class ListDivider:
    """A cell's rows are a list of indices, which is dealt out by label."""

    listing_price = 0

    def __init__(self, H: HypothesisClass, work: Work) -> None:
        self.packing, self.work = Packing(H.k), work
        self.root: Cell = H.m, 0, list(range(H.m))
        self.column = cache(lambda j: [row[j] for row in H.rows])

    def rows_in(self, cell: Cell) -> Iterable[int]:
        rows: list[int] = cell[2]
        return rows

    def parts(self, cell: Cell, j: int, least: int) -> list[Cell]:
        size, pattern, rows = cell
        self.work.spend(30 + size)
        column, stem, groups = self.column(j), pattern << self.packing.width, defaultdict(list)
        for u in rows:
            groups[column[u]].append(u)
        return [(len(part), stem | label, part) for label, part in groups.items() if len(part) >= least]
