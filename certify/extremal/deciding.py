"""One question put to the solver: briefly, then among symmetric classes, then in full, then by cases.

Every budget is counted in conflicts and outcomes are taken in a fixed order. So the answer, down to the last
hint, does not depend on the number of workers or on their speed.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import product

from certify.extremal.encoding import Plan
from certify.extremal.proofs import Argument, Entry
from certify.extremal.solvers import Solvers, Tick
from certify.extremal.swaps import Symmetry
from certify.extremal.tasks import Case, Found, Open, Outcome, Refuted, Task
from certify.model.spaces import Word

# Budgets, in conflicts.
PROBE = 20_000
FULL = 150_000

Answer = list[Word] | Argument  # a class that meets the conditions, or the proof that there is none


class Decision:
    """The attempts on one formula, whose counts come from the `entries`."""

    def __init__(self, plan: Plan, entries: Sequence[Entry] = ()) -> None:
        self.plan, self.entries = plan, tuple(entries)
        self.open = Open()  # what the last attempt that ran out has learnt
        self.closed = 0.0  # the share of the cases

    def task(self, conflicts: int) -> Task:
        return Task(self.plan, conflicts, (), self.open.forbidden, self.open.listed)

    def answer(self, outcome: Outcome) -> Answer | None:
        """What the outcome of such a task says, or None if its budget ran out."""
        if isinstance(outcome, Found):
            return [self.plan.question.space.words[u] for u in outcome.classes[0]]
        if isinstance(outcome, Refuted):
            return Argument(self.entries, self.plan.symmetries, {(): outcome})
        self.open = outcome
        return None

    def within(self, conflicts: int, solvers: Solvers, tick: Tick) -> Answer | None:
        with solvers.outcomes(deque([self.task(conflicts)]), tick) as outcomes:
            return self.answer(next(outcomes)[1])

    def among_symmetric(
        self, hopeful: list[Symmetry], conflicts: int, solvers: Solvers, tick: Tick
    ) -> Answer | None:
        """Look among the classes that have a `hopeful` symmetry. Those that fail leave that list."""
        whole = self.task(conflicts)._replace(plan=self.plan._replace(symmetries=()))
        with solvers.outcomes(deque(whole._replace(prescribed=each) for each in hopeful), tick) as outcomes:
            for _, outcome in outcomes:
                if isinstance(outcome, Found):
                    return self.answer(outcome)
                hopeful.pop(0)
        return None

    def by_cases(self, solvers: Solvers, tick: Tick) -> Answer:
        """After an attempt has run out: split until every case is refuted, or one has a class."""
        tasks = deque(_parts(self.task(FULL), self.open))
        leaves: dict[Case, Refuted] = {}
        with solvers.outcomes(tasks, tick) as outcomes:
            for task, outcome in outcomes:
                if isinstance(outcome, Found):
                    return [self.plan.question.space.words[u] for u in outcome.classes[0]]
                if isinstance(outcome, Open):
                    tasks.extend(_parts(task, outcome))
                else:
                    leaves[task.case] = outcome
                    self.closed += 2 ** -len(task.case)
                    tick(2 ** -len(task.case))
        return Argument(self.entries, self.plan.symmetries, leaves)


def _parts(task: Task, left: Open) -> Iterator[Task]:
    for literals in product(*((v, -v) for v in left.splitters)):
        yield task._replace(case=task.case + literals, forbidden=left.forbidden, listed=left.listed)
