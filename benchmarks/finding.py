"""`certify find` beside OR-Tools CP-SAT, which gives no proof."""

import sys
import time
from collections.abc import Iterator
from itertools import combinations, product

from benchmarks.measuring import spelled
from certify.running.pools import cores
from certify.workflows.find import find

CP_SAT_SECONDS = 20  # for each question, so that the whole takes under three minutes
# The most rows with Natarajan dimension at most d, by n, k and d.
LARGEST = {
    (2, 7, 1): 21,
    (2, 8, 1): 24,
    (3, 3, 2): 22,
    (4, 3, 1): 12,
    (3, 4, 1): 14,
    (3, 5, 1): 20,
}


def cp_sat(n: int, k: int, d: int) -> tuple[int, int]:
    """Bounds on the largest size. CP-SAT maximises it directly, and finds the symmetries for itself."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    rows = {word: model.new_bool_var("") for word in product(range(k), repeat=n)}
    for S in combinations(range(n), d + 1):
        seen = rows
        if len(S) < n:
            seen = {pattern: model.new_bool_var("") for pattern in product(range(k), repeat=len(S))}
            for word, row in rows.items():
                model.add_implication(row, seen[tuple(word[j] for j in S)])
        for sides in product(combinations(range(k), 2), repeat=len(S)):
            model.add_bool_or([~seen[pattern] for pattern in product(*sides)])
    model.maximize(sum(rows.values()))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = CP_SAT_SECONDS
    # On a small machine its default leaves out the `core` search, which is by far its best here.
    solver.parameters.num_workers = solver.parameters.num_full_subsolvers = max(cores(), 2)
    solver.parameters.subsolvers.extend(["core_default_lp", "default_lp"])
    solver.solve(model)
    return round(solver.objective_value), round(solver.best_objective_bound)


def against_cp_sat() -> Iterator[str]:
    """A table in Markdown. Both have every core, and neither is timed while it loads."""
    find(2, 3, at_most={"natarajan": 1}, largest=True)
    cp_sat(2, 3, 1)
    yield "The largest class in [k]^n of Natarajan dimension at most d:"
    yield from (
        "",
        "| n, k, d | Rows | `find`, with a checked proof | CP-SAT, with none |",
        "|---|--:|--:|--:|",
    )
    for (n, k, d), rows in LARGEST.items():
        start = time.perf_counter()
        finding = find(n, k, at_most={"natarajan": d}, largest=True)
        between = time.perf_counter()
        lower, upper = cp_sat(n, k, d)
        ours, theirs = between - start, time.perf_counter() - between
        if not (finding.lower == finding.upper == rows and lower <= rows <= upper):
            sys.exit(f"at {n, k, d}, expected {rows}: {finding!r}, and CP-SAT has {lower} to {upper}")
        ratio = f"{theirs / ours:,.1f}×"
        still_open = f"{lower} to {upper} rows after {spelled(theirs)}" + f" (over {ratio})" * (theirs > ours)
        other = f"{spelled(theirs)} ({ratio})" if lower == upper else still_open
        yield f"| {n}, {k}, {d} | {rows} | {spelled(ours)} | {other} |"
