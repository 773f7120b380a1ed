"""Maximum density and optimal list orientations (Definitions 3.9, 3.10 and 3.15, Lemmas 3.19 and 3.20)."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress, product
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from certify.inclusion.edges import Edges, Mask
from certify.inclusion.flow import best_orientation, densest, distribute
from certify.inclusion.graph import one_inclusion_graph, require_links_fit
from certify.labels.conversion import ClassLike
from certify.model.certificate import Certificate, Claim
from certify.model.classes import HypothesisClass
from certify.support.parameters import require_list_size
from certify.support.progress import progress


class OrientedEdge(NamedTuple):
    """An edge with more than ℓ rows, and the ℓ of them that it is oriented to."""

    direction: int
    rows: tuple[int, ...]
    kept: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Orientation:
    """An optimal list orientation. Rows are indices into `hypotheses.rows`; `densest` has savd `density`."""

    hypotheses: HypothesisClass
    list_size: int
    density: Fraction
    densest: tuple[int, ...]
    _packed: Edges
    _kept: Mask

    @cached_property
    def edges(self) -> list[OrientedEdge]:
        """The edges with more than ℓ rows. Every other edge keeps all its rows."""
        packed = self._packed
        parts = zip(
            packed.directions.tolist(), packed.split(packed.members), packed.split(self._kept), strict=True
        )
        return [OrientedEdge(j, tuple(rows), tuple(compress(rows, kept))) for j, rows, kept in parts]

    @property
    def edge_count(self) -> int:
        """`len(self.edges)`, without building them."""
        return len(self._packed)

    def named_edges(self) -> list[dict[str, Any]]:
        """Those edges in the class's own names. A `pattern` has None at the edge's `point`.

        >>> orient([["fur", "den"], ["fur", "cave"]]).named_edges()
        [{'point': '1', 'pattern': ['fur', None], 'kept': ['cave'], 'left_out': ['den']}]
        """
        H, named = self.hypotheses, []
        for j, rows, kept in self.edges:
            labels = {u: H.label_name(j, int(H.rows[u, j])) for u in rows}
            pattern = [None if i == j else H.label_name(i, a) for i, a in enumerate(H.rows[rows[0]].tolist())]
            place = {"point": H.coordinate_name(j), "pattern": pattern}
            named.append(place | {"kept": [labels.pop(u) for u in kept], "left_out": list(labels.values())})
        return named

    @cached_property
    def outdegrees(self) -> list[int]:
        """For each row, the number of its edges that do not keep it (Definition 3.10)."""
        return list(np.bincount(self._packed.members[~self._kept], minlength=len(self.hypotheses)).tolist())

    @property
    def max_outdegree(self) -> int:
        return max(self.outdegrees)

    @cached_property
    def claim(self) -> Claim:
        """The `density` claim with its proof: see docs/claims.md."""
        shares = self._packed.split(distribute(self._packed, self._kept, self.density).shares)
        edges = [[j, list(rows), list(kept), next(shares)] for j, rows, kept in self.edges]
        return {
            "kind": "density",
            "list_size": self.list_size,
            "value": str(self.density),
            "max_outdegree": self.max_outdegree,
            "proof": {"rows": list(self.densest), "edges": edges},
        }

    @cached_property
    def certificate(self) -> Certificate:
        """A verified certificate of the density and of the least maximum out-degree, from both sides."""
        return Certificate(self.hypotheses, [self.claim]).verified()

    def to_networkx(self) -> Any:
        """A NetworkX digraph on the rows, as tuples: each row left out of an edge points to those kept.

        >>> sorted(degree for _, degree in orient([[0, 0], [0, 1], [1, 0], [1, 1]]).to_networkx().out_degree)
        [1, 1, 1, 1]
        """
        import networkx

        require_links_fit(self._packed.excess(self.list_size) * self.list_size)
        patterns = list(map(tuple, self.hypotheses.rows.tolist()))
        graph = networkx.DiGraph()
        graph.add_nodes_from(patterns)
        for j, rows, kept in self.edges:
            arcs = product(sorted(set(rows) - set(kept)), kept)
            graph.add_edges_from(((patterns[u], patterns[v]) for u, v in arcs), direction=j)
        return graph

    def __repr__(self) -> str:
        return f"<Orientation: {self.list_size}-density {self.density}, out-degree {self.max_outdegree}>"


def orient(rows: ClassLike, list_size: int = 1) -> Orientation:
    """Orient each edge of the one-inclusion graph to ℓ of its rows, with the least maximum out-degree.

    That least out-degree is exactly the maximum ℓ-density rounded up (Lemma 3.20 gives one inequality).

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    list_size
        The list size ℓ.

    Returns
    -------
    Orientation
        The orientation, the density, a densest subclass, and a `certificate` of them.

    Raises
    ------
    InputError
        If `rows` is no class, or a parameter is not valid.

    Examples
    --------
    >>> found = orient([[0, 0], [0, 1], [1, 0]])
    >>> found.density, found.max_outdegree, bool(found.certificate.verdict)
    (Fraction(2, 3), 1, True)
    """
    list_size, graph = require_list_size(list_size), one_inclusion_graph(rows)
    edges = graph.packed.larger_than(list_size)
    with progress("Orienting") as tick:
        density, subclass = densest(edges, list_size, tick)
        kept = best_orientation(edges, list_size, ceil(density))
    return Orientation(graph.hypotheses, list_size, density, tuple(subclass.tolist()), edges, kept)


def max_density(rows: ClassLike, list_size: int = 1) -> Fraction:
    """MD, the largest shifting average ℓ-degree Σ (|e| - ℓ)₊ / |H'| of a subclass H' (Definition 3.15).

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    list_size
        The list size ℓ.

    Returns
    -------
    Fraction
        The density, exactly.

    Raises
    ------
    InputError
        If `rows` is no class, or a parameter is not valid.

    Examples
    --------
    >>> max_density([[0, 0], [0, 1], [1, 0], [1, 1], [2, 2]])
    Fraction(1, 1)
    """
    list_size = require_list_size(list_size)
    with progress("Finding the densest subclass") as tick:
        return densest(one_inclusion_graph(rows).packed.larger_than(list_size), list_size, tick)[0]
