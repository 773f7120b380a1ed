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
from certify.dimensions.tasks import Compiled, Engine, Result, Task
from certify.running.pools import Flag
from certify.running.runner import Runner
from certify.support.progress import waiting

PLAIN_SECONDS = 0.5  # about what importing numba and loading its cache costs
UNCACHED_FACTOR = 10  # compiling costs this many times as much


class Engines:
    """Both engines give the same results, so a search can change from one to the other between any tasks."""

    def __init__(self, rule: Rule[Any]) -> None:
        self.rule = rule
        self.plain_seconds = inf if rule.needs_compiled() else 0.0
        self.work: Callable[[Task, Flag], Result] | None = None  # once the tasks go to the runner

    @cached_property
    def compiled(self) -> Compiled | None:
        return self.rule.compiled()

    @cached_property
    def patience(self) -> float:
        """Change engines once the plain one has taken about as long as changing will."""
        if self.compiled is None:
            return inf
        return PLAIN_SECONDS * (1 if self.compiled.is_cached() else UNCACHED_FACTOR)

    def results(
        self, first: Task, runner: Runner, tick: Callable[[float], object]
    ) -> Generator[Result, None, None]:
        """The results of a task and of all that it leaves, in depth-first order."""
        tasks = deque([first])
        while tasks and not self._uses(runner):
            runner.clock.mind_the_time()
            start = time.monotonic()
            result = plain.run(self.rule, tasks.popleft())
            self.plain_seconds += time.monotonic() - start
            tasks.extendleft(reversed(result.rest))
            yield result
        if tasks and self.work:
            with runner.results(self.work, tasks, tick, rest=attrgetter("rest"), split=Task.halves) as pairs:
                yield from (result for _, result in pairs)

    def _uses(self, runner: Runner) -> bool:
        """Whether the next task goes to the runner's workers."""
        if self.work is not None:
            return True
        if runner.scheduler is not None:
            self.work = partial(_run, self.compiled or partial(plain.run, self.rule))
        # Asking for `patience` imports numba, so a short search must not ask.
        elif self.plain_seconds >= PLAIN_SECONDS and self.plain_seconds >= self.patience and self.compiled:
            # Compile in this thread, where Ctrl-C is heard, by running a task with nothing to do.
            with runner.clock.paused(), waiting("Loading the compiled search"):
                self.compiled(Task(1, 0, False, (), ()))
            self.work = partial(_run, self.compiled)
        return self.work is not None


def _run(engine: Engine, task: Task, unwanted: Flag) -> Result:
    """A task takes a moment only, so it need not look at the flag."""
    return engine(task)
