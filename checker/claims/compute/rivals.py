"""Where other rows differ from one row, with sets of coordinates as the bits of an integer."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from operator import ne

from checker.core.compute.row_sets import row_set
from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.limits import ROW_SET_BITS

Coordinates = int  # bit j stands for coordinate j


class Differences:
    """The coordinates at which each row differs from row u. A row is compared when it is first asked for."""

    def __init__(self, H: HypothesisClass, u: int, work: Work) -> None:
        self.H, self.u, self.work = H, u, work
        self.cost = 1 + H.n // 2048  # the work of one operation on a set
        self.of = lru_cache(ROW_SET_BITS // (H.n + 1024))(self._of)

    def _of(self, v: int) -> Coordinates:
        H = self.H
        self.work.spend(20 + 2 * H.n)
        return row_set(compress(range(H.n), map(ne, H.rows[self.u], H.rows[v])), H.n)

    def most_told_apart(self, rivals: Iterable[int], candidates: Coordinates) -> int:
        """The largest number of these rows that differ from row u at any one candidate."""
        more_than: list[Coordinates] = []  # entry i has the candidates at which more than i rows differ
        for v in rivals:
            self.work.spend(self.cost * (5 + 2 * len(more_than)))
            carried = self.of(v) & candidates
            for i, earlier in enumerate(more_than):
                more_than[i], carried = earlier | carried, earlier & carried
            if carried:
                more_than.append(carried)
        return len(more_than)
