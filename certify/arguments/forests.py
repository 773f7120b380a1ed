"""The bound |H| ≤ 1 + n(k - 1) for d = ℓ = 1, by one forest for each coordinate (Appendix A)."""

from dataclasses import dataclass
from typing import NamedTuple

from certify.model.classes import HypothesisClass
from certify.support.errors import InputError


class Fork(NamedTuple):
    """A prefix u with two or more extensions: the first row that starts with u, and S(u)."""

    row: int
    extensions: list[int]


@dataclass(frozen=True)
class Forest:
    """The graph that joins each prefix before `coordinate` to its extensions, if it has two or more."""

    coordinate: int
    forks: list[Fork]

    @property
    def gain(self) -> int:
        """Σ (|S(u)| - 1): how many patterns this coordinate adds. In a forest it is at most k - 1."""
        return sum(len(fork.extensions) - 1 for fork in self.forks)


def forests(H: HypothesisClass) -> list[Forest]:
    """The induction of Appendix A, unrolled: the class has 1 + Σ gain rows.

    A cycle raises `InputError`, which names two coordinates that are DS-shattered. So the argument goes
    through whenever the 1-DS dimension is at most 1, and it may go through when that is larger.

    >>> [forest.forks for forest in forests(HypothesisClass.from_labels([[0, 0], [0, 1], [1, 0]]))]
    [[Fork(row=0, extensions=[0, 1])], [Fork(row=0, extensions=[0, 1])]]
    """
    found = [Forest(j, []) for j in range(H.coordinates)]
    # Sorted rows walk the tree of prefixes, and each parts from the one before it at a fork.
    partings = (H.rows[1:] != H.rows[:-1]).argmax(axis=1).tolist() if len(H) > 1 else []
    above: list[tuple[int, Fork]] = []  # the forks on the way to the previous row
    for u, j in enumerate(partings, 1):
        first = u - 1
        while above and above[-1][0] > j:
            first = above.pop()[1].row
        if not above or above[-1][0] < j:
            above.append((j, Fork(first, [int(H.rows[first, j])])))
            found[j].forks.append(above[-1][1])
        above[-1][1].extensions.append(int(H.rows[u, j]))
    for forest in found:
        _require_no_cycle(H, forest)
    return found


def _require_no_cycle(H: HypothesisClass, forest: Forest) -> None:
    if len(forest.forks) < 2:
        return
    import networkx

    # A label a is the node a, and a prefix is the node ~row, which is negative.
    graph = networkx.Graph((~fork.row, a) for fork in forest.forks for a in fork.extensions)
    if not networkx.is_forest(graph):
        u, v, *_ = (~node for node, _ in networkx.find_cycle(graph) if node < 0)
        i, j = int((H.rows[u] != H.rows[v]).argmax()), forest.coordinate
        raise InputError(
            f"the forests argument does not apply: the graph of coordinate {H.coordinate_name(j)!r} has a "
            f"cycle. It gives a pseudo-cube on the coordinates {H.coordinate_name(i)!r} and "
            f"{H.coordinate_name(j)!r}, so the 1-DS dimension is at least 2"
        )
