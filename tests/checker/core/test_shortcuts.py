"""Each shortcut of checker/core/compute against the literal version."""

import math
import random
from fractions import Fraction
from itertools import product

import pytest

from checker.core.compute import counting, dividers
from checker.core.compute.cells import Cells
from checker.core.compute.fields import FiniteField, Rationals, is_prime
from checker.core.compute.packing import Packing
from checker.core.compute.polynomials import Evaluator
from checker.core.compute.row_sets import members, row_set
from checker.core.compute.work import Work
from checker.core.rules.tree import without_twins
from checker.core.syntax.classes import HypothesisClass
from tests.brute_force import neighbours
from tests.checker.core.building import certificate, cube
from tests.fuzzing import reference
from tests.fuzzing.arithmetic import Field

SEEDS = pytest.mark.parametrize("seed", range(12))


def free():
    return Work(math.inf)


def random_rows(rng, n, k, most):
    """Lopsided as often as not, so that there are a few large cells and some small ones."""
    weights = [rng.choice([1, 8]), *[1] * (k - 1)]
    return [list(row) for row in sorted({tuple(rng.choices(range(k), weights, k=n)) for _ in range(most)})]


def packed(pattern, k):
    return sum(a << k.bit_length() * i for i, a in enumerate(reversed(pattern)))


@SEEDS
@pytest.mark.parametrize("divider", ["SetDivider", "ListDivider"])
def test_refining_with_its_early_exits(divider, seed):
    rng = random.Random(seed)
    for _ in range(12):
        n, k, ell = rng.choice([(7, 2, 1), (5, 3, 1), (5, 3, 2), (4, 4, 1), (3, 4, 2), (3, 5, 3)])
        rows, s = random_rows(rng, n, k, rng.choice([10, 40, 150])), rng.randint(1, max(7 - k, 3))
        H = HypothesisClass(certificate(rows, k=k)["class"])
        cells, literal = Cells.root(getattr(dividers, divider)(H, free())), {(): range(H.m)}
        for depth, j in enumerate(rng.sample(range(n), s)):
            cells = cells.split(j).with_at_least((ell + 1) ** (s - depth - 1)).core(ell)
            literal = reference.refine(rows, ell, s, literal, j)
            assert {p: size for size, p, _ in cells.cells} == {
                packed(p, k): len(c) for p, c in literal.items()
            }
            assert bool(cells) == bool(literal)


def literal_core(patterns, ell):
    while few := {p for p in patterns for i in range(len(p)) if len(neighbours(p, patterns, i)) < ell}:
        patterns = patterns - {min(few)}
    return patterns


@pytest.mark.parametrize(("n", "k"), [(1, 3), (2, 2), (3, 2), (2, 3)])
def test_the_core_of_every_small_set(n, k):
    words = list(product(range(k), repeat=n))
    for present, ell in product(product([0, 1], repeat=len(words)), [1, 2]):
        patterns = {word for word, there in zip(words, present, strict=True) if there}
        given = frozenset(packed(p, k) for p in patterns)
        assert Packing(k).core(given, n, ell) == {packed(p, k) for p in literal_core(patterns, ell)}


@SEEDS
def test_the_core_of_a_sparse_set_that_one_sweep_does_not_finish(seed):
    rng = random.Random(seed)
    ell, k = rng.choice([(1, 12), (2, 8)])
    patterns = set(rng.sample(list(product(range(k), repeat=2)), (ell + 1) * k))
    expected = {packed(p, k) for p in literal_core(patterns, ell)}
    assert Packing(k).core(frozenset(packed(p, k) for p in patterns), 2, ell) == expected


def test_patterns_by_their_first_label():
    patterns = {packed(p, 5) for p in [(0, 4, 1), (4, 0, 0), (4, 4, 1)]}
    assert Packing(5).by_first_label(patterns, 2) == {0: {packed((4, 1), 5)}, 4: {0, packed((4, 1), 5)}}


def test_a_power_compares_with_every_count_as_the_true_one_does():
    for base, exponent, m in product(range(2, 5), range(8), range(1, 34)):
        assert min(counting.power(base, exponent, m), m + 1) == min(base**exponent, m + 1)


@SEEDS
def test_twins(seed):
    rng = random.Random(seed)
    rows = [[rng.randrange(3) for _ in range(12)] for _ in range(rng.randint(1, 4))]
    assert without_twins(counting.column_groupings(rows, free())) == reference.untwinned(rows)
    bits = [[a % 2 for a in row] for row in rows]
    sets = [row_set((u for u, row in enumerate(bits) if row[j]), len(rows)) for j in range(12)]
    assert without_twins(counting.set_grouping(S, len(rows)) for S in sets) == reference.untwinned(bits)


@SEEDS
def test_neighbour_counts(seed):
    patterns = list(map(tuple, random_rows(random.Random(seed), 3, 3, 15)))
    for i in range(3):
        assert counting.neighbour_counts(patterns, i, free()) == [
            len(neighbours(p, patterns, i)) for p in patterns
        ]


def test_a_row_set_has_its_members():
    for indices in [], [0], [7, 8], [0, 63, 64, 71]:
        assert row_set(indices, 72) == sum(2**u for u in indices)
        assert sorted(members(row_set(indices, 72))) == indices


def test_primes():
    assert [p for p in range(200) if is_prime(p, free())] == [
        p for p in range(200) if sum(p % q == 0 for q in range(1, p + 1)) == 2
    ]


@SEEDS
@pytest.mark.parametrize(("p", "modulus"), [(0, None), (5, None), (2, [1, 1, 1]), (3, [1, 0, 1])])
def test_a_term_is_0_on_the_rows_that_are_passed_over(p, modulus, seed):
    rng, rows, k = random.Random(seed), cube(2, 4), 4
    F = Field(p, modulus) if modulus else Field(p)
    field = FiniteField(p, modulus or [0, 1], free()) if p else Rationals(free())

    def factor(j):
        v, *others = rng.sample(range(k), k)
        return j, v, tuple(sorted(others[: rng.randrange(k)]))

    def value(row, coefficient, factors):
        for j, v, roots in factors:
            for a in roots or set(range(k)) - {v}:
                ratio = F.multiply(F.add(row[j], a, -1), F.invert(F.add(v, a, -1)))
                coefficient = F.multiply(coefficient, ratio)
        return coefficient

    scale = 1 if p else Fraction(-1, 2)
    terms = [(rng.randint(1, 3) * scale, list(map(factor, rng.sample([0, 1], i % 3)))) for i in range(1, 6)]
    start = rng.randrange(len(rows))
    found = Evaluator(rows, field, free()).values(terms, start)
    assert min(found) >= start
    for u in range(start, len(rows)):
        total = 0
        for term in terms:
            total = F.add(total, value(rows[u], *term))
        assert found.get(u, 0) == total
