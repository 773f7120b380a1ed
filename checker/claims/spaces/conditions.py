"""The space [k]^n, and conditions on the classes in it."""

from dataclasses import dataclass, replace

from checker.core.syntax.classes import digest_of
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import LARGEST, integer, record

DIMENSIONS = ("ds", "natarajan", "exponential", "graph")
MEASURES = ("size", *DIMENSIONS)


class Space:
    """The class kind `space`. It has no rows of its own."""

    m = None

    def __init__(self, part: Json) -> None:
        record(part, "the space", {"kind", "alphabet_size", "coordinates"})
        self.k = integer(part["alphabet_size"], "alphabet_size", 1)
        self.n = integer(part["coordinates"], "coordinates")
        self.digest = digest_of(f"space {self.k} {self.n}")


@dataclass(frozen=True)
class Conditions:
    """Bounds on the measures of a non-empty class in [k]^n, at the list size ℓ."""

    k: int
    n: int
    ell: int
    at_most: dict[str, int]
    at_least: dict[str, int]

    def with_more_rows_than(self, size: int) -> "Conditions":
        return replace(self, at_least=self.at_least | {"size": size + 1})


def read_conditions(space: Space, claim: Json, *other_keys: str) -> Conditions:
    """A lower bound is 1 or more, and an upper bound on a dimension is n or less."""
    record(claim, "the claim", {"kind", "list_size", "at_most", "at_least", "proof", *other_keys})
    ell = integer(claim["list_size"], "list_size", 1)
    at_most = record(claim["at_most"], "at_most", set(), MEASURES)
    at_least = record(claim["at_least"], "at_least", set(), MEASURES)
    for measure, bound in at_most.items():
        integer(bound, f"{measure} in at_most", 0, LARGEST if measure == "size" else space.n)
    for measure, bound in at_least.items():
        integer(bound, f"{measure} in at_least", 1)
    return Conditions(space.k, space.n, ell, at_most, at_least)
