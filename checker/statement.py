"""Read what a certificate states and check no proof, for a caller who has another checker do that."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from checker import Verdict, _parse_quickly
from checker.core.compute.work import Work
from checker.core.rules.verdict import decide
from checker.core.syntax.errors import Rejected, Undecided
from checker.core.syntax.parsing import Json
from checker.kinds import KINDS


@dataclass(frozen=True)
class _NoChecks:
    read: Callable[[Json], Any]

    def check_for(self, claim: Json) -> None:
        return None


def read_statement(data: bytes) -> Verdict | None:
    """An UNDECIDED verdict that holds the statement, or None if that cannot be read."""
    kinds = {name: _NoChecks(kind.read) for name, kind in KINDS.items()}
    try:
        return decide(_parse_quickly(data), kinds, Work(0))
    except (Rejected, Undecided, MemoryError):
        return None
