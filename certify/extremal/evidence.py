"""The usual claims about one class, with the values that the conditions name."""

from typing import NamedTuple

from certify.dimensions.prover import Effort
from certify.extremal.question import Question
from certify.measures.table import measures_of_labels
from certify.model.certificate import Claim
from certify.model.classes import HypothesisClass
from certify.running.clock import Clock
from certify.running.runner import Runner


class Evidence(NamedTuple):
    """A class that meets the conditions, with a claim for each bound on a measure, as in `ds@2-at-most`."""

    hypotheses: HypothesisClass
    claims: dict[str, Claim]


def evidence(H: HypothesisClass, question: Question, clock: Clock | None = None) -> Evidence | str:
    """For a class in the space: its evidence, or else a condition that it does not meet, in words."""
    if question.least_rows is not None and len(H) < question.least_rows:
        return f"the size is at least {question.least_rows:,}"
    if question.most_rows is not None and len(H) > question.most_rows:
        return f"the size is at most {question.most_rows:,}"
    names, claims = list(measures_of_labels()), {}
    with Runner(clock=clock) as runner:
        for bound in sorted(question.bounds, key=lambda bound: names.index(bound.name)):
            if (claim := bound.claim(H, Effort(runner))) is None:
                return str(bound)
            claims[f"{question.key(bound)}-{bound.side}"] = claim
    return Evidence(H, claims)
