"""The sieve never drops a candidate that is open, and drops those that its definition says it may."""

import random
from collections import Counter
from itertools import product

import pytest

from checker.core.compute import dividers
from checker.core.compute.cells import Cells
from checker.core.compute.sieve import FULL, Sieve
from checker.core.syntax.classes import HypothesisClass
from tests.checker.core.building import certificate
from tests.checker.core.test_shortcuts import free, literal_core, random_rows
from tests.fuzzing import reference


def sieve_and_root(rows, k, ell, divider="ListDivider"):
    H = HypothesisClass(certificate(rows, k=k)["class"])
    return Sieve(H.n, k, ell, lambda u: enumerate(rows[u])), Cells.root(getattr(dividers, divider)(H, free()))


def alive(rows, cells, j, least, ell):
    counts = {pattern: Counter(rows[u][j] for u in cell) for pattern, cell in cells.items()}
    return {pattern for pattern in cells if sum(size >= least for size in counts[pattern].values()) > ell}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("divider", ["SetDivider", "ListDivider"])
def test_the_sieve_keeps_the_candidates_whose_live_cells_have_a_core(divider, seed):
    rng = random.Random(seed)
    for _ in range(10):
        n, k, ell = rng.choice([(9, 2, 1), (8, 3, 1), (8, 4, 1), (8, 3, 2), (6, 4, 2)])
        rows, s = random_rows(rng, n, k, rng.choice([12, 30, 70])), rng.randint(2, 5 - ell)
        (sieve, cells), literal = sieve_and_root(rows, k, ell, divider), {(): range(len(rows))}
        order = rng.sample(range(n), n)
        for depth in range(s):
            least, candidates = (ell + 1) ** (s - depth - 1), set(order[depth:])
            expected = {j for j in candidates if literal_core(alive(rows, literal, j, least, ell), ell)}
            found = sieve.left_open(cells, candidates, least, 0)
            assert expected <= found <= candidates
            if all(least <= len(cell) <= 20 for cell in literal.values()):  # then every cell is counted
                assert found == expected
                assert expected <= sieve.left_open(cells, candidates, least, 2)
                assert len(sieve.left_open(cells, candidates, least, 2)) <= max(2, len(expected))
            cells = cells.split(order[depth]).with_at_least(least).core(ell)
            if not (literal := reference.refine(rows, ell, s, literal, order[depth])):
                break


@pytest.mark.parametrize(("m", "least"), list(product([FULL, FULL + 1, 2 * FULL + 3], [1, 2, FULL // 2])))
def test_no_counter_overflows_into_the_next(m, least):
    """Column j has j ones. The last eight columns tell the rows apart."""
    rows = sorted([*(int(u < j) for j in range(70)), *map(int, f"{u:08b}"[::-1])] for u in range(min(m, 256)))
    sieve, root = sieve_and_root(rows, 2, 1)
    open_ones = {j for j in range(70) if least <= j <= len(rows) - least}
    assert sieve.left_open(root, set(range(70)), least, 0) == (open_ones if m <= FULL else set(range(70)))


@pytest.mark.parametrize(("k", "ell"), [(FULL, FULL - 1), (FULL, 1), (FULL + 1, FULL), (300, 1), (300, 299)])
def test_a_column_with_every_label_stays_open(k, ell):
    rows = [[a] * 40 + [0] for a in range(k)]
    sieve, root = sieve_and_root(rows, k, ell)
    assert sieve.left_open(root, set(range(41)), 1, 0) >= set(range(40))


def sieved_after_the_first_column(cells, k):
    """Each cell is a list of labels at the one candidate, 1. Further columns tell its rows apart."""
    rows = [[a, b, u // k, u % k] for a, cell in enumerate(cells) for u, b in enumerate(cell)]
    sieve, root = sieve_and_root(sorted(row + [0] * 40 for row in rows), k, 1)
    return sieve.left_open(root.split(0).with_at_least(1).core(1), {1, *range(4, 44)}, 1, 0)


def test_a_cell_too_large_for_a_counter_is_not_counted_with_a_small_one():
    assert 1 in sieved_after_the_first_column([[0, 0]] * 4 + [[0, 0, 1], [0, 1] * 140], 20)


def test_a_line_too_long_for_a_counter_is_not_counted():
    assert 1 in sieved_after_the_first_column([[0]] + [[0, 1]] * 199, 200)
