"""Questions about all the classes in a tiny space, answered by measuring every one of them."""

from functools import cache
from itertools import combinations, product

from tests.brute_force import ds_dimension, projection, subsets
from tests.shattering import as_lists, graph_dimension, natarajan_dimension

MEASURES = ("size", "ds", "natarajan", "exponential", "graph")
# As n, k and ℓ. None has over nine words.
ROOMY = [(2, 3, 1), (2, 3, 2), (3, 2, 1)]
CRAMPED = [(0, 1, 1), (0, 3, 1), (1, 1, 1), (3, 1, 1), (1, 2, 1), (1, 5, 2), (2, 2, 1), (2, 2, 2), (1, 3, 7)]


def measures(rows, ell):
    large = (T for T in subsets(len(rows[0])) if len(projection(rows, T)) >= (ell + 1) ** len(T))
    dimensions = ds_dimension(rows, ell), natarajan_dimension(rows, ell), max(map(len, large))
    return dict(zip(MEASURES, (len(rows), *dimensions, graph_dimension(as_lists(rows))), strict=True))


@cache
def every_class(n, k, ell):
    words = list(product(range(k), repeat=n))
    classes = (rows for size in range(1, len(words) + 1) for rows in combinations(words, size))
    return {rows: measures(rows, ell) for rows in classes}


def meets(measured, at_most, at_least):
    below = all(measured[measure] <= value for measure, value in at_most.items())
    return below and all(measured[measure] >= value for measure, value in at_least.items())


def solutions(n, k, ell, at_most, at_least):
    return [rows for rows, measured in every_class(n, k, ell).items() if meets(measured, at_most, at_least)]


def random_conditions(rng, n, k):
    """At most one bound on each measure, since two would mostly just contradict each other."""
    at_most, at_least = {}, {}
    for measure in rng.sample(MEASURES, rng.choice([1, 2, 2, 2, 3, 3, 4])):
        most = k**n if measure == "size" else n
        if rng.random() < 0.5:
            at_most[measure] = rng.choice(
                [rng.randint(0, most), rng.randint(min(1, most), most), most * 2 // 3]
            )
        else:
            at_least[measure] = rng.choice(
                [rng.randint(1, most + 1), max(1, most * 2 // 3), min(2, most + 1)]
            )
    return at_most, at_least


def is_true(space, claim):
    """Whether a claim `none` or `largest` holds."""
    n, k = space["coordinates"], space["alphabet_size"]
    found = solutions(n, k, claim["list_size"], claim["at_most"], claim["at_least"])
    return max(map(len, found), default=None) == claim.get("value")
