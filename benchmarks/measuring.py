"""Wall time and peak memory, of a whole process or of one call."""

import multiprocessing
import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from certify import families
from checker.installed import VARIABLE

REPEAT_SECONDS = 15  # anything quicker is run three times, and the median is kept


class Run(NamedTuple):
    seconds: float
    answer: Any
    gigabytes: float = 0


def _repeated(measure: Callable[[], Run]) -> Run:
    runs = [measure()]
    if runs[0].seconds < REPEAT_SECONDS:
        runs += [measure(), measure()]
    return Run(median(run.seconds for run in runs), runs[0].answer, max(run.gigabytes for run in runs))


def process(program: str | Path, *arguments: object, repeat: bool = True, **environment: str) -> Run:
    """Run one of this installation's commands, which must succeed. The answer is its output.

    An installed verified program is turned off unless `environment` names it, so figures do not depend on it.
    """
    environment = {VARIABLE: "none"} | environment
    command = [str(Path(sys.executable).parent / program), *map(str, arguments)]

    def once() -> Run:
        start = time.perf_counter()
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
        ) as child:
            output = child.stdout.read() if child.stdout else ""
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{' '.join(command)} failed: {output}")
        return Run(time.perf_counter() - start, output, usage.ru_maxrss * 1024 / 1e9)

    return _repeated(once) if repeat else once()


def _timed(function: Callable[..., Any], arguments: tuple[Any, ...], results: Any) -> None:
    for k in (2, 3):  # load the libraries and the compiled code first
        function(families.extremal(4, k, 1, 2), *arguments[1:])
    results.send(None)

    def once() -> Run:
        start = time.perf_counter()
        answer = function(*arguments)
        results.send(None)
        return Run(time.perf_counter() - start, answer)

    results.send(_repeated(once))


def call(function: Callable[..., Any], *arguments: Any, limit: float) -> Run | None:
    """Time a function of a class in a process of its own. None if one call passes the limit."""
    context = multiprocessing.get_context("spawn")
    results, sender = context.Pipe(duplex=False)
    child = context.Process(target=_timed, args=(function, arguments, sender))
    child.start()
    sender.close()
    run: Run | None = results.recv()
    while run is None and results.poll(limit):
        run = results.recv()
    child.kill()
    child.join()
    return run


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.split(":")[1].strip() for line in lines if line.startswith("model name")), "")
    cores = len(os.sched_getaffinity(0))
    return f"{cores} cores, {model or platform.machine()}, Python {platform.python_version()}"


def spelled(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds >= 10 else f"{seconds:.2g} s"
