"""The time limit of a search, and the two ways in which a search ends early."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from numbers import Real

from certify.support.errors import InputError
from certify.support.parameters import LARGEST_INTEGER


class OutOfTime(Exception):
    """Ends the search, which then reports what it has found so far."""


class PastLimit(Exception):
    """The search cannot go on, for the reason in the message."""


class Clock:
    """Counts down from `time_limit` seconds. It reads the time of day, so a copy works on another machine.

    >>> Clock().seconds_left(), 0 < Clock(60).seconds_left() <= 60
    (None, True)
    """

    def __init__(self, time_limit: float | None = None) -> None:
        self.deadline = inf
        if time_limit is not None:
            self.deadline = time.time() + require_amount(time_limit, "the time limit")

    def mind_the_time(self) -> None:
        """Raise `OutOfTime` if the limit has passed. Any loop that can take long calls this."""
        if time.time() > self.deadline:
            raise OutOfTime

    def seconds_left(self) -> float | None:
        """None if there is no limit."""
        return None if self.deadline == inf else max(0.0, self.deadline - time.time())

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For work that is not the search's own, such as compiling it."""
        start = time.monotonic()
        yield
        self.deadline += time.monotonic() - start


def require_amount(value: object, name: str) -> float:
    """As a Python float: added to the time of day, a float32 would round to minutes."""
    if isinstance(value, int) and value > LARGEST_INTEGER:
        return inf
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) >= 0:
        raise InputError(f"{name} must be a number from 0 up, not {value!r}")
    return float(value)
