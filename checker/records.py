"""The records that describe a kind of claim and a kind of class. checker/kinds.py is the table of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from checker.claims.measures import SIDES, Measure
from checker.claims.spaces.claims import Refutations
from checker.core.rules.verdict import Check
from checker.core.syntax.parsing import Json


class Subject(Protocol):
    """What every kind of class has, however it is stored. `m` is None for one that has no rows."""

    @property
    def digest(self) -> str: ...
    @property
    def m(self) -> int | None: ...
    @property
    def n(self) -> int: ...
    @property
    def k(self) -> int: ...


@dataclass(frozen=True)
class Query:
    """A claim put to a solver, for which `unsat` means that it holds.

    `text` makes the SMT-LIB. It is None if the query is too large, and then `why_not` says so.
    """

    name: str  # for its file; with the class digest, it tells this query from every other
    means: str  # ends the sentence "unsat means that"
    finds: str  # ends "z3 finds". Braces take the numbers in the first true variable named on_i_j_...
    text: Callable[[], str] | None
    why_not: str = ""


# Given the class and a claim that may be malformed, the query for it, if there is one.
QueryMaker = Callable[[Any, Json], Query | None]


@dataclass(frozen=True)
class ClaimKind:
    """A kind of claim. Only `name` and `check` bear on a verdict. The check knows every method of proof."""

    name: str
    check: Check
    # Its sentence, in ASCII. It names every key of the claim but `kind` and `proof`, in braces.
    words: str
    # How to write a key's value, where JSON will not do. The value is unchecked: raise Rejected on a bad one.
    spell: Mapping[str, Callable[[Json], str]] = field(default_factory=dict)
    # For a bound on a measure: which, and from which of the `SIDES`. `value` is then the bound.
    measure: Measure | None = None
    side: str | None = None
    query: QueryMaker | None = None
    # For a claim that rests on refutations: it checks the rest of the claim, and yields those.
    refutations: Refutations | None = None
    # Given the class, a verified claim and all the file's claims, the sentences that follow from it.
    consequences: Callable[[Any, Json, list[Json]], Iterable[str]] | None = None


def bounds_on(measures: Mapping[str, Measure], queries: Mapping[str, QueryMaker]) -> list[ClaimKind]:
    """Both kinds of claim for each measure. `queries` is by the name of a kind that a solver can be asked."""
    kinds = []
    for measure in measures.values():
        for side in SIDES:
            name, words = f"{measure.name}-{side}", f"{measure.words} is {side.replace('-', ' ')} {{value}}"
            check = measure.check(side)
            kinds.append(ClaimKind(name, check, words, measure=measure, side=side, query=queries.get(name)))
    return kinds


@dataclass(frozen=True)
class ClassKind:
    """A kind of class, with the claims that can be made about it."""

    read: Callable[[Json], Subject]
    claims: Sequence[ClaimKind]
    # What the class consists of, such as "10 rows". Its n and k are printed after this.
    words: Callable[[Any], str]
    # The class as lines of cells, for a reader to compare with their data. None if it has no rows.
    table: Callable[[Any], Iterable[Sequence[str]]] | None = None

    def named(self, name: str) -> ClaimKind | None:
        return next((kind for kind in self.claims if kind.name == name), None)

    def check_for(self, claim: Json) -> Check | None:
        kind = self.named(claim["kind"])
        return kind.check if kind else None
