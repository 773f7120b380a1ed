"""Each small claim that has a query, put to z3, or written out for another solver."""

import os
import subprocess
from collections.abc import Iterator
from importlib.util import find_spec

from checker import Verdict
from checker.children import python_command
from checker.kinds import KINDS, claim_kinds
from checker.output import write_output
from checker.records import Query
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
    true = [v.name() for v in model if z3.is_true(model[v])]
    print(min([name for name in true if name.startswith("on_")], default="on"))
"""


def _queries(verdict: Verdict) -> Iterator[tuple[int, Query]]:
    """The place and the query of each claim whose kind has one."""
    for i, claim in enumerate(verdict.claims):
        here = KINDS[verdict.class_kind].named(claim["kind"])
        anywhere = claim_kinds().get(claim["kind"])
        if here and here.query:
            if query := here.query(verdict.hypotheses, claim):
                yield i, query
        elif anywhere and anywhere.query:
            yield i, Query("", "", "", text=None, why_not="the class is of another kind")


def ask_z3(verdict: Verdict, seconds: float) -> Iterator[Opinion]:
    """z3's opinion on each claim that has a query. Only `unsat` confirms one."""
    if find_spec("z3") is None:
        yield Opinion("z3", None, "UNDECIDED", "z3 is not installed: run `pip install z3-solver`")
        return
    answers: dict[str, tuple[str, str]] = {}
    for i, query in _queries(verdict):
        if query.text is None:
            yield Opinion("z3", i, NOT_ATTEMPTED, query.why_not)
            continue
        if query.name not in answers:
            answers[query.name] = solve(query.text(), query.finds, seconds)
        yield Opinion("z3", i, *answers[query.name])


def solve(text: str, finds: str, seconds: float) -> tuple[str, str]:
    """The outcome for the claim that a query denies, and its detail."""
    command = python_command(_PROGRAM)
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
            return "REJECTED", "z3 finds " + finds.format(", ".join(carrier.split("_")[1:]))
        case 0, ["unknown"]:
            return "UNDECIDED", "z3 answered unknown"
    last_words = done.stderr.strip().rpartition("\n")[2][:200]
    return "UNDECIDED", f"z3 failed with exit status {done.returncode}: {last_words}"


def export(
    verdict: Verdict, folder: str, inputs: frozenset[str], force: bool
) -> tuple[list[str], list[Opinion]]:
    """Write each small claim's query. It is named for its statement, so no two different ones collide."""
    paths, left_out = [], []
    for i, query in _queries(verdict):
        if query.text is None:
            left_out.append(Opinion("the SMT-LIB export", i, NOT_ATTEMPTED, query.why_not))
            continue
        path = os.path.join(folder, f"{str(verdict.class_sha256)[:32]}-{query.name}.smt2")
        if path in paths:
            continue
        if os.path.islink(path) or os.path.realpath(path) in inputs:
            raise OSError(0, "it is an input or a symbolic link", path)
        heading = f"; Class {verdict.class_sha256}\n; unsat means that {query.means}.\n"
        write_output(path, f"{heading}{query.text()}\n".encode(), force=force)
        paths.append(path)
    return paths, left_out
