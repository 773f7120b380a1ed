import random
from functools import cache

import pytest

from tests.brute_force import ds_dimension
from tests.checker.core.building import (
    HEXAGON,
    LARGEST,
    at_most,
    certificate,
    check,
    cube,
    encoded,
    rejected,
    verified,
)
from tests.fuzzing.reference import refine, untwinned

EVEN = [row for row in cube(3, 2) if sum(row) % 2 == 0]  # any two coordinates are shattered
BOTH_WAYS = pytest.mark.parametrize("k", [None, LARGEST], ids=["cells as sets", "cells as lists"])


@pytest.mark.parametrize(
    ("value", "tree", "reason"),
    [
        (2, [], "after choosing [], 3 candidates are left; at most 2 may be"),
        (2, [3], "after choosing [], coordinate 3 is not a candidate"),
        (2, [0, 0], "after choosing [], coordinate 0 is not a candidate"),
        (2, [[0]], "a tree entry's coordinate must be an integer"),
        (2, [[0, [], []]], "a tree entry's coordinate must be an integer"),
        (2, [[0, []]], "after choosing [], the tree branches on 0, which is empty"),
        (1, [[0, 1]], "a node must be a list"),
        (1, [[0, []]], "after choosing [0], 2 candidates are left; at most 0 may be"),
        (1, [[0, [0]]], "after choosing [0], coordinate 0 is not a candidate"),
        (1, [[0, [2]]], "after choosing [0], refining by 2 is not empty"),
        (1, [[0, [[2, []]]]], "the tree branches on [0, 2], a set of the full size"),
        (4, [], "value must be an integer from 0 to 3, not 4"),
    ],
)
def test_a_broken_rule(value, tree, reason):
    verified(certificate(EVEN, at_most(2, [0])))
    rejected(certificate(EVEN, at_most(value, tree)), reason)


def test_the_list_size_is_positive():
    rejected(certificate(EVEN, at_most(3, [], ell=0)), "list_size must be an integer from 1")


def test_only_the_first_of_twins_is_a_candidate():
    rows = [[a, b, 2 - a] for a, b in HEXAGON]
    verified(certificate(rows, at_most(2, [])))
    rejected(certificate(rows, at_most(2, [2])), "coordinate 2 is not a candidate")
    coarser = [[a, b, min(a, 1)] for a, b in HEXAGON]
    rejected(certificate(coarser, at_most(2, [])), "3 candidates are left")


@BOTH_WAYS
def test_a_long_path_is_peeled_to_its_end_and_a_cycle_is_not(k):
    path = [[i // 2, (i + 1) // 2] for i in range(39)]
    verified(certificate(path, at_most(1, [[0, [1]]]), k=k))
    rejected(certificate([*path[:-1], [19, 0], path[-1]], at_most(1, [[0, [1]]]), k=k), "is not empty")


def honest_tree(rows, ell, s, cells, candidates, depth=0):
    """Every case that the format's own words call for, ending at the first pseudo-cube if there is one."""
    tree = []
    for i, j in enumerate(candidates):
        refined = refine(rows, ell, s, cells, j)
        deeper = refined and depth + 1 < s
        tree.append([j, honest_tree(rows, ell, s, refined, candidates[i + 1 :], depth + 1)] if deeper else j)
    return tree


@cache
def cases(seed):
    """Uniform classes, and lopsided ones whose many rows fall into a few large cells and some small ones."""
    rng, found = random.Random(seed), []
    for _ in range(6):
        n, k, ell = rng.choice([(5, 2, 1), (4, 3, 1), (4, 3, 2), (4, 4, 1), (3, 5, 1), (3, 5, 2), (3, 6, 3)])
        weights = [rng.choice([1, 8]), *[1] * (k - 1)]
        rows = {tuple(rng.choices(range(k), weights, k=n)) for _ in range(rng.choice([8, 20, 40, 90]))}
        d = ds_dimension(list(rows), ell)
        rows = sorted((*row, 0) for row in rows)
        for value in {max(d - 1, 0), d}:
            tree = honest_tree(rows, ell, value + 1, {(): range(len(rows))}, untwinned(rows))
            for size in (k, 64, LARGEST):
                found.append((encoded(certificate(rows, at_most(value, tree, ell), k=size)), value == d))
    return found


@pytest.mark.parametrize("seed", range(16))
def test_the_shortcuts_give_exactly_what_the_format_s_refine_gives(seed):
    for data, true in cases(seed):
        verdict = check(data)
        assert bool(verdict) == true
        assert true or verdict.reason.endswith("is not empty")


@BOTH_WAYS
def test_a_cell_that_dies_need_not_take_the_others_with_it(k):
    """With many rows to a cell, the checker looks ahead after each death."""
    square = [[a, b, c] for a, b in cube(2, 2) for c in range(20)]
    rejected(certificate([*square, [2, 0, 0], [2, 0, 1]], at_most(1, [[0, [1]]]), k=k), "1 is not empty")
