"""The reach of each candidate in a node of an `exponential-at-most` tree."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import prod
from operator import itemgetter

from checker.core.compute.counting import Pattern
from checker.core.compute.work import Work
from checker.core.syntax.classes import Row


@dataclass
class Projection:
    """The class on a node's list U and its candidates R together, with r coordinates still to choose.

    Nothing is worked out until an entry asks, and then R is not empty.
    """

    rows: list[Row]
    U: list[int]
    R: list[int]
    r: int
    work: Work

    def choose(self, j: int, candidates: set[int]) -> "Projection":
        """The projection for an inner node.

        Shortcut: its coordinates are among ours, so one row for each of our patterns is enough.
        """
        rows = list(self._row_of.values())
        return Projection(rows, [*self.U, j], sorted(candidates), self.r - 1, self.work)

    @cached_property
    def reach(self) -> dict[int, int]:
        """For each j in R, the sum over the cells c of min(|c|, c(j) × the r - 1 largest other c(i))."""
        cells = defaultdict(list)
        for pattern in self._row_of:
            cells[pattern[: len(self.U)]].append(pattern[len(self.U) : -1])
        # Shortcut: a cell of one pattern adds 1 to every reach.
        larger = [cell for cell in cells.values() if len(cell) > 1]
        self.work.spend(len(larger) * (10 + 5 * len(self.R)))
        totals = [len(cells) - len(larger)] * len(self.R)
        for cell in larger:
            size, counts = len(cell), [len(set(column)) for column in zip(*cell, strict=True)]
            # Shortcut: sort once. If c(j) is among the r largest counts, its product is that of those r.
            # If not, it takes the place of the smallest of them.
            smallest, *others = sorted(counts)[-self.r :]
            rest = prod(others)
            most = min(size, smallest * rest)
            totals = [
                total + (most if count >= smallest else min(size, count * rest))
                for total, count in zip(totals, counts, strict=True)
            ]
        return dict(zip(self.R, totals, strict=True))

    @cached_property
    def _row_of(self) -> dict[Pattern, Row]:
        """A row for each pattern on U and R. A repeated label ends each: `itemgetter` makes no 1-tuple."""
        self.work.spend(len(self.rows) * (5 + len(self.U) + len(self.R)))
        coordinates = [*self.U, *self.R, self.R[0]]
        patterns = map(itemgetter(*coordinates), self.rows)
        return dict(zip(patterns, self.rows, strict=True))
