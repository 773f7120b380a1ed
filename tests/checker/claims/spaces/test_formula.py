"""The checker's formula has the models that the definitions give it."""

import random
from itertools import combinations, product

import pytest
from pysat.solvers import Minisat22

from checker.claims.spaces.gadgets import Formula, numbering
from checker.core.compute.work import Work
from tests import all_classes, boxes
from tests.brute_force import contains_pseudo_cube, projection
from tests.checker.claims.spaces.proving import cases, certificate, leaf, refutations, signed

ENCODED = {
    "at_most": ("size", "ds", "natarajan", "exponential", "graph"),
    "at_least": ("size", "ds", "natarajan", "exponential", "graph", "teaching", "recursive-teaching"),
}


def solver_for(clauses):
    return Minisat22(bootstrap_with=[list(map(signed, clause)) for clause in clauses])


def bounds(claim, side, *names):
    """Triples (name, ℓ, value), in the order of the bounds."""
    parts = [(*key.partition("@"), value) for key, value in claim[side].items()]
    found = [(name, int(ell or claim["list_size"]), value) for name, _, ell, value in parts if name in names]
    return sorted(found, key=lambda bound: (names.index(bound[0]), bound[1]))


def is_pseudo_cube(patterns, ell):
    lines = ([p[:i] + p[i + 1 :] for p in patterns] for i in range(len(next(iter(patterns)))))
    return contains_pseudo_cube(patterns, ell) and all(rests.count(r) > ell for rests in lines for r in rests)


def every_pseudo_cube(space, claim):
    for _, ell, d in bounds(claim, "at_most", "ds"):
        for S in combinations(range(len(boxes.alphabets(space))), d + 1):
            shown = sorted(projection(boxes.words(space), S))
            parts = (part for size in range(len(shown)) for part in combinations(shown, size + 1))
            yield from ([S, part] for part in parts if is_pseudo_cube(part, ell))


def swaps(space):
    """The image of each word, under each exchange of neighbours that maps the statement onto itself."""
    sizes, words = boxes.alphabets(space), boxes.words(space)
    renamings = [(j, {a: a + 1, a + 1: a}) for j, k in enumerate(sizes) for a in range(k - 1)]
    maps = [{w: (*w[:j], new.get(w[j], w[j]), *w[j + 1 :]) for w in words} for j, new in renamings]
    alike = [j for j in range(len(sizes) - 1) if sizes[j] == sizes[j + 1]]
    maps += [{w: (*w[:j], w[j + 1], w[j], *w[j + 2 :]) for w in words} for j in alike]
    kept = [set(words), set(map(tuple, space.get("required", [])))]
    return [image for image in maps if all(set(map(image.get, part)) == part for part in kept)]


def witnesses(H, name, ell, s):
    for W in (W for size in range(len(H)) for W in combinations(H, size + 1)):
        sets = combinations(range(len(H[0])), s)
        if name == "ds" and any(is_pseudo_cube(projection(W, S), ell) for S in sets):
            yield W
        if name == "recursive-teaching" and min(boxes.teaching_size(row, W) for row in W) >= s:
            yield W


def survivors(space, claim, images):
    """The solutions that, with some witnesses, no swap makes greater."""
    words = boxes.words(space)

    def is_greatest(sets):
        string = [w in rows for rows in sets for w in words]
        return all(string >= [image[w] in rows for rows in sets for w in words] for image in images)

    witnessed = bounds(claim, "at_least", "ds", "recursive-teaching")
    for H in boxes.solutions(space, claim):
        if any(map(is_greatest, product(*(witnesses(H, *bound) for bound in witnessed), [H]))):
            yield H


def models(space, claim, **proof):
    words, found = boxes.words(space), set()
    proof = cases(leaf(every_pseudo_cube(space, claim)), **proof)
    [refutation] = refutations(certificate(space, claim | {"proof": proof}))
    with solver_for(refutation.clauses) as solver:
        while solver.solve():
            chosen = solver.get_model()[: len(words)]
            found.add(tuple(words[v - 1] for v in chosen if v > 0))
            solver.add_clause([-v for v in chosen])
    return found


