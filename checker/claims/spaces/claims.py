"""Claims `none` and `largest`."""

from checker.claims.measures import MEASURES
from checker.claims.spaces.bounds import check_bounds
from checker.claims.spaces.conditions import Conditions, Space, read_conditions
from checker.claims.spaces.formula import PseudoCube, build
from checker.claims.spaces.refutation import replay
from checker.core.compute.counting import neighbour_counts
from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import Rejected, require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import LARGEST, increasing, integer, items, method_of, proof_of, record


def check_none(space: Space, claim: Json, work: Work) -> None:
    """No class meets the conditions."""
    check_no_class(read_conditions(space, claim), claim["proof"], work)


def check_largest(space: Space, claim: Json, work: Work) -> None:
    """A class of `value` rows meets the conditions, and none with more rows does."""
    conditions, value = read_conditions(space, claim, "value"), integer(claim["value"], "value", 1)
    proof = proof_of(claim, {"rows", "conditions", "none"})
    H = HypothesisClass({"alphabet_size": space.k, "coordinates": space.n, "rows": proof["rows"]})
    require(H.m == value, "the class has {} rows, but the value is {}", H.m, value)
    least, most = conditions.at_least.get("size", 1), conditions.at_most.get("size", LARGEST)
    require(least <= H.m, "the class has {} rows, and the conditions ask for at least {}", H.m, least)
    require(H.m <= most, "the class has {} rows, and the conditions ask for at most {}", H.m, most)
    check_dimensions(H, conditions, proof["conditions"], work)
    check_no_class(conditions.with_more_rows_than(value), proof["none"], work)


def check_dimensions(H: HypothesisClass, conditions: Conditions, proofs: Json, work: Work) -> None:
    """Each bound on a dimension is a claim about H. It is built here, and only its proof is the file's."""
    claims = {}
    for side, bounds in ("at-most", conditions.at_most), ("at-least", conditions.at_least):
        for name in bounds.keys() - {"size"}:
            claims[f"{name}-{side}"] = MEASURES[name], side, bounds[name]
    record(proofs, "conditions", set(claims))
    for kind, (measure, side, value) in sorted(claims.items()):
        try:
            measure.check(side)(H, measure.claim(side, conditions.ell, value, proofs[kind]), work)
        except Rejected as error:
            raise Rejected(f"condition {kind!r}: {error}") from None


def check_no_class(conditions: Conditions, proof: Json, work: Work) -> None:
    """By the bounds alone, or by refuting the formula that this checker builds."""
    claim = {"proof": proof}
    if method_of(claim) == "bounds":
        proof_of(claim, set(), "bounds")
        check_bounds(conditions)
        return
    proof_of(claim, {"forbidden", "steps"})
    forbidden = [read_forbidden(entry, conditions, work) for entry in items(proof["forbidden"], "forbidden")]
    replay(*build(conditions, forbidden, work), proof["steps"], work)


def read_forbidden(entry: Json, conditions: Conditions, work: Work) -> PseudoCube:
    """An (ℓ+1)-pseudo-cube on one coordinate more than the bound on `ds` allows."""
    require("ds" in conditions.at_most, "nothing is forbidden without an upper bound on ds")
    shaped = type(entry) is list and len(entry) == 2
    require(shaped, "an entry of forbidden must be [coordinates, patterns], not {}", entry)
    S, s = increasing(entry[0], "the forbidden coordinates", conditions.n), conditions.at_most["ds"] + 1
    require(len(S) == s, "a forbidden pseudo-cube must have {} coordinates, not {}", s, entry[0])
    rows = HypothesisClass({"alphabet_size": conditions.k, "coordinates": s, "rows": entry[1]}).rows
    patterns = list(map(tuple, rows))
    for i, j in enumerate(S):
        fewest = min(neighbour_counts(patterns, i, work))
        message = "the forbidden set {} is no pseudo-cube: a member has {} neighbours in direction {}"
        require(fewest >= conditions.ell, message, rows, fewest, j)
    return S, patterns
