"""What every measure's search must offer, whether or not the measure is about shattered sets."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from certify.model.classes import HypothesisClass, SetFamily
from certify.model.list_classes import ListClass
from certify.running.clock import OutOfTime, PastLimit
from certify.running.runner import Runner
from certify.support.display import Fields
from certify.support.errors import InputError

AnyClass = HypothesisClass | SetFamily | ListClass
Proof = dict[str, Any]  # the `proof` of a claim


class OutOfBudget(Exception):
    """Ends the search, which then reports the bounds that it has."""


class Effort(NamedTuple):
    """What a search may spend: the runner's workers and clock, and `budget` steps on any one value.

    A step is about a microsecond of the Python checker's time.
    """

    runner: Runner
    budget: float = inf
    accepts_bounds: bool = False  # at a limit of size, even with no time limit


@dataclass(frozen=True)
class Witness:
    """What a result shows of why the measure has its value. Each measure adds its own attributes."""

    def fields(self, H: Any) -> Fields:
        """The lines that the command prints, in the names of the class H."""
        return []

    def as_json(self) -> dict[str, Any]:
        """The keys that `--json` adds."""
        return {}


class Bounds(NamedTuple):
    """What is known of a measure so far."""

    lower: int
    upper: int
    example: Any  # what `Prover.reach` gave for `lower`
    refutation: Proof | None = None  # the proof of `upper`, if one was asked for and found
    stopped: str | None = None  # why the search ended early, if it did
    seconds_left: float | None = None  # then, about how much longer it would have taken on its next value

    def __str__(self) -> str:
        return (
            str(self.lower) if self.lower == self.upper else f"at least {self.lower} and at most {self.upper}"
        )

    @contextmanager
    def reported_on_interrupt(self) -> Iterator[None]:
        """For the work that follows a search, so that Ctrl-C does not lose what the search found."""
        try:
            yield
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"The dimension is {self}.")
            raise


class Prover(ABC):
    """The search for one measure of one class, at one list size.

    A method that is given an `Effort` calls `effort.runner.clock.mind_the_time()` in any long loop, and may
    raise `OutOfBudget` or `PastLimit`. What it returns must not depend on the effort.
    """

    ceiling: int  # an upper bound on the measure that takes no search

    @abstractmethod
    def reach(self, value: int, effort: Effort) -> Any | None:
        """An example that shows the measure to be `value` or more, or None if it is less.

        The example is in any form that suits this prover. For 0 it comes at once, whatever the effort.
        """

    @abstractmethod
    def proof(self, example: Any) -> Proof:
        """The proof of the `-at-least` claim for the value that this example reached."""

    @abstractmethod
    def refute(self, value: int, effort: Effort) -> Proof | None:
        """The proof of the `-at-most` claim for `value`, or None if the measure is larger."""

    def witness(self, bounds: Bounds) -> Witness:
        """What the result holds and shows."""
        return Witness()

    def seconds_left(self) -> float | None:
        """About how much longer a stopped search would have taken on its last value, if it can say."""
        return None

    def adopt(self, witness: Witness, effort: Effort) -> Any | None:
        """An example quickly made from a smaller measure's witness, which reaches the same value."""
        return None

    def narrow(self, known: Bounds, effort: Effort, proving: bool) -> Iterator[Bounds]:
        """Yield ever closer bounds. The last are equal and, if `proving`, have a refutation.

        This tries one value after another. A measure that has a better way overrides it.
        """
        while known.lower < known.upper:
            if (example := self.reach(known.lower + 1, effort)) is None:
                known = known._replace(upper=known.lower)
            else:
                known = known._replace(lower=known.lower + 1, example=example)
            yield known
        if proving:
            yield known._replace(refutation=self.refute(known.upper, effort))

    def settle(self, effort: Effort, *, proving: bool, known: Bounds | None = None) -> Bounds:
        """The measure, or the bounds that are known when the budget or the time runs out.

        Whoever gives a time limit accepts bounds, and so gets them too at a limit of size.
        """
        bounds = known or Bounds(0, self.ceiling, self.reach(0, effort))
        try:
            for closer in self.narrow(bounds, effort, proving):
                bounds = closer
        except OutOfBudget:
            return bounds._replace(stopped="the budget ran out", seconds_left=self.seconds_left())
        except OutOfTime:
            return bounds._replace(stopped="the time ran out", seconds_left=self.seconds_left())
        except PastLimit as limit:
            if effort.runner.clock.seconds_left() is None and not effort.accepts_bounds:
                raise InputError(f"{limit}. The dimension is {bounds}.") from None
            return bounds._replace(stopped=str(limit))
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"The dimension is {bounds}.")
            raise
        return bounds
