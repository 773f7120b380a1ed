"""Claims `none`, `some`, `largest` and `smallest`.

Each function checks all of its claim but the refutations, and yields those. `check_with` settles them.
"""

from collections.abc import Callable, Iterator
from functools import partial

from checker.claims.spaces.conditions import Conditions, read_conditions
from checker.claims.spaces.no_class import no_class
from checker.claims.spaces.parts import check_part
from checker.claims.spaces.refutation import Refutation, replay
from checker.claims.spaces.space import Space
from checker.core.compute.work import Work
from checker.core.syntax.errors import Rejected, require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import LARGEST, integer, proof_of, record

Refutations = Callable[[Space, Json, Work], Iterator[Refutation]]


def check_with(refutations: Refutations, space: Space, claim: Json, work: Work) -> None:
    """The claim holds if each of its refutations does. Those in parts may be checked on other cores."""

    def in_parts() -> Iterator[Refutation]:
        for refutation in refutations(space, claim, work):
            if refutation.part is not None:
                yield refutation
                continue
            try:
                replay(refutation.clauses, refutation.variables, refutation.steps, work)
            except Rejected as error:
                raise Rejected(f"{refutation.place}{error}") from None

    list(work.spread(partial(check_part, folder=work.parts, work_limit=work.limit), in_parts()))


def none(space: Space, claim: Json, work: Work) -> Iterator[Refutation]:
    """No class meets the conditions."""
    yield from no_class(read_conditions(space, claim), claim["proof"], work)


def check_some(space: Space, claim: Json, work: Work) -> None:
    """Some class meets the conditions."""
    check_meets(read_conditions(space, claim), proof_of(claim, {"rows", "conditions"}), None, work)


def largest(space: Space, claim: Json, work: Work) -> Iterator[Refutation]:
    """A class of `value` rows meets the conditions, and none with more rows does."""
    conditions, value = check_attained(space, claim, work)
    yield from no_class(conditions.with_more_rows_than(value), claim["proof"]["none"], work)


def smallest(space: Space, claim: Json, work: Work) -> Iterator[Refutation]:
    """A class of `value` rows meets the conditions, and none with fewer rows does."""
    conditions, value = check_attained(space, claim, work)
    yield from no_class(conditions.with_fewer_rows_than(value), claim["proof"]["none"], work)


def check_attained(space: Space, claim: Json, work: Work) -> tuple[Conditions, int]:
    conditions, value = read_conditions(space, claim, "value"), integer(claim["value"], "value", 1)
    check_meets(conditions, proof_of(claim, {"rows", "conditions", "none"}), value, work)
    return conditions, value


def check_meets(conditions: Conditions, proof: Json, size: int | None, work: Work) -> None:
    """The proof's `rows` are a class that meets the conditions, and has that size if one is given."""
    space = conditions.space
    H = space.table(proof["rows"])

    # Rule 1. The rows are a class in the space, whose size is within its bounds.
    rows = set(map(tuple, H.rows))
    for row in H.rows:
        require(space.holds(tuple(row)), "the row {} is no word of the space", row)
    for word in space.required:
        require(word in rows, "the class lacks the required word {}", list(word))
    require(size in (None, H.m), "the class has {} rows, but the value is {}", H.m, size)
    least = conditions.least_rows or 1
    most = LARGEST if conditions.most_rows is None else conditions.most_rows
    require(least <= H.m, "the class has {} rows, and the conditions ask for at least {}", H.m, least)
    require(H.m <= most, "the class has {} rows, and the conditions ask for at most {}", H.m, most)

    # Rule 2. Each bound on a measure has its proof about these rows.
    bounds = conditions.by_name()
    proofs = record(proof["conditions"], "conditions", set(bounds))
    for name, (bound, side) in sorted(bounds.items()):
        bound.check(H, side, bound.value, proofs[name], work)
