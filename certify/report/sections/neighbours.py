"""The neighbours of the rows that a report steps through."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from certify.inclusion.edges import find_edges
from certify.sauer.evaluation import SauerProof

MAX_NEIGHBOURS = 8  # listed for one step


@dataclass(frozen=True)
class Neighbourhood:
    """`later` and `earlier` count in the step's direction, or in all if it has none.

    `nearest` pairs a neighbour's step with its direction. Those that are counted come first.
    """

    later: int
    earlier: int
    nearest: list[tuple[int, int]]


def neighbourhoods(proof: SauerProof, steps: list[int], everywhere: bool) -> list[Neighbourhood]:
    """With `everywhere`, `nearest` goes on to the neighbours in the other directions."""
    edges = find_edges(proof.H.rows)
    members = (np.argsort(proof.order) + 1)[edges.members]  # as steps
    members = members[np.lexsort((members, edges.owners))]
    lines: dict[int, list[tuple[int, NDArray[np.intp], int]]] = defaultdict(list)
    for at in np.flatnonzero(np.isin(members, steps)).tolist():
        e = edges.owners[at]
        line = members[edges.starts[e] : edges.starts[e + 1]]
        lines[int(members[at])].append((int(edges.directions[e]), line, at - int(edges.starts[e])))

    found = []
    for t in steps:
        later, earlier, ranked = 0, 0, []
        for j, line, place in lines[t]:
            if counts := proof.direction(t) in (None, j):
                later, earlier = later + len(line) - place - 1, earlier + place
            if counts or everywhere:
                close = line[max(place - MAX_NEIGHBOURS, 0) : place + MAX_NEIGHBOURS + 1].tolist()
                ranked += [(not counts, s < t, abs(s - t), s, j) for s in close if s != t]
        found.append(Neighbourhood(later, earlier, [(s, j) for *_, s, j in sorted(ranked)[:MAX_NEIGHBOURS]]))
    return found
