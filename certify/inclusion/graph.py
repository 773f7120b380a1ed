"""The one-inclusion graph and its degrees (Definitions 3.6 to 3.8 and 3.14)."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from certify.inclusion.edges import Edges, find_edges
from certify.labels.conversion import ClassLike, as_class
from certify.model.classes import HypothesisClass
from certify.support.errors import InputError
from certify.support.parameters import require_list_size

MAX_LINKS = 10**7  # NetworkX takes a few hundred bytes for each


class Edge(NamedTuple):
    """The rows, as indices into the class's sorted rows, that agree everywhere but at `direction`."""

    direction: int
    rows: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class OneInclusionGraph:
    """The hypergraph G(H). Vertex u is `hypotheses.rows[u]`. Build it with `one_inclusion_graph`."""

    hypotheses: HypothesisClass
    packed: Edges  # without the edges of one row, which are most of them and count in no degree

    def edges(self, larger_than: int = 0) -> list[Edge]:
        """The edges with more than this many rows, by direction and then by first row (Definition 3.6).

        >>> [tuple(edge) for edge in one_inclusion_graph([[0, 0], [0, 1], [1, 0]]).edges()]
        [(0, (0, 2)), (0, (1,)), (1, (0, 1)), (1, (2,))]
        """
        large = self.packed.larger_than(larger_than)
        edges = list(map(Edge, large.directions.tolist(), map(tuple, large.split(large.members))))
        if larger_than < 1:
            alone = np.ones(self.hypotheses.rows.shape, bool)
            alone[large.members, large.directions[large.owners]] = False
            edges += [Edge(j, (u,)) for u, j in np.argwhere(alone).tolist()]
        return sorted(edges)

    def degrees(self, list_size: int = 1) -> list[int]:
        """For each row, the number of its edges that hold more than ℓ rows (Definition 3.7).

        >>> one_inclusion_graph([[0, 0], [0, 1], [1, 0]]).degrees()
        [2, 1, 1]
        """
        large = self.packed.larger_than(require_list_size(list_size))
        return list(np.bincount(large.members, minlength=large.vertices).tolist())

    def average_degree(self, list_size: int = 1) -> Fraction:
        """avd, the mean of the ℓ-degrees (Definition 3.8).

        >>> one_inclusion_graph([[0, 0], [0, 1], [1, 0]]).average_degree()
        Fraction(4, 3)
        """
        return Fraction(sum(self.degrees(list_size)), len(self.hypotheses))

    def shifting_average_degree(self, list_size: int = 1) -> Fraction:
        """savd = Σ (|e| - ℓ)₊ / |H|, over all edges (Definition 3.14).

        >>> one_inclusion_graph([[0, 0], [0, 1], [1, 0]]).shifting_average_degree()
        Fraction(2, 3)
        """
        return Fraction(self.packed.excess(require_list_size(list_size)), len(self.hypotheses))

    def to_networkx(self, *, incidence: bool = False) -> Any:
        """A NetworkX graph whose nodes are the rows, as tuples, and whose links carry their `direction`.

        Neighbours are linked, so an edge becomes a clique. With `incidence`, each edge of two or more rows
        is instead a node of its own, linked to its rows: it is their pattern, with None at its direction.

        >>> list(one_inclusion_graph([[0, 0], [0, 1], [1, 1]]).to_networkx().edges(data="direction"))
        [((0, 0), (0, 1), 1), ((0, 1), (1, 1), 0)]
        """
        import networkx

        sizes = self.packed.sizes
        require_links_fit(int((sizes if incidence else sizes * (sizes - 1) // 2).sum()))
        rows = list(map(tuple, self.hypotheses.rows.tolist()))
        graph = networkx.Graph()
        graph.add_nodes_from(rows, **({"bipartite": 0} if incidence else {}))
        for j, members in self.edges(larger_than=1):
            patterns = [rows[u] for u in members]
            if incidence:
                hub = (*patterns[0][:j], None, *patterns[0][j + 1 :])
                graph.add_node(hub, bipartite=1)
                graph.add_edges_from(((hub, pattern) for pattern in patterns), direction=j)
            else:
                graph.add_edges_from(combinations(patterns, 2), direction=j)
        return graph

    def __repr__(self) -> str:
        return (
            f"<OneInclusionGraph: {len(self.hypotheses):,} rows, {len(self.packed):,} edges of two or more>"
        )


def require_links_fit(links: int) -> None:
    if links > MAX_LINKS:
        raise InputError(f"the NetworkX graph would have {links:,} links, past the limit of {MAX_LINKS:,}")


def one_inclusion_graph(rows: ClassLike) -> OneInclusionGraph:
    """The hypergraph on a class whose edges are the rows that agree off one coordinate (Definition 3.6).

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.

    Returns
    -------
    OneInclusionGraph
        Its edges and degrees, with an export to NetworkX.

    Raises
    ------
    InputError
        If `rows` is no class.

    Examples
    --------
    >>> one_inclusion_graph([[0, 0], [0, 1], [0, 2], [1, 0]]).edges(larger_than=2)
    [Edge(direction=1, rows=(0, 1, 2))]
    """
    H = as_class(rows).table()
    return OneInclusionGraph(H, find_edges(H.rows))
