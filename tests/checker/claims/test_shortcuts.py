"""Each shortcut of checker/claims against the words of docs/claims.md."""

import random
from itertools import product
from math import prod

import pytest

from checker.claims.compute.edges import large_edges
from checker.claims.compute.overlapping import OverlappingDivider
from checker.claims.compute.pairs import Pairs
from checker.claims.compute.reach import Projection
from checker.claims.list_ds import rows_needed
from checker.claims.lists import ListClass
from checker.core.compute.cells import Cells
from checker.core.syntax.classes import HypothesisClass
from tests.checker.core.building import certificate
from tests.checker.core.test_shortcuts import free, literal_core, packed, random_rows

pytestmark = pytest.mark.parametrize("seed", range(16))


def random_lists(rng, n=3, k=4, m=12):
    rows = {tuple(tuple(sorted(rng.sample(range(k), rng.randint(0, 2)))) for _ in range(n)) for _ in range(m)}
    rows = [list(map(list, row)) for row in sorted(rows)]
    return ListClass({"kind": "list-predictors", "alphabet_size": k, "coordinates": n, "rows": rows})


def test_reach(seed):
    rng = random.Random(seed)
    rows, s = random_rows(rng, 5, 4, rng.choice([6, 30])), rng.randint(1, 4)
    U, R = [], list(range(5))
    projection = Projection(rows, U, R, s, free())
    while R and len(U) < s:
        cells = {}
        for row in rows:
            cells.setdefault(tuple(row[i] for i in U), set()).add(tuple((i, row[i]) for i in R))
        for j in R:
            reach = 0
            for cell in cells.values():
                c = {i: len({dict(pattern)[i] for pattern in cell}) for i in R}
                others = sorted((c[i] for i in R if i != j), reverse=True)[: s - len(U) - 1]
                reach += min(len(cell), c[j] * prod(others))
            assert projection.reach[j] == reach
        j, *R = rng.sample(R, max(1, len(R) - rng.randrange(2)))
        U, projection = [*U, j], projection.choose(j, set(R))


def test_large_edges(seed):
    rng = random.Random(seed)
    rows, ell = random_rows(rng, 4, 3, 50), rng.randint(1, 2)
    edges = {
        (j, tuple(u for u, h in enumerate(rows) if g[:j] + g[j + 1 :] == h[:j] + h[j + 1 :]))
        for g, j in product(rows, range(4))
    }
    H = HypothesisClass(certificate(rows)["class"])
    assert large_edges(H, ell, free()) == sorted(edge for edge in edges if len(edge[1]) > ell)


def test_overlapping_cells(seed):
    rng = random.Random(seed)
    C, ell = random_lists(rng, m=rng.choice([10, 40])), rng.randint(1, 2)
    cells, patterns = Cells.root(OverlappingDivider(C, free())), {()}
    for j, least in enumerate([4, 2, 1]):
        cells = cells.split(j).with_at_least(least).core(ell)
        extended = [(*p, a) for p in patterns for a in range(C.k)]
        sizes = {p: sum(all(a in row[i] for i, a in enumerate(p)) for row in C.rows) for p in extended}
        patterns = literal_core({p for p in extended if sizes[p] >= least}, ell)
        assert {p: size for size, p, _ in cells.cells} == {packed(p, C.k): sizes[p] for p in patterns}


def test_the_rows_needed_stop_only_past_m(seed):
    C, ell, N = random_lists(random.Random(seed), m=3 * seed + 1), 2 + seed % 3, [1]
    for _ in range(11):
        N.append(-(-(ell + 1) * N[-1] // max(C.longest, 1)))
    assert rows_needed(C, ell, 12, free()) == [min(needed, C.m + 1) for needed in N]


def test_pairs_split_the_rows_by_the_subset_that_they_hold(seed):
    rng = random.Random(seed)
    C = random_lists(rng, m=40)
    held = sorted({(j, a) for row in C.rows for j, labels in enumerate(row) for a in labels})
    pairs, chosen = Pairs(C, free()), []
    assert pairs.coordinates == [j for j, _ in held]
    cells = pairs.root
    for i in rng.sample(range(len(held)), 4):
        chosen, least = [*chosen, held[i]], rng.randint(1, 3)
        subsets = [tuple(a in row[j] for j, a in chosen) for row in C.rows]
        sizes = sorted(map(subsets.count, product([False, True], repeat=len(chosen))))
        cells = cells.divided(i, least)
        if sizes[0] < least:
            assert cells is None
            break
        assert sorted(cell.bit_count() for _, cell in cells.cells) == sizes
