"""The depth-first search of `plain.run`, on flat arrays."""

from array import array
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from certify.dimensions.compiled.kernels import EMPTY, OPTIONS, Array, sort_pairs
from certify.dimensions.tasks import BRANCHES, COORDINATE_SHIFT, DEPTH_SHIFT, Result, Task
from certify.support.kernels import Kernel

EFFORT = 50_000_000  # of one task, in operations on a row or a word: about a twentieth of a second
MAX_ENTRIES = 2**20  # of one task, give or take a node
DONE, FOUND = -1, -2

Costs = tuple[int, int, int]  # the steps for an entry, for each cell, and for each cell and direction


class Nodes(NamedTuple):
    """The open nodes, one for each depth. Node d has the candidates `stack[place[d]:end[d]]` left."""

    stack: Array
    keys: Array
    path: Array
    end: Array
    place: Array  # of the next branch
    stop: Array  # past the last branch


@dataclass(frozen=True)
class CompiledEngine:
    """Runs tasks. It names its cells' module, and so can be pickled for a cluster."""

    module: str
    shared: Any
    costs: Costs
    effort: int = EFFORT

    def is_cached(self) -> bool:
        return compiled_walk(self.module).is_cached()

    def __call__(self, task: Task) -> Result:
        size, top, given = task.size, len(task.path), len(task.candidates)
        stack, keys = np.empty((size + 1) * given, np.int32), np.empty(given, np.int64)
        nodes = Nodes(stack, keys, *np.zeros((4, size), np.int64))
        stack[:given], nodes.path[:top], nodes.end[top] = task.candidates, task.path, given
        if task.branches is not None:
            nodes.place[top], nodes.stop[top] = task.branches.start, task.branches.stop
        entries = np.empty(MAX_ENTRIES + given + 1 if task.record else 0, np.int64)
        space = import_module(self.module).workspace(self.shared, size)
        depth, count, steps = compiled_walk(self.module)(
            space, nodes, entries, top, task.branches is None, task.width, self.costs, self.effort
        )
        path = tuple(nodes.path.tolist())
        rest = [
            task._replace(
                path=path[:d],
                candidates=array("i", stack[nodes.place[d] : nodes.end[d]].tobytes()),
                branches=range(nodes.stop[d] - nodes.place[d]),
            )
            for d in range(depth, top - 1, -1)
            if nodes.place[d] < nodes.stop[d]
        ]
        return Result(array("q", entries[:count].tobytes()), steps, path if depth == FOUND else None, rest)


@cache
def compiled_walk(module: str) -> Kernel:
    kernels = import_module(module)
    refine, descend, cells = kernels.refine, kernels.descend, kernels.cells
    # numba's cache notices changes to this file and to the closure, but not to the kernels that it calls.
    files = sorted(Path(__file__).parent.glob("*.py"))
    sources = sha256(b"".join(map(Path.read_bytes, files))).hexdigest()

    def walk(
        space: Any, nodes: Nodes, entries: Array, top: int, fresh: bool, width: int, costs: Costs, effort: int
    ) -> tuple[int, int, int]:
        """Returns the deepest open node, or DONE or FOUND; the number of entries; and the steps."""
        _ = sources
        stack, keys, path, end, place, stop = nodes
        size, record, sign = len(path), len(entries) > 0, -1 if width else 1
        for depth in range(top):
            descend(space, depth, path[depth])
        depth, first, last, count, steps = top, 0, end[top], 0, 0
        space.spent[0] = 0
        while True:
            if fresh:
                steps += (last - first) * (costs[0] + cells(space, depth) * (costs[1] + costs[2] * depth))
                space.spent[0] += 2 * (last - first) + 50
                spare, kept = last - first - (size - depth), 0
                for j in stack[first:last]:
                    if spare < 0:
                        break
                    promise = refine(space, depth, np.int64(j))
                    if promise == EMPTY:
                        spare -= 1
                        if record:
                            entries[count] = j << COORDINATE_SHIFT | depth << DEPTH_SHIFT
                            count += 1
                    elif depth + 1 == size:
                        path[depth] = j
                        return FOUND, count, steps
                    else:
                        keys[kept], stack[last + kept] = sign * promise, j
                        kept += 1
                branches = max(0, min(spare + 1, width or kept))
                if branches:
                    sort_pairs(keys, stack[last:], kept)
                end[depth], place[depth], stop[depth] = last + kept, last, last + branches
            while depth >= top and place[depth] == stop[depth]:
                depth -= 1
            if depth < top:
                return DONE, count, steps
            if fresh and (space.spent[0] >= effort or count >= MAX_ENTRIES):
                return depth, count, steps
            path[depth] = stack[place[depth]]
            place[depth] += 1
            if record:
                entries[count] = path[depth] << COORDINATE_SHIFT | depth << DEPTH_SHIFT | BRANCHES
                count += 1
            descend(space, depth, path[depth])
            depth, first, last, fresh = depth + 1, place[depth], end[depth], True

    walk.__qualname__ = module  # which names its files in the cache
    return Kernel(walk, **OPTIONS)
