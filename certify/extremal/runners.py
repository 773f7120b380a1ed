"""Who runs the solver: a process for each task, on this machine's cores or on a Dask cluster.

The solver holds Python's lock and cannot be asked to stop, so only a process can be ended on time.
"""

import errno
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event
from typing import Any

from certify.dimensions.cluster import connected
from certify.dimensions.rule import OutOfTime
from certify.dimensions.workers import cores
from certify.extremal.tasks import Outcome, Task

POLL_SECONDS = 0.02
_PROGRAM = "from certify.extremal.solver import main; main()"


def in_process(task: Task, unwanted: Event | None = None) -> Outcome | None:
    """A task's outcome from a process of its own, or None once that is no longer wanted."""
    # The child imports what this process would. -P keeps the current folder from adding to that.
    command, path = [sys.executable, "-P", "-c", _PROGRAM], os.pathsep.join(map(os.path.abspath, sys.path))
    with tempfile.TemporaryFile() as given:
        pickle.dump(task, given)
        given.seek(0)
        pipes: dict[str, Any] = {"stdin": given, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}, **pipes) as child:
            while unwanted is None or not unwanted.is_set():
                with suppress(subprocess.TimeoutExpired):
                    answer, complaint = child.communicate(timeout=POLL_SECONDS)
                    break
            else:
                child.kill()
                return None
    if child.returncode != 0:
        last_words = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise ChildProcessError(errno.EIO, f"the solver ended with status {child.returncode}. {last_words}")
    outcome: Outcome = pickle.loads(answer)
    return outcome


@dataclass(frozen=True)
class Runner:
    submit: Callable[[Task, Event], Any]  # gives a future
    width: int  # how many tasks to have in hand at once
    deadline: float

    def mind_the_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime

    @contextmanager
    def in_order(
        self, tasks: deque[Task], tick: Callable[[float], object]
    ) -> Iterator[Iterator[tuple[Task, Outcome]]]:
        """The outcomes in the order of the queue, which the caller may extend, however many run at once."""
        started: deque[tuple[Task, Any]] = deque()
        unwanted = Event()

        def outcomes() -> Iterator[tuple[Task, Outcome]]:
            while tasks or started:
                self.mind_the_time()
                while tasks and len(started) < self.width:
                    started.append((tasks[0], self.submit(tasks.popleft(), unwanted)))
                if started[0][1].done():
                    task, future = started.popleft()
                    yield task, future.result()
                else:
                    tick(0)
                    time.sleep(POLL_SECONDS)

        try:
            yield outcomes()
        finally:
            unwanted.set()
            for _, future in started:
                future.cancel()


@contextmanager
def runner_for(workers: int | None, scheduler: str | None, deadline: float) -> Iterator[Runner]:
    """Cases differ much in length, so several wait for each core."""
    if scheduler is None:
        workers = workers or cores()
        with ThreadPoolExecutor(workers) as pool:
            yield Runner(
                lambda task, unwanted: pool.submit(in_process, task, unwanted), 8 * workers, deadline
            )
    else:
        # A worker is not told to stop: the budget ends its task. Dask would walk an unpickled task's clauses.
        with connected(scheduler) as (client, threads):
            yield Runner(
                lambda task, _: client.submit(_unpack, pickle.dumps(task), pure=False), 4 * threads, deadline
            )


def _unpack(task: bytes) -> Outcome | None:
    return in_process(pickle.loads(task))
