"""Cells, with the three steps that refine them: `cells.split(j).with_at_least(least).core(ell)`.

The first two steps only note what is asked. `core` takes all three together, cell by cell, so that it can
stop as soon as nothing can be left. Most entries of a tree end that way.
"""

from dataclasses import dataclass

from checker.core.compute.dividers import Cell, Divider
from checker.core.compute.packing import Packed


@dataclass(slots=True)
class Cells:
    """Patterns on `depth` coordinates, each with the rows that have it. False if there is none."""

    divider: Divider
    depth: int
    cells: list[Cell]

    @classmethod
    def root(cls, divider: Divider) -> "Cells":
        """A single cell that holds all the rows."""
        return cls(divider, 0, [divider.root])

    def __bool__(self) -> bool:
        return bool(self.cells)

    def patterns(self) -> set[Packed]:
        return {pattern for _, pattern, _ in self.cells}

    def split(self, j: int) -> "Parts":
        """Each cell divided according to its rows' labels at j."""
        return Parts(self, j, 1)


@dataclass(slots=True)
class Parts:
    """The parts of some cells, divided at j, that have `least` or more rows."""

    whole: Cells
    j: int
    least: int

    def with_at_least(self, least: int) -> "Parts":
        return Parts(self.whole, self.j, max(self.least, least))

    def core(self, ell: int) -> Cells:
        """The parts whose patterns lie in the core of all the parts' patterns."""
        divider, depth = self.whole.divider, self.whole.depth + 1
        parts = self._in_long_lines(ell)
        if not parts:
            return Cells(divider, depth, [])
        divider.work.spend(8 * len(parts) * depth)
        kept = divider.packing.core(frozenset([pattern for _, pattern, _ in parts]), depth, ell)
        # Small cells go first, since they are the likeliest to end the next refinement early.
        return Cells(divider, depth, sorted([part for part in parts if part[1] in kept]))

    def _in_long_lines(self, ell: int) -> list[Cell]:
        """The parts, less some or all of those that the core would delete."""
        whole, parts = self.whole, []
        alive = whole.patterns()
        for cell in whole.cells:
            # Shortcut: the parts of one cell are a line in direction j. Of ℓ or fewer, the core keeps none.
            line = whole.divider.parts(cell, self.j, self.least)
            if len(line) > ell:
                parts += line
                continue
            # Shortcut: a core that is not empty is a pseudo-cube. Without its last coordinate it is still
            # one, and lies among the patterns of the cells that are alive. If they hold none, it is empty.
            alive.remove(cell[1])
            if self._surely_hold_no_pseudo_cube(alive, ell):
                return []
        return parts

    def _surely_hold_no_pseudo_cube(self, patterns: set[Packed], ell: int) -> bool:
        whole = self.whole
        if len(patterns) < (ell + 1) ** whole.depth:  # the size of the smallest
            return True
        m, _, _ = whole.divider.root
        cheaper_than_dividing = len(whole.cells) ** 3 < m
        return cheaper_than_dividing and not whole.divider.packing.core(frozenset(patterns), whole.depth, ell)
