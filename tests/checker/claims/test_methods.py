"""The methods `branches` and `changes` for a table: each rule stops a forgery."""

import json
import random

import pytest

from certify import as_list_class, dimension, families
from certify.dimensions import trees
from tests.checker.core.building import HEXAGON, certificate, check, cube, rejected, verified
from tests.fuzzing import seeds, truth

CHAIN = [[int(j < t) for j in range(5)] for t in range(6)]  # for s = 2, only 1, 2 and 3 are not closed
STAIRS = [[min(2, max(0, t - 2 * j)) for j in range(4)] for t in range(9)]  # each column changes twice
PATH = [[u + 1, u] for u in range(8)]


def claim(name, value, method, **proof):
    size = {} if name == "graph" else {"list_size": 1}
    return {"kind": f"{name}-at-most", **size, "value": value, "proof": {"method": method, **proof}}


@pytest.mark.parametrize(
    ("tree", "reason"),
    [
        ([[1, []]], "after choosing [], 2 candidates are left"),
        ([[1, []], [1, []]], "coordinate 1 is not a candidate"),
        ([[0, []], [1, []], [2, []]], "the tree branches on 0, which is empty"),
        ([[1, []], [2, []], 0], "an entry must be [j, inner], not 0"),
        ([[1, [2]], [2, []]], "under 1 candidates survive, but the tree goes on"),
    ],
)
@pytest.mark.parametrize("name", ["ds", "natarajan", "exponential"])
def test_a_false_tree_of_branches(name, tree, reason):
    verified(certificate(CHAIN, claim(name, 1, "branches", tree=[[1, []], [2, []]])))
    rejected(certificate(CHAIN, claim(name, 1, "branches", tree=tree)), reason)


def test_a_leaf_that_is_left_out_must_be_closed():
    rejected(certificate(HEXAGON, claim("ds", 1, "branches", tree=[[0, []]])), "1 candidates are left")
    rejected(certificate(cube(2, 2), claim("graph", 1, "branches", tree=[[0, []]])), "1 candidates are left")


@pytest.mark.parametrize("seed", range(40))
def test_a_generated_tree_of_branches_proves_a_true_bound_and_no_lower_one(seed, monkeypatch):
    monkeypatch.setattr(trees, "MOST_WITH_LEAVES", 0)
    file = json.loads(
        (seeds.further_certificate if seed % 4 else seeds.core_certificate)(random.Random(seed))
    )
    verified(file)
    for bound in (each for each in file["claims"] if each["kind"].endswith("-at-most") and each["value"]):
        assert truth.is_true(file["class"], bound)
        assert not check(file | {"claims": [bound | {"value": bound["value"] - 1}]})


@pytest.mark.parametrize(
    ("value", "parents", "reason"),
    [
        (1, PATH, "the changes allow 5 patterns on 2 coordinates, not under 2^2"),
        (2, [[u + 1, 0] for u in range(8)], "the changes allow 19 patterns on 3 coordinates"),
        (2, [*PATH, [8, 7]], "must have 8 entries"),
        (2, PATH[1:], "must have 8 entries"),
        (2, [*PATH[:7], [7, 6]], "row 7 is joined already"),
        (2, [*PATH[:7], [0, 7]], "row 0 is joined already"),
        (2, [*PATH[:7], [8, 8]], "the parent 8, which is not yet joined"),
        (2, PATH[::-1], "the parent 7, which is not yet joined"),
        (2, [*PATH[:7], [9, 7]], "from 0 to 8, not 9"),
        (2, [*PATH[:7], [8]], "an entry must be [row, parent]"),
        (2, [*PATH[:7], [8, 7, 6]], "an entry must be [row, parent]"),
        (2, [*PATH[:7], 8], "an entry must be [row, parent]"),
    ],
)
def test_a_false_tree_of_changes(value, parents, reason):
    verified(certificate(STAIRS, claim("exponential", 2, "changes", parents=PATH)))
    rejected(certificate(STAIRS, claim("exponential", value, "changes", parents=parents)), reason)


def test_changes_that_allow_just_enough_patterns_prove_nothing():
    rows, path = [[0], [1], [2]], [[1, 0], [2, 1]]
    for ell, status in (2, "REJECTED"), (3, "VERIFIED"):
        bound = claim("exponential", 0, "changes", parents=path) | {"list_size": ell}
        assert check(certificate(rows, bound)).status == status


def test_a_closed_candidate_does_not_let_the_tree_go_on():
    rows = [[0, 0], [0, 1], [1, 0], [1, 2]]  # only the first coordinate has two labels with two rows each
    verified(certificate(rows, claim("ds", 1, "branches", tree=[])))
    rejected(certificate(rows, claim("ds", 1, "branches", tree=[[0, []]])), "but the tree goes on")


@pytest.mark.parametrize("seed", range(10))
def test_the_branches_of_the_exponential_dimension_and_of_list_predictors(seed, monkeypatch):
    monkeypatch.setattr(trees, "MOST_WITH_LEAVES", 0)
    rng = random.Random(seed)
    lists = [
        [rng.sample(range(3), rng.choice([1, 1, 2])) for _ in range(7)] for _ in range(rng.randint(8, 16))
    ]
    for H, kind in (families.random_maximal(5, 3, 1, 1, seed), "exponential"), (as_list_class(lists), "ds"):
        file = json.loads(dimension(H, kind=kind, certificate=True).certificate.data)
        bound = file["claims"][1]
        verified(file)
        if tree := bound["proof"]["tree"]:
            rejected(
                file | {"claims": [bound | {"proof": {"method": "branches", "tree": tree[:-1]}}]}, "are left"
            )


def test_the_last_coordinate_of_list_predictors_needs_only_one_row_for_each_label():
    square = as_list_class([[[a], [b]] for a, b in cube(2, 2)])
    file = json.loads(dimension(square, certificate=True).certificate.data)
    bound = file["claims"][1] | {"value": 1, "proof": {"method": "branches", "tree": [[0, []]]}}
    rejected(file | {"claims": [bound]}, "1 candidates are left")
