"""Processes that check files, or the parts of one.

`multiprocessing` would not do. Unless it forks, its processes import from the current folder before any code
of ours runs, so a `signal.py` in the repository under test would run inside the gate.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from typing import Any, TypeVar

from checker.children import python_command
from checker.core.syntax.errors import Undecided
from checker.machine import collect_garbage_rarely

Task = TypeVar("Task")
Answer = TypeVar("Answer")
KILLED = "a process of the checker was killed; if memory ran out, try --jobs 1"

# Loads this very copy of the checker, from the folder or the zipapp that holds it, and nothing beside it.
_PROGRAM = """
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
spec = PathFinder.find_spec("checker", sys.argv[1:])
sys.modules["checker"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["checker"])
from checker.workers import serve
serve()
"""
_HOME = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def _undecided(task: object) -> Any:
    raise Undecided(KILLED)


def in_workers(
    function: Callable[[Task], Answer],
    tasks: Iterable[Task],
    jobs: int,
    if_killed: Callable[[Task], Answer] = _undecided,
) -> Generator[Answer, None, None]:
    """The function's answer to each task, in their order. What the function raises is raised here.

    A thread waits on each of the processes. A task is taken only when one is free, since tasks can be large.
    """
    workers: list[Popen[bytes]] = []
    idle: SimpleQueue[Popen[bytes]] = SimpleQueue()

    def ask(task: Task) -> Answer:
        worker = idle.get()
        try:
            return _ask(worker, function, task, if_killed)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(jobs)
    asked: list[Future[Answer]] = []
    try:
        for task in tasks:
            if len(workers) < jobs:
                workers.append(
                    Popen(python_command(_PROGRAM, _HOME), stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
                )
                idle.put(workers[-1])
            asked.append(threads.submit(ask, task))
            if len(running := [future for future in asked if not future.done()]) >= jobs:
                wait(running, return_when=FIRST_COMPLETED)
            while asked and asked[0].done():
                yield asked.pop(0).result()
        yield from (future.result() for future in asked)
    finally:
        for worker in workers:
            worker.terminate()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            with suppress(OSError), worker:  # closes its pipes, and waits for it
                pass


def _ask(
    worker: Popen[bytes], function: Callable[[Task], Answer], task: Task, if_killed: Callable[[Task], Answer]
) -> Answer:
    answer: Answer
    if worker.stdin is None or worker.stdout is None:
        return if_killed(task)
    try:
        pickle.dump((function, task), worker.stdin)
        worker.stdin.flush()
        answer, error = pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        return if_killed(task)
    if error is not None:
        raise error
    return answer


def serve() -> None:
    """A worker's life. Ctrl-C is left to the command, and the end of the command ends the worker."""
    tasks: SimpleQueue[tuple[Callable[[Any], Any], Any]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                tasks.put(pickle.load(sys.stdin.buffer))
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        function, task = tasks.get()
        outcome: tuple[Any, Exception | None]
        try:
            outcome = function(task), None
        except Exception as error:
            outcome = None, error
        pickle.dump(outcome, sys.stdout.buffer)
        sys.stdout.buffer.flush()
