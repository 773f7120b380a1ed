"""The search for a dimension: raise the size of the shattered set until a size is refuted."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.dimensions.rule import OutOfTime, PastLimit, Rule
from certify.dimensions.tasks import BRANCHES, COORDINATE_SHIFT, DEPTH_SHIFT, Result, Task
from certify.dimensions.workers import MAX_WORKERS, Workers, in_order, workers_for
from certify.model.certificate import Claim
from certify.support.errors import InputError
from certify.support.parameters import LARGEST_INTEGER, require_count
from certify.support.progress import progress
from checker.core.syntax.limits import FILE_BYTES

BUDGET = 60_000_000  # steps for one size of shattered set: about a minute of the Python checker's time
HUNT_HANDICAP = 8  # the full search takes this many steps for each step of the hunt for a witness
MAX_ENTRIES = FILE_BYTES // 8


@dataclass(frozen=True)
class Bounds:
    """`shattered` shows that the dimension is at least `lower`. It is at most `upper`."""

    shattered: tuple[int, ...]
    upper: int
    tree: list[Any] | None = None  # the proof of `upper`, where the search ended and kept it
    stopped: str | None = None  # why, where the search did not end

    @property
    def lower(self) -> int:
        return len(self.shattered)

    def claims(self, rule: Rule[Any]) -> list[Claim]:
        claims = [rule.claim("at-least", self.lower, rule.witness(self.shattered))]
        if self.tree is not None:
            claims.append(rule.claim("at-most", self.upper, rule.refutation(self.tree)))
        return claims

    @contextmanager
    def reported_on_interrupt(self) -> Iterator[None]:
        """For the work that follows a search, so that Ctrl-C does not lose what it found."""
        try:
            yield
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"The dimension is {self}.")
            raise

    def __str__(self) -> str:
        return (
            str(self.lower) if self.lower == self.upper else f"at least {self.lower} and at most {self.upper}"
        )


def search(
    rule: Rule[Any],
    *,
    record: bool = True,
    budget: float | None = None,
    time_limit: float | None = None,
    shattered: tuple[int, ...] = (),
    workers: int | None = None,
    scheduler: str | None = None,
) -> Bounds:
    """Find the dimension, or bounds on it if one size takes over `budget` steps or the time runs out.

    Whoever gives a time limit accepts bounds, and so gets them too where the search meets a limit of size.
    """
    budget = inf if budget is None else require_amount(budget, "the budget")
    workers = None if workers is None else require_count(workers, "the number of workers", 1, MAX_WORKERS)
    rule.deadline = inf if time_limit is None else time.time() + require_amount(time_limit, "the time limit")
    try:
        with workers_for(rule, workers, scheduler) as pool:
            while record or len(shattered) < rule.ceiling:
                size = len(shattered) + 1
                first = Task(size, 0, record, (), np.array(rule.candidates, np.int32))
                with progress(f"Dimension at least {size - 1}; trying {size}") as advance:
                    pieces: list[NDArray[np.int64]] = []
                    ended, witness = _race(rule, first, pool, pieces, budget, advance)
                if not ended:
                    return Bounds(shattered, rule.ceiling, stopped="the budget ran out")
                if witness is None:
                    return Bounds(shattered, len(shattered), _tree(pieces) if record else None)
                shattered = tuple(sorted(witness))
    except OutOfTime:
        return Bounds(shattered, rule.ceiling, stopped="the time ran out")
    except PastLimit as limit:
        bounds = Bounds(shattered, rule.ceiling, stopped=str(limit))
        if time_limit is None:
            raise InputError(f"{limit}. The dimension is {bounds}.") from None
        return bounds
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"The dimension is {Bounds(shattered, rule.ceiling)}.")
        raise
    return Bounds(shattered, len(shattered))


def require_amount(value: object, name: str) -> float:
    """As a Python float: added to the time of day, a float32 would round to minutes."""
    if isinstance(value, int) and value > LARGEST_INTEGER:
        return inf
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) >= 0:
        raise InputError(f"{name} must be a number from 0 up, not {value!r}")
    return float(value)


def _race(
    rule: Rule[Any],
    first: Task,
    pool: Workers,
    pieces: list[NDArray[np.int64]],
    budget: float,
    advance: Callable[[float], object],
) -> tuple[bool, tuple[int, ...] | None]:
    """Run the full search against a hunt for a witness. Returns whether one ended, and any witness.

    The winner is the one that ends in fewer steps, so the answer does not depend on who ran what, or when.
    """
    hunt, full = _hunt(first, pool), in_order(first, pool)
    steps: dict[Iterator[Result | None], float] = {hunt: 0, full: 0}
    ends: dict[Iterator[Result | None], tuple[int, ...] | None] = {}
    entries = 0
    while steps[behind := min(steps, key=steps.__getitem__)] <= budget:
        if behind in ends:
            return True, ends[behind]
        rule.mind_the_time()
        advance(0)
        result = next(behind, False)
        if result is False and behind is hunt:
            steps[hunt] = inf
        elif result is False:
            ends[full], steps[hunt] = None, inf  # refuted, so the hunt cannot win
        elif isinstance(result, Result):
            steps[behind] += result.steps * (HUNT_HANDICAP if behind is hunt else 1)
            if result.witness:
                ends[behind] = result.witness
            pieces.append(rule.recorded(result.entries))
            entries += len(pieces[-1])
            if entries > MAX_ENTRIES:
                raise PastLimit(f"the case tree would pass the size limit of {MAX_ENTRIES:,} entries")
    return False, None


def _hunt(first: Task, pool: Workers) -> Iterator[Result | None]:
    """Try only the most promising cases, in ever wider passes. The first pass, one straight dive, is free."""
    width = 1
    while width == 1 or width < len(first.candidates) // 2:
        for result in in_order(first._replace(width=width, record=False), pool):
            yield result._replace(steps=0) if result and width == 1 else result
        width *= 2


def _tree(pieces: list[NDArray[np.int64]]) -> list[Any]:
    nodes: list[list[Any]] = [[]]
    for piece in pieces:
        for entry in piece.tolist():
            j, depth = entry >> COORDINATE_SHIFT, (entry & (1 << COORDINATE_SHIFT) - 1) >> DEPTH_SHIFT
            if entry & BRANCHES:
                nodes[depth + 1 :] = [[]]
                nodes[depth].append([j, nodes[-1]])
            else:
                nodes[depth].append(j)
    return nodes[0]
