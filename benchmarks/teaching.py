"""The teaching and Littlestone dimensions, beside their plain definitions with a cache."""

import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations

import certify
from benchmarks.jobs import outside_data
from benchmarks.measuring import call, spelled
from certify.model.classes import HypothesisClass

LIMIT = 60  # seconds, after which the plain code is stopped
Rows = tuple[tuple[int, ...], ...]


def _teaching_size(rows: Rows, row: tuple[int, ...]) -> int:
    rivals = [other for other in rows if other != row]
    sets = (T for size in range(len(row) + 1) for T in combinations(range(len(row)), size))
    return next(len(T) for T in sets if all(any(other[j] != row[j] for j in T) for other in rivals))


def teaching(H: HypothesisClass) -> int:
    rows = tuple(H)
    return max(_teaching_size(rows, row) for row in rows)


def recursive_teaching(H: HypothesisClass) -> int:
    """Remove the rows that are easiest to teach, again and again."""
    rows, largest = tuple(H), 0
    while rows:
        sizes = [_teaching_size(rows, row) for row in rows]
        largest = max(largest, min(sizes))
        rows = tuple(row for row, size in zip(rows, sizes, strict=True) if size > min(sizes))
    return largest


def littlestone(H: HypothesisClass) -> int:
    @cache
    def depth(rows: Rows) -> int:
        deepest = 0
        for j in range(H.coordinates):
            parts = [tuple(row for row in rows if row[j] == a) for a in {row[j] for row in rows}]
            if len(parts) > 1:
                deepest = max(deepest, 1 + sorted(map(depth, parts))[-2])
        return deepest

    return depth(tuple(H))


PLAIN: dict[str, Callable[[HypothesisClass], int]] = {
    "teaching": teaching,
    "recursive-teaching": recursive_teaching,
    "littlestone": littlestone,
}


def _ours(H: HypothesisClass, kind: str) -> int:
    return certify.dimension(H, kind=kind).upper


def _cell(H: HypothesisClass, kind: str) -> str:
    ours, plain = (call(method, H, limit=LIMIT) for method in (partial(_ours, kind=kind), PLAIN[kind]))
    if ours is None or (plain is not None and plain.answer != ours.answer):
        sys.exit(f"the two answers for {kind} are {ours} and {plain}")
    other = f"over {LIMIT} s" if plain is None else spelled(plain.seconds)
    return f"{spelled(ours.seconds)} against {other}"


def against_the_definitions() -> Iterator[str]:
    classes = {"Random, 200 × 20": certify.families.random_class(200, 20)}
    if hall := outside_data("classes/hall299.csv"):
        classes["Hall's class"] = certify.read_class(hall).hypotheses.table()
    if zoo := outside_data("tables/zoo.data"):
        classes["UCI zoo"] = certify.read_class(zoo, drop="animal name").hypotheses.table()
    yield from ("The searches against the plain definitions, with a cache:", "")
    yield from ("| Class | Teaching | Recursive teaching | Littlestone |", "|---|--:|--:|--:|")
    for name, H in classes.items():
        yield f"| {name} | {' | '.join(_cell(H, kind) for kind in PLAIN)} |"
