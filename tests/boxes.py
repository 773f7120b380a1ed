"""Questions about the classes in a tiny space of any kind, answered by measuring every one of them.

A space and a claim are written as in a certificate.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod

from tests.brute_force import ds_dimension, subsets
from tests.one_inclusion import exponential_dimension, savd
from tests.orbits import images
from tests.shattering import as_lists, graph_dimension, natarajan_dimension


def teaching_size(row, rows):
    agrees = lambda other, S: all(other[j] == row[j] for j in S)  # noqa: E731
    return next(len(S) for S in subsets(len(row)) if sum(agrees(other, S) for other in rows) == 1)


def over_subclasses(name, own, rows, ell):
    """The most that `own` gives on these rows or on any fewer."""
    smaller = combinations(rows, len(rows) - 1) if len(rows) > 1 else ()
    return max([own, *(measure(name, part, ell) for part in smaller)])


def littlestone(rows, ell):
    depths = [0]
    for j in range(len(rows[0])):
        parts = [tuple(row for row in rows if row[j] == a) for a in {row[j] for row in rows}]
        if len(parts) > ell:
            depths.append(1 + sorted(measure("littlestone", part, ell) for part in parts)[-ell - 1])
    return max(depths)


MEASURES = {
    "ds": ds_dimension,
    "natarajan": natarajan_dimension,
    "exponential": exponential_dimension,
    "graph": lambda rows, ell: graph_dimension(as_lists(rows)),
    "teaching": lambda rows, ell: max(teaching_size(row, rows) for row in rows),
    "recursive-teaching": lambda rows, ell: over_subclasses(
        "recursive-teaching", min(teaching_size(row, rows) for row in rows), rows, 1
    ),
    "littlestone": littlestone,
    "density": lambda rows, ell: over_subclasses("density", savd(rows, ell), rows, ell),
}
WITH_LIST_SIZE = ("ds", "natarajan", "exponential", "littlestone", "density")


@cache
def measure(key, rows, ell):
    """`key` is that of a bound, and `ell` the claim's list size."""
    name, _, own = key.partition("@")
    return len(rows) if name == "size" else MEASURES[name](rows, int(own or ell))


def alphabets(space):
    return space["alphabets"] if space["kind"] == "box" else [space["alphabet_size"]] * space["coordinates"]


def words(space):
    return list(map(tuple, space.get("allowed") or product(*map(range, alphabets(space)))))


def is_tiny(space):
    if space.get("coordinates", 0) > 9 or len(alphabets(space)) > 9:
        return False
    return (len(space["allowed"]) if "allowed" in space else prod(alphabets(space))) <= 9


def classes(space):
    every, required = words(space), set(map(tuple, space.get("required", [])))
    return [H for size in range(len(every)) for H in combinations(every, size + 1) if required <= set(H)]


def meets(H, claim):
    ell = claim["list_size"]
    below = all(measure(key, H, ell) <= Fraction(value) for key, value in claim["at_most"].items())
    return below and all(measure(key, H, ell) >= Fraction(value) for key, value in claim["at_least"].items())


def solutions(space, claim):
    return [H for H in classes(space) if meets(H, claim)]


def is_true(space, claim):
    if claim["kind"] == "census":
        return is_census(space, claim)
    sizes = [len(H) for H in solutions(space, claim)]
    if claim["kind"] in ("none", "some"):
        return bool(sizes) == (claim["kind"] == "some")
    return {"largest": max, "smallest": min}[claim["kind"]](sizes, default=None) == claim["value"]


def is_census(space, claim):
    """Theorem 2.1 is tight, so the maximum classes are the largest ones."""
    found = solutions(space, claim | {"at_most": {"ds": claim["degree"]}, "at_least": {}})
    most, n, k = max(map(len, found)), space["coordinates"], space["alphabet_size"]
    copies = [sorted(H) for rows in claim["classes"] for H in set(images(rows, n, k))]
    return sorted(copies) == sorted(list(H) for H in found if len(H) == most)


def random_box(rng, most_words=8):
    """Its allowed words are often those of one weight, so that it keeps some symmetry."""
    sizes = rng.choice(
        [[2, 3], [3, 2], [3, 3], [2, 2, 2], [2, 1, 3], [4, 2], [2, 2, 3], [2, 2, 2, 2], [3], []]
    )
    box, every = {"kind": "box", "alphabets": sizes}, list(product(*map(range, sizes)))
    if rng.random() < 0.4:
        weight = rng.choice([len(word) - word.count(0) for word in every])
        every = box["allowed"] = [word for word in every if len(word) - word.count(0) == weight]
    if len(every) > most_words or rng.random() < 0.2:
        every = box["allowed"] = sorted(rng.sample(every, min(rng.randint(4, most_words), len(every))))
    if rng.random() < 0.35:
        box["required"] = sorted(rng.sample(every, min(rng.randint(1, 3), len(every))))
    return {
        key: list(map(list, value)) if key in ("allowed", "required") else value for key, value in box.items()
    }


def random_claim(rng, space, names=tuple(MEASURES)):
    """A claim `none`, true or false, with one to three bounds and no proof."""
    n, ell = len(alphabets(space)), rng.choice([1, 1, 1, 2])
    claim = {"kind": "none", "list_size": ell, "at_most": {}, "at_least": {}}
    for name in rng.choices(["size", *names], k=rng.randint(1, 3)):
        side = rng.choice(["at_most", "at_least"])
        value = rng.randint(1, len(words(space)) + 1) if name == "size" else rng.choice([1, 1, 1, 2, 2, 3])
        if name == "density":
            value = Fraction(rng.randint(1, 6), rng.randint(3, 6))
        if side == "at_most" and name != "size":
            value = min(value - (name != "density" and rng.random() < 0.3), n)
        key = f"{name}@{3 - ell}" if name in WITH_LIST_SIZE and rng.random() < 0.3 else name
        claim[side][key] = str(value) if name == "density" else value
    return claim
