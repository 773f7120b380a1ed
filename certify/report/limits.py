"""How much each format shows, and which steps."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from certify.support.errors import InputError

Steps = str | Iterable[int] | None

MAX_STEPS = 20_000  # in one report: a page of several megabytes
WIDE = 40  # past this many coordinates, a row is shown only where it matters
PRINTED_STEPS = 500  # when the page is printed
GRAPH_NODES, GRAPH_LINKS = 64, 200  # a larger drawing cannot be read
GRAPH_COLOURS = 16  # eight colours, each plain or dashed
TREE_LEAVES = 32  # a larger tree would not fit on a page


@dataclass(frozen=True)
class Limits:
    steps: int  # shown unless others are chosen
    values: int  # the side of the largest matrix that is written out
    picture: int  # the side of the largest that is drawn
    table_rows: int
    draws: bool = False
    brief: bool = False  # for a paper, which leaves out what holds for every class


LIMITS = {
    "text": Limits(steps=50, values=30, picture=80, table_rows=64),
    "latex": Limits(steps=500, values=16, picture=120, table_rows=128, brief=True),
    "html": Limits(steps=MAX_STEPS, values=20, picture=400, table_rows=2048, draws=True),
}
NOTEBOOK = replace(LIMITS["html"], steps=500, picture=200, table_rows=128)  # it is saved with the notebook


def chosen_steps(steps: Steps, total: int) -> list[int]:
    """Step numbers, which start at 1, from a list or from text. None stands for all.

    >>> chosen_steps("1-3, 9-", 10), chosen_steps([4, 2], 10), chosen_steps("all", 2)
    ([1, 2, 3, 9, 10], [2, 4], [1, 2])
    """
    if steps is None or (isinstance(steps, str) and steps.strip().lower() == "all"):
        return list(range(1, total + 1))
    if isinstance(steps, str):
        ranges = [_range(part, total) for part in steps.split(",")]
    else:
        ranges = [(t, t) for t in (steps if isinstance(steps, Iterable) else [steps])]
    for t in (end for ends in ranges for end in ends):
        if not (isinstance(t, int | np.integer) and 1 <= t <= total):
            raise InputError(f"there is no step {t!r}: the steps are numbered from 1 to {total}")
    if not ranges:
        raise InputError("no step is chosen")
    return sorted({t for first, last in ranges for t in range(first, last + 1)})


def _range(text: str, total: int) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,16})\s*(?:([-–])\s*([0-9]{1,16})?\s*)?", text)
    if not match or (match[3] and int(match[3]) < int(match[1])):
        raise InputError(f"steps are written as in 7 or 1-10,25,40- or all, not {text!r}")
    return int(match[1]), int(match[3] or (total if match[2] else match[1]))


def evenly_spaced(steps: list[int], most: int) -> list[int]:
    """At most this many of the steps, the first and the last among them.

    >>> evenly_spaced(list(range(1, 10)), 3)
    [1, 5, 9]
    """
    return steps if len(steps) <= most else [steps[i * (len(steps) - 1) // (most - 1)] for i in range(most)]
