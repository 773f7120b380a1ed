"""`certify.find`: a class in [k]^n that meets some conditions, the largest one, or a proof of none."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from certify.extremal.encoding import TooLargeError
from certify.extremal.question import Question
from certify.extremal.search import Search, class_certificate
from certify.model.bounds import natarajan_bound
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass
from certify.model.saving import Sought
from certify.running.clock import Clock, OutOfTime, PastLimit
from certify.running.runner import Runner, terminated_as_interrupted
from certify.support.display import Displayed, Fields
from certify.support.errors import InputError
from certify.support.progress import announce
from certify.support.text import counted
from certify.support.wording import worded
from checker.words import claim_in_words

SHOWN_ROWS = 100
Answer = Literal["found", "none", "unknown"]


@dataclass(frozen=True, repr=False)
class Finding(Displayed):
    """What `find` learnt. The answer is "unknown" if the search `stopped` first, for the reason given there.

    `hypotheses` is the class that was found, or the largest so far, and `class_certificate` has the usual
    claims that it meets the conditions. `certificate` proves the answer: it is that same certificate, or one
    with the claim `none` or `largest`. Asked for the largest class, its size is from `lower` to `upper`,
    where 0 stands for no class.
    """

    answer: Answer
    hypotheses: HypothesisClass | None
    certificate: Certificate | None
    class_certificate: Certificate | None
    lower: int | None = None
    upper: int | None = None
    stopped: str | None = None

    @property
    def summary(self) -> str:
        if self.answer == "none":
            return "no class meets the conditions"
        if self.hypotheses is None:
            return str(self.stopped)
        rows = counted(len(self.hypotheses), "row")
        if self.stopped and self.upper:
            return f"{self.stopped}; the largest class has from {self.lower:,} to {self.upper:,} rows"
        return f"the largest class has {rows}" if self.upper else f"a class of {rows} meets the conditions"

    def fields(self) -> Fields:
        fields = [("Answer", f"{self.answer}: {self.summary}")]
        if self.certificate is not None:
            fields += [("Proved", claim_in_words(claim)) for claim in self.certificate.verdict.claims]
        if self.hypotheses is not None:
            lines = [" ".join(map(str, row)) for row in self.hypotheses.rows[:SHOWN_ROWS].tolist()]
            if (more := len(self.hypotheses) - SHOWN_ROWS) > 0:
                lines.append(f"and {more:,} more" + worded(python="", command_line=", which --json lists"))
            fields += [("" if u else "Rows", line) for u, line in enumerate(lines)]
        return fields

    def __repr__(self) -> str:
        return f"<Finding, {self.answer}: {self.summary}>"


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C during `find`. It ends a loop or a script as usual, and `finding` keeps what was known."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.summary)
        self.finding = finding


def find(
    n: int,
    k: int,
    list_size: int = 1,
    *,
    at_most: Mapping[str, int] | None = None,
    at_least: Mapping[str, int] | None = None,
    largest: bool = False,
    time_limit: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Finding:
    """Find a non-empty class in [k]^n whose measures obey the bounds, or prove that there is none.

    The measures are "size", the number of rows, and the kinds of `dimension`: "ds", "natarajan",
    "exponential" and "graph". With `largest`, find a class with the most rows and prove that none has more.
    The search stops after `time_limit` seconds. It runs on `workers` cores, by default all, or on the Dask
    cluster at `scheduler`, and gives the same certificate either way.

    >>> find(2, 4, at_most={"natarajan": 1}, largest=True)
    <Finding, found: the largest class has 9 rows>
    >>> find(2, 2, at_most={"natarajan": 1}, at_least={"ds": 2}).answer
    'none'
    >>> find(2, 3, at_most={"natarajan": 1}, at_least={"ds": 2}).hypotheses.rows.tolist()
    [[0, 0], [0, 2], [1, 0], [1, 1], [2, 1], [2, 2]]
    """
    if not isinstance(largest, bool):
        raise InputError(f"largest must be True or False, not {largest!r}")
    search = Search(Question.asked(n, k, list_size, at_most, at_least), largest)
    try:
        with terminated_as_interrupted():
            with Runner(workers, scheduler, Clock(time_limit)) as runner:
                search.run(runner)
            search.conclude()
    except OutOfTime:
        return _finding(search, "the time ran out")
    except PastLimit as limit:
        return _finding(search, str(limit))
    except TooLargeError as error:
        if search.best is None:
            raise
        return _finding(search, str(error))
    except KeyboardInterrupt:
        if search.settled:
            announce("the proof is finished, and is being checked; interrupt again to give it up")
            with suppress(KeyboardInterrupt), terminated_as_interrupted():
                search.conclude()
        raise SearchInterrupted(_finding(search, "the search was interrupted")) from None
    return _finding(search)


def _finding(search: Search, stopped: str | None = None) -> Finding:
    H = search.best[0] if search.best else None
    about_class = class_certificate(*search.best, search.question).verified() if search.best else None
    if about_class is not None:
        question, stopped_short = search.question, search.largest and search.certificate is None
        goal: Literal["largest"] | None = "largest" if stopped_short else None
        about_class.origin = Sought(question.space.to_json(), question.statement("none"), goal)
    settled = search.certificate is not None or (H is not None and not search.largest)
    answer: Answer = "unknown" if not settled else "found" if H else "none"
    lower = upper = len(H or ()) if search.largest else None
    if lower is not None and not settled:
        upper = _upper(search, lower)
    certificate = search.certificate or about_class
    return Finding(answer, H, certificate, about_class, lower, upper, None if settled else stopped)


def _upper(search: Search, lower: int) -> int:
    """The Natarajan bound has no certificate, so it may narrow the gap but never close it."""
    q = search.question
    if search.best is None:
        return search.checked_upper
    bound = natarajan_bound(q.n, q.k, q.list_size, q.ceiling("natarajan"))
    return min(search.checked_upper, max(lower + 1, bound))
