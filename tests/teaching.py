"""The teaching, recursive teaching and Littlestone dimensions, by brute force from their definitions."""

from functools import cache
from itertools import combinations, product


def teaches(rows, row, coordinates):
    return all(other == row or any(other[j] != row[j] for j in coordinates) for other in rows)


def smallest_teaching_set(rows, row):
    n = len(row)
    return next(s for s in range(n + 1) if any(teaches(rows, row, T) for T in combinations(range(n), s)))


def teaching_dimension(rows):
    return max(smallest_teaching_set(rows, row) for row in rows)


def recursive_teaching_dimension(rows):
    """Every subclass is tried, so this is for a dozen rows or so."""
    subclasses = (W for size in range(1, len(rows) + 1) for W in combinations(rows, size))
    return max(min(smallest_teaching_set(W, row) for row in W) for W in subclasses)


def recursive_teaching_dimension_by_peeling(rows):
    """The usual equivalent: remove the rows that are easiest to teach, again and again."""
    largest = 0
    while rows:
        sizes = [smallest_teaching_set(rows, row) for row in rows]
        largest = max(largest, min(sizes))
        rows = [row for row, size in zip(rows, sizes, strict=True) if size > min(sizes)]
    return largest


def littlestone_dimension(rows, ell):
    @cache
    def depth(rows):
        deepest = 0
        for j in range(len(rows[0])):
            parts = [tuple(row for row in rows if row[j] == a) for a in {row[j] for row in rows}]
            if len(parts) > ell:
                deepest = max(deepest, 1 + sorted(map(depth, parts))[-ell - 1])
        return deepest

    return depth(tuple(map(tuple, rows)))


def by_name(name, rows, ell):
    if name == "littlestone":
        return littlestone_dimension(rows, ell)
    by_peeling = recursive_teaching_dimension_by_peeling
    return {"teaching": teaching_dimension, "recursive-teaching": by_peeling}[name](rows)


NAMES = ["teaching", "recursive-teaching", "littlestone"]


def random_rows(rng, most):
    """Sorted distinct rows, dense or sparse, at times with a twin and a constant column."""
    n, k = rng.choice([(1, 3), (2, 5), (3, 3), (3, 4), (4, 2), (4, 3), (5, 2), (6, 2), (7, 2)])
    cube = list(product(range(k), repeat=n))
    if rng.random() < 0.3:
        cube = [row for row in cube if sum(map(bool, row)) <= 2]
    rows = rng.sample(cube, rng.randint(1, min(len(cube), most)))
    if rng.random() < 0.25:
        rows = [(0, *row, k - 1 - row[0]) for row in rows]
    return sorted(rows)
