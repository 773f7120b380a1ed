"""Checking one file, with the second opinions asked for. The command and each of its workers do this."""

import os
from dataclasses import dataclass, replace
from itertools import islice

from checker import Verdict, check
from checker.kinds import KINDS
from checker.reports.classes import as_csv
from checker.results import Opinion, Result, Shape, Statement
from checker.words import consequences

Z3_SECONDS = 300.0
_CONSEQUENCES = 60  # a bound takes up to n steps, and a small file can hold thousands of claims


@dataclass(frozen=True)
class Options:
    limit_work: bool = True
    z3: bool = False
    z3_seconds: float = Z3_SECONDS
    lean: bool = False
    smtlib: str | None = None
    dimacs: str | None = None
    inputs: frozenset[str] = frozenset()  # real paths, which no export may replace
    force: bool = False
    table: bool = False
    jobs: int | None = None


def check_file(path: str, options: Options) -> Result:
    verdict = check(path, limit_work=options.limit_work, jobs=options.jobs)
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
    if options.dimacs is not None and verdict:
        result = _with_dimacs(result, options.dimacs, options.force)
    if (options.z3 or options.lean) and verdict.status != "REJECTED":
        result = result.hearing(_second_opinions(path, verdict, options))
    return result


def _with_dimacs(result: Result, folder: str, force: bool) -> Result:
    from checker.dimacs import export_dimacs

    if not os.path.isfile(result.path):
        return result.failing("UNREADABLE", "--dimacs reads the file again, so it cannot take a pipe")
    try:
        return replace(result, formulas=tuple(export_dimacs(result.path, folder, force=force)))
    except OSError as error:
        return result.failing("UNREADABLE", f"cannot write {error.filename}: {error.strerror}")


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
