"""The claim `census`: the proof that a list has each maximum class exactly once, up to symmetry."""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import Any

from certify.dimensions.prover import Effort
from certify.extremal.deciding import FULL, Decision
from certify.extremal.encoding import Plan
from certify.extremal.proofs import Argument, Writer
from certify.extremal.question import Question
from certify.extremal.solvers import solvers_on
from certify.extremal.swaps import Symmetry
from certify.extremal.tasks import Found, Task
from certify.extremal.workspace import Workspace
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass
from certify.model.spaces import Space
from certify.running.runner import Runner
from certify.structure.symmetry import to_canonical
from certify.support.errors import NotVerifiedError
from certify.support.progress import progress

ENDLESS = 2**31 - 1  # conflicts


def census_certificate(classes: Sequence[HypothesisClass], list_size: int, d: int) -> Certificate:
    """The solver lists the copies of the classes that the formula leaves, and then refutes the rest."""
    size, n, k = classes[0].shape()
    space, d = Space(k, n), min(d, n)
    question = Question.asked(space, list_size, {"size": size, "ds": d}, {"size": size})
    workspace, effort = Workspace(), Effort(Runner(workers=1), inf)
    with solvers_on(Runner(), workspace) as solvers, progress("Proving that the list is complete") as tick:
        with solvers.outcomes(
            deque([Task(Plan(question, copies=()), ENDLESS, every=True)]), tick
        ) as outcomes:
            _, found = next(outcomes)
        copies = tuple(map(tuple, found.classes)) if isinstance(found, Found) else ()
        decision = Decision(Plan(question, copies=copies))
        argument = decision.within(FULL, solvers, tick) or decision.by_cases(solvers, tick)
    if not isinstance(argument, Argument):
        raise NotVerifiedError("the solver's list of the census is not whole, which is a fault in sauercert")
    writer, [bound] = Writer(argument, workspace), question.upper
    proof = {
        "maximum": [(bound.claim(H, effort) or {}).get("proof") for H in classes],
        "copies": _as_images([[space.words[u] for u in copy] for copy in copies], classes),
        "symmetries": [],
        "tree": writer.tree(argument),
    }
    statement = {
        "kind": "census",
        "list_size": list_size,
        "degree": d,
        "classes": [H.rows.tolist() for H in classes],
    }
    return Certificate(space, [statement | {"proof": proof}], parts=writer.parts).verified()


def _as_images(copies: list[list[Any]], classes: Sequence[HypothesisClass]) -> list[Any]:
    """For each copy, the number of its class and a symmetry that maps that class onto it."""
    to_forms = list(map(to_canonical, classes))
    number = {symmetry.apply(H): i for i, (symmetry, H) in enumerate(zip(to_forms, classes, strict=True))}
    entries = []
    for rows in copies:
        copy = HypothesisClass.from_labels(rows, classes[0].alphabet_size)
        to_form = to_canonical(copy)
        if (i := number.get(to_form.apply(copy))) is None:
            raise NotVerifiedError(f"the census lacks {rows}, which is a fault in sauercert")
        onto = to_forms[i].then(to_form.inverse())
        sources = onto.inverse().coordinates  # a proof says where each label comes from
        entries.append([i, Symmetry(sources, tuple(onto.labels[j] for j in sources))])
    return entries
