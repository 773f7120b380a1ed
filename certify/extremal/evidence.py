"""The usual claims about one class, with the values that the conditions name."""

from certify.dimensions.prover import Effort
from certify.extremal.question import Question
from certify.measures.table import measures_of_labels
from certify.model.certificate import Claim
from certify.model.classes import HypothesisClass
from certify.running.clock import Clock
from certify.running.runner import Runner


def evidence(H: HypothesisClass, question: Question, time_limit: float | None = None) -> list[Claim] | None:
    """A claim for each bound on a measure, or None if the class does not meet the conditions."""
    if not question.floor("size") <= len(H) <= question.ceiling("size"):
        return None
    claims = []
    with Runner(clock=Clock(time_limit)) as runner:
        for name, measure in measures_of_labels().items():
            for bounds, prove in (question.at_least, measure.at_least), (question.at_most, measure.at_most):
                if name in bounds:
                    if (claim := prove(H, question.list_size, bounds[name], Effort(runner))) is None:
                        return None
                    claims.append(claim)
    return claims
