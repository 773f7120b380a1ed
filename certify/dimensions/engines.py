"""Which engine runs a search's tasks: the plain one in this thread at first, then the compiled one."""

import time
from collections import deque
from collections.abc import Callable, Generator
from functools import cached_property, partial
from math import inf
from operator import attrgetter
from typing import Any

from certify.dimensions import plain
from certify.dimensions.rule import Rule
from certify.dimensions.tasks import NOTHING, Compiled, Result, Task
from certify.running.pools import Flag
from certify.running.runner import Runner
from certify.support.progress import waiting

PLAIN_SECONDS = 0.5  # about what importing numba and loading its cache costs
UNCACHED_FACTOR = 10  # compiling costs this many times as much

Results = Generator[tuple[Task, Result], None, None]


class Engines:
    """Both engines give the same results, so a search can change from one to the other between any tasks."""

    def __init__(self, rule: Rule[Any]) -> None:
        self.rule = rule
        self.plain_seconds = inf if rule.needs_compiled() else 0.0
        self.work: Callable[[Task, Flag], Result] | None = None  # once the tasks go to the runner

    @cached_property
    def compiled(self) -> Compiled | None:
        from certify.support.kernels import jit_is_on

        return self.rule.compiled() if jit_is_on() else None  # these kernels cannot run as Python

    @cached_property
    def patience(self) -> float:
        """Change engines once the plain one has taken about as long as changing will."""
        if self.compiled is None:
            return inf
        return PLAIN_SECONDS * (1 if self.compiled.is_cached() else UNCACHED_FACTOR)

    def results(self, first: Task, runner: Runner, tick: Callable[[float], object]) -> Results:
        """A task and all that it leaves, each with its result, in depth-first order."""
        tasks = deque([first])
        while tasks and not self._uses(runner):
            runner.clock.mind_the_time()
            start, task = time.monotonic(), tasks.popleft()
            result = plain.run(self.rule, task)
            self.plain_seconds += time.monotonic() - start
            tasks.extendleft(reversed(result.rest))
            yield task, result
        if tasks and self.work:
            with runner.results(self.work, tasks, tick, rest=attrgetter("rest"), split=Task.halves) as pairs:
                yield from pairs

    def _uses(self, runner: Runner) -> bool:
        """Whether the next task goes to the runner's workers."""
        if self.work is not None:
            return True
        if runner.scheduler is not None:
            self.work = partial(_run, self.compiled, self.rule)
        # Asking for `patience` imports numba, so a short search must not ask.
        elif self.plain_seconds >= PLAIN_SECONDS and self.plain_seconds >= self.patience and self.compiled:
            # Compile in this thread, where Ctrl-C is heard, by running a task with nothing to do.
            with runner.clock.paused(), waiting("Loading the compiled search"):
                self.compiled(Task(1, 0, NOTHING, (), ()))
            self.work = partial(_run, self.compiled, self.rule)
        return self.work is not None


def _run(compiled: Compiled | None, rule: Rule[Any], task: Task, unwanted: Flag) -> Result:
    """A task takes a moment only, so it need not look at the flag."""
    return (compiled and compiled(task)) or plain.run(rule, task)
