"""Edges of a one-inclusion graph, packed into arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.model.classes import Labels

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Edges:
    """Edge e lies in direction `directions[e]` and holds the next `sizes[e]` entries of `members`."""

    vertices: int
    directions: Indices
    sizes: Indices
    members: Indices

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def owners(self) -> Indices:
        """The edge of each entry of `members`."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def starts(self) -> Indices:
        return np.concatenate(([0], self.sizes.cumsum()))

    def split(self, values: NDArray[Any]) -> Iterator[list[Any]]:
        """One value for each entry of `members`, as one list for each edge."""
        flat = values.tolist()
        return (flat[start:end] for start, end in pairwise(self.starts.tolist()))

    def excess(self, list_size: int) -> int:
        """Σ (|e| - ℓ)₊, the number of times that a list orientation must leave a vertex out."""
        return int(np.maximum(self.sizes - list_size, 0).sum())

    def larger_than(self, size: int) -> "Edges":
        return self.induced(np.ones(self.vertices, bool), size)

    def induced(self, chosen: Mask, larger_than: int) -> "Edges":
        """The large edges among the chosen vertices, which are numbered afresh in the same order."""
        inside = chosen[self.members]
        sizes = np.bincount(self.owners[inside], minlength=len(self))
        large = sizes > larger_than
        members = (chosen.cumsum() - 1)[self.members[inside & large[self.owners]]]
        return Edges(int(chosen.sum()), self.directions[large], sizes[large], members)

    def component(self, vertex: int) -> Mask:
        """The vertices that a chain of edges leads to from this one."""
        components = self._components()
        return np.asarray(components == components[vertex])

    def _components(self) -> Indices:
        """The number of each vertex's connected component."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        links = self.members[self.starts[self.owners]], self.members
        graph = coo_array((np.ones(len(self.members)), links), (self.vertices, self.vertices))
        return np.asarray(connected_components(graph, directed=False)[1])

    @cached_property
    def breadth_first(self) -> tuple[Indices, Indices]:
        """The vertices, and the edges numbered after them, by distance from their component's first vertex.

        With them comes each one's parent. That of a first vertex is the number after all the others.
        """
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import breadth_first_order

        root, (_, firsts) = self.vertices + len(self), np.unique(self._components(), return_index=True)
        hubs = np.append(self.vertices + self.owners, np.full(len(firsts), root))
        graph = coo_array((np.ones(len(hubs)), (np.append(self.members, firsts), hubs)), (root + 1, root + 1))
        order, parents = breadth_first_order(graph, root, directed=False)
        return order[1:], parents

    def through(self, vertices: Indices) -> tuple[Indices, Indices]:
        """Every pair (i, an edge that holds `vertices[i]`), in order of i."""
        places, edges = self._incidence[vertices].nonzero()
        return places.astype(np.intp), edges.astype(np.intp)

    @cached_property
    def _incidence(self) -> Any:
        from scipy.sparse import csr_array

        ones = np.ones(len(self.members), bool)
        return csr_array((ones, (self.members, self.owners)), (self.vertices, len(self)))


def find_edges(rows: Labels) -> Edges:
    """The edges with two or more of these distinct sorted rows, by direction and then by first row.

    The rows of an edge in direction j agree before j and after j. Sorting by what comes after j, with ties
    in row order, puts them side by side, and one stable sort by column j gives that order for j - 1.
    """
    m, n = rows.shape
    first_difference = (rows[1:] != rows[:-1]).argmax(axis=1) if m > 1 else np.zeros(0, np.intp)
    order, suffixes = np.arange(m), np.zeros(m, np.intp)
    found = [np.zeros((3, 0), np.intp)]
    for j in reversed(range(n)):
        if suffixes[-1] == m - 1:  # the later coordinates alone tell all rows apart
            break
        prefixes = np.concatenate(([0], (first_difference < j).cumsum()))[order]
        opens = _changes(prefixes) | _changes(suffixes)
        shared = ~opens | np.append(~opens[1:], False)
        firsts = order[opens][opens.cumsum() - 1]
        found.append(np.stack((np.full(shared.sum(), j), firsts[shared], order[shared])))
        column = rows[order, j]
        by_label = column.argsort(kind="stable")
        order = order[by_label]
        suffixes = (_changes(column[by_label]) | _changes(suffixes[by_label])).cumsum() - 1
    return gather(m, *np.concatenate(found, axis=1))


def gather(vertices: int, directions: Indices, firsts: Indices, members: Indices) -> Edges:
    """Edges in their fixed order, from each incidence's direction, least vertex of its edge, and vertex."""
    keys = directions * vertices + firsts
    order = np.lexsort((members, keys))
    starts = np.flatnonzero(_changes(keys[order]))
    return Edges(vertices, directions[order[starts]], np.diff(starts, append=len(order)), members[order])


def _changes(values: NDArray[Any]) -> Mask:
    """Where a run of equal values begins."""
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes
