"""A class as a coloured graph, for nauty's algorithm.

There is a vertex for each coordinate, for each label that is used there, and for each row. A label is joined
to its coordinate and to the rows that show it. Two classes are isomorphic exactly when their graphs are.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import factorial, prod
from typing import Any

from canonaut import raw

from certify.model.peeling import Pattern

Cell = tuple[int, int]  # a coordinate and a label


class Labelling:
    """The canonical numbering of the coordinates and labels of some distinct rows in [k]^n.

    A row may stop short of the last coordinate. Unused labels stay out of the graph: they are all alike, and
    nauty would be slow to find that out.
    """

    def __init__(self, rows: Sequence[Pattern], n: int, k: int) -> None:
        self.rows, self.n, self.k = rows, n, k
        vertex: dict[Cell, int] = {}
        first_label = n + len(rows)
        self._edges = [
            (u, vertex.setdefault(cell, first_label + len(vertex)))
            for u, row in enumerate(rows, n)
            for cell in enumerate(row)
        ]
        self._edges += [(j, v) for (j, _), v in vertex.items()]
        self._colours = [0] * n + [1] * len(rows) + [2] * len(vertex)
        self._cell = {v: cell for cell, v in vertex.items()}

        order = self._nauty(self._colours).labeling
        self.coordinates: list[int] = [v for v in order if v < n]  # the old one in each new place
        self.labels: list[dict[int, int]] = [{} for _ in range(n)]  # by old coordinate, from old to new
        for v in order:
            if v >= first_label:
                j, a = self._cell[v]
                self.labels[j][a] = len(self.labels[j])

    def _nauty(self, colours: list[int], generators: bool = False) -> Any:
        return raw.canonize(len(colours), self._edges, colors=colours, generators=generators)

    def canonical_rows(self) -> tuple[Pattern, ...]:
        """Equal exactly for isomorphic classes. Where a row stops short it shows k."""
        columns = [(j, self.labels[j]) for j in self.coordinates]
        rows = (tuple([new[row[j]] if j < len(row) else self.k for j, new in columns]) for row in self.rows)
        return tuple(sorted(rows))

    def generators(self) -> list[dict[Cell, Cell]]:
        """Automorphisms that generate all of them, as far as the labels in use go."""
        found = self._nauty(self._colours, generators=True).generators
        return [{cell: self._cell[image[v]] for v, cell in self._cell.items()} for image in found]

    @cached_property
    def automorphisms(self) -> int:
        """The order of the group.

        nauty counts in floating point, which is exact until it starts an exponent. Until then we fix one
        vertex after another, since the order is that of its stabiliser times the size of its orbit.
        """
        order, colours = prod(factorial(self.k - len(used)) for used in self.labels), list(self._colours)
        while (result := self._nauty(colours)).group_size2:
            orbits = result.orbits
            orbit, size = Counter(orbits).most_common(1)[0]
            colours[orbits.index(orbit)] = max(colours) + 1
            order *= size
        return order * int(result.group_size1)


def symmetries(n: int, k: int) -> int:
    """The number of symmetries of [k]^n."""
    return int(factorial(n) * factorial(k) ** n)
