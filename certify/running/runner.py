"""The runner: it hands tasks to a pool, gives back their results, and minds the clock meanwhile."""

import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from certify.running.clock import Clock
from certify.running.pools import MAX_WORKERS, Flag, Pool, Threads, cores
from certify.support.parameters import require_count

Task = TypeVar("Task")
Result = TypeVar("Result")


class Terminated(KeyboardInterrupt):
    """The process got SIGTERM, as from a job scheduler. A search takes it as it takes Ctrl-C."""


@dataclass
class _Job:
    task: Any
    future: Any = None  # None until the task is handed to the pool
    done: bool = False
    result: Any = None


class Runner:
    """Runs tasks on `workers` threads, by default one for each core, or on the Dask cluster at `scheduler`.

    Use it in a `with` block. Once the block is left, for whatever reason, no task is running on this machine.

    >>> with Runner(workers=2) as runner, runner.results(lambda n, unwanted: n * n, deque([2, 3])) as results:
    ...     list(results)
    [(2, 4), (3, 9)]
    """

    def __init__(
        self, workers: int | None = None, scheduler: str | None = None, clock: Clock | None = None
    ) -> None:
        if workers is not None:
            workers = require_count(workers, "the number of workers", 1, MAX_WORKERS)
        self.workers, self.scheduler, self.clock = workers, scheduler, clock or Clock()
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        if self.scheduler is not None:  # a wrong address is reported even if the search needs no task
            from certify.running.cluster import Cluster

            self._pool = Cluster(self.scheduler)
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool is not None:
            self._pool.close()

    @property
    def pool(self) -> Pool:
        """Threads are started on first use, since most searches end before they need any."""
        if self._pool is None:
            self._pool = Threads(self.workers or cores())
        return self._pool

    @contextmanager
    def results(
        self,
        work: Callable[[Task, Flag], Result],
        tasks: deque[Task],
        tick: Callable[[float], object] = lambda amount: None,
        *,
        in_order: bool = True,
        rest: Callable[[Result], Iterable[Task]] = lambda result: (),
        split: Callable[[Task], Iterable[Task]] = lambda task: (task,),
    ) -> Iterator[Iterator[tuple[Task, Result]]]:
        """Run `work(task, unwanted)` for each task, and iterate over the pairs of a task and its result.

        Parameters
        ----------
        work
            It must pickle, for a cluster. Its flag `unwanted` is set when this block is left.
        tasks
            They are taken from the left as workers come free. The caller may add more at any time.
        tick
            Called with 0 several times a second, to keep a progress bar alive.
        in_order
            Whether results come in the order of their tasks, or as they finish. A slow task keeps no worker
            idle in either case.
        rest
            The tasks that a result leaves to do. In the order, they come straight after that result.
        split
            Cuts a waiting task into smaller ones, when there are too few for the workers.

        Raises
        ------
        OutOfTime
            From the iteration, once the clock has run out.
        """
        pool, unwanted = self.pool, self.pool.flag()
        width = 2 * pool.threads  # a worker that finishes finds its next task waiting
        line: list[_Job] = []

        def collect() -> None:
            for place, job in reversed(list(enumerate(line))):
                if not job.done and job.future is not None and job.future.done():
                    job.result, job.done, job.future = pool.result(job.future), True, None
                    line[place + 1 : place + 1] = map(_Job, rest(job.result))

        def hand_out() -> None:
            idle = width - sum(not job.done for job in line)
            while idle > 0 and tasks:
                line.append(_Job(tasks.popleft()))
                idle -= 1
            if idle > 0:
                line[:] = [part for job in line for part in parts(job)]
            running = sum(job.future is not None for job in line)
            for place, job in enumerate(line):
                # The first in line never waits: no result can be given before its own.
                if not job.done and job.future is None and (place == 0 or running < width):
                    job.future = pool.submit(work, job.task, unwanted)
                    running += 1

        def parts(job: _Job) -> Iterable[_Job]:
            return [job] if job.done or job.future is not None else map(_Job, split(job.task))

        def finished() -> Iterator[tuple[Task, Result]]:
            while line or tasks:
                self.clock.mind_the_time()
                collect()
                hand_out()
                ready = [place for place, job in enumerate(line[:1] if in_order else line) if job.done]
                if ready:
                    job = line.pop(ready[0])
                    yield job.task, job.result
                else:
                    tick(0)
                    pool.wait([job.future for job in line if job.future is not None])

        try:
            yield finished()
        finally:
            unwanted.set()
            for job in line:
                if job.future is not None:
                    job.future.cancel()


@contextmanager
def terminated_as_interrupted() -> Iterator[None]:
    """Raise `Terminated` on SIGTERM, which would otherwise end this process and leave its children running.

    A program that has a handler of its own keeps it.
    """

    def interrupt(*_: object) -> None:
        raise Terminated

    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
