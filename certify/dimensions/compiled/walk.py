"""The depth-first search of `plain.run`, on flat arrays."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from certify.dimensions.compiled.kernels import EMPTY, GIVEN_UP, OPTIONS, Array, inlined, sort_pairs
from certify.dimensions.tasks import (
    BRANCH,
    COORDINATE_SHIFT,
    DEPTH_SHIFT,
    EVERYTHING,
    LEAF,
    NO_LEAVES,
    UNCONFIRMED,
    Costs,
    Result,
    Task,
)
from certify.support.kernels import Kernel

EFFORT = 50_000_000  # of one task, in operations on a row or a word: about a twentieth of a second
MAX_ENTRIES = 2**20  # of one task, give or take a node
DONE, FOUND = -1, -2


class Nodes(NamedTuple):
    """The open nodes, one for each depth. Node d has the candidates `stack[place[d]:end[d]]` left."""

    stack: Array
    listed: Array  # the candidates that have passed the sieve
    keys: Array
    path: Array
    end: Array
    place: Array  # of the next branch
    stop: Array  # past the last branch


class Orders(NamedTuple):
    """What the walk is told of its task."""

    top: int  # the depth of the task's node
    fresh: bool  # whether its candidates are yet to be refined
    width: int
    sign: int  # -1 to take the most promising candidate first, and 1 to take it last
    record: int
    effort: int


@dataclass(frozen=True)
class CompiledEngine:
    """Runs tasks. It names its cells' module, and so can be pickled for a cluster."""

    module: str
    shared: Any
    costs: Costs
    best_first: bool = False
    effort: int = EFFORT

    def is_cached(self) -> bool:
        return compiled_walk(self.module).is_cached()

    def __call__(self, task: Task) -> Result | None:
        nodes, top = _nodes(task), len(task.path)
        sign = -1 if task.width or self.best_first else 1
        orders = Orders(top, task.branches is None, task.width, sign, task.record, self.effort)
        entries = np.empty(MAX_ENTRIES + len(task.candidates) + 1 if task.record else 0, np.int64)
        space = import_module(self.module).workspace(self.shared, task.size)
        depth, recorded, steps = compiled_walk(self.module)(space, nodes, entries, orders, self.costs)
        if depth == GIVEN_UP:
            return None
        path = tuple(nodes.path.tolist())
        rest = [
            task._replace(path=path[:d], candidates=_left(nodes, d), branches=range(count))
            for d in range(depth, top - 1, -1)
            if (count := nodes.stop[d] - nodes.place[d]) > 0
        ]
        return Result(array("q", entries[:recorded].tobytes()), steps, path if depth == FOUND else None, rest)


def _left(nodes: Nodes, depth: int) -> Sequence[int]:
    return array("i", nodes.stack[nodes.place[depth] : nodes.end[depth]].tobytes())


def _nodes(task: Task) -> Nodes:
    top, given = len(task.path), len(task.candidates)
    stack, listed = np.empty((task.size + 1) * given, np.int32), np.empty(given + 1, np.int32)
    nodes = Nodes(stack, listed, np.empty(given, np.int64), *np.zeros((4, task.size), np.int64))
    stack[:given], nodes.path[:top], nodes.end[top] = task.candidates, task.path, given
    if task.branches is not None:
        nodes.place[top], nodes.stop[top] = task.branches.start, task.branches.stop
    return nodes


@inlined
def _entry(j: int, depth: int, kind: int) -> int:
    return j << COORDINATE_SHIFT | depth << DEPTH_SHIFT | kind


@cache
def compiled_walk(module: str) -> Kernel:
    kernels = import_module(module)
    sieve, refine, confirm = kernels.sieve, kernels.refine, kernels.confirm
    descend, cells = kernels.descend, kernels.cells
    # numba's cache notices changes to this file and to the closure, but not to the kernels that it calls.
    files = sorted(Path(__file__).parent.glob("*.py"))
    sources = sha256(b"".join(map(Path.read_bytes, files))).hexdigest()

    def walk(space: Any, nodes: Nodes, entries: Array, orders: Orders, costs: Costs) -> tuple[int, int, int]:
        """Returns the deepest open node, or DONE, FOUND or GIVEN_UP; the number of entries; and the steps."""
        _ = sources
        stack, listed, keys, path, end, place, stop = nodes
        top, fresh, width, sign, record, effort = orders
        for depth in range(top):
            descend(space, depth, path[depth])
        depth, first, last, count, steps = top, place[top], end[top], 0, 0
        space.spent[0] = 0
        while True:
            if fresh:
                needed, candidates = len(path) - depth, stack[first:last]
                steps += len(candidates) * (
                    costs.entry + cells(space, depth) * (costs.cell + costs.line * depth)
                )
                passed = sieve(space, depth, candidates, listed) if len(candidates) >= needed else 0
                if record != EVERYTHING:  # only the leaves need a visit to those that have not passed
                    candidates = listed[:passed]
                space.spent[0] += 2 * len(candidates) + 50
                spare, at, kept = len(candidates) - needed, 0, 0
                for j in candidates:
                    if spare < 0:
                        break
                    promise = EMPTY
                    if at < passed and listed[at] == j:
                        at, promise = at + 1, refine(space, depth, np.int64(j))
                    if promise == EMPTY:
                        spare -= 1
                        if record == EVERYTHING:
                            entries[count], count = _entry(j, depth, LEAF), count + 1
                    else:
                        keys[kept], stack[last + kept] = sign * promise, j
                        kept += 1
                survivors, kept = kept, 0
                for at in range(survivors):
                    if spare < 0:
                        break
                    j = stack[last + at]
                    confirmed = confirm(space, depth, np.int64(j))
                    if confirmed == GIVEN_UP:
                        return GIVEN_UP, count, steps
                    if not confirmed:
                        spare -= 1
                        if record >= NO_LEAVES:
                            entries[count], count = _entry(j, depth, UNCONFIRMED), count + 1
                    elif needed == 1:
                        path[depth] = j
                        return FOUND, count, steps
                    else:
                        keys[kept], stack[last + kept] = keys[at], j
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
            if record >= NO_LEAVES:
                entries[count], count = _entry(path[depth], depth, BRANCH), count + 1
            first, last = place[depth], end[depth]
            descend(space, depth, path[depth])
            depth, fresh = depth + 1, True

    walk.__qualname__ = module  # which names its files in the cache
    return Kernel(walk, **OPTIONS)
