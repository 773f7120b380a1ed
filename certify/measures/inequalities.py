"""An inequality between two numbers, each of which may be known only within bounds."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from certify.support.text import readable

Number = int | Fraction


def spelled(number: Number, spell: Callable[[int], str]) -> str:
    top, bottom = Fraction(number).as_integer_ratio()
    return f"{spell(top)}/{spell(bottom)}" if bottom > 1 else spell(top)


class Range(NamedTuple):
    """Bounds on a number. They differ only where a search stopped early."""

    lower: Number
    upper: Number

    def through(self, increasing: Callable[[Any], Number]) -> "Range":
        low = increasing(self.lower)
        return Range(low, low if self.lower == self.upper else increasing(self.upper))

    def __str__(self) -> str:
        low, high = (spelled(number, readable) for number in self)
        return low if self.lower == self.upper else f"({low} to {high})"


class Inequality(NamedTuple):
    source: str
    statement: str
    left: Range
    right: Range

    @property
    def holds(self) -> bool | None:
        """Whether left ≤ right, or None if the bounds that were found in time do not tell."""
        if self.left.upper <= self.right.lower:
            return True
        return False if self.left.lower > self.right.upper else None


Ranges = Mapping[str, Range]  # by the name of the measure


def exactly(number: Number) -> Range:
    return Range(number, number)
