"""The one search for a shattered set of a given size, for every dimension that has a `Rule`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf
from typing import Any

from certify.dimensions.engines import Engines, Results
from certify.dimensions.estimates import Course
from certify.dimensions.prover import Bounds, Effort, OutOfBudget, Proof, Prover, Witness
from certify.dimensions.rule import Rule, Shattered
from certify.dimensions.tasks import EVERYTHING, NO_LEAVES, NOTHING, Choices, Task
from certify.dimensions.trees import GrowingTree
from certify.support.progress import progress

BUDGET = 60_000_000  # steps for one size of shattered set: about a minute of the Python checker's time
HUNT_HANDICAP = 8  # the full search takes this many steps for each step of the hunt for a witness

Tick = Callable[[float], object]
Run = Callable[[Task], Results]


class ShatteringProver(Prover):
    """Its examples are shattered sets, as the rule's choices in increasing order."""

    def __init__(self, rule: Rule[Any]) -> None:
        self.rule, self.ceiling, self.engines = rule, rule.ceiling, Engines(rule)
        self.course: Course | None = None  # of the latest size that was tried

    def seconds_left(self) -> float | None:
        return self.course.seconds_left() if self.course else None

    def reach(self, value: int, effort: Effort) -> Choices | None:
        if value > self.ceiling:
            return None
        return self._decide(value, self.rule.candidates_for(value), False, effort)[0] if value else ()

    def proof(self, example: Choices) -> Proof:
        return self.rule.proof(example)

    def refute(self, value: int, effort: Effort) -> Proof | None:
        return self._decide(value + 1, self.rule.candidates_in_proof(value + 1), True, effort)[1]

    def witness(self, bounds: Bounds) -> Witness:
        return self.rule.shattered(bounds.example)

    def adopt(self, witness: Witness, effort: Effort) -> Choices | None:
        """Search among the coordinates of a set that is shattered in a stricter sense."""
        if not isinstance(witness, Shattered) or not witness.coordinates:
            return None
        return self._decide(len(witness.coordinates), self.rule.at(witness.coordinates), False, effort)[0]

    def narrow(self, known: Bounds, effort: Effort, proving: bool) -> Iterator[Bounds]:
        """One run for each size gives either a shattered set or the refutation, so none is run twice."""
        while proving or known.lower < known.upper:
            size = known.lower + 1
            candidates = self.rule.candidates_for(size)
            # The shattered set must not depend on whether a proof is wanted, so the candidates cannot.
            record = proving and candidates == self.rule.candidates_in_proof(size)
            shattered, refutation = self._decide(size, candidates, record, effort)
            if shattered is None:
                yield Bounds(known.lower, known.lower, known.example, refutation)
                if proving and not record:
                    yield Bounds(known.lower, known.lower, known.example, self.refute(known.lower, effort))
                return
            known = Bounds(size, known.upper, shattered)
            yield known

    def _decide(
        self, size: int, candidates: Sequence[int], proving: bool, effort: Effort
    ) -> tuple[Choices | None, Proof | None]:
        """A shattered set of this size if there is one. If not, and if `proving`, the proof of that."""
        self.rule.clock = effort.runner.clock
        if (shortcut := self.rule.shortcut(size)) is not None:
            return shortcut[0], shortcut[1] if proving else None
        rule, engines = self.rule.for_size(size), self.engines
        if rule is not self.rule:
            candidates, engines = rule.candidates_in_proof(size), Engines(rule)
            rule.clock = effort.runner.clock
        record = (EVERYTHING if rule.may_have_leaves else NO_LEAVES) if proving else NOTHING
        first, tree = Task(size, 0, record, (), candidates), GrowingTree(rule.may_have_leaves)
        self.course = course = Course(first)
        with progress(f"Dimension at least {size - 1}; trying {size}", remark=course.remark) as tick:
            run = partial(engines.results, runner=effort.runner, tick=tick)
            found = _race(first, run, tree, course, effort.budget * rule.sieve_gain, tick)
        if found is not None:
            return tuple(sorted(found)), None
        return None, rule.refutation(tree.nested(), size, tree.has_leaves) if proving else None


def _race(
    first: Task, run: Run, tree: GrowingTree, course: Course, budget: float, tick: Tick
) -> Choices | None:
    """Run the full search against a hunt for a shattered set, and add the full search's cases to `tree`.

    The winner is the one that ends in fewer steps, so the answer does not depend on who ran what.
    """
    hunt, full = _hunt(first, run), run(first)
    steps: dict[Results, float] = {hunt: 0, full: 0}
    ends: dict[Results, Choices | None] = {}
    try:
        while steps[behind := min(steps, key=steps.__getitem__)] <= budget:
            if behind in ends:
                return ends[behind]
            tick(0)
            if (ended := next(behind, None)) is None:
                steps[hunt] = inf  # it has run out, or the size is refuted and it cannot win
                ends[behind] = None
                continue
            task, result = ended
            if task.width != 1:  # the hunt's first pass, one straight dive, is free
                steps[behind] += result.steps * (HUNT_HANDICAP if behind is hunt else 1)
            if result.witness:
                ends[behind] = result.witness
            if behind is full:
                course.record(task, result)
                tree.extend(result.entries)
    finally:
        hunt.close()
        full.close()
    raise OutOfBudget


def _hunt(first: Task, run: Run) -> Results:
    """Try only the most promising cases, in ever wider passes."""
    width = 1
    while width == 1 or width < len(first.candidates) // 2:
        yield from run(Task(first.size, width, NOTHING, (), first.candidates))
        width *= 2
