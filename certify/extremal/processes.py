"""The solver in a process of its own. It holds Python's lock and cannot be asked to stop, only killed."""

import errno
import os
import pickle
import subprocess
import sys
import tempfile
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from certify.extremal.solver import solve
from certify.extremal.tasks import Result, Task
from certify.running.pools import Flag
from certify.support.errors import InputError

POLL_SECONDS = 0.05
_PROGRAM = "from certify.extremal.processes import serve; serve()"


class Processes:
    """Call it with a task to have a process solve it. One that is done waits for the next, until `close`.

    A copy, as on a cluster's worker, is never closed. So it keeps no process.
    """

    def __init__(self, *, keep: bool = True) -> None:
        self.keep = keep
        self.idle: SimpleQueue[_Child] = SimpleQueue()

    def __getstate__(self) -> dict[str, Any]:
        return {"keep": False}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.keep, self.idle = state["keep"], SimpleQueue()

    def __call__(self, task: Task, unwanted: Flag) -> Result:
        """A solver that dies gets a second try, since it may have been killed to free memory."""
        with suppress(ChildProcessError):
            return self._attempt(self._idle_child() or _Child(), task, unwanted)
        return self._attempt(_Child(), task, unwanted)

    def close(self) -> None:
        while child := self._idle_child():
            child.end()

    def _idle_child(self) -> "_Child | None":
        with suppress(Empty):
            return self.idle.get_nowait()
        return None

    def _attempt(self, child: "_Child", task: Task, unwanted: Flag) -> Result:
        try:
            result = child.solve(task, unwanted)
        except BaseException:
            child.end()
            raise
        if self.keep:
            self.idle.put(child)
        else:
            child.end()
        return result


class _Child:
    def __init__(self) -> None:
        # The child imports what this process would. -P keeps the current folder from adding to that.
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        self.complaints = tempfile.TemporaryFile()  # noqa: SIM115, since `end` closes it
        pipes: dict[str, Any] = {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.PIPE,
            "stderr": self.complaints,
        }
        command = [sys.executable, "-P", "-c", _PROGRAM]
        self.process: Any = subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}, **pipes)
        self.talker = ThreadPoolExecutor(1)  # a pipe cannot be polled on every platform

    def solve(self, task: Task, unwanted: Flag) -> Result:
        reply = self.talker.submit(self._ask, task)
        while not wait([reply], POLL_SECONDS).done:
            if unwanted.is_set():
                raise CancelledError
        if isinstance(result := reply.result(), Exception):
            raise result
        return result

    def _ask(self, task: Task) -> Result | Exception:
        try:
            pickle.dump(task, self.process.stdin)
            self.process.stdin.flush()
            result: Result | Exception = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.process.kill()
            status = self.process.wait()
            self.complaints.seek(0)
            last_words = self.complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            return ChildProcessError(errno.EIO, f"the solver ended with status {status}. {last_words}")
        return result

    def end(self) -> None:
        self.process.kill()
        self.talker.shutdown()
        with suppress(OSError), self.complaints, self.process:  # this closes the pipes, and waits
            pass


def serve() -> None:
    """Solve the tasks of the process that started this one, until it has no more or is gone."""
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        task = pickle.load(sys.stdin.buffer)
        try:
            result: Result | Exception = solve(task)
        except (InputError, OSError) as error:
            result = error
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()
