"""A compiled flow, for networks in which load must travel far.

SciPy's flow takes one pass over the network for each distance that some load travels, which is quadratic on
a path. Push-relabel carries the loads along together.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.support.kernels import Kernel

Array = NDArray[Any]


def settle(tails: Array, heads: Array, room: int, excess: Array, nodes: Array) -> tuple[Array, Array | None]:
    """Move as much excess as can go to the nodes where it is negative. Every arc has the same room.

    Returns each arc's flow and, if some excess is left, the nodes that are cut off from the negative ones.
    `nodes` lists them so that neighbours are close, which is several times faster than a scattered order.
    """
    n, arcs = len(nodes), len(tails)
    number = np.empty(n, np.int32)
    number[nodes] = np.arange(n)
    owners = number[np.concatenate((tails, heads))]  # every arc, and then every reverse
    order, places = owners.argsort(kind="stable"), np.empty(2 * arcs, np.int32)
    places[order] = np.arange(2 * arcs)
    starts = np.concatenate(([0], np.bincount(owners, minlength=n).cumsum())).astype(np.int32)
    targets, mates = np.roll(owners, arcs)[order], np.roll(places, arcs)[order]
    left, excess = np.where(order < arcs, room, 0).astype(np.int32), excess[nodes].astype(np.int64)
    heights, queue = np.empty(n, np.int32), np.empty(n, np.int32)
    while True:  # each call takes linear time, so Ctrl-C is heard soon
        reached = _measure(starts, targets, mates, left, excess, heights, queue)
        if not (excess[heights < n] > 0).any():
            return left[places[arcs:]], heights[number] == n if excess.max() > 0 else None
        queue[:reached] = queue[:reached][::-1]  # from the farthest, so that the loads merge on their way
        _push(starts, targets, mates, left, excess, heights, queue, reached, heights < n, starts[:-1].copy())


@Kernel
def _measure(
    starts: Array, targets: Array, mates: Array, left: Array, excess: Array, heights: Array, queue: Array
) -> int:
    """Set each height to the distance to a negative node, or n. Those within reach are queued and counted."""
    n, reached = len(excess), 0
    for u in range(n):
        heights[u] = n
        if excess[u] < 0:
            heights[u], queue[reached] = 0, u
            reached += 1
    at = 0
    while at < reached:
        u, at = queue[at], at + 1
        for arc in range(starts[u], starts[u + 1]):
            v = targets[arc]
            if heights[v] == n and left[mates[arc]] > 0:
                heights[v], queue[reached] = heights[u] + 1, v
                reached += 1
    return reached


@Kernel
def _push(
    starts: Array,
    targets: Array,
    mates: Array,
    left: Array,
    excess: Array,
    heights: Array,
    queue: Array,
    count: int,
    queued: Array,
    next_arc: Array,
) -> None:
    """Push each queued node's excess downhill, lifting it when stuck, for as long as measuring takes."""
    n, at, work = len(excess), 0, len(excess) + len(targets)
    while count and work > 0:
        u, at, count = queue[at], at + 1 if at + 1 < n else 0, count - 1
        queued[u] = False
        while excess[u] > 0 and heights[u] < n:
            arc, work = next_arc[u], work - 1
            if arc == starts[u + 1]:
                heights[u], next_arc[u] = n, starts[u]
                for out in range(starts[u], arc):
                    if left[out] > 0:
                        heights[u] = min(heights[u], heights[targets[out]] + 1)
            elif left[arc] > 0 and heights[targets[arc]] < heights[u]:
                v, amount = targets[arc], min(excess[u], left[arc])
                left[arc] -= amount
                left[mates[arc]] += amount
                excess[u] -= amount
                excess[v] += amount
                if excess[v] > 0 and not queued[v]:
                    queued[v], queue[at + count if at + count < n else at + count - n] = True, v
                    count += 1
            else:
                next_arc[u] += 1
