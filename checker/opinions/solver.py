"""Each small `ds-at-most` claim put to z3, or written out for another solver."""

import os
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec

from checker import Verdict
from checker.core.classes import HypothesisClass
from checker.opinions.smtlib import NOT_SMALL, is_small, query
from checker.output import write_output
from checker.results import CONFIRMED, NOT_ATTEMPTED, Opinion

# z3's own time-outs do not always fire, so it runs in a process that can be killed.
_PROGRAM = """
import sys, z3
solver = z3.Solver()
solver.from_string(sys.stdin.read())
answer = solver.check()
print(answer)
if answer == z3.sat:
    model = solver.model()
    print(min(v.name() for v in model if v.name().startswith("on_") and z3.is_true(model[v])))
"""


def _upper_bounds(verdict: Verdict) -> Iterator[tuple[int, tuple[int, int] | None]]:
    """The place of each `ds-at-most` claim, with its ℓ and s if it is small and about a plain class."""
    H = verdict.hypotheses
    for i, claim in enumerate(verdict.claims):
        ell, value = claim.get("list_size"), claim.get("value")
        if claim["kind"] == "ds-at-most" and type(ell) is type(value) is int and ell > 0 and value <= H.n:
            small = type(H) is HypothesisClass and is_small(len(H.rows), H.n, value + 1)
            yield i, (ell, value + 1) if small else None


def _not_attempted(by: str, claim: int, verdict: Verdict) -> Opinion:
    plain = type(verdict.hypotheses) is HypothesisClass
    return Opinion(by, claim, NOT_ATTEMPTED, NOT_SMALL if plain else "the class is of another kind")


def ask_z3(verdict: Verdict, seconds: float) -> Iterator[Opinion]:
    """z3's opinion on each `ds-at-most` claim. Only `unsat` confirms one."""
    if find_spec("z3") is None:
        yield Opinion("z3", None, "UNDECIDED", "z3 is not installed: run `pip install z3-solver`")
        return
    answers: dict[tuple[int, int], tuple[str, str]] = {}
    for i, sizes in _upper_bounds(verdict):
        if sizes is None:
            yield _not_attempted("z3", i, verdict)
            continue
        if sizes not in answers:
            answers[sizes] = solve(query(verdict.hypotheses.rows, *sizes), seconds)
        yield Opinion("z3", i, *answers[sizes])


def solve(text: str, seconds: float) -> tuple[str, str]:
    """The outcome for the claim that a query denies, and its detail."""
    command = [sys.executable, "-P", "-c", _PROGRAM]  # -P: a z3.py in the current folder must not answer
    if sys.flags.isolated:
        command.insert(1, "-I")
    try:
        done = subprocess.run(
            command, input=text, capture_output=True, encoding="ascii", errors="replace", timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return "UNDECIDED", f"z3 gave no answer in {seconds:g} s; --z3-timeout allows it longer"
    match done.returncode, done.stdout.split():
        case 0, ["unsat"]:
            return CONFIRMED, ""
        case 0, ["sat", carrier]:
            coordinates = ", ".join(carrier.split("_")[1:])
            return "REJECTED", f"z3 finds a pseudo-cube on the coordinates [{coordinates}]"
        case 0, ["unknown"]:
            return "UNDECIDED", "z3 answered unknown"
    last_words = done.stderr.strip().rpartition("\n")[2][:200]
    return "UNDECIDED", f"z3 failed with exit status {done.returncode}: {last_words}"


def export(
    verdict: Verdict, folder: str, inputs: frozenset[str], force: bool
) -> tuple[list[str], list[Opinion]]:
    """Write each small claim's query. It is named for its statement, so no two different ones collide."""
    paths, left_out = [], []
    for i, sizes in _upper_bounds(verdict):
        if sizes is None:
            left_out.append(_not_attempted("the SMT-LIB export", i, verdict))
            continue
        ell, s = sizes
        path = os.path.join(folder, f"{str(verdict.class_sha256)[:32]}-{ell}-ds-at-most-{s - 1}.smt2")
        if path in paths:
            continue
        if os.path.islink(path) or os.path.realpath(path) in inputs:
            raise OSError(0, "it is an input or a symbolic link", path)
        heading = (
            f"; Class {verdict.class_sha256}\n; unsat means that its {ell}-DS dimension is at most {s - 1}.\n"
        )
        write_output(path, f"{heading}{query(verdict.hypotheses.rows, ell, s)}\n".encode(), force=force)
        paths.append(path)
    return paths, left_out
