"""A class as a coloured graph, for the algorithm bliss in igraph.

There is a vertex for each coordinate, for each label that is used there, and for each row. A label is joined
to its coordinate and to the rows that show it. Two classes are isomorphic exactly when their graphs are.

Coordinates that split the rows in the same way are twins. Every permutation of twins is a symmetry, which a
search would be slow to find out, so they share their vertices and the colour tells how many they are. Unused
labels stay out of the graph for the same reason.
"""

import sys
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import count, zip_longest
from math import factorial, prod
from typing import Any

from certify.model.peeling import Pattern
from certify.support import progress

Cell = tuple[int, int]  # a coordinate and a label
Move = dict[Cell, Cell]  # a symmetry, given by the images of some cells

# The colours of vertices. A coordinate with t twins, itself included, has the colour NO_LABEL + t.
ROW, LABEL, NO_LABEL = range(3)


class Labelling:
    """The canonical numbering of the coordinates and labels of some distinct rows in [k]^n, and their group.

    A row may stop short of the last coordinate.
    """

    def __init__(self, rows: Sequence[Pattern], n: int, k: int) -> None:
        self.rows, self.n, self.k = rows, n, k
        columns: list[tuple[Any, ...]] = list(zip_longest(*rows))
        columns += [(None,) * len(rows)] * (n - len(columns))
        self._used: list[list[Any]] = []  # the labels of each coordinate, in the order that rows show them
        twins: dict[tuple[Pattern, int | None], list[int]] = {}
        for j, column in enumerate(columns):
            self._used.append(used := list(dict.fromkeys(column)))
            place = dict(zip(used, count()))
            twins.setdefault((tuple(map(place.__getitem__, column)), place.get(None)), []).append(j)

        # The rows come first. Each coordinate is followed by its labels, in the order of `_used`.
        self._twins: dict[int, list[int]] = {}  # by their vertex
        self._colours = colours = [ROW] * len(rows)
        edges: list[tuple[int, int]] = []
        for (places, absent), coordinates in twins.items():
            vertex, labels = len(colours), len(self._used[coordinates[0]])
            self._twins[vertex] = coordinates
            colours += [NO_LABEL + len(coordinates)] + [LABEL] * labels
            if absent is not None:
                colours[vertex + 1 + absent] = NO_LABEL
            edges += enumerate(map((vertex + 1).__add__, places))
            edges += [(vertex, vertex + 1 + i) for i in range(labels)]
        self._graph = _igraph().GraphBase(len(colours), edges)

    def _bliss(self, method: str) -> Any:
        """It branches on the first largest cell. With most other choices the Golay code takes minutes."""
        try:
            return getattr(self._graph, method)(sh="fl", color=self._colours)
        except SystemError as error:  # igraph hears Ctrl-C, but then reports it as a fault of its own
            raise (error.__cause__ or error) from None

    @cached_property
    def _rank(self) -> dict[int, int]:
        """The canonical number of each vertex."""
        return dict(zip(self._bliss("canonical_permutation"), count()))

    @cached_property
    def coordinates(self) -> list[int]:
        """The old coordinate in each new place."""
        return [j for vertex in sorted(self._twins, key=self._rank.__getitem__) for j in self._twins[vertex]]

    @cached_property
    def labels(self) -> list[dict[int, int]]:
        """For each old coordinate, the new number of each label that is used there."""
        labels: list[dict[int, int]] = [{}] * self.n
        for vertex, coordinates in self._twins.items():
            for j in coordinates:
                ranked = sorted((self._rank[v], a) for v, a in enumerate(self._used[j], vertex + 1))
                labels[j] = dict(zip([a for _, a in ranked if a is not None], count()))
        return labels

    def canonical_rows(self) -> tuple[Pattern, ...]:
        """Equal exactly for isomorphic classes. Where a row stops short it shows k."""
        columns = [(j, self.labels[j]) for j in self.coordinates]
        rows = (tuple([new[row[j]] if j < len(row) else self.k for j, new in columns]) for row in self.rows)
        return tuple(sorted(rows))

    @cached_property
    def automorphisms(self) -> int:
        """The order of the group."""
        of_twins = prod(factorial(len(coordinates)) for coordinates in self._twins.values())
        of_unused = prod(factorial(self.k - len(used) + (None in used)) for used in self._used)
        return int(self._bliss("count_automorphisms")) * of_twins * of_unused

    def generators(self) -> Iterator[Move]:
        """Automorphisms that generate all of them, for rows that are whole."""
        images = self._bliss("automorphism_group")
        for image in images:
            yield {
                (j, a): (i, self._used[i][image[v] - image[vertex] - 1])
                for vertex, coordinates in self._twins.items()
                for j, i in zip(coordinates, self._twins[image[vertex]], strict=True)
                for v, a in enumerate(self._used[j], vertex + 1)
            }
        # Those carry what follows from one coordinate to the others in its orbit.
        steps = [(vertex, image[vertex]) for image in images for vertex in self._twins]
        orbit = _igraph().GraphBase(len(self._colours), steps).connected_components()
        for coordinates in {orbit[vertex]: twins for vertex, twins in self._twins.items()}.values():
            for cycle in _generating_cycles(coordinates):
                yield {
                    (j, a): (i, b)
                    for j, i in cycle.items()
                    for a, b in zip(self._used[j], self._used[i], strict=True)
                }
            j = coordinates[0]
            for cycle in _generating_cycles(sorted(set(range(self.k)).difference(self._used[j]))):
                yield {(j, a): (j, b) for a, b in cycle.items()}


def symmetries(n: int, k: int) -> int:
    """The number of symmetries of [k]^n."""
    return int(factorial(n) * factorial(k) ** n)


def _generating_cycles(items: Sequence[int]) -> Iterator[dict[int, int]]:
    """A swap and a full cycle, which generate all permutations of the items."""
    for length in sorted({2, len(items)}) if len(items) > 1 else ():
        yield {items[i]: items[(i + 1) % length] for i in range(length)}


@cache
def _igraph() -> Any:
    """igraph imports Matplotlib if it can. A command is spared that half second, since it draws no graph."""
    hidden = progress.enabled and "matplotlib" not in sys.modules
    if hidden:
        sys.modules["matplotlib"] = None  # type: ignore[assignment]
    try:
        import igraph
    finally:
        if hidden:
            del sys.modules["matplotlib"]
    return igraph
