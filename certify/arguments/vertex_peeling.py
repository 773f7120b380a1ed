"""The bound |H| ≤ ℓ(2k - ℓ) for n = 2, by peeling the vertices of a bipartite graph (section 2.2)."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from certify.model.classes import HypothesisClass
from certify.support.errors import InputError


class Peeled(NamedTuple):
    """A vertex, which is a label at coordinate `side`, and the other ends of the edges that left with it."""

    side: int
    label: int
    others: list[int]


@dataclass(frozen=True)
class VertexPeeling:
    """The vertices in the order they leave, the labels left on each side, and the edges left among them."""

    peeled: list[Peeled]
    left: tuple[list[int], list[int]]
    edges_left: int


def peel_vertices(H: HypothesisClass, list_size: int) -> VertexPeeling:
    """Delete vertices of degree at most ℓ until one side has at most ℓ left. Rows are the edges.

    The vertices are the labels that occur. Peeling sticks, and raises `InputError`, exactly when the ℓ-DS
    dimension is 2. Section 2.2 goes on for 2k steps, which gives only 2kℓ: the bound needs the early stop.

    >>> peel_vertices(HypothesisClass.from_labels([[0, 0], [0, 1], [1, 0]]), list_size=1)
    VertexPeeling(peeled=[Peeled(side=0, label=1, others=[0])], left=([0], [0, 1]), edges_left=2)
    """
    if H.coordinates != 2:
        raise InputError(f"vertex peeling needs a class on 2 coordinates, and this one has {H.coordinates}")
    sides: list[dict[int, set[int]]] = [defaultdict(set), defaultdict(set)]
    for a, b in H.rows.tolist():
        sides[0][a].add(b)
        sides[1][b].add(a)
    light = [(side, v) for side in (0, 1) for v in sorted(sides[side]) if len(sides[side][v]) <= list_size]
    peeled: list[Peeled] = []
    while min(map(len, sides)) > list_size:
        if len(peeled) == len(light):
            raise InputError(
                f"vertex peeling does not apply: {len(sides[0]):,} + {len(sides[1]):,} vertices are left, "
                f"all of degree above {list_size}. Their edges are a pseudo-cube, so the "
                f"{list_size}-DS dimension is 2"
            )
        side, label = light[len(peeled)]
        peeled.append(Peeled(side, label, sorted(sides[side].pop(label))))
        for other in peeled[-1].others:
            sides[1 - side][other].remove(label)
            if len(sides[1 - side][other]) == list_size:
                light.append((1 - side, other))
    return VertexPeeling(peeled, (sorted(sides[0]), sorted(sides[1])), sum(map(len, sides[0].values())))
