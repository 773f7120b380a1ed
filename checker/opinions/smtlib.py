"""A `ds-at-most` claim as a query in standard SMT-LIB, from the definition of a pseudo-cube alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.parsing import Json
from checker.records import Query

SMALL = 1_500_000  # cells in all the projections together; a query's text and its solving grow with them


def ds_at_most_query(H: HypothesisClass, claim: Json) -> Query | None:
    ell, value = claim.get("list_size"), claim.get("value")
    if not (type(ell) is type(value) is int and ell > 0 and value <= H.n):
        return None
    return Query(
        name=f"{ell}-ds-at-most-{value}",
        means=f"its {ell}-DS dimension is at most {value}",
        finds="a pseudo-cube on the coordinates [{}]",
        text=(lambda: query(H.rows, ell, value + 1)) if is_small(H.m, H.n, value + 1) else None,
        why_not=f"its projections have over {SMALL:,} cells",
    )


def is_small(m: int, n: int, s: int) -> bool:
    """Whether m·s·C(n,s), the cells in all projections of m rows onto s coordinates, is at most SMALL.

    >>> is_small(59, 17, 4), is_small(8124, 23, 10)
    (True, False)
    """
    return min(s, n - s) < SMALL.bit_length() and m * s * comb(n, s) <= SMALL  # C(n,s) ≥ 2^min(s,n-s)


def query(rows: Sequence[Sequence[int]], ell: int, s: int) -> str:
    """A query that is satisfiable exactly when some s coordinates carry an (ℓ+1)-pseudo-cube.

    Each pattern of each projection has a variable, true if it is a member. A line is a set of patterns
    that agree outside one coordinate. A member has ℓ neighbours in a direction when its line has ℓ+1 members.

    >>> print(query([[0], [1], [2]], 1, 1))
    (set-info :smt-lib-version 2.6)
    (set-logic QF_LIA)
    (declare-const on_0 Bool)
    (declare-const p0_0 Bool)
    (declare-const p0_1 Bool)
    (declare-const p0_2 Bool)
    (assert (=> on_0 (or p0_0 p0_1 p0_2)))
    (assert (=> (or p0_0 p0_1 p0_2) (>= (+ (ite p0_0 1 0) (ite p0_1 1 0) (ite p0_2 1 0)) 2)))
    (assert on_0)
    (check-sat)
    """
    text, carriers = ["(set-info :smt-lib-version 2.6)", "(set-logic QF_LIA)"], []
    for t, T in enumerate(combinations(range(len(rows[0])), s)):
        carriers.append("on_" + "_".join(map(str, T)))
        projection = sorted({tuple(row[j] for j in T) for row in rows})
        text += _pseudo_cube(carriers[-1], {p: f"p{t}_{u}" for u, p in enumerate(projection)}, ell, s)
    return "\n".join([*text, f"(assert {_any(carriers)})", "(check-sat)"])


def _pseudo_cube(carrier: str, variables: dict[tuple[int, ...], str], ell: int, s: int) -> Iterator[str]:
    yield from (f"(declare-const {name} Bool)" for name in [carrier, *variables.values()])
    yield f"(assert (=> {carrier} {_any(list(variables.values()))}))"
    for i in range(s):
        lines = defaultdict(list)
        for pattern, name in variables.items():
            lines[pattern[:i] + pattern[i + 1 :]].append(name)
        yield from (f"(assert (=> {_any(line)} {_at_least(ell + 1, line)}))" for line in lines.values())


def _any(names: list[str]) -> str:
    """The standard's `or` takes two or more arguments."""
    return f"(or {' '.join(names)})" if len(names) > 1 else names[0] if names else "false"


def _at_least(count: int, names: list[str]) -> str:
    """For a count of two or more. Solvers are far quicker on the two cases that need no sum."""
    if len(names) <= count:
        return f"(and {' '.join(names)})" if len(names) == count else "false"
    return f"(>= (+ {' '.join(f'(ite {name} 1 0)' for name in names)}) {count})"
