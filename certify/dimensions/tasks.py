"""The search in pieces. Threads and cluster workers run the same tasks.

An engine works on a task for a moment, then hands back what is left as further tasks. Where it stops changes
nothing: read in order, the results always give the same tree, witness and count of steps.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

# A tree entry is one integer, so that a piece of the tree is a flat array in depth-first order.
COORDINATE_SHIFT, DEPTH_SHIFT, BRANCHES = 8, 1, 1

Choices = tuple[int, ...]  # coordinates, or for the graph dimensions places in a list of pairs


class Task(NamedTuple):
    size: int  # of the shattered set to look for
    width: int  # 0 to try every case; otherwise only this many of the most promising in each node
    record: bool  # whether to keep the tree
    path: Choices  # the coordinates chosen on the way to this node
    candidates: Sequence[int]
    branches: range | None = None  # the places in `candidates` to branch on; None if they are not yet refined

    def halves(self) -> list["Task"]:
        if self.branches is None or len(self.branches) < 2:
            return [self]
        middle = len(self.branches) // 2
        return [self._replace(branches=part) for part in (self.branches[:middle], self.branches[middle:])]


class Result(NamedTuple):
    entries: Sequence[int]
    steps: int
    witness: Choices | None
    rest: list[Task]


Engine = Callable[[Task], Result]


class Compiled(Protocol):
    """An engine that has to be compiled before its first task."""

    def __call__(self, task: Task) -> Result: ...

    def is_cached(self) -> bool:
        """Whether an earlier run has compiled it."""
