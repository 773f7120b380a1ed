"""One question put to the solver: briefly, then among symmetric classes, then in full, then by cases.

Every budget is counted in conflicts and outcomes are taken in a fixed order. So the answer, down to the last
hint, does not depend on the number of workers or on their speed.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import product
from math import comb
from typing import Any

import numpy as np

from certify.extremal.encoding import cubes, encode, lines, places
from certify.extremal.joining import Case, joined, most_bytes
from certify.extremal.processes import solve_in_child
from certify.extremal.question import Question
from certify.extremal.tasks import Clause, Found, Open, Outcome, Refuted, Task
from certify.families.products import all_words
from certify.model.classes import HypothesisClass
from certify.running.clock import PastLimit
from certify.running.runner import Runner
from checker.core.syntax.limits import FILE_BYTES

# Budgets, in conflicts. The solver gets through about 20,000 a second.
BRIEF = 4_000
PROBE = 20_000
FULL = 150_000
BRIEF_LITERALS = 50_000  # up to here, the brief run is too short to be worth a process
SEEDED_CUBES = 20_000  # up to here, every cube is forbidden from the start under a bound on `ds`
PROOF_BYTES = FILE_BYTES - 2**22  # the class and the pseudo-cubes need room too

Proof = dict[str, Any]
Answer = HypothesisClass | Proof  # a class that meets the conditions, or the proof that there is none
Symmetry = list[int]  # the place of each word's image


def symmetries(n: int, k: int) -> list[Symmetry]:
    """Cyclic ones, as extremal classes often have, from the longest orbits down to the identity."""
    words = all_words(n, k).astype(np.int64)
    moved = [np.where(words < m, (words + 1) % m, words) for m in (k, k - 1) if m > 1]
    moved += [np.where(words < k - k % m, words - words % m + (words + 1) % m, words) for m in (3, 2)]
    moved += [np.roll(words, 1, axis=1), words]
    return [list(images) for images in dict.fromkeys(tuple(places(images, k)) for images in moved)]


class Decision:
    """The attempts on one question. Each returns the answer, or None if its budget ran out."""

    def __init__(self, question: Question, runner: Runner, tick: Callable[[float], object]) -> None:
        runner.clock.mind_the_time()
        self.question, self.runner, self.tick = question, runner, tick
        self.formula = encode(question)
        n, k, ell, projections = question.n, question.k, question.list_size, self.formula.watched
        s = len(next(iter(projections), ()))
        few = 0 < len(projections) * comb(k, ell + 1) ** s <= SEEDED_CUBES
        seeds = list(product(range(len(projections)), map(tuple, cubes(k, ell + 1, s)))) if few else []
        self.whole = Task(self.formula.clauses, k**n, list(projections.values()), lines(k, s), ell, seeds)
        self.open = Open(seeds, [])

    def briefly(self) -> Answer | None:
        if sum(map(len, self.whole.clauses)) > BRIEF_LITERALS:
            return self.within(BRIEF)
        from certify.extremal.solver import solve

        return self._answer(solve(self.whole._replace(conflicts=BRIEF)))

    def within(self, conflicts: int, hopeful: list[Symmetry] | None = None) -> Answer | None:
        """First look among the classes that have a `hopeful` symmetry. Those that fail leave that list."""
        probes = [self._probe(symmetry) for symmetry in hopeful or []]
        tasks = deque([*probes, self.whole._replace(conflicts=conflicts)])
        with self.runner.results(solve_in_child, tasks, self.tick) as outcomes:
            for task, outcome in outcomes:
                if task.proving or isinstance(outcome, Found):
                    return self._answer(outcome)
                if hopeful:
                    hopeful.pop(0)
        return None

    def by_cases(self) -> Answer:
        """After an attempt has run out: split until every case is refuted, or one has a class."""
        tasks = deque(_parts(self.whole._replace(conflicts=FULL), self.open))
        refuted: dict[Case, Refuted] = {}
        length = 0
        with self.runner.results(solve_in_child, tasks, self.tick) as outcomes:
            for task, outcome in outcomes:
                if isinstance(outcome, Found):
                    return self._class(outcome)
                if isinstance(outcome, Open):
                    tasks.extend(_parts(task, outcome))
                    continue
                self.tick(2 ** -len(task.case))
                refuted[task.case] = outcome
                length += most_bytes(self.formula, outcome)
                if length > PROOF_BYTES:
                    refuted.clear()  # no proof will fit, but a later case may still have a class
        if length > PROOF_BYTES:
            size = f"{self.question.floor('size'):,} rows or more"
            raise PastLimit(
                f"the solver finds no class of {size}, but its proof is too long for a certificate"
            )
        return joined(self.formula, refuted, self.question.k)

    def _probe(self, symmetry: Symmetry) -> Task:
        """The class must be its own image. The rule that breaks symmetry would contradict that."""
        closed: list[Clause] = [(-1 - u, 1 + v) for u, v in enumerate(symmetry) if u != v]
        clauses = self.formula.clauses[: self.formula.symmetric] + closed
        return self.whole._replace(clauses=clauses, conflicts=PROBE, proving=False)

    def _answer(self, outcome: Outcome) -> Answer | None:
        if isinstance(outcome, Found):
            return self._class(outcome)
        if isinstance(outcome, Refuted):
            return joined(self.formula, {(): outcome}, self.question.k)
        self.open = outcome
        self.whole = self.whole._replace(forbidden=outcome.forbidden)
        return None

    def _class(self, found: Found) -> HypothesisClass:
        n, k = self.question.n, self.question.k
        return HypothesisClass.from_labels(all_words(n, k)[found.words], k)


def _parts(task: Task, left: Open) -> Iterator[Task]:
    for literals in product(*((v, -v) for v in left.splitters)):
        yield task._replace(case=task.case + literals, forbidden=left.forbidden)
