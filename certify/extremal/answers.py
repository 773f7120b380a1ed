"""The certificates of what a search has found."""

from typing import Any

from certify.extremal.evidence import Evidence
from certify.extremal.proofs import Argument, Writer
from certify.extremal.question import Question
from certify.extremal.search import Goal
from certify.extremal.workspace import Workspace
from certify.model.certificate import Certificate
from certify.model.saving import Sought


def about_the_class(found: Evidence, question: Question, stopped_short_of: Goal | None) -> Certificate:
    """The usual claims. With bounds on the size alone, the class gets a claim that holds for every class."""
    n = question.space.coordinates
    trivial = {"kind": "ds-at-most", "list_size": question.list_size, "value": n, "proof": {"tree": []}}
    claims = list(found.claims.values()) or [trivial]
    return Certificate(found.hypotheses, claims, origin=_sought(question, stopped_short_of))


def some_class(found: Evidence, question: Question, stopped_short_of: Goal | None) -> Certificate:
    """Unlike the usual claims, this one says that the class is in the space."""
    claim = question.statement("some") | {"proof": _exhibit(found)}
    return Certificate(question.space, [claim], origin=_sought(question, stopped_short_of))


def no_class(question: Question, argument: Argument, workspace: Workspace) -> Certificate:
    writer = Writer(argument, workspace)
    claim = question.statement("none") | {"proof": writer.proof()}
    return Certificate(question.space, [claim], parts=writer.parts)


def best_class(
    found: Evidence, question: Question, goal: Goal, argument: Argument, workspace: Workspace
) -> Certificate:
    writer = Writer(argument, workspace)
    proof = _exhibit(found) | {"none": writer.proof()}
    claim = question.statement(goal) | {"value": len(found.hypotheses), "proof": proof}
    return Certificate(question.space, [claim], parts=writer.parts)


def _exhibit(found: Evidence) -> dict[str, Any]:
    conditions = {key: claim["proof"] for key, claim in found.claims.items()}
    return {"rows": found.hypotheses.rows, "conditions": conditions}


def _sought(question: Question, stopped_short_of: Goal | None) -> Sought:
    return Sought(question.space.to_json(), question.statement("none"), stopped_short_of)
