"""Searches that narrow a measure from both sides, for the measures that are not about shattered sets."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any, Literal, NamedTuple

from certify.model.classes import HypothesisClass
from certify.running.clock import Clock, PastLimit
from checker.core.syntax.limits import FILE_BYTES

MAX_ENTRIES = FILE_BYTES // 32  # of a proof, whose entries are short lists of numbers
STEPS_BETWEEN_LOOKS = 5000  # at the clock; a step is about a tenth of a microsecond

Proof = dict[str, Any]


class OutOfBudget(Exception):
    """Ends the search, which then reports what it has found so far."""


class Effort:
    """What a search may spend, and whether it keeps the long parts of its proofs."""

    def __init__(self, clock: Clock, budget: float = inf, recording: bool = True) -> None:
        self.clock, self.budget, self.recording = clock, budget, recording
        self.steps, self._next_look = 0, 0.0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._next_look:
            if self.steps > self.budget:
                raise OutOfBudget
            self.clock.mind_the_time()
            self._next_look = min(self.steps + STEPS_BETWEEN_LOOKS, self.budget)

    def hold(self, entries: int) -> None:
        """Stop a search whose proof has grown to this many entries, if no checker would read it."""
        if entries > MAX_ENTRIES:
            raise PastLimit(f"the proof would pass the size limit of {MAX_ENTRIES:,} entries")


class Bound(NamedTuple):
    """A bound that a search has reached. `proof` makes its proof, and is None if it has none yet.

    The proof of an upper bound proves every weaker one too. So does that of a lower bound, back to the
    bound before it.
    """

    side: Literal["at-least", "at-most"]
    value: Any
    proof: Callable[[], Proof] | None


# Given the class and the list size, it yields a bound from each side at once. Then it yields better ones,
# until two with proofs meet.
Narrowing = Callable[[HypothesisClass, int, Effort], Iterator[Bound]]
