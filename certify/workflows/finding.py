"""The result of `certify.find`."""

from dataclasses import dataclass
from typing import Any, Literal

from certify.extremal.search import Goal
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass
from certify.model.spaces import Space
from certify.support.display import Displayed, Fields
from certify.support.text import counted
from certify.support.wording import worded
from checker.words import claim_in_words

SHOWN_ROWS = 100
Answer = Literal["found", "none", "unknown"]


@dataclass(frozen=True, repr=False)
class Finding(Displayed):
    """What `find` learnt.

    Attributes
    ----------
    answer
        "found" or "none", or "unknown" if the search `stopped` first, for the reason given there.
    space
        What the question was about.
    goal
        "largest" or "smallest", if the question asked for that class.
    hypotheses
        The class that was found, or the best so far.
    certificate
        The proof of the answer. After a stop it shows only that the best class meets the conditions.
    class_certificate
        The usual claims about the class alone, one for each bound on a measure.
    lower, upper
        With a goal, the size of the class that it asks for is within these. 0 stands for no class, and
        `upper` is None while a search for the smallest class has found none.
    saved
        The file that holds `certificate`, if `find` was given an output and has written it.
    notes
        What became of that file, and of the work of a stopped search.
    """

    answer: Answer
    space: Space
    goal: Goal | None = None
    hypotheses: HypothesisClass | None = None
    certificate: Certificate | None = None
    class_certificate: Certificate | None = None
    lower: int | None = None
    upper: int | None = None
    stopped: str | None = None
    saved: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        if self.answer == "none":
            return "no class meets the conditions"
        if self.hypotheses is None:
            return str(self.stopped)
        rows = counted(len(self.hypotheses), "row")
        if self.goal is None:
            return f"a class of {rows} meets the conditions"
        if self.stopped:
            return f"{self.stopped}; the {self.goal} class has from {self.lower:,} to {self.upper:,} rows"
        return f"the {self.goal} class has {rows}"

    def fields(self) -> Fields:
        fields = [("Answer", f"{self.answer}: {self.summary}")]
        if self.space.alphabets is not None:
            fields.append(("Space", str(self.space)))
        if self.certificate is not None:
            fields += [("Proved", claim_in_words(claim)) for claim in self.certificate.verdict.claims]
        if self.hypotheses is not None:
            lines = [" ".join(map(str, row)) for row in self.hypotheses.rows[:SHOWN_ROWS].tolist()]
            if (more := len(self.hypotheses) - SHOWN_ROWS) > 0:
                lines.append(f"and {more:,} more" + worded(python="", command_line=", which --json lists"))
            fields += [("" if u else "Rows", line) for u, line in enumerate(lines)]
        return fields

    def to_json(self) -> dict[str, Any]:
        """What `certify find --json` prints."""
        rows = self.hypotheses.rows.tolist() if self.hypotheses else None
        sizes = {} if self.goal is None else {"lower": self.lower, "upper": self.upper}
        return {
            "answer": self.answer,
            "class": rows,
            "certificate": self.saved,
            "stopped": self.stopped,
        } | sizes

    def __repr__(self) -> str:
        return f"<Finding, {self.answer}: {self.summary}>"


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM during `find`. It ends a script as usual, and `finding` keeps what was known."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.summary)
        self.finding = finding
