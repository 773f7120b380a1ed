"""Who runs the tasks: this thread at first, then every core, or a Dask cluster."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cached_property, partial
from math import inf
from typing import Any, Protocol

import numpy as np

from certify.dimensions import plain
from certify.dimensions.rule import Rule
from certify.dimensions.tasks import Compiled, Engine, Result, Task
from certify.support.progress import waiting

PLAIN_SECONDS = 0.5  # about what importing numba and loading its cache costs
UNCACHED_FACTOR = 10  # compiling costs this many times as much
MAX_WORKERS = 1024


class Workers(Protocol):
    count: int  # how many tasks are worth having in hand at once

    def submit(self, task: Task) -> Any:
        """A future for the task's result."""

    def wait(self, futures: list[Any]) -> None:
        """Return when one of the futures is done, or after a moment."""


class LocalWorkers:
    """Runs the plain engine until the search has proved long, then the compiled one on threads."""

    def __init__(self, rule: Rule[Any], pool: ThreadPoolExecutor, threads: int) -> None:
        self.rule, self.pool, self.threads = rule, pool, threads
        self.count = 1
        self.plain_seconds = inf if rule.needs_compiled() else 0.0
        self.running: Engine | None = None

    @cached_property
    def compiled(self) -> Compiled | None:
        return self.rule.compiled()

    @cached_property
    def patience(self) -> float:
        """Switch once the plain engine has taken about as long as switching will."""
        return PLAIN_SECONDS * (1 if self.compiled and self.compiled.is_cached() else UNCACHED_FACTOR)

    def submit(self, task: Task) -> Future[Result]:
        waited = self.plain_seconds  # asking for `patience` imports numba, so a short search must not
        if self.running is None and waited >= PLAIN_SECONDS and waited >= self.patience and self.compiled:
            self.running, self.count = _loaded(self.compiled, self.rule), 2 * self.threads
        if self.running:
            return self.pool.submit(self.running, task)
        future: Future[Result] = Future()
        start = time.monotonic()
        future.set_result(plain.run(self.rule, task))
        self.plain_seconds += time.monotonic() - start
        return future

    def wait(self, futures: list[Any]) -> None:
        wait(futures, timeout=0.2, return_when=FIRST_COMPLETED)


def _loaded(engine: Compiled, rule: Rule[Any]) -> Engine:
    """Compile in this thread, where Ctrl-C is heard. The time limit's clock stops meanwhile."""
    start = time.monotonic()
    with waiting("Loading the compiled search"):
        engine(Task(1, 0, False, (), np.empty(0, np.int32)))
    rule.deadline += time.monotonic() - start
    return engine


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers_for(rule: Rule[Any], threads: int | None, scheduler: str | None) -> Iterator[Workers]:
    if scheduler is not None:
        from certify.dimensions.cluster import cluster_workers

        with cluster_workers(rule.compiled() or partial(plain.run, rule), scheduler) as workers:
            yield workers
        return
    threads = threads or cores()
    pool = ThreadPoolExecutor(threads)
    try:
        yield LocalWorkers(rule, pool, threads)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(first: Task, workers: Workers) -> Iterator[Result | None]:
    """The results of a task and of all that it leaves, in depth-first order, and None while waiting."""
    line: list[Any] = [first]  # tasks, then their futures, then their results
    while line:
        line = [item for old in line for item in _collected(old)]
        if isinstance(line[0], Result):
            yield line.pop(0)
            continue
        if sum(not isinstance(item, Result) for item in line) < workers.count:
            line = [half for item in line for half in (item.halves() if isinstance(item, Task) else [item])]
        running = [item for item in line if not isinstance(item, Task | Result)]
        for place, item in enumerate(line):
            if isinstance(item, Task) and (place == 0 or len(running) < workers.count):
                line[place] = workers.submit(item)
                running.append(line[place])
        workers.wait(running)
        yield None


def _collected(item: Any) -> list[Any]:
    if isinstance(item, Task | Result) or not item.done():
        return [item]
    result = item.result()
    return [result, *result.rest]
