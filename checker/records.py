"""The records that describe a kind of claim and a kind of class. checker/kinds.py is the table of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol

from checker.core.rules.verdict import Check
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import method_of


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
class Dimension:
    """`name` begins the names of its claims. `words` may take the claim's `list_size`."""

    name: str
    words: str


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


@dataclass(frozen=True)
class ClaimKind:
    """A kind of claim, with one method of proof. Only `name`, `method` and `check` bear on a verdict."""

    name: str
    check: Check
    # Its sentence, in ASCII. It names every key of the claim but `kind` and `proof`, in braces.
    words: str
    # How to write a key's value, where JSON will not do. The value is unchecked: raise Rejected on a bad one.
    spell: Mapping[str, Callable[[Json], str]] = field(default_factory=dict)
    method: str | None = None
    # For a bound on a dimension: which, and from which side. `value` is then the bound.
    dimension: Dimension | None = None
    side: Literal["at least", "at most"] | None = None
    # Given the class and a claim that may be malformed, the query for it, if there is one.
    query: Callable[[Any, Json], Query | None] | None = None
    # Given the class, a verified claim and all the file's claims, the sentences that follow from it.
    consequences: Callable[[Any, Json, list[Json]], Iterable[str]] | None = None

    def proved_by(self, check: Check, method: str | None = None) -> "ClaimKind":
        """The same statement, by another method or about another kind of class, whose query would differ."""
        return replace(self, check=check, method=method, query=None)


def at_least(dimension: Dimension, check: Check) -> ClaimKind:
    words = f"{dimension.words} is at least {{value}}"
    return ClaimKind(f"{dimension.name}-at-least", check, words, dimension=dimension, side="at least")


def at_most(
    dimension: Dimension, check: Check, query: Callable[[Any, Json], Query | None] | None = None
) -> ClaimKind:
    name, words = f"{dimension.name}-at-most", f"{dimension.words} is at most {{value}}"
    return ClaimKind(name, check, words, dimension=dimension, side="at most", query=query)


@dataclass(frozen=True)
class ClassKind:
    """A kind of class, with the claims that can be made about it."""

    read: Callable[[Json], Subject]
    claims: Sequence[ClaimKind]
    # What the class consists of, such as "10 rows". Its n and k are printed after this.
    words: Callable[[Any], str]
    # The class as lines of cells, for a reader to compare with their data. None if it has no rows.
    table: Callable[[Any], Iterable[Sequence[str]]] | None = None

    def named(self, name: str) -> list[ClaimKind]:
        """The records of a kind of claim, one for each method. The first describes the statement."""
        return [kind for kind in self.claims if kind.name == name]

    def check_for(self, claim: Json) -> Check | None:
        """Under an unknown method the first check reads the statement, and `proof_of` then stops it."""
        kinds = self.named(claim["kind"])
        matching = [kind for kind in kinds if kind.method == method_of(claim)]
        return (matching or kinds)[0].check if kinds else None
