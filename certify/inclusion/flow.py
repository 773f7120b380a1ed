"""The flow network of Lemma 3.19, and the maximum density and best orientation that it yields.

Every function takes the edges with more than ℓ vertices, since the others need no orienting.
"""

from collections.abc import Callable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

import numpy as np

from certify.inclusion.edges import Edges, Indices, Mask


class Flow(NamedTuple):
    """`shares` has one amount per incidence. `denser` is None if no vertex is left overloaded."""

    shares: Indices
    denser: Mask | None


def heaviest(edges: Edges, list_size: int, weights: Indices | None = None) -> Mask:
    """For each incidence, whether it is among the ℓ of its edge with most weight. The first wins a tie."""
    kept = np.arange(len(edges.members)) - edges.starts[edges.owners] < min(list_size, edges.vertices)
    if weights is not None:
        kept[np.lexsort((-weights[edges.members], edges.owners))] = kept.copy()
    return kept


def distribute(edges: Edges, kept: Mask, load: Fraction) -> Flow:
    """Spread each edge's |e| - ℓ over its vertices: at most 1 to each, and at most `load` to each in all.

    Shares count in units of 1/q, with q the denominator of `load`. If there is no way, the minimum cut is a
    set of vertices whose shifting average degree is above `load`, and which contains every densest set.

    The network is what is left of the paper's once the orientation `kept` has been sent through it, so
    only overloads have to flow. No capacity is then above rows × coordinates, which the size limit of a
    class keeps below 2^31, where SciPy wraps without a word. The paper's own would reach rows².
    """
    p, q, m = load.numerator, load.denominator, edges.vertices
    shares, overloads = q * ~kept, q * np.bincount(edges.members[~kept], minlength=m) - p
    over, under = np.flatnonzero(overloads > 0), np.flatnonzero(overloads < 0)
    if len(over) == 0:
        return Flow(shares, None)
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order, maximum_flow

    hubs, source, sink = m + edges.owners, m + len(edges), m + len(edges) + 1
    arcs: list[tuple[Indices | int, ...]] = [
        (source, over, overloads[over]),
        (np.where(kept, hubs, edges.members), np.where(kept, edges.members, hubs), q),
        (under, sink, -overloads[under]),
    ]
    tails, heads, capacities = np.concatenate([np.broadcast_arrays(*arc) for arc in arcs], 1, dtype=np.int32)
    network = csr_array((capacities, (tails, heads)), (sink + 1, sink + 1))
    flow = maximum_flow(network, source, sink).flow
    shares += np.asarray(flow[hubs, edges.members]).ravel()
    if flow[[source]].sum(dtype=np.int64) == overloads[over].sum():
        return Flow(shares, None)
    reached = np.zeros(sink + 1, bool)
    reached[breadth_first_order(network > flow, source, return_predecessors=False)] = True
    return Flow(shares, reached[:m])


def densest(edges: Edges, list_size: int, tick: Callable[[float], object]) -> tuple[Fraction, Indices]:
    """The maximum density, and the largest set of vertices that has it.

    This is Dinkelbach's iteration: ask for a set denser than the present one, until there is none.
    """
    vertices = np.arange(edges.vertices)
    while True:
        density = Fraction(edges.excess(list_size), edges.vertices)
        denser = distribute(edges, heaviest(edges, list_size), density).denser
        tick(1)
        if denser is None:
            return density, vertices
        edges, vertices = edges.induced(denser, list_size), vertices[denser]


def best_orientation(edges: Edges, list_size: int, at_least: int = 0, weights: Indices | None = None) -> Mask:
    """For each incidence, whether an orientation of least maximum out-degree keeps it (Lemma 3.20).

    `at_least` is a known lower bound on that out-degree, and only saves flows. Edges keep their
    vertices of most weight, except along the paths that relieve an overloaded vertex.
    """
    outdegree, part, kept = at_least, edges, heaviest(edges, list_size, weights)
    for _ in range(4):  # dropping vertices of low degree tends to expose the densest part, and spare a flow
        outdegree = max(outdegree, ceil(Fraction(part.excess(list_size), max(part.vertices, 1))))
        part = part.induced(np.bincount(part.members, minlength=part.vertices) > outdegree, list_size)
    while True:
        shares, denser = distribute(edges, kept, Fraction(outdegree))
        if denser is None:
            return np.equal(shares, 0)
        part = edges.induced(denser, list_size)
        outdegree = ceil(Fraction(part.excess(list_size), part.vertices))
