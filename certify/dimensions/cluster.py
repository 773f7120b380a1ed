"""The search's tasks on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from typing import Any

from certify import __version__
from certify.dimensions.tasks import Engine, Result, Task
from certify.support.errors import InputError

CONNECT_SECONDS = 10


def _run(engine: Engine, task: Task) -> Result:
    return engine(task)


class ClusterWorkers:
    def __init__(self, client: Any, threads: int, engine: Engine) -> None:
        self.client = client
        # The result of a task and not scattered data, so that Dask makes it again when a worker is lost.
        self.engine = client.submit(lambda: engine, pure=False)
        self.count = 2 * threads

    def submit(self, task: Task) -> Any:
        return self.client.submit(_run, self.engine, task, pure=False)

    def wait(self, futures: list[Any]) -> None:
        import distributed

        with suppress(TimeoutError):
            distributed.wait(futures, timeout=0.2, return_when="FIRST_COMPLETED")


@contextmanager
def cluster_workers(engine: Engine, scheduler: str) -> Iterator[ClusterWorkers]:
    with connected(scheduler) as (client, threads):
        yield ClusterWorkers(client, threads, engine)


@contextmanager
def connected(scheduler: str) -> Iterator[tuple[Any, int]]:
    """A client, and how many threads the cluster has. The cluster's failures become messages."""
    try:
        import distributed
    except ImportError:
        raise InputError("a scheduler needs Dask: install sauercert[cluster]") from None
    try:
        client = distributed.Client(scheduler, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    # Dask logs a traceback of its own when it loses the scheduler.
    with distributed.utils.silence_logging_cmgr(logging.CRITICAL), client:
        try:
            if not (threads := sum(client.nthreads().values())):
                raise InputError("the Dask scheduler has no workers")
            _require_this_version(client)
            yield client, threads
        except (CancelledError, OSError):
            raise InputError(f"the scheduler at {scheduler} was lost, or cancelled the search") from None
        except (distributed.KilledWorker, ImportError) as error:
            raise InputError(f"the workers at {scheduler} cannot run the search: {error}") from None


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
