"""How much of a search is done, judged from its course so far."""

import time
from collections.abc import Sequence
from math import comb

from certify.dimensions.tasks import Result, Task
from certify.support.text import duration


class Course:
    """A search is done with a set of candidates once it has shown that set not to be shattered.

    Each task stands for the sets that it is to rule out, so the tasks that are handed back say how many are
    left. Most sets are dropped in bulk at the top of the tree, and so only those below the root are counted.
    """

    def __init__(self, first: Task) -> None:
        self.size, self.start = first.size, time.monotonic()
        self.whole = self.left = 0
        self.root_done = False

    def record(self, task: Task, result: Result) -> None:
        """The task has ended with this result."""
        handed_back = sum(map(self._sets, result.rest))
        if self.root_done:
            self.left += handed_back - self._sets(task)
            return
        self.root_done, self.left = True, handed_back
        at_root: Sequence[Task] = [rest for rest in result.rest if not rest.path]
        self.whole = handed_back if at_root else 0

    def _sets(self, task: Task) -> int:
        """The sets whose first member, in the order of the candidates, is one that the task branches on."""
        places = task.branches or range(len(task.candidates))
        count, needed = len(task.candidates), self.size - len(task.path)
        return comb(count - places.start, needed) - comb(count - places.stop, needed)

    def seconds_left(self) -> float | None:
        """None until something below the root is done."""
        done = self.whole - self.left
        return (time.monotonic() - self.start) * min(self.left / done, 1e30) if done > 0 else None

    def remark(self) -> str:
        left = self.seconds_left()
        return "" if left is None else f"about {duration(left)} left"
