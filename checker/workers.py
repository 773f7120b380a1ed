"""Processes that check files for the command.

`multiprocessing` would not do. Unless it forks, its processes import from the current folder before any code
of ours runs, so a `signal.py` in the repository under test would run inside the gate.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen

from checker.children import python_command
from checker.one_file import Options, check_or_fail, collect_garbage_rarely
from checker.results import Result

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


def check_in_workers(paths: Sequence[str], options: Options, jobs: int) -> Generator[Result, None, None]:
    """One result for each path, in their order. A thread waits on each of the processes."""
    command = python_command(_PROGRAM, _HOME)
    workers = [Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) for _ in range(jobs)]
    idle: SimpleQueue[Popen[bytes]] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def check(path: str) -> Result:
        worker = idle.get()
        try:
            return _ask(worker, path, options)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(jobs)
    try:
        yield from threads.map(check, paths)
    finally:
        for worker in workers:
            worker.terminate()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            with suppress(OSError), worker:  # closes its pipes, and waits for it
                pass


def _ask(worker: Popen[bytes], path: str, options: Options) -> Result:
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        if worker.stdin and worker.stdout:
            pickle.dump((path, options), worker.stdin)
            worker.stdin.flush()
            result: Result = pickle.load(worker.stdout)
            return result
    return Result(path, "UNDECIDED", "a process of the checker was killed; if memory ran out, try --jobs 1")


def serve() -> None:
    """A worker's life. Ctrl-C is left to the command, and the end of the command ends the worker."""
    tasks: SimpleQueue[tuple[str, Options]] = SimpleQueue()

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
        pickle.dump(check_or_fail(*tasks.get()), sys.stdout.buffer)
        sys.stdout.buffer.flush()
