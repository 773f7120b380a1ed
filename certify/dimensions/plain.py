"""The search in plain Python, for any rule. It starts at once, and the compiled engine is held to it."""

import time
from typing import Any

from certify.dimensions.rule import Rule
from certify.dimensions.tasks import BRANCHES, COORDINATE_SHIFT, DEPTH_SHIFT, Result, Task

Path = tuple[int, ...]


def run(rule: Rule[Any], task: Task, seconds: float = 0.05) -> Result:
    entries: list[int] = []
    rest: list[Task] = []
    steps, deadline = 0, time.monotonic() + seconds
    started = task.branches is None  # every task gets something done before it hands back the rest

    def enter(path: Path, state: Any, candidates: list[int]) -> Path | None:
        nonlocal steps
        depth, needed = len(path), task.size - len(path)
        steps += len(candidates) * rule.cost(state, depth)
        state = rule.restrict(state, candidates, depth, task.size)
        states, spare = {}, len(candidates) - needed
        for j in candidates:
            if spare < 0:
                break  # too few are left, whatever becomes of them
            rule.clock.mind_the_time()
            refined = rule.refine(state, j, depth, task.size)
            if refined is None:
                spare -= 1
                if task.record:
                    entries.append(j << COORDINATE_SHIFT | depth << DEPTH_SHIFT)
            elif needed == 1:
                return (*path, j)
            else:
                states[j] = refined
        if spare < 0:
            return None
        sign = -1 if task.width else 1
        order = sorted(states, key=lambda j: (sign * rule.promise(states[j]), j))
        return branch(path, state, order, range(min(spare + 1, task.width or len(order))), states)

    def branch(
        path: Path, state: Any, order: list[int], places: range, states: dict[int, Any]
    ) -> Path | None:
        nonlocal started
        for place in places:
            if started and time.monotonic() >= deadline:
                left = range(place, places.stop)
                rest.append(task._replace(path=path, candidates=order, branches=left))
                break
            started, j = True, order[place]
            if task.record:
                entries.append(j << COORDINATE_SHIFT | len(path) << DEPTH_SHIFT | BRANCHES)
            refined = states.pop(j) if j in states else rule.refine(state, j, len(path), task.size)
            if witness := enter((*path, j), refined, order[place + 1 :]):
                return witness
        return None

    state = rule.root()
    for depth, j in enumerate(task.path):
        state = rule.refine(state, j, depth, task.size)
    if task.branches is None:
        witness = enter(task.path, state, list(task.candidates))
    else:
        witness = branch(task.path, state, list(task.candidates), task.branches, {})
    return Result(entries, steps, witness, rest)
