"""What the command line knows about one path."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

from checker import EXIT_STATUS
from checker.core.syntax.classes import digest_of
from checker.core.syntax.parsing import Json

CONFIRMED, NOT_ATTEMPTED = "confirmed", "not attempted"


def worst(statuses: Iterable[str]) -> str:
    """The status that outranks the others. Having checked nothing is not having verified it.

    >>> worst(["VERIFIED", "UNDECIDED", "REJECTED"]), worst([])
    ('REJECTED', 'UNDECIDED')
    """
    return min(statuses, key=list(EXIT_STATUS).index, default="UNDECIDED")


@dataclass(frozen=True, eq=False)
class Statement:
    """The class digest, and each claim without its proof."""

    class_sha256: str
    claims: list[Json]

    def spelled_claims(self) -> list[str]:
        """One text for each JSON value. Python's own comparison would take `true` for 1."""
        return [json.dumps(claim, sort_keys=True) for claim in self.claims]

    @property
    def sha256(self) -> str:
        """The statement's digest. Unlike that of the class, it tells two questions about one space apart."""
        return digest_of(self.class_sha256, self.spelled_claims())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Statement):
            return False
        return self.class_sha256 == other.class_sha256 and self.spelled_claims() == other.spelled_claims()


@dataclass(frozen=True)
class Shape:
    """The size of a class. Its `kind` is None if each cell is one label."""

    rows: int | None
    coordinates: int
    alphabet_size: int
    kind: str | None
    words: str  # such as "10 rows"


@dataclass(frozen=True)
class Opinion:
    """What z3 or Lean made of a claim, or of the whole file if `claim` is None."""

    by: str
    claim: int | None
    outcome: str  # CONFIRMED, NOT_ATTEMPTED, or the status that the file gets
    detail: str = ""


@dataclass(frozen=True)
class Result:
    """True only when verified. `statement` is what the file says, and `pinned` what a manifest says."""

    path: str
    status: str
    reason: str = ""
    statement: Statement | None = None
    shape: Shape | None = None
    consequences: tuple[str, ...] = ()
    pinned: Statement | None = None
    opinions: tuple[Opinion, ...] = ()
    queries: tuple[str, ...] = ()
    formulas: tuple[str, ...] | None = None  # the DIMACS files written, if that was asked for
    table: str = ""  # the class as CSV, if that was asked for

    def __bool__(self) -> bool:
        return self.status == "VERIFIED"

    def failing(self, status: str, reason: str) -> "Result":
        """This result with one more fault. A status can only get worse."""
        reasons = f"{self.reason}; {reason}" if self.reason else reason
        return replace(self, status=worst([self.status, status]), reason=reasons)

    def hearing(self, opinions: Iterable[Opinion]) -> "Result":
        """This result with second opinions, failed by any that went against it."""
        result = replace(self, opinions=(*self.opinions, *(heard := tuple(opinions))))
        for opinion in heard:
            if opinion.outcome not in (CONFIRMED, NOT_ATTEMPTED):
                where = "" if opinion.claim is None else f"claim {opinion.claim}: "
                result = result.failing(opinion.outcome, where + opinion.detail)
        return result
