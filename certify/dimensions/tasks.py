"""The search in pieces. Threads and cluster workers run the same tasks.

An engine works on a task for a moment, then hands back what is left as further tasks. Where it stops changes
nothing: read in order, the results always give the same tree, witness and count of steps.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

# A tree entry is one integer, so that a piece of the tree is a flat array in depth-first order. Its lowest
# bits say that the coordinate does not survive, has an inner node, or survives but is not confirmed.
COORDINATE_SHIFT, DEPTH_SHIFT = 8, 2
LEAF, BRANCH, UNCONFIRMED = range(3)
KIND = 3  # those bits
# How much of the tree a task records.
NOTHING, NO_LEAVES, EVERYTHING = range(3)

Choices = tuple[int, ...]  # coordinates, or for the graph dimensions places in a list of pairs


class Costs(NamedTuple):
    """The steps that a checker takes for each candidate of a node. A step is about a microsecond."""

    entry: int
    cell: int  # more for each cell
    line: int  # more for each cell and chosen coordinate

    def steps(self, cells: int, depth: int) -> int:
        return self.entry + cells * (self.cell + self.line * depth)


class Task(NamedTuple):
    size: int  # of the shattered set to look for
    width: int  # 0 to try every case; otherwise only this many of the most promising in each node
    record: int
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


class Compiled(Protocol):
    """An engine that has to be compiled before its first task."""

    def __call__(self, task: Task) -> Result | None:
        """None if it leaves the task to the plain engine."""

    def is_cached(self) -> bool:
        """Whether an earlier run has compiled it."""
