"""The large edges of the one-inclusion graph."""

from collections import defaultdict
from itertools import accumulate, pairwise
from operator import ne

from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass

Edge = tuple[int, tuple[int, ...]]  # a direction, and the rows that agree everywhere else


def large_edges(H: HypothesisClass, ell: int, work: Work) -> list[Edge]:
    """Every edge with more than ℓ rows, by direction and then by first row.

    Shortcut: hashing each row with each coordinate left out would take m·n² steps. Instead, rows share an
    edge in direction j when they agree both after j and before j, and each of these takes m steps to find.
    """
    work.spend(20 * (H.m + 1) * (H.n + 1))
    first_difference = [list(map(ne, g, h)).index(True) for g, h in pairwise(H.rows)]
    edges: list[Edge] = []
    agreeing_after = [list(range(H.m))]
    for j in reversed(range(H.n)):
        # The rows are sorted, so those that agree before j stand together. Number these runs.
        runs = list(accumulate(map(j.__gt__, first_difference), initial=0))
        edges += [(j, tuple(rows)) for rows in _split(agreeing_after, runs, ell)]
        agreeing_after = _split(agreeing_after, [row[j] for row in H.rows], ell)
    return sorted(edges)


def _split(groups: list[list[int]], keys: list[int], ell: int) -> list[list[int]]:
    """Split each group of rows by their keys. A part of ℓ rows or fewer holds no large edge, and goes."""
    parts = defaultdict(list)
    for i, group in enumerate(groups):
        for u in group:
            parts[i, keys[u]].append(u)
    return [part for part in parts.values() if len(part) > ell]
