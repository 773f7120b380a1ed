"""Conditions on the classes in a space: bounds on their size, and on their measures."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from checker.claims.measures import MEASURES, Measure
from checker.claims.spaces.space import Space
from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import Rejected, rejection, require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import LARGEST, integer, record, string

Value = int | Fraction


@dataclass(frozen=True)
class Bound:
    """A bound on one measure at the list size ℓ. `key` is as the claim has it, such as `ds@2`."""

    key: str
    measure: Measure
    ell: int
    value: Value

    def check(self, H: HypothesisClass, side: str, value: Value, proof: Json, work: Work) -> None:
        """The table's measure is on that side of the value. Only the proof comes from the file."""
        written = str(value) if self.measure.is_fraction else value
        try:
            self.measure.check(side)(H, self.measure.claim(side, self.ell, written, proof), work)
        except Rejected as error:
            raise Rejected(f"condition '{self.key}-{side}': {error}") from None


@dataclass(frozen=True)
class Conditions:
    """What a class in the space must obey. The bounds are in the order that the formula takes them."""

    space: Space
    ell: int
    upper: tuple[Bound, ...] = ()
    lower: tuple[Bound, ...] = ()
    most_rows: int | None = None
    least_rows: int | None = None

    def with_more_rows_than(self, size: int) -> "Conditions":
        return replace(self, least_rows=size + 1)

    def with_fewer_rows_than(self, size: int) -> "Conditions":
        return replace(self, most_rows=size - 1)

    def by_name(self) -> dict[str, tuple[Bound, str]]:
        """Each bound with its side, under the name that a proof calls it by, such as `ds@2-at-most`."""
        sides = ("at-most", self.upper), ("at-least", self.lower)
        return {f"{bound.key}-{side}": (bound, side) for side, bounds in sides for bound in bounds}


def read_conditions(space: Space, claim: Json, *other_keys: str) -> Conditions:
    """A lower bound is above 0, and an upper bound on a measure is n or less."""
    record(claim, "the claim", {"kind", "list_size", "at_most", "at_least", "proof", *other_keys})
    ell = integer(claim["list_size"], "list_size", 1)
    upper = read_bounds(claim["at_most"], "at_most", ell, space.n)
    lower = read_bounds(claim["at_least"], "at_least", ell, LARGEST)
    for bound in lower:
        require(bound.value > 0, f"{bound.key} in at_least must be above 0")
    most, least = claim["at_most"], claim["at_least"]
    most_rows = integer(most["size"], "size in at_most") if "size" in most else None
    least_rows = integer(least["size"], "size in at_least", 1) if "size" in least else None
    return Conditions(space, ell, upper, lower, most_rows, least_rows)


def read_bounds(bounds: Json, what: str, ell: int, most: int) -> tuple[Bound, ...]:
    """The bounds on measures, by measure and then by list size. `ell` is the claim's list size."""
    require(type(bounds) is dict, what + " must be an object, not {}", bounds)
    found = []
    for key, value in bounds.items():
        if key == "size":
            continue
        parts = re.fullmatch("([a-z-]+)(?:@([1-9][0-9]{0,15}))?", key)
        if parts is None or parts[1] not in MEASURES:
            raise rejection(what + " has unknown keys {}", [key])
        measure, own = MEASURES[parts[1]], parts[2] and integer(int(parts[2]), "a list size", 1)
        require(not own or measure.has_list_size, "{} names a list size for a measure that has none", key)
        require(not own or own != ell, "{} must be written without the claim's own list size", key)
        found.append(Bound(key, measure, own or ell, read_value(measure, value, f"{key} in {what}", most)))
    order = list(MEASURES)
    return tuple(sorted(found, key=lambda bound: (order.index(bound.measure.name), bound.ell)))


def read_value(measure: Measure, value: Json, what: str, most: int = LARGEST) -> Value:
    """An integer or, if the measure has such values, a string with a fraction in lowest terms."""
    if not measure.is_fraction:
        return integer(value, what, 0, most)
    parts = re.fullmatch("([0-9]{1,16})(?:/([1-9][0-9]{0,15}))?", string(value, what))
    if parts is None or str(Fraction(value)) != value or Fraction(value) > most:
        raise rejection(what + " must be a fraction from 0 to {} in lowest terms, not {}", most, value)
    return Fraction(value)
