"""What the runner needs from a place where tasks run, and the usual place: threads on this machine."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from typing import Any, Protocol

MAX_WORKERS = 1024
WAIT_SECONDS = 0.2  # how long the runner may go without a look at the clock


class Flag(Protocol):
    """The runner sets it once the result of a task is no longer wanted. A long task looks at it often."""

    def is_set(self) -> bool: ...

    def set(self) -> None: ...


Work = Callable[[Any, Flag], Any]


class Pool(Protocol):
    threads: int  # how many tasks run at once

    def flag(self) -> Flag:
        """A flag that is not set yet, and that the tasks of this pool can read."""

    def submit(self, work: Work, task: Any, unwanted: Flag) -> Any:
        """A future for `work(task, unwanted)`."""

    def result(self, future: Any) -> Any:
        """The result of a future that is done."""

    def wait(self, futures: list[Any]) -> None:
        """Return when one of the futures is done, or after WAIT_SECONDS."""

    def close(self) -> None: ...


class Threads:
    """They suit work that releases the interpreter's lock: compiled kernels, and waiting for a process."""

    def __init__(self, threads: int) -> None:
        self.threads, self.executor = threads, ThreadPoolExecutor(threads)

    def flag(self) -> Flag:
        return threading.Event()

    def submit(self, work: Work, task: Any, unwanted: Flag) -> Any:
        return self.executor.submit(work, task, unwanted)

    def result(self, future: Any) -> Any:
        return future.result()

    def wait(self, futures: list[Any]) -> None:
        wait(futures, timeout=WAIT_SECONDS, return_when=FIRST_COMPLETED)

    def close(self) -> None:
        """Wait for the tasks that are running, so that none of their processes outlives the search."""
        self.executor.shutdown(cancel_futures=True)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
