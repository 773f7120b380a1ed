"""A pool on a Dask cluster. Dask itself runs a task again if its worker is lost."""

import logging
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from pkgutil import resolve_name
from typing import Any

from certify import __version__
from certify.running.pools import WAIT_SECONDS, Flag, Work
from certify.support.errors import InputError
from certify.support.extras import require_extra

CONNECT_SECONDS = 10
ASK_SECONDS = 1.0  # between a running task's questions to the scheduler


class Cluster:
    def __init__(self, scheduler: str) -> None:
        require_extra("cluster", "a scheduler")
        import distributed

        self.dask, self.scheduler = distributed, scheduler
        self.sent: dict[int, tuple[Work, Any]] = {}  # each function and its future, by the function's id
        try:
            self.client = distributed.Client(scheduler, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
        with ExitStack() as opened, self._failures_as_messages():
            # Dask logs a traceback of its own when it loses the scheduler.
            opened.enter_context(distributed.utils.silence_logging_cmgr(logging.CRITICAL))
            opened.enter_context(self.client)
            self.threads: int = sum(self.client.nthreads().values())
            if not self.threads:
                raise InputError("the Dask scheduler has no workers")
            _require_this_version(self.client)
            self.opened = opened.pop_all()

    def flag(self) -> Flag:
        return _SharedFlag(self.dask.Event(client=self.client))

    def submit(self, work: Work, task: Any, unwanted: Flag) -> Any:
        with self._failures_as_messages():
            if id(work) not in self.sent:
                # A function may hold a large class, so it is sent once. It is the result of a task and not
                # scattered data, so that Dask makes it again when a worker is lost.
                self.sent[id(work)] = work, self.client.submit(lambda: work, pure=False)
            # Dask would walk through every list in a task that was not pickled.
            return self.client.submit(_run, self.sent[id(work)][1], pickle.dumps(task), unwanted, pure=False)

    def result(self, future: Any) -> Any:
        with self._failures_as_messages():
            result = future.result()
        if isinstance(result, OSError):
            raise result
        return result

    def wait(self, futures: list[Any]) -> None:
        with self._failures_as_messages(), suppress(TimeoutError):
            self.dask.wait(futures, timeout=WAIT_SECONDS, return_when="FIRST_COMPLETED")

    def close(self) -> None:
        self.opened.close()

    @contextmanager
    def _failures_as_messages(self) -> Iterator[None]:
        try:
            yield
        except (CancelledError, OSError):
            raise InputError(f"the scheduler at {self.scheduler} was lost, or cancelled the search") from None
        except (self.dask.KilledWorker, ImportError) as error:
            raise InputError(f"the workers at {self.scheduler} cannot run the search: {error}") from None


class _SharedFlag:
    """A flag that the scheduler keeps. It counts as set once the scheduler is lost."""

    def __init__(self, event: Any) -> None:
        self.event, self.asked = event, 0.0

    def is_set(self) -> bool:
        if time.monotonic() < self.asked + ASK_SECONDS:
            return False
        try:
            if self.event.is_set():
                return True
        except (CancelledError, OSError):
            return True
        self.asked = time.monotonic()
        return False

    def set(self) -> None:
        if self.event.client.status == "running":
            with suppress(CancelledError, OSError):
                self.event.set()


def _run(work: Work, task: bytes, unwanted: Flag) -> Any:
    """The task's own OSError comes back as a result, so that it is not taken for a lost connection."""
    try:
        return work(pickle.loads(task), unwanted)
    except OSError as error:
        return error


def _require_this_version(client: Any) -> None:
    """The scheduler unpickles each task, so it needs this package as much as the workers do."""
    question = resolve_name, "certify:__version__"  # a function that every Python has
    answers = {"the Dask scheduler": None}
    with suppress(ImportError, AttributeError):
        answers["the Dask scheduler"] = client.run_on_scheduler(*question)
    answers |= {f"the worker {at}": answer for at, answer in client.run(*question, on_error="return").items()}
    for who, answer in answers.items():
        if answer != __version__:
            has = f"sauercert {answer}" if isinstance(answer, str) else "no sauercert, or an older one"
            raise InputError(f"{who} has {has}; install sauercert {__version__} there too")
