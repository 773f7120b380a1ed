"""What the check of one file may draw on: an amount of work, other cores, and the folder of its parts."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from checker.core.syntax.limits import within

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # as `map` does, on any cores


class Work:
    """The count keeps a small file from holding the checker for long.

    Its unit is roughly a tenth of a microsecond, but no verdict depends on a clock.
    """

    def __init__(self, limit: float, parts: str | None = None, spread: Spread = map) -> None:
        self.done, self.limit, self.parts, self.spread = 0, limit, parts, spread

    def spend(self, units: int) -> None:
        self.done += units
        if self.done > self.limit:  # tested here first, since this runs for every cell
            within(self.done, self.limit, "work for a file of this size")
