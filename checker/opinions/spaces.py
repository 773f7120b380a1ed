"""A claim about a space as a query in SMT-LIB, from the definitions of the measures alone.

It shares nothing with the formula that the checker refutes, and it breaks no symmetry.
"""

import math

from checker.claims.spaces.conditions import Conditions, read_conditions
from checker.claims.spaces.space import Space
from checker.core.compute.work import Work
from checker.core.syntax.errors import Rejected, Undecided
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer
from checker.opinions.definitions import DEFINITIONS, SMALL, Unknown, any_of, count_of
from checker.records import Query

MOST_LABELS = 6  # so that the sets of labels are few, even on one coordinate
MOST_COORDINATES = 6  # and so are the sets of coordinates, however few words are allowed


def no_class_query(space: Space, claim: Json) -> Query | None:
    """For `largest` and `smallest`, the query is about the harder half: that no class is better."""
    try:
        if claim["kind"] == "none":
            conditions = read_conditions(space, claim | {"proof": None})
        else:
            better = {"largest": Conditions.with_more_rows_than, "smallest": Conditions.with_fewer_rows_than}
            conditions = read_conditions(space, claim | {"proof": None}, "value")
            conditions = better[claim["kind"]](conditions, integer(claim["value"], "value", 1))
    except Rejected:
        return None
    bounds = []
    for side, size in ("at-most", conditions.most_rows), ("at-least", conditions.least_rows):
        values = {bound.key: bound.value for bound, own in conditions.by_name().values() if own == side}
        sizes = {} if size is None else {"size": size}
        bounds += [f"{key}-{side}-{value}" for key, value in sorted((values | sizes).items())]
    why_not = _why_not(conditions)
    return Query(
        name="-".join([str(conditions.ell), "none", *bounds]).replace("/", "over"),
        means=f"no class in the space meets [{', '.join(bounds)}] at list size {conditions.ell}",
        finds=f"a class that meets [{', '.join(bounds)}]",
        text=None if why_not else lambda: query(conditions),
        why_not=why_not,
    )


def _why_not(conditions: Conditions) -> str:
    """Empty if the question is small enough for z3."""
    space, most = conditions.space, SMALL
    for bound, side in conditions.by_name().values():
        if bound.measure.name not in DEFINITIONS:
            return f"there is no query for the {bound.measure.title}"
        most = min(most, DEFINITIONS[bound.measure.name].most_words[side])
    try:
        words = len(space.words(Work(math.inf)))
    except Undecided:
        words = most + 1
    if words > most or space.k > MOST_LABELS or space.n > MOST_COORDINATES:
        return f"its space has over {most} words, {MOST_LABELS} labels or {MOST_COORDINATES} coordinates"
    return ""


def query(conditions: Conditions) -> str:
    """Satisfiable exactly when a class meets the conditions."""
    H = Unknown(conditions.space.words(Work(math.inf)))
    size = count_of(H.rows.values())
    facts = [any_of(H.rows.values()), *(H.rows[word] for word in conditions.space.required)]
    if conditions.least_rows is not None:
        facts.append(f"(>= {size} {conditions.least_rows})")
    if conditions.most_rows is not None:
        facts.append(f"(<= {size} {conditions.most_rows})")
    for bound in conditions.upper:
        facts.append(DEFINITIONS[bound.measure.name].at_most(H, bound.ell, bound.value))
    for bound in conditions.lower:
        facts.append(DEFINITIONS[bound.measure.name].at_least(H, bound.ell, bound.value))
    lines = ["(set-info :smt-lib-version 2.6)", "(set-logic QF_LIA)"]
    lines += [f"(declare-const {name} {sort})" for name, sort in H.constants.items()]
    return "\n".join([*lines, *(f"(assert {fact})" for fact in facts), "(check-sat)"])
