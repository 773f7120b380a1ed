"""The SAT solver CaDiCaL, as python-sat ships it.

The documented wrapper starts its trace before an option can be set, so it cannot write LRAT. This module uses
the private one below it, `pysolvers`, and that is why pyproject.toml bounds the version of python-sat.
"""

import ctypes
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import pysolvers

_SATISFIABLE, _UNSATISFIABLE = 1, -1


class Cadical:
    """An incremental solver. Literals are signed integers, as in DIMACS."""

    def __init__(self, **options: int) -> None:
        with _without_its_variables():
            self.handle: Any = pysolvers.cadical195_new()
        for name, value in options.items():
            pysolvers.cadical195_set(self.handle, name, value)

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        for clause in clauses:
            pysolvers.cadical195_add_cl(self.handle, clause)

    @property
    def conflicts(self) -> int:
        return int(pysolvers.cadical195_acc_stats(self.handle)["conflicts"])

    def solve(self, conflicts: int) -> bool | None:
        """Whether the clauses are satisfiable, or None if so many more conflicts do not tell."""
        pysolvers.cadical195_cbudget(self.handle, conflicts)
        status = pysolvers.cadical195_solve_lim(self.handle, [], 0)  # 0 leaves Python's handler of Ctrl-C on
        return {_SATISFIABLE: True, _UNSATISFIABLE: False}.get(status)

    def model(self) -> set[int]:
        """The literals that are true."""
        return set(pysolvers.cadical195_model(self.handle))


@contextmanager
def cadical(trace: IO[bytes] | None, **options: int) -> Iterator[Cadical]:
    """A solver that writes its LRAT proof to `trace`. The proof is whole once the block is left."""
    solver = Cadical(**options) if trace is None else Cadical(lrat=1, **options)
    try:
        if trace is not None:
            pysolvers.cadical195_tracepr(solver.handle, trace)
        yield solver
    finally:
        pysolvers.cadical195_del(solver.handle, trace)
        # python-sat never flushes or closes the C stream that it opens on the trace.
        ctypes.CDLL("ucrtbase" if os.name == "nt" else None).fflush(None)


@contextmanager
def _without_its_variables() -> Iterator[None]:
    """A new solver takes options from the variables CADICAL_*, which would change a certificate's bytes."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("CADICAL_")}
    try:
        yield
    finally:
        os.environ.update(hidden)
