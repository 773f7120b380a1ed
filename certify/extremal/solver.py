"""A task put to CaDiCaL, adding a clause against each pseudo-cube that turns up."""

import pickle
import sys
import tempfile

from certify.extremal import traces
from certify.extremal.cadical import Cadical, cadical
from certify.extremal.tasks import Clause, Found, Open, Outcome, PseudoCube, Refuted, Task

ROUND_CONFLICTS = 25  # what one round of looking for pseudo-cubes takes from the budget


def solve(task: Task) -> Outcome:
    if () in task.clauses:  # the solver would have nothing to derive, and so leave no trace
        return Refuted([], [([-literal for literal in task.case], [task.clauses.index(()) + 1])])
    inputs = [*task.clauses, *(_against(task, cube) for cube in task.forbidden), *zip(task.case)]
    forbidden = list(task.forbidden)
    with tempfile.TemporaryFile() as trace:
        # Most cases are refuted, and CaDiCaL's stable mode makes their proofs longer.
        with cadical(trace if task.proving else None, binary=0, stabilize=int(not task.case)) as solver:
            solver.add(inputs)
            satisfiable, true = _refine(solver, task, forbidden)
        trace.seek(0)
        if satisfiable:
            return Found([v - 1 for v in range(1, task.words + 1) if v in true])
        if satisfiable is None:
            return Open(forbidden, traces.splitters(trace, task))
        if not task.proving:
            return Refuted([], [])
        if len(forbidden) == len(task.forbidden):
            return traces.trimmed(trace, task)
    # The trace does not say what numbers the late clauses got. Given from the start, they also prove faster.
    return solve(task._replace(forbidden=forbidden))


def _refine(solver: Cadical, task: Task, forbidden: list[PseudoCube]) -> tuple[bool | None, set[int]]:
    """Solve until a model has no pseudo-cube, adding those met to `forbidden`. Returns the true variables."""
    budget = task.conflicts
    while (left := budget - solver.conflicts) > 0:
        if not (satisfiable := solver.solve(left)):
            return satisfiable, set()
        true = solver.model()
        shown = ({p for p, v in enumerate(variables) if v in true} for variables in task.projections)
        met = dict.fromkeys(filter(None, (_least_pseudo_cube(patterns, task) for patterns in shown)))
        if not met:
            return True, true
        for cube in [(i, patterns) for patterns in met for i in range(len(task.projections))]:
            forbidden.append(cube)
            solver.add([_against(task, cube)])
        budget -= ROUND_CONFLICTS
    return None, set()


def _against(task: Task, cube: PseudoCube) -> Clause:
    projection, patterns = cube
    return [-task.projections[projection][p] for p in patterns]


def _least_pseudo_cube(patterns: set[int], task: Task) -> tuple[int, ...]:
    """One that holds no other, and so gives a short clause. Empty if the patterns hold none."""
    lines = [members for line in task.lines if (members := patterns.intersection(line))]

    def core(alive: set[int]) -> set[int]:
        before = None
        while len(alive) != before:
            before = len(alive)
            for line in lines:
                if len(line & alive) <= task.list_size:
                    alive -= line
        return alive

    cube = core(set(patterns))
    for p in sorted(cube, reverse=True):
        if p in cube:
            cube = core(cube - {p}) or cube
    return tuple(sorted(cube))


def main() -> None:
    """Read a task from the process that started this one, and write back its outcome."""
    sys.stdout.buffer.write(pickle.dumps(solve(pickle.load(sys.stdin.buffer))))
