"""One bounded run of the solver, and its three outcomes.

They are plain data. So they cross to another process, and an outcome is kept on disk under its task's digest.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from certify.extremal.encoding import Plan
from certify.extremal.swaps import Symmetry

Case = tuple[int, ...]  # the literals that are assumed
Forbidden = tuple[Sequence[int], Sequence[Sequence[int]]]  # coordinates, and a pseudo-cube on them
Listed = tuple[int, Sequence[int]]  # which of the question's bounds a class breaks, and its words' numbers


class Task(NamedTuple):
    plan: Plan
    conflicts: int  # the budget. Unlike a time, it ends every run of a task at the same point.
    case: Case = ()
    forbidden: Sequence[Forbidden] = ()  # what earlier runs have learnt
    listed: Sequence[Listed] = ()
    prescribed: Symmetry | None = None  # look only at the classes that this leaves unchanged, with no proof
    every: bool = False  # look for every class, with no proof


class Found(NamedTuple):
    classes: Sequence[Sequence[int]]  # the numbers of the words of each


class Refuted(NamedTuple):
    """A leaf of the format. Its refutation is in binary LRAT: `size` bytes whose digest is `part`."""

    forbidden: Sequence[Forbidden]
    listed: Sequence[Sequence[Any]]  # with their proofs
    part: str
    size: int


class Open(NamedTuple):
    forbidden: Sequence[Forbidden] = ()
    listed: Sequence[Listed] = ()
    splitters: Sequence[int] = ()  # variables to split the case on


Outcome = Found | Refuted | Open
Result = tuple[Outcome, bytes]  # with the refutation, if there is one
