"""Advice on a file that could mean several classes. It offers only readings that were tried and succeeded."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from certify.io.flags import ReadOptions
from certify.labels.unclear import Flags, UnclearError, as_typed
from certify.support.errors import InputError

MAX_TRIED_BYTES = 2**25  # each trial reads the whole file again, and a refusal should be quick
MOST_OFFERS = 2  # for each way to settle the first doubt
MOST_DOUBTS = 4  # that one offer settles


@dataclass(frozen=True)
class Outcome:
    """The class that a reading gives, and its shape in words."""

    hypotheses: object
    shape: str


def advised(error: UnclearError, given: Flags, size: int, read: Callable[[Flags], Outcome]) -> InputError:
    """The refusal of a file of `size` bytes, with each way to read it and the shape that this gives.

    Flags that settle one doubt may meet another. Then they are offered together with those that settle it.
    """
    trials = _Trials(given, read, left=0 if size > MAX_TRIED_BYTES else 12 if size > 2**20 else 60)
    found = [trials.offers_from(flags) for flags in error.readings]
    if not any(found):  # taking cells literally lets almost any file through, so it is the last resort
        found = [trials.offers_from(flags, literally=True) for flags in error.readings]
    offers = [*chain.from_iterable(found)]
    if not offers and not trials.left and size > 2**20:
        return InputError(f"{error}. The file is too large to try these out")
    message = error.offering(offers) if offers else error.doubt
    failed = (trials.fault(flags) for flags, its in zip(error.readings, found, strict=True) if not its)
    if fault := next((fault for fault in failed if fault not in ("", error.doubt)), None):
        message += f". Read in another way, the file has this fault: {fault}"
    return InputError(message)


@dataclass
class _Trials:
    """Readings of one file, of which no more than `left` are still to be tried."""

    given: Flags
    read: Callable[[Flags], Outcome]
    left: int
    results: dict[str, Outcome | InputError] = field(default_factory=dict)
    offered: set[object] = field(default_factory=set)  # each class is offered once

    def offers_from(self, start: Flags, literally: bool = False) -> list[str]:
        """The readings that succeed with these flags and the fewest others."""
        offers: list[str] = []
        readings = [start]
        for _ in range(MOST_DOUBTS):
            results = [(flags, self._result(flags)) for flags in readings]
            successes = [(flags, result) for flags, result in results if isinstance(result, Outcome)]
            for flags, outcome in successes:
                if outcome.hypotheses not in self.offered and len(offers) < MOST_OFFERS:
                    self.offered.add(outcome.hypotheses)
                    offers.append(f"{as_typed(flags)} ({outcome.shape})")
            if successes:
                break
            doubts = [(flags, result) for flags, result in results if isinstance(result, UnclearError)]
            readings = [more for flags, doubt in doubts for more in _continued(flags, doubt)]
            readings = [flags for flags in readings if literally or "literal" not in flags.keys() - start]
        return offers

    def fault(self, flags: Flags) -> str:
        """Why the file is refused with just these flags, if it is."""
        result = self.results.get(repr(flags))
        return "" if not isinstance(result, InputError) else getattr(result, "doubt", str(result))

    def _result(self, flags: Flags) -> Outcome | InputError | None:
        if repr(flags) not in self.results and self.left:
            self.left -= 1
            try:
                self.results[repr(flags)] = self.read(_joined(self.given, flags))
            except InputError as error:
                self.results[repr(flags)] = error.with_traceback(None)
        return self.results.get(repr(flags))


def _continued(flags: Flags, further: UnclearError) -> list[Flags]:
    """The readings to try after these flags have met a further doubt."""
    # What settled a doubt about a table may be needless once the rows are known to be sets or edges.
    afresh = [more for more in further.readings if more.get("input_format") in ("sets", "edges")]
    return [*afresh, *(_joined(flags, more) for more in further.readings)]


def _joined(flags: Flags, more: Flags) -> dict[str, Any]:
    """Later flags replace earlier ones, but the columns to drop add up."""
    dropped = [column for part in (flags, more) for column in ReadOptions.of(part).drop]
    return {**flags, **more} | ({"drop": dropped} if len(dropped) > 1 else {})
