"""What is proved about a fitted learner's error, and what that assumes."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from certify.learning.reals import written
from certify.measures.results import Dimension
from certify.support.display import Displayed, Fields
from certify.support.text import counted

SOME_ROW_FITS = "some row fits every true label, seen or not"
PRIOR_HOLDS = "the prior list holds the true label at every point"


def independent_draws(points: int | None) -> str:
    where = "" if points is None else f" on these {counted(points, 'point')}"
    return f"examples are drawn independently, after the class was fixed, from one distribution{where}"


def with_confidence(delta: Fraction) -> str:
    return f"with probability at least {written(1 - delta)}"


def stated(d: Dimension) -> str:
    value = f"{d.upper}" if d.lower == d.upper else f"from {d.lower} to {d.upper} ({d.stopped})"
    return f"the {d.name} d is {value}"


@dataclass(frozen=True, repr=False)
class Guarantee(Displayed):
    """With probability 1 - `delta`, the error is from `low` to `high`, if the `assumptions` hold.

    If `delta` is None, it is the expected error that lies there. A sample too small for any promise gets
    `high` = 1. `dimension` holds the least and the greatest possible d, where the guarantee rests on d.
    """

    statement: str
    assumptions: tuple[str, ...]
    low: float
    high: float
    delta: Fraction | None = None
    dimension: tuple[int, int] | None = None
    notes: tuple[str, ...] = ()

    def fields(self) -> Fields:
        first, *others = self.assumptions
        return [("Guarantee", self.statement), ("Assuming", f"that {first}")] + [
            ("", f"that {assumption}") for assumption in others
        ]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"delta": self.delta and str(self.delta)}

    __repr__ = Displayed.__str__
