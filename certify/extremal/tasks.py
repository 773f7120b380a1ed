"""One bounded run of the solver, and its three outcomes. Plain data, so that it can cross to a process."""

from collections.abc import Sequence
from typing import NamedTuple

Clause = Sequence[int]  # signed variables, as in DIMACS
PseudoCube = tuple[int, tuple[int, ...]]  # which projection, and the places of its patterns there
Step = tuple[Clause, Sequence[int]]


class Task(NamedTuple):
    clauses: list[Clause]
    words: int  # the variables from 1 to this are the class
    projections: list[list[int]]  # those that must hold no pseudo-cube: the variable of each pattern
    lines: list[range]  # of such a projection, as places of patterns
    list_size: int
    forbidden: list[PseudoCube]  # the pseudo-cubes known so far
    conflicts: int = 0  # the budget. Unlike a time, it ends every run of a task at the same point.
    case: tuple[int, ...] = ()  # literals that are assumed
    proving: bool = True


class Found(NamedTuple):
    words: list[int]  # the places of the class's rows


class Refuted(NamedTuple):
    """Hints count from 1 through the task's clauses, `forbidden` and `steps`. The last denies the case."""

    forbidden: list[PseudoCube]
    steps: list[Step]


class Open(NamedTuple):
    forbidden: list[PseudoCube]
    splitters: list[int]  # variables to split the case on


Outcome = Found | Refuted | Open