def assert_exact(space, claim):
    found = models(space, claim)
    assert found == set(survivors(space, claim, swaps(space))), (space, claim)
    assert bool(found) == bool(boxes.solutions(space, claim)), (space, claim)


@pytest.mark.parametrize("space", all_classes.CRAMPED + all_classes.ROOMY, ids=str)
def test_each_bound_alone_has_the_solutions_that_no_swap_makes_greater(space):
    n, k, ell = space
    empty = {"kind": "none", "list_size": ell, "at_most": {}, "at_least": {}}
    for side, names in ENCODED.items():
        for name in names:
            for value in range(k**n + 1 if name == "size" else n + 1):
                claim = empty | {side: {name: value + (side == "at_least")}}
                assert_exact({"kind": "space", "alphabet_size": k, "coordinates": n}, claim)


def encoded_question(rng):
    space = boxes.random_box(rng, most_words=7)
    claim = boxes.random_claim(rng, space, ENCODED["at_least"])
    kept = {key: value for key, value in claim["at_most"].items() if "teaching" not in key}
    return space, claim | {"at_most": kept}


@pytest.mark.parametrize("seed", range(4))
def test_mixed_bounds_in_a_box_have_the_solutions_that_no_swap_makes_greater(seed):
    rng = random.Random(seed)
    for _ in range(100):
        assert_exact(*encoded_question(rng))


def test_a_listed_symmetry_is_broken_too():
    space = {
        "kind": "box",
        "alphabets": [2, 3, 2],
        "allowed": [[a, b, c] for a, b, c in product([0, 1], [0, 2], [0, 1])],
    }
    claim = {"kind": "none", "list_size": 1, "at_most": {"ds": 1}, "at_least": {"size": 3}}
    mirror = {w: (w[2], 2 - w[1], w[0]) for w in boxes.words(space)}
    found = models(space, claim, symmetries=[[[2, 1, 0], [[0, 1], [2, 1, 0], [0, 1]]]])
    assert found == set(survivors(space, claim, [*swaps(space), mirror])) < models(space, claim)


@pytest.mark.parametrize("seed", range(3))
def test_counts_keep_exactly_the_solutions_of_the_sizes_that_they_ask_for(seed):
    rng = random.Random(seed)
    for _ in range(80):
        space, claim = encoded_question(rng)
        sizes = boxes.alphabets(space)
        counts = [[j, [None] * k, [None] * k] for j, k in enumerate(sizes) if rng.random() < 0.7]
        least = claim["at_least"].get("size", 1)
        exact = counts and claim["at_least"].keys() <= {"size"} and len(space.get("required", [])) <= least
        expected = {H for H in survivors(space, claim, swaps(space)) if len(H) == least or not exact}
        assert models(space, claim, counts=counts) == expected, (space, claim, counts)
        assert bool(expected) == bool(boxes.solutions(space, claim))


@pytest.mark.parametrize("k", [2, 3])
def test_a_counter_reaches_its_target_exactly_when_enough_literals_are_true(k):
    for size in range(1, 8):
        for target in range(1, size + 2):
            F = Formula(Work(10**9))
            literals = {word: F.variable(word) for word in list(product(range(k), repeat=3))[:size]}
            F.at_least(target, literals)
            with solver_for(F.clauses) as solver:
                for signs in product((0, 1), repeat=size):
                    chosen = [signed(x + sign) for x, sign in zip(literals.values(), signs, strict=True)]
                    assert solver.solve(chosen) == (signs.count(0) >= target)


def test_a_tally_lies_between_two_numbers_exactly_when_the_count_does():
    for size, least, most in product(range(6), repeat=3):
        F = Formula(Work(10**9))
        literals = [F.variable(i) for i in range(size)]
        F.between(F.tally(literals, most + 1), least, most)
        with solver_for(F.clauses) as solver:
            for signs in product((0, 1), repeat=size):
                chosen = [signed(literal + sign) for literal, sign in zip(literals, signs, strict=True)]
                assert solver.solve(chosen) == (least <= signs.count(0) <= most)


def test_variables_are_numbered_as_they_first_appear():
    assert numbering([(9, 4), (), (8, 5, 0)]) == {9: 1, 8: 0, 4: 2, 5: 3, 0: 4, 1: 5}
