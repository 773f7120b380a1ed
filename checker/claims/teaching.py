"""The claims about the teaching dimension and the recursive teaching dimension."""

from collections.abc import Container

from checker.claims.compute.parts import Parts
from checker.claims.compute.rivals import Coordinates, Differences
from checker.core.compute.counting import column_groupings
from checker.core.compute.row_sets import RowSet, row_set
from checker.core.compute.work import Work
from checker.core.rules.tree import without_twins
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import require
from checker.core.syntax.limits import ROW_SET_BITS, within
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import increasing, integer, items, proof_of, record


def check_teaching_at_most(H: HypothesisClass, claim: Json, work: Work) -> None:
    """Each row has a teaching set in the class."""
    value = stated_value(claim, H.n)
    sets, parts = one_for_each(proof_of(claim, {"sets"})["sets"], "sets", H.m), Parts(H, work)
    for u, listed in enumerate(sets):
        check_teaching_set(H, u, listed, value, parts.everything ^ 1 << u, parts)


def check_recursive_teaching_at_most(H: HypothesisClass, claim: Json, work: Work) -> None:
    """`order` names every row once, and each row has a teaching set among the rows from it on."""
    value = stated_value(claim, H.n)
    proof = proof_of(claim, {"order", "sets"})
    order = [integer(u, "each of the order", 0, H.m - 1) for u in items(proof["order"], "the order")]
    require(sorted(order) == list(range(H.m)), "the order must name each of the {} rows once", H.m)
    parts = Parts(H, work)
    later = parts.everything
    for u, listed in zip(order, one_for_each(proof["sets"], "sets", H.m), strict=True):
        later ^= 1 << u
        check_teaching_set(H, u, listed, value, later, parts)


def check_teaching_at_least(H: HypothesisClass, claim: Json, work: Work) -> None:
    """One row has no teaching set of fewer than `value` coordinates in the class."""
    value = stated_value(claim, H.n)
    proof = proof_of(claim, {"row", "steps"})
    u = integer(proof["row"], "the row", 0, H.m - 1)
    check_steps(H, u, range(H.m), value, proof["steps"], first_candidates(H, work), work)


def check_recursive_teaching_at_least(H: HypothesisClass, claim: Json, work: Work) -> None:
    """No row of the subclass `rows` has a teaching set of fewer than `value` coordinates in it."""
    value = stated_value(claim, H.n)
    proof = proof_of(claim, {"rows", "steps"})
    rows = increasing(proof["rows"], "the rows", H.m, least=1)
    subclass, candidates = set(rows), first_candidates(H, work)
    for u, steps in zip(rows, one_for_each(proof["steps"], "lists of steps", len(rows)), strict=True):
        check_steps(H, u, subclass, value, steps, candidates, work)


def stated_value(claim: Json, n: int) -> int:
    record(claim, "the claim", {"kind", "value", "proof"})
    return integer(claim["value"], "value", 0, n)


def one_for_each(listed: Json, what: str, rows: int) -> Json:
    count = len(items(listed, f"the {what}"))
    require(count == rows, f"there are {{}} {what} for {{}} rows", count, rows)
    return listed


def first_candidates(H: HypothesisClass, work: Work) -> Coordinates:
    """The coordinates that have no earlier twin."""
    return row_set(without_twins(column_groupings(H.rows, work)), H.n)


def check_teaching_set(
    H: HypothesisClass, u: int, listed: Json, value: int, others: RowSet, parts: Parts
) -> None:
    """The set has at most `value` coordinates, and none of the other rows agrees with row u on them all."""
    chosen = increasing(listed, "a teaching set", H.n)
    require(len(chosen) <= value, "row {} has {} coordinates, above the value {}", u, len(chosen), value)
    for j in chosen:
        others = parts.part(others, j, H.rows[u][j])
    require(not others, "row {} agrees with row {} on its set {}", others.bit_length() - 1, u, listed)


def check_steps(
    H: HypothesisClass,
    u: int,
    subclass: Container[int],
    value: int,
    steps: Json,
    candidates: Coordinates,
    work: Work,
) -> None:
    """The steps show that row u has no teaching set of fewer than `value` coordinates in the subclass.

    A case holds the coordinates chosen so far, the candidates, and how many of those may still be chosen.
    """
    differences = Differences(H, u, work)
    cases = [(0, candidates, value - 1)] if value else []
    for i, step in enumerate(items(steps, "the steps")):
        require(len(cases) > 0, "row {} has no case left for step {}", u, i)
        chosen, candidates, room = cases.pop()
        work.spend(20 * differences.cost)
        if type(step) is list:
            # Rule 2. The rivals are other rows of the subclass that agree with row u where it is chosen.
            rivals = increasing(step, "the rivals", H.m)
            for v in rivals:
                is_rival = v != u and v in subclass and not differences.of(v) & chosen
                require(is_rival, "row {} is no rival of row {} at step {}", v, u, i)
            # Rule 3. There are too many for the coordinates that may still be chosen.
            reach = room * differences.most_told_apart(rivals, candidates)
            message = "row {} has {} rivals at step {}, and needs more than {}"
            require(len(rivals) > reach, message, u, len(rivals), i, reach)
        else:
            # Rule 1. The coordinate is a candidate, and there is room for it. It is left out or chosen.
            bit = 1 << integer(step, "a step's coordinate", 0, H.n - 1)
            require(candidates & bit != 0, "row {} has no candidate {} at step {}", u, step, i)
            require(room > 0, "row {} has no room for coordinate {} at step {}", u, step, i)
            cases += [(chosen, candidates ^ bit, room), (chosen | bit, candidates ^ bit, room - 1)]
            within(2 * len(cases) * H.n, ROW_SET_BITS, "the bits of the open cases")
    require(not cases, "row {} has {} cases left after its last step", u, len(cases))
