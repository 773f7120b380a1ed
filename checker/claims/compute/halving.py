"""Cells that each choice divides in two: the rows that hold it, and the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from checker.core.compute.row_sets import RowSet
from checker.core.compute.work import Work
from checker.core.syntax.limits import ROW_SET_BITS, within

BITS_PER_UNIT = 512  # of an intersection that is counted


@dataclass(slots=True)
class BitCells:
    """A cell is its size and a bit set. The size also counts rows with no bit, which hold no candidate.

    The smallest cells come first, since they close the most candidates.
    """

    cells: list[tuple[int, RowSet]]
    holders: Mapping[int, RowSet] | Sequence[RowSet]
    width: int
    work: Work

    def survivors(self, candidates: set[int], skipped: set[int], least: int, few: int) -> set[int]:
        """The candidates that are not skipped, and divide each cell in two parts of `least` rows or more.

        Shortcut: it stops dropping candidates once no more than `few` are left.
        """
        holders, left = self.holders, list(candidates - skipped)
        for size, cell in self.cells:
            if len(left) <= few:
                break
            self.work.spend(10 + len(left) * (2 + cell.bit_length() // BITS_PER_UNIT))
            most = size - least
            left = [j for j in left if least <= (holders[j] & cell).bit_count() <= most]
        return set(left)

    def divided(self, j: int, least: int) -> "BitCells | None":
        """Each cell divided in two by j. None if some part has under `least` rows."""
        within(2 * len(self.cells) * self.width, ROW_SET_BITS, "the bits of the cells in one case")
        holders, parts = self.holders[j], []
        for size, cell in self.cells:
            holding = cell & holders
            count = holding.bit_count()
            if not least <= count <= size - least:
                break
            parts += [(count, holding), (size - count, cell ^ holding)]
        self.work.spend((2 + len(parts)) * (3 + self.width // (2 * BITS_PER_UNIT)))
        whole = len(parts) == 2 * len(self.cells)
        return BitCells(sorted(parts), self.holders, self.width, self.work) if whole else None
