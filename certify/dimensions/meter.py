"""Counts the steps of a search that runs in one process, and stops it at its budget or its time limit."""

from certify.dimensions.prover import Effort, OutOfBudget
from certify.running.clock import PastLimit
from checker.core.syntax.limits import FILE_BYTES

MAX_ENTRIES = FILE_BYTES // 32  # of a proof, whose entries are short lists of numbers
OPERATIONS_PER_STEP = 10  # an operation on a short set of rows takes about a tenth of a microsecond
OPERATIONS_BETWEEN_LOOKS = 5000  # at the clock


class Meter:
    def __init__(self, effort: Effort) -> None:
        self.clock, self.budget = effort.runner.clock, effort.budget * OPERATIONS_PER_STEP
        self.restart()

    def restart(self) -> None:
        """Begin on another value, which has a budget of its own."""
        self.spent, self._next_look = 0, 0.0

    def spend(self, operations: int) -> None:
        self.spent += operations
        if self.spent > self._next_look:
            if self.spent > self.budget:
                raise OutOfBudget
            self.clock.mind_the_time()
            self._next_look = min(self.spent + OPERATIONS_BETWEEN_LOOKS, self.budget)


def require_proof_fits(entries: int) -> None:
    """Stop a search whose proof has grown to this many entries, if no checker would read it."""
    if entries > MAX_ENTRIES:
        raise PastLimit(f"the proof would pass the size limit of {MAX_ENTRIES:,} entries")
