"""The sieve, which puts all of a node's candidates through its smallest cells at once.

Call a cell alive for j if more than ℓ of its parts at j are large enough. If refining by j leaves a core,
the patterns of that core on U are a pseudo-cube among the cells that are alive for j. So j is closed if those
cells have an empty core, even when every cell that has not been counted is taken to be alive.

An integer serves as a row of counters, one byte each, so that one addition adds to them all.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from operator import or_

from checker.core.compute.cells import Cells
from checker.core.compute.dividers import Cell
from checker.core.compute.packing import Packed
from checker.core.syntax.limits import ROW_SET_BITS

Counters = int  # byte j is the counter of coordinate j. A set of coordinates has the counters 0 and 1.
FULL = 127  # no counter goes above this, so that adding as much again never carries into the next
MOST_COUNTERS = 2**20  # for one row; a wider class is refined by one candidate at a time


class Sieve:
    """The sieve for one class, whose row u holds the pairs `pairs_of(u)` of a coordinate and a label."""

    def __init__(
        self, n: int, k: int, ell: int, pairs_of: Callable[[int], Iterable[tuple[int, int]]]
    ) -> None:
        self.n, self.k, self.ell, self.pairs_of = n, k, ell, pairs_of
        # A line of cells, and the parts of one cell, number k or fewer. So they fit in a counter.
        self.applies = ell < k <= FULL and n * k <= MOST_COUNTERS
        self.row_price = 3 + n * k // 400
        self.ones = int.from_bytes(b"\1" * n, "little")
        self.ones_of_pairs = int.from_bytes(b"\1" * n * k, "little") if self.applies else 0
        self.to_long_line = (FULL - ell) * self.ones
        self.counters_of = lru_cache(ROW_SET_BITS // (32 * n * k + 4096))(self._counters_of)

    def left_open(self, cells: Cells, candidates: set[int], least: int, few: int) -> set[int]:
        """The candidates, less some that are closed when a part needs `least` rows.

        The cells are counted in growing batches, until only `few` candidates are left or the cells are so
        large that it is cheaper to refine by each candidate.
        """
        count, start = len(candidates), 0
        if count <= few or not self._worth_counting(cells.cells[0], count, least):
            return candidates
        marks = bytearray(self.n)
        for j in candidates:
            marks[j] = 1
        left = int.from_bytes(marks, "little")
        alive = dict.fromkeys(cells.patterns(), left)
        while count > few and start < len(cells.cells):
            batch = cells.cells[start : start + 1 + start // 4]
            if not self._worth_counting(batch[-1], count, least):
                break
            left = self._count(cells, batch, alive, left, least)
            count, start = left.bit_count(), start + len(batch)
        cells.divider.work.spend(20 + len(candidates) + len(alive) + self.n // 20)
        kept = left.to_bytes(self.n, "little")
        return {j for j in candidates if kept[j]}

    def _worth_counting(self, cell: Cell, candidates: int, least: int) -> bool:
        size = cell[0]
        return self.applies and least <= size <= FULL and size * self.row_price <= 60 * candidates

    def _count(
        self, cells: Cells, batch: list[Cell], alive: dict[Packed, Counters], left: Counters, least: int
    ) -> Counters:
        """Count some cells, strike them out where they are dead, and give the candidates that are left."""
        divider, changed = cells.divider, []
        # Shortcut: a pseudo-cube has (ℓ+1)^|U| patterns. With no more cells than that, it needs them all.
        all_needed = len(alive) <= (self.ell + 1) ** cells.depth
        for cell in batch:
            size, pattern, _ = cell
            if not alive[pattern]:
                continue
            divider.work.spend((size + 3 * self.k) * self.row_price + size * divider.listing_price)
            still = alive[pattern] & self._alive_for(divider.rows_in(cell), least)
            if all_needed:
                left &= still
            elif still != alive[pattern]:
                alive[pattern] = still
                changed.append(pattern)
        if not changed:
            return left
        self._keep_cores(cells, alive, changed)
        return reduce(or_, alive.values())

    def _alive_for(self, rows: Iterable[int], least: int) -> Counters:
        """The coordinates at which more than ℓ labels are each held by `least` or more of the rows."""
        ones = self.ones_of_pairs
        large = sum(map(self.counters_of, rows), (FULL + 1 - least) * ones) >> 7 & ones
        labels = sum([large >> 8 * self.n * a for a in range(self.k)], self.to_long_line)
        return labels >> 7 & self.ones

    def _keep_cores(self, cells: Cells, alive: dict[Packed, Counters], changed: list[Packed]) -> None:
        """For each candidate, strike out the cells of any line on which ℓ or fewer are alive, repeatedly."""
        lines_through = cells.divider.packing.lines_through(frozenset(alive), cells.depth)
        to_long_line, ones, value = self.to_long_line, self.ones, alive.__getitem__
        waiting = {line for pattern in changed for line in lines_through[pattern]}
        steps = len(alive) * cells.depth
        while waiting:
            line = waiting.pop()
            steps += len(line)
            long = sum(map(value, line), to_long_line) >> 7 & ones
            for pattern in line:
                if (still := alive[pattern] & long) != alive[pattern]:
                    alive[pattern] = still
                    waiting.update(lines_through[pattern])
            waiting.discard(line)
        cells.divider.work.spend(steps * (4 + self.n // 200))

    def _counters_of(self, u: int) -> int:
        """One row of counters for each label, with a 1 for each pair that row u holds."""
        marks = bytearray(self.n * self.k)
        for j, a in self.pairs_of(u):
            marks[a * self.n + j] = 1
        return int.from_bytes(marks, "little")
