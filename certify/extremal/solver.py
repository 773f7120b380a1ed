"""A task put to CaDiCaL, with a clause added against each candidate that breaks a bound."""

import hashlib
import tempfile
from collections.abc import Iterator
from typing import IO

from certify.extremal import lrat
from certify.extremal.cadical import Cadical, cadical
from certify.extremal.encoding import encode
from certify.extremal.gadgets import Clause
from certify.extremal.lessons import Lessons
from certify.extremal.swaps import Symmetry
from certify.extremal.tasks import Found, Open, Refuted, Result, Task
from certify.model.spaces import Space

# What a round of learning takes from the budget, which is about what its time would buy in conflicts.
FORBIDDING_CONFLICTS, LISTING_CONFLICTS = 25, 200
SPLITTERS = 3  # so a case has eight parts


def solve(task: Task) -> Result:
    run = _Run(task)
    if task.prescribed is not None or task.every:
        run.search(None)
        return Found(run.found) if run.found else Open(), b""
    while True:
        with tempfile.TemporaryFile() as trace:
            given = len(run.forbidden), len(run.listed)
            refuted = run.search(trace)
            trace.seek(0)
            if run.found:
                return Found(run.found), b""
            if not refuted:
                return run.left_open(trace.read()), b""
            # A trace does not say what numbers the late clauses got, so a proof needs them from the start.
            if given == (len(run.forbidden), len(run.listed)):
                return run.refutation(trace.read())


def part_name(refutation: bytes) -> str:
    """A part is named after its bytes, so that two different ones never meet under one name."""
    return hashlib.sha256(refutation).hexdigest()[:32]


class _Run:
    def __init__(self, task: Task) -> None:
        self.task, self.space, formula = task, task.plan.question.space, encode(task.plan)
        self.lessons = Lessons(task.plan.question, formula)
        self.clauses = list(formula.clauses)
        if task.prescribed is not None:  # the rule that breaks symmetry would rule out most such classes
            self.clauses[formula.against_symmetry] = _unchanged_by(task.prescribed, self.space)
        self.forbidden = list(task.forbidden or self.lessons.first_forbidden())
        self.listed = list(task.listed)
        self.found: list[list[int]] = []

    def inputs(self) -> list[Clause]:
        return [*self.clauses, *self.lessons.clauses(self.forbidden, self.listed), *zip(self.task.case)]

    def search(self, trace: IO[bytes] | None) -> bool:
        """Whether the solver shows, within the budget, that there is no class but those in `found`."""
        inputs = self.inputs()
        if not all(inputs):
            return True
        # Most cases are refuted, and CaDiCaL's stable mode makes their proofs longer.
        with cadical(trace, binary=1, stabilize=int(not self.task.case)) as solver:
            solver.add(inputs)
            budget = self.task.conflicts
            while (left := budget - solver.conflicts) > 0:
                if not (satisfiable := solver.solve(left)):
                    return satisfiable is False
                budget -= self._judge(solver)
                if self.found and not self.task.every:
                    break
        return False

    def _judge(self, solver: Cadical) -> int:
        """Learn from the solver's candidate, or keep it if it meets the conditions. Returns the cost."""
        true = solver.model()
        rows = [u for u in range(len(self.space.words)) if u + 1 in true]
        if forbidden := list(self.lessons.forbidden(true)):
            self.forbidden += forbidden
            solver.add(self.lessons.clauses(forbidden, ()))
            return FORBIDDING_CONFLICTS
        if listed := list(self.lessons.listed(rows)):
            self.listed += listed
            solver.add(self.lessons.clauses((), listed))
            return LISTING_CONFLICTS
        self.found.append(rows)
        solver.add([[-1 - u for u in rows]])
        return 0

    def left_open(self, trace: bytes) -> Open:
        """Split on the variables that the solver's lemmas mention most."""
        assumed = set(map(abs, self.task.case))
        ranked = dict.fromkeys([*lrat.most_mentioned(trace), *range(1, len(self.space.words) + 1)])
        return Open(self.forbidden, self.listed, [v for v in ranked if v not in assumed][:SPLITTERS])

    def refutation(self, trace: bytes) -> Result:
        """The leaf keeps only the lessons that its steps use."""
        inputs, first = self.inputs(), len(self.clauses)
        lessons = range(first, first + len(self.forbidden) + len(self.listed))
        if all(inputs):
            steps, used = lrat.trimmed(trace, len(inputs), lessons)
        else:  # the solver has nothing to derive from an empty clause, and so leaves no trace
            steps, used = lrat.by_empty_clause(list(map(len, inputs)).index(0), len(inputs), lessons)
        count = len(self.forbidden)
        forbidden = [self.forbidden[i] for i in used if i < count]
        listed = [self.lessons.entry(self.listed[i - count]) for i in used if i >= count]
        return Refuted(forbidden, listed, part_name(steps), len(steps)), steps


def _unchanged_by(symmetry: Symmetry, space: Space) -> Iterator[Clause]:
    variable = {word: v for v, word in enumerate(space.words, 1)}
    return ((-v, variable[image]) for word, v in variable.items() if (image := symmetry.image(word)) != word)
