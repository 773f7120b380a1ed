"""Checking many files, each with the second opinions asked for, on several cores."""

import atexit
import gc
import os
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from checker import Verdict, check
from checker.kinds import KINDS
from checker.output import descriptor_of
from checker.reports.classes import as_csv
from checker.results import Opinion, Result, Shape, Statement
from checker.words import consequences

Z3_SECONDS = 300.0
_CONSEQUENCES = 60  # a bound takes up to n steps, and a small file can hold thousands of claims
_WORTH_PROCESSES = 2**18  # bytes: less is checked in the time that it takes to start them
_SLOW_TO_PARSE = 2**23  # bytes: Python misses Ctrl-C while it parses, so a worker takes a larger file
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
    table: bool = False
    jobs: int | None = None


def collect_garbage_rarely() -> None:
    gc.set_threshold(1_000_000)  # a large proof is millions of small lists, and none of them is garbage
    atexit.register(gc.freeze)  # the search for garbage at exit would be a tenth of a small run


def check_file(path: str, options: Options) -> Result:
    verdict = check(path, limit_work=options.limit_work)
    result = Result(path, verdict.status, verdict.reason)
    if verdict.class_sha256 is None:
        return result
    H, kind = verdict.hypotheses, KINDS[verdict.class_kind]
    result = replace(
        result,
        statement=Statement(verdict.class_sha256, verdict.claims),
        shape=Shape(H.m, H.n, H.k, verdict.class_kind, kind.words(H)),
        consequences=tuple(dict.fromkeys(islice(consequences(verdict), _CONSEQUENCES))) if verdict else (),
    )
    if options.table:
        if kind.table is None:
            return result.failing("UNREADABLE", "this kind of class has no rows to print")
        result = replace(result, table=as_csv(kind.table(H)))
    if options.smtlib is not None:
        from checker.opinions.solver import export

        try:
            paths, left_out = export(verdict, options.smtlib, options.inputs, options.force)
        except OSError as error:
            return result.failing("UNREADABLE", f"cannot write {error.filename}: {error.strerror}")
        result = replace(result, queries=tuple(paths)).hearing(left_out)
    if (options.z3 or options.lean) and verdict.status != "REJECTED":
        result = result.hearing(_second_opinions(path, verdict, options))
    return result


def _second_opinions(path: str, verdict: Verdict, options: Options) -> list[Opinion]:
    from checker.children import children_end_on_sigterm
    from checker.opinions.lean import ask_lean
    from checker.opinions.solver import ask_z3

    opinions: list[Opinion] = []
    with children_end_on_sigterm():
        if options.z3:
            opinions += ask_z3(verdict, options.z3_seconds)
        if options.lean:
            opinions += ask_lean(path, verdict, options.limit_work)
    return opinions


def check_or_fail(path: str, options: Options) -> Result:
    try:
        return check_file(path, options)
    except Exception as error:  # the other files are still to be reported
        return Result(path, "UNDECIDED", f"the checker failed: {error!r}")


def check_files(paths: Sequence[str], options: Options) -> Generator[Result, None, None]:
    """One result for each path, in their order."""
    sizes = [os.path.getsize(path) for path in paths if os.path.isfile(path)]
    jobs = min(options.jobs or _default_jobs(sizes, options), len(paths))
    if (jobs > 1 or max(sizes, default=0) > _SLOW_TO_PARSE) and all(map(_same_to_any_process, paths)):
        from checker.workers import check_in_workers

        return check_in_workers(paths, options, jobs)
    return (check_or_fail(path, options) for path in paths)


def _same_to_any_process(path: str) -> bool:
    """A path such as /dev/stdin or /dev/fd/63 is not."""
    return descriptor_of(path) is None


def _default_jobs(sizes: list[int], options: Options) -> int:
    if sum(sizes) < _WORTH_PROCESSES and not (options.z3 or options.lean):
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, _BYTES_AT_ONCE // max([1, *sizes])))
