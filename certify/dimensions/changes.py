"""The method `changes`.

If a tree joins the rows, a set shows at most one pattern more than it has changes.
"""

import numpy as np

from certify.dimensions.prover import Proof
from certify.model.classes import Labels


def joining_tree(table: Labels) -> Labels:
    """Pairs [row, parent] of a tree with the fewest changes in all, by Prim's algorithm from row 0."""
    m, n = table.shape
    edges, outside = np.empty((m - 1, 2), np.int64), np.arange(1, m)
    nearest, distance, latest = np.zeros(m - 1, np.int64), np.full(m - 1, n + 1), 0
    for edge in edges:
        to_latest = np.count_nonzero(table[outside] != table[latest], axis=1)
        nearest[to_latest < distance] = latest
        distance = np.minimum(distance, to_latest)
        place = distance.argmin()
        edge[:] = latest, _ = outside[place], nearest[place]
        outside, nearest, distance = (np.delete(values, place) for values in (outside, nearest, distance))
    return edges


def most_changes(table: Labels, edges: Labels, size: int) -> int:
    """The changes along the edges of the `size` coordinates that change most often."""
    changes = np.count_nonzero(table[edges[:, 0]] != table[edges[:, 1]], axis=0)
    return int(np.sort(changes)[-size:].sum())


def changes_proof(table: Labels, edges: Labels, size: int, target: int) -> Proof | None:
    """The proof that no `size` coordinates show `target` patterns, if this tree gives one."""
    most = 1 + most_changes(table, edges, size)
    return {"method": "changes", "parents": edges.tolist()} if most < target else None
