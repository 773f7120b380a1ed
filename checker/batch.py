"""Checking many files, each with the second opinions asked for, on several cores."""

import gc
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from checker import check
from checker.kinds import KINDS
from checker.results import Result, Shape, Statement
from checker.words import consequences

Z3_SECONDS = 300.0
_CONSEQUENCES = 60  # a bound takes up to n steps, and a small file can hold thousands of claims
_WORTH_PROCESSES = 2**18  # bytes: less is checked in the time that it takes to start them
_BYTES_AT_ONCE = 2**28  # of the files in hand together, as each takes many times its size in memory


@dataclass(frozen=True)
class Options:
    limit_work: bool = True
    z3: bool = False
    z3_seconds: float = Z3_SECONDS
    lean: bool = False
    smtlib: str | None = None
    inputs: frozenset[str] = frozenset()  # real paths, which no export may replace
    force: bool = False
    jobs: int | None = None


def collect_garbage_rarely() -> None:
    gc.set_threshold(1_000_000)  # a large proof is millions of small lists, and none of them is garbage


def check_file(path: str, options: Options) -> Result:
    verdict = check(path, limit_work=options.limit_work)
    result, H = Result(path, verdict.status, verdict.reason), verdict.hypotheses
    if verdict.class_sha256 is None:
        return result
    result = replace(
        result,
        statement=Statement(verdict.class_sha256, verdict.claims),
        shape=Shape(H.m, H.n, H.k, verdict.class_kind, KINDS[verdict.class_kind].words(H)),
        consequences=tuple(dict.fromkeys(islice(consequences(verdict), _CONSEQUENCES))) if verdict else (),
    )
    try:
        if options.smtlib is not None:
            from checker.opinions.solver import export

            paths, left_out = export(verdict, options.smtlib, options.inputs, options.force)
            result = replace(result, queries=tuple(paths)).hearing(left_out)
    except OSError as error:
        return result.failing("UNREADABLE", f"cannot write {error.filename}: {error.strerror}")
    if options.z3 and verdict.status != "REJECTED":
        from checker.opinions.solver import ask_z3

        result = result.hearing(ask_z3(verdict, options.z3_seconds))
    if options.lean and verdict.status != "REJECTED":
        from checker.opinions.lean import ask_lean

        result = result.hearing(ask_lean(path, verdict, options.limit_work))
    return result


def _check_or_fail(path: str, options: Options) -> Result:
    try:
        return check_file(path, options)
    except Exception as error:  # the other files are still to be reported
        return Result(path, "UNDECIDED", f"the checker failed: {error!r}")


def check_files(paths: Sequence[str], options: Options) -> Iterator[Result]:
    """One result for each path, in their order."""
    jobs = min(options.jobs or _default_jobs(paths, options), len(paths))
    # A path such as /dev/fd/63 may mean nothing to another process.
    if jobs <= 1 or not all(os.path.isfile(path) or not os.path.exists(path) for path in paths):
        yield from (_check_or_fail(path, options) for path in paths)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool, done = ProcessPoolExecutor(jobs, initializer=_start_worker), 0
    try:
        for result in pool.map(_check_or_fail, paths, [options] * len(paths)):
            done += 1
            yield result
    except BrokenExecutor:
        reason = "a process of the checker was killed; if memory ran out, try --jobs 1"
        yield from (Result(path, "UNDECIDED", reason) for path in paths[done:])
    finally:
        pool.shutdown(wait=done == len(paths), cancel_futures=True)


def _default_jobs(paths: Sequence[str], options: Options) -> int:
    sizes = [os.path.getsize(path) for path in paths if os.path.isfile(path)]
    if sum(sizes) < _WORTH_PROCESSES and not (options.z3 or options.lean):
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, 61, _BYTES_AT_ONCE // max([1, *sizes])))  # Windows takes no more than 61


def _start_worker() -> None:
    """A worker ends quietly on Ctrl-C, and never outlives the command."""
    import multiprocessing
    import signal
    import threading

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(3)

    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()
