"""The usual claims about one class, with the values that the conditions name."""

from typing import Any

from certify.dimensions.exponential import ExponentialRule
from certify.dimensions.kinds import RULES
from certify.dimensions.rule import OutOfTime, Rule
from certify.dimensions.search import Bounds, search
from certify.extremal.question import DIMENSIONS, Question
from certify.model.certificate import Claim
from certify.model.classes import HypothesisClass


def evidence(H: HypothesisClass, question: Question, time_limit: float | None = None) -> list[Claim] | None:
    """A claim for each bound on a dimension, or None if the class does not meet the conditions."""

    def finished(rule: Rule[Any], **options: Any) -> Bounds:
        bounds = search(rule, time_limit=time_limit, **options)
        if bounds.stopped:
            raise OutOfTime
        return bounds

    def at_least(measure: str, value: int) -> Claim | None:
        rule = RULES[measure](H, question.list_size)
        rule.ceiling = min(rule.ceiling, value)  # where the search stops
        bounds = finished(rule, record=False)
        return bounds.claims(rule)[0] if bounds.lower == value else None

    def at_most(measure: str, value: int) -> Claim | None:
        if at_least(measure, value + 1):
            return None
        rule = RULES[measure](H, question.list_size)
        if isinstance(rule, ExponentialRule) and len(rule.candidates) <= value:
            rule.candidates = list(range(H.coordinates))  # as the format has it, where twins are needed
        # The search goes on from a set that it takes to be shattered, and so begins with the size to refute.
        return rule.claim("at-most", value, {"tree": finished(rule, shattered=tuple(range(value))).tree})

    if not question.floor("size") <= len(H) <= question.ceiling("size"):
        return None
    claims = []
    for measure in DIMENSIONS:
        for bounds, prove in (question.at_least, at_least), (question.at_most, at_most):
            if measure in bounds:
                if (claim := prove(measure, bounds[measure])) is None:
                    return None
                claims.append(claim)
    return claims
