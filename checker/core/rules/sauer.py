"""Claim `sauer`: allowed polynomials whose matrix of values is triangular, with ones on its diagonal."""

from functools import lru_cache, partial

from checker.core.compute.polynomials import Evaluator, Factor, Term
from checker.core.compute.work import Work
from checker.core.rules.fields import read_coefficient, read_field
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import Rejected, require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import increasing, integer, items, proof_of, record, string


def check_sauer(H: HypothesisClass, claim: Json, work: Work) -> None:
    record(claim, "the claim", {"kind", "list_size", "degree", "field", "proof"})
    ell = integer(claim["list_size"], "list_size", 1)
    d = integer(claim["degree"], "degree", 0, H.n)
    field = read_field(claim["field"], H.k, work)
    steps = items(proof_of(claim, {"steps"})["steps"], "steps")
    order = read_order(steps, H.m)
    evaluator = Evaluator([H.rows[row] for row in order], field, work)  # its row u is the row of step u
    coefficient = lru_cache(2**10)(partial(read_coefficient, field))

    def read_term(term: Json, direction: int | None) -> Term:
        """A coefficient, and factors whose coordinates differ."""
        require(type(term) is list and len(term) == 2, "a term is [coefficient, factors], not {}", term)
        c = coefficient(string(term[0], "a coefficient"))
        factors = [read_factor(part, H) for part in items(term[1], "factors")]
        coordinates = {j for j, _, _ in factors}
        require(len(coordinates) == len(factors), "two factors share a coordinate: {}", term)
        # A factor of degree ℓ or more is high. Its degree is the number of its roots: k - 1 for an indicator.
        high = [j for j, _, roots in factors if (len(roots) if roots else H.k - 1) >= ell]
        # Rule 2. No term has more than d high factors.
        require(len(high) <= d, "rule 2: {} has {} high factors, over {}", term, len(high), d)
        # Rule 3. No term has a high factor on the direction.
        require(direction not in high, "rule 3: {} is high in the direction {}", term, direction)
        return c, factors

    def check_step(t: int, step: Json) -> None:
        direction = read_direction(step["direction"], d, H.n)
        terms = [read_term(term, direction) for term in items(step["terms"], "terms", least=1)]
        # Rule 4. Q is 1 on the row of its own step, and 0 on the row of each later step.
        Q = evaluator.values(terms, start=t)
        own = Q.pop(t, 0)
        require(own == 1, "rule 4: Q is {} on its own row, where it must be 1", own)
        for u in sorted(Q):
            require(Q[u] == 0, "rule 4: Q is {}, not 0, on row {} of the later step {}", Q[u], order[u], u)

    for t, step in enumerate(steps):
        try:
            check_step(t, step)
        except Rejected as error:
            raise Rejected(f"step {t} (row {order[t]}): {error}") from None


def read_order(steps: list[Json], m: int) -> list[int]:
    """Rule 1. Each row belongs to exactly one step."""
    rows = [record(step, "a step", {"row", "direction", "terms"})["row"] for step in steps]
    order = [integer(row, "a step's row", 0, m - 1) for row in rows]
    named = len(set(order))
    require(len(order) == named == m, "rule 1: {} steps name {} of {} rows", len(order), named, m)
    return order


def read_direction(direction: Json, d: int, n: int) -> int | None:
    """Rule 3. When d = n the direction is null. When d < n it is a coordinate."""
    if d == n:
        require(direction is None, "rule 3: at degree n the direction is null, not {}", direction)
        return None
    return integer(direction, "rule 3: below degree n the direction", 0, n - 1)


def read_factor(part: Json, H: HypothesisClass) -> Factor:
    """`[j, v]`, the indicator of v at j, or `[j, v, roots]` with one or more roots, none of them v."""
    require(type(part) is list and len(part) in (2, 3), "a factor is [j, v] or [j, v, roots], not {}", part)
    j = integer(part[0], "a factor's coordinate", 0, H.n - 1)
    v = integer(part[1], "its label", 0, H.k - 1)
    if len(part) == 2:
        return j, v, ()
    roots = increasing(part[2], "the roots", H.k, least=1)
    require(v not in roots, "the factor {} has a root at its own label", part)
    return j, v, roots
