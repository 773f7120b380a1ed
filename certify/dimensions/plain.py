"""The search in plain Python, for any rule. It starts at once, and the compiled engine is held to it."""

import time
from typing import Any

from certify.dimensions.rule import Rule
from certify.dimensions.tasks import (
    BRANCH,
    COORDINATE_SHIFT,
    DEPTH_SHIFT,
    EVERYTHING,
    LEAF,
    UNCONFIRMED,
    Result,
    Task,
)

Path = tuple[int, ...]


def run(rule: Rule[Any], task: Task, seconds: float = 0.05) -> Result:
    entries: list[int] = []
    rest: list[Task] = []
    steps, deadline = 0, time.monotonic() + seconds
    started = task.branches is None  # every task gets something done before it hands back the rest

    def record(j: int, depth: int, kind: int) -> None:
        if task.record == EVERYTHING or (task.record and kind != LEAF):
            entries.append(j << COORDINATE_SHIFT | depth << DEPTH_SHIFT | kind)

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
                record(j, depth, LEAF)
            elif needed == 1 and rule.confirms(refined, depth):
                return (*path, j)
            else:
                states[j] = refined
        for j, refined in list(states.items()):
            if spare < 0:
                break
            if needed == 1 or not rule.confirms(refined, depth):
                del states[j]
                spare -= 1
                record(j, depth, UNCONFIRMED)
        if spare < 0:
            return None
        sign = -1 if task.width or rule.best_first else 1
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
            record(j, len(path), BRANCH)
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
