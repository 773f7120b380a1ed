"""The flow network of Lemma 3.19, and the maximum density and best orientation that it yields.

Every function takes the edges with more than ℓ vertices, since the others need no orienting.
"""

from collections.abc import Callable
from contextlib import nullcontext
from fractions import Fraction
from math import ceil, isqrt
from typing import NamedTuple

import numpy as np

from certify.inclusion.edges import Edges, Indices, Mask
from certify.support.interrupts import killed_by_interrupt

# SciPy's flow may take a pass over the incidences for each step of the graph's depth. Past both of these
# figures that is about a second, which repays loading the compiled flow.
DEEP, SLOW = 64, 2 * 10**8
LONG_CALL = 300_000  # arcs, past which one of SciPy's flows may keep Ctrl-C waiting for a second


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
    if overloads.max(initial=0) <= 0:
        return Flow(shares, None)
    hubs = m + edges.owners  # one node for each edge, after the vertices
    tails, heads = np.where(kept, hubs, edges.members), np.where(kept, edges.members, hubs)
    excess = np.concatenate((overloads, np.zeros(len(edges), np.intp)))
    if not _is_deep(edges, q):
        moved, cut = _maximum_flow(tails, heads, q, excess)
    else:
        from certify.inclusion.push_relabel import settle

        moved, cut = settle(tails, heads, q, excess, edges.breadth_first[0])
    return Flow(shares + np.where(kept, moved, -moved), None if cut is None else cut[:m])


def _maximum_flow(tails: Indices, heads: Indices, room: int, excess: Indices) -> tuple[Indices, Mask | None]:
    """Each arc's flow from the positive nodes to the negative, and a minimum cut if some excess is left."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order, maximum_flow

    over, under, source, sink = (
        np.flatnonzero(excess > 0),
        np.flatnonzero(excess < 0),
        len(excess),
        len(excess) + 1,
    )
    arcs: list[tuple[Indices | int, ...]] = [
        (source, over, excess[over]),
        (tails, heads, room),
        (under, sink, -excess[under]),
    ]
    starts, ends, capacities = np.concatenate([np.broadcast_arrays(*arc) for arc in arcs], 1, dtype=np.int32)
    network = csr_array((capacities, (starts, ends)), (sink + 1, sink + 1))
    with killed_by_interrupt() if len(tails) > LONG_CALL else nullcontext():
        flow = maximum_flow(network, source, sink).flow
    moved = np.asarray(flow[tails, heads]).ravel()
    if flow[[source]].sum(dtype=np.int64) == excess[over].sum():
        return moved, None
    reached = np.zeros(sink + 1, bool)
    reached[breadth_first_order(network > flow, source, return_predecessors=False)] = True
    return moved, reached


def _is_deep(edges: Edges, room: int) -> bool:
    """Whether load may travel so far that SciPy would be slow. With a room of 1 it needs few passes."""
    arcs = len(edges.members)
    steps = max(DEEP, SLOW // arcs)
    if steps > (isqrt(arcs) if room == 1 else arcs):
        return False
    order, parents = edges.breadth_first
    node, root = order[-1], len(order)
    while steps and node != root:
        node, steps = parents[node], steps - 1
    return bool(node != root)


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
