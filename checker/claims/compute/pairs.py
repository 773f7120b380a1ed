"""The pairs of a coordinate and a label, each with the rows that hold it."""

from collections import defaultdict
from collections.abc import Iterator

from checker.claims.compute.halving import BitCells
from checker.claims.lists import ListClass, lists_at
from checker.core.compute.counting import set_grouping
from checker.core.compute.row_sets import RowSet, row_set
from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.limits import ROW_SET_BITS, within


class Pairs:
    """The pairs that some row holds, numbered in lexicographic order.

    A cell is the rows that hold exactly one subset of the chosen pairs.
    """

    def __init__(self, H: HypothesisClass | ListClass, work: Work) -> None:
        self.m = H.m
        self.coordinates: list[int] = []
        self.holders: list[RowSet] = []
        for j in range(H.n):
            column, places = lists_at(H, j), defaultdict(list)
            for u, labels in enumerate(column):
                for a in labels:
                    places[a].append(u)
            bits = (len(self.holders) + len(places)) * H.m
            within(bits, ROW_SET_BITS, "the bits of the row sets of all pairs")
            work.spend(2 * H.m + 2 * sum(map(len, column)) + len(places) * (5 + H.m // 256))
            self.coordinates += [j] * len(places)
            self.holders += [row_set(places[a], H.m) for a in sorted(places)]
        self.root = BitCells([(H.m, (1 << H.m) - 1)], self.holders, H.m, work)

    def groupings(self) -> Iterator[RowSet]:
        return (set_grouping(rows, self.m) for rows in self.holders)


def subsets_held(H: HypothesisClass | ListClass, pairs: list[tuple[int, int]], work: Work) -> int:
    """How many different subsets of the pairs the rows hold."""
    work.spend(H.m * len(pairs) * (4 + (H.longest // 4 if isinstance(H, ListClass) else 0)))
    holds = [[a in labels for labels in lists_at(H, j)] for j, a in pairs]
    return len({tuple(column[u] for column in holds) for u in range(H.m)})
