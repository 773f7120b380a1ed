"""Peeling: deleting, one at a time, patterns with fewer than ℓ neighbours in some direction."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from certify.model.classes import HypothesisClass, distinct_rows

Pattern = tuple[int, ...]


class Departure(NamedTuple):
    time: int
    direction: int
    line: list[Pattern]  # the pattern and all its neighbours in that direction, whenever they leave


def peel(patterns: Iterable[Pattern], list_size: int) -> dict[Pattern, Departure]:
    """The patterns that can be peeled, in the order they leave. The others are the core.

    The core is the largest (ℓ+1)-pseudo-cube among the patterns, or empty. The order is breadth first, so
    that a pattern waits for few others.

    >>> list(peel([(0, 0), (0, 1), (1, 0), (1, 1), (2, 1)], list_size=1))
    [(2, 1)]
    """
    lines: dict[tuple[int, Pattern], list[Pattern]] = defaultdict(list)
    for p in patterns:
        for i in range(len(p)):
            lines[i, p[:i] + p[i + 1 :]].append(p)
    sizes = {key: len(line) for key, line in lines.items()}
    short = [key for key, size in sizes.items() if size <= list_size]
    departures: dict[Pattern, Departure] = {}
    for key in short:  # grows as lines become short
        for p in lines[key]:
            if p not in departures:
                departures[p] = Departure(len(departures), key[0], lines[key])
                for i in range(len(p)):
                    crossing = i, p[:i] + p[i + 1 :]
                    sizes[crossing] -= 1
                    if sizes[crossing] == list_size:
                        short.append(crossing)
    return departures


def pseudo_cube(H: HypothesisClass, coordinates: Iterable[int], list_size: int) -> list[int]:
    """One row for each pattern of the largest (ℓ+1)-pseudo-cube on these coordinates, if there is one."""
    projection, first = distinct_rows(H.rows[:, list(coordinates)])
    patterns = list(map(tuple, projection.tolist()))
    departures = peel(patterns, list_size)
    return sorted(u for p, u in zip(patterns, first.tolist(), strict=True) if p not in departures)
