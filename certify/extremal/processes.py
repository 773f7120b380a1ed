"""The solver in a process of its own. It holds Python's lock and cannot be asked to stop, only killed."""

import errno
import os
import pickle
import subprocess
import sys
import tempfile
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from certify.extremal.tasks import Outcome, Task
from certify.running.pools import Flag

POLL_SECONDS = 0.02
_PROGRAM = "from certify.extremal.solver import main; main()"


def solve_in_child(task: Task, unwanted: Flag) -> Outcome:
    """A task's outcome. Once that is no longer wanted, the solver is killed and `CancelledError` raised.

    A solver that dies is started once more, since it may have been killed to free memory for another program.
    """
    with suppress(ChildProcessError):
        return _attempt(task, unwanted)
    return _attempt(task, unwanted)


def _attempt(task: Task, unwanted: Flag) -> Outcome:
    # The child imports what this process would. -P keeps the current folder from adding to that.
    command, path = [sys.executable, "-P", "-c", _PROGRAM], os.pathsep.join(map(os.path.abspath, sys.path))
    with tempfile.TemporaryFile() as given:
        pickle.dump(task, given)
        given.seek(0)
        pipes: dict[str, Any] = {"stdin": given, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}, **pipes) as child:
            while not unwanted.is_set():
                with suppress(subprocess.TimeoutExpired):
                    answer, complaint = child.communicate(timeout=POLL_SECONDS)
                    break
            else:
                child.kill()
                raise CancelledError
    if child.returncode != 0:
        last_words = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise ChildProcessError(errno.EIO, f"the solver ended with status {child.returncode}. {last_words}")
    outcome: Outcome = pickle.loads(answer)
    return outcome
