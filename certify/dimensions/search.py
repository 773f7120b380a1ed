"""The one search for a shattered set of a given size, for every dimension that has a `Rule`."""

from collections.abc import Callable, Generator, Iterator, Sequence
from math import inf
from typing import Any

from certify.dimensions.engines import Engines
from certify.dimensions.prover import Bounds, Effort, OutOfBudget, Proof, Prover, Witness
from certify.dimensions.rule import Rule, Shattered
from certify.dimensions.tasks import BRANCHES, COORDINATE_SHIFT, DEPTH_SHIFT, Choices, Result, Task
from certify.running.clock import PastLimit
from certify.support.progress import progress
from checker.core.syntax.limits import FILE_BYTES

BUDGET = 60_000_000  # steps for one size of shattered set: about a minute of the Python checker's time
HUNT_HANDICAP = 8  # the full search takes this many steps for each step of the hunt for a witness
MAX_ENTRIES = FILE_BYTES // 8

Tick = Callable[[float], object]


class ShatteringProver(Prover):
    """Its examples are shattered sets, as the rule's choices in increasing order."""

    def __init__(self, rule: Rule[Any]) -> None:
        self.rule, self.ceiling, self.engines = rule, rule.ceiling, Engines(rule)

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
        self, size: int, candidates: Sequence[int], record: bool, effort: Effort
    ) -> tuple[Choices | None, Proof | None]:
        """A shattered set of this size if there is one. If not, and with `record`, the proof of that."""
        self.rule.clock = effort.runner.clock
        pieces: list[Sequence[int]] = []
        with progress(f"Dimension at least {size - 1}; trying {size}") as tick:
            found = self._race(Task(size, 0, record, (), candidates), pieces, effort, tick)
        if found is not None:
            return tuple(sorted(found)), None
        return None, self.rule.refutation(_tree(pieces), size) if record else None

    def _race(self, first: Task, pieces: list[Sequence[int]], effort: Effort, tick: Tick) -> Choices | None:
        """Run the full search against a hunt for a shattered set, and add the full search's tree to `pieces`.

        The winner is the one that ends in fewer steps, so the answer does not depend on who ran what.
        """
        hunt, full = self._hunt(first, effort, tick), self.engines.results(first, effort.runner, tick)
        steps: dict[Iterator[Result], float] = {hunt: 0, full: 0}
        ends: dict[Iterator[Result], Choices | None] = {}
        entries = 0
        try:
            while steps[behind := min(steps, key=steps.__getitem__)] <= effort.budget:
                if behind in ends:
                    return ends[behind]
                tick(0)
                result = next(behind, None)
                if result is None:
                    steps[hunt] = inf  # it has run out, or the size is refuted and it cannot win
                    ends[behind] = None
                    continue
                steps[behind] += result.steps * (HUNT_HANDICAP if behind is hunt else 1)
                if result.witness:
                    ends[behind] = result.witness
                if first.record and behind is full:
                    pieces.append(self.rule.recorded(result.entries))
                    entries += len(pieces[-1])
                    if entries > MAX_ENTRIES:
                        raise PastLimit(f"the case tree would pass the size limit of {MAX_ENTRIES:,} entries")
        finally:
            hunt.close()
            full.close()
        raise OutOfBudget

    def _hunt(self, first: Task, effort: Effort, tick: Tick) -> Generator[Result, None, None]:
        """Try only the most promising cases, in ever wider passes. The first, one straight dive, is free."""
        width = 1
        while width == 1 or width < len(first.candidates) // 2:
            task = Task(first.size, width, False, (), first.candidates)
            for result in self.engines.results(task, effort.runner, tick):
                yield result._replace(steps=0) if width == 1 else result
            width *= 2


def _tree(pieces: list[Sequence[int]]) -> list[Any]:
    nodes: list[list[Any]] = [[]]
    for piece in pieces:
        for entry in piece:
            j, depth = entry >> COORDINATE_SHIFT, (entry & (1 << COORDINATE_SHIFT) - 1) >> DEPTH_SHIFT
            if entry & BRANCHES:
                nodes[depth + 1 :] = [[]]
                nodes[depth].append([j, nodes[-1]])
            else:
                nodes[depth].append(j)
    return nodes[0]
