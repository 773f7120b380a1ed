"""The usual claims about one class, with the values that the conditions name."""

from collections.abc import Iterator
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
    if not question.floor("size") <= len(H) <= question.ceiling("size"):
        return None
    claims = []
    for claim in _claims(H, question, time_limit):
        if claim is None:
            return None
        claims.append(claim)
    return claims


def _claims(H: HypothesisClass, question: Question, time_limit: float | None) -> Iterator[Claim | None]:
    for measure in DIMENSIONS:
        if measure in question.at_least:
            yield _at_least(RULES[measure](H, question.list_size), question.at_least[measure], time_limit)
        if measure in question.at_most:
            rule, most = RULES[measure](H, question.list_size), question.at_most[measure]
            if isinstance(rule, ExponentialRule) and len(rule.candidates) <= most:
                rule.candidates = list(range(H.coordinates))  # as the format has it, where twins are needed
            yield _at_most(rule, most, time_limit)


def _at_least(rule: Rule[Any], value: int, time_limit: float | None) -> Claim | None:
    rule.ceiling = min(rule.ceiling, value)
    bounds = _finished(search(rule, record=False, time_limit=time_limit))
    return bounds.claims(rule)[0] if bounds.lower == value else None


def _at_most(rule: Rule[Any], value: int, time_limit: float | None) -> Claim | None:
    """The search goes on from a set that it takes to be shattered, and so begins with the size to refute."""
    bounds = _finished(search(rule, shattered=tuple(range(value)), time_limit=time_limit))
    return rule.claim("at-most", value, {"tree": bounds.tree}) if bounds.upper == value else None


def _finished(bounds: Bounds) -> Bounds:
    if bounds.stopped:
        raise OutOfTime
    return bounds
