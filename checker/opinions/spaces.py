"""A claim about a space as a query in SMT-LIB, from the definitions of the dimensions alone.

It shares nothing with the formula that the checker refutes, and it breaks no symmetry.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from checker.claims.spaces.conditions import Conditions, Space, read_conditions
from checker.core.syntax.errors import Rejected
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer
from checker.records import Query

SMALL = 32  # words in the space. Without symmetry to break, z3 slows steeply from there,
SMALL_TO_PEEL = 16  # and sooner under an upper bound on the DS dimension
MOST_LABELS = 6  # so that the sets of labels are few, even on one coordinate

Pattern = tuple[int, ...]
Shown = dict[Pattern, str]  # for each pattern on some coordinates, the term that says that a row has it


def no_class_query(space: Space, claim: Json) -> Query | None:
    """For `largest`, the query is about the half that takes a search: that no class has more rows."""
    try:
        if claim["kind"] == "largest":
            conditions = read_conditions(space, claim | {"proof": None}, "value")
            conditions = conditions.with_more_rows_than(integer(claim["value"], "value"))
        else:
            conditions = read_conditions(space, claim | {"proof": None})
    except Rejected:
        return None
    bounds = [f"{measure}-at-most-{value}" for measure, value in sorted(conditions.at_most.items())]
    bounds += [f"{measure}-at-least-{value}" for measure, value in sorted(conditions.at_least.items())]
    words = SMALL_TO_PEEL if "ds" in conditions.at_most else SMALL
    small = space.k <= MOST_LABELS and max(space.k, 2) ** min(space.n, words) <= words
    return Query(
        name="-".join([str(conditions.ell), "none", *bounds]),
        means=f"no class in the space meets [{', '.join(bounds)}] at list size {conditions.ell}",
        finds=f"a class that meets [{', '.join(bounds)}]",
        text=(lambda: query(conditions)) if small else None,
        why_not=f"its space has over {words} words or over {MOST_LABELS} labels",
    )


def query(conditions: Conditions) -> str:
    """Satisfiable exactly when a class meets the conditions."""
    n, k, side = conditions.n, conditions.k, conditions.ell + 1
    rows = {word: _name("row", word) for word in product(range(k), repeat=n)}
    constants = dict.fromkeys(rows.values(), "Bool")

    def projections(s: int) -> Iterator[tuple[Pattern, Shown]]:
        for S in combinations(range(n), min(s, n + 1)):
            above = {word: tuple(word[j] for j in S) for word in rows}
            yield S, {p: _any(rows[w] for w in rows if above[w] == p) for p in product(range(k), repeat=s)}

    def per_pattern(what: str, S: Pattern, shown: Shown, sort: str) -> Shown:
        names = {p: _name(what, S + p) for p in shown}
        constants.update(dict.fromkeys(names.values(), sort))
        return names

    def shattered(measure: str, S: Pattern, shown: Shown) -> str:
        if measure == "ds":
            return _pseudo_cube(per_pattern("member", S, shown, "Bool"), shown, side)
        if measure == "exponential":
            return f"(>= {_count(shown.values())} {side ** len(S)})"
        return _cube(shown, k, len(S), side) if measure == "natarajan" else _pivot(shown, len(S))

    def not_shattered(measure: str, S: Pattern, shown: Shown) -> str:
        if measure == "ds":
            return _peeled(per_pattern("time", S, shown, "Int"), shown, side)
        return f"(not {shattered(measure, S, shown)})"

    facts = [f"(>= {_count(rows.values())} {conditions.at_least.get('size', 1)})"]
    if "size" in conditions.at_most:
        facts.append(f"(<= {_count(rows.values())} {conditions.at_most['size']})")
    for measure, d in sorted(conditions.at_most.items()):
        if measure != "size":
            facts += [not_shattered(measure, S, shown) for S, shown in projections(d + 1)]
    for measure, s in sorted(conditions.at_least.items()):
        if measure != "size":
            facts.append(_any([shattered(measure, S, shown) for S, shown in projections(s)]))
    lines = ["(set-info :smt-lib-version 2.6)", "(set-logic QF_LIA)"]
    lines += [f"(declare-const {name} {sort})" for name, sort in constants.items()]
    return "\n".join([*lines, *(f"(assert {fact})" for fact in facts), "(check-sat)"])


def _cube(shown: Shown, k: int, s: int, side: int) -> str:
    """Some product of sets of ℓ+1 labels is shown whole."""
    cubes = product(combinations(range(k), min(side, k + 1)), repeat=s)
    return _any(_all(shown[p] for p in product(*cube)) for cube in cubes)


def _pivot(shown: Shown, s: int) -> str:
    """For some pivot, each subset of the coordinates is where some shown pattern agrees with it."""

    def agreeing(pivot: Pattern, subset: tuple[bool, ...]) -> str:
        return _any(term for p, term in shown.items() if tuple(map(int.__eq__, p, pivot)) == subset)

    return _any(_all(agreeing(f, A) for A in product((False, True), repeat=s)) for f in shown)


def _pseudo_cube(member: Shown, shown: Shown, side: int) -> str:
    """The members are shown, there is one, and each has ℓ+1 on its line in every direction."""
    rules = [_any(member.values())]
    for p in shown:
        full = [f"(>= {_count(member[q] for q in line)} {side})" for line in _lines(p, shown)]
        rules.append(f"(=> {member[p]} {_all([shown[p], *full])})")
    return _all(rules)


def _peeled(time: Shown, shown: Shown, side: int) -> str:
    """Each shown pattern leaves at a time when one of its lines has fewer than ℓ+1 left.

    The first member of a pseudo-cube to leave could not. Where there is none, some pattern always can.
    """
    rules = []
    for p in shown:
        left = ([f"(and {shown[q]} (>= {time[q]} {time[p]}))" for q in line] for line in _lines(p, shown))
        rules.append(f"(=> {shown[p]} {_any(f'(< {_count(line)} {side})' for line in left)})")
    return _all(rules)


def _lines(p: Pattern, patterns: Shown) -> list[list[Pattern]]:
    return [[q for q in patterns if q[:i] + q[i + 1 :] == p[:i] + p[i + 1 :]] for i in range(len(p))]


def _name(what: str, numbers: Pattern) -> str:
    return "_".join([what, *map(str, numbers)])


def _joined(operator: str, empty: str, terms: Iterable[str]) -> str:
    """The standard's operators take two or more arguments."""
    first, *others = list(terms) or [empty]
    return f"({operator} {first} {' '.join(others)})" if others else first


def _any(terms: Iterable[str]) -> str:
    return _joined("or", "false", terms)


def _all(terms: Iterable[str]) -> str:
    return _joined("and", "true", terms)


def _count(terms: Iterable[str]) -> str:
    return _joined("+", "0", (f"(ite {term} 1 0)" for term in terms))
