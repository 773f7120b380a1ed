from fractions import Fraction
from math import ceil
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from certify import HypothesisClass, families, max_density, orient
from certify.inclusion import flow
from certify.model.classes import MAX_CELLS
from tests import one_inclusion as paper
from tests.brute_force import classes, ds_dimension

list_sizes = st.integers(1, 3)


@given(classes(max_n=3, max_k=3, max_rows=9), st.integers(1, 2))
def test_density_is_definition_3_15(drawn, ell):
    rows, k = drawn
    H = HypothesisClass.from_labels(rows, k)
    found = orient(H, ell)
    assert max_density(H, ell) == found.density == paper.max_density(rows, ell)
    assert paper.savd([rows[u] for u in found.densest], ell) == found.density


@given(classes(max_n=3, max_k=3, max_rows=9), st.integers(1, 2))
def test_no_orientation_is_better(drawn, ell):
    rows, k = drawn
    assert orient(HypothesisClass.from_labels(rows, k), ell).max_outdegree == paper.least_outdegree(rows, ell)


@given(classes(), list_sizes)
def test_orientation_and_outdegrees_are_definitions_3_9_and_3_10(drawn, ell):
    rows, k = drawn
    found = orient(HypothesisClass.from_labels(rows, k), ell)
    large = [(i, e) for i, e in paper.edges(rows) if len(e) > ell]
    assert [(i, tuple(rows[u] for u in e)) for i, e, _ in found.edges] == large
    assert all(len(kept) == ell and set(kept) < set(e) for _, e, kept in found.edges)
    left_out = [sum(u in e and u not in kept for _, e, kept in found.edges) for u in range(len(rows))]
    assert found.outdegrees == left_out
    assert [found.to_networkx().out_degree(p) for p in rows] == [ell * count for count in left_out]


@given(classes(), list_sizes)
def test_lemma_3_19_the_flow_saturates_every_edge(drawn, ell):
    rows, k = drawn
    found = orient(HypothesisClass.from_labels(rows, k), ell)
    assert sum(found.outdegrees) == len(rows) * paper.savd(rows, ell)


@given(classes(max_rows=80), list_sizes)
def test_lemma_3_20_the_outdegree_is_the_density_rounded_up(drawn, ell):
    rows, k = drawn
    found = orient(HypothesisClass.from_labels(rows, k), ell)
    assert found.max_outdegree == ceil(found.density) <= paper.exponential_dimension(rows, ell)
    assert found.certificate.verdict


@given(classes(), list_sizes)
def test_density_is_at_most_the_ds_dimension(drawn, ell):
    rows, k = drawn
    assert max_density(HypothesisClass.from_labels(rows, k), ell) <= ds_dimension(rows, ell)


@pytest.mark.parametrize(("n", "k", "ell"), [(5, 2, 1), (3, 4, 1), (3, 5, 2), (2, 3, 3), (1, 1, 1)])
def test_a_cube_has_density_n_times_the_share_of_labels_left_out(n, k, ell):
    assert orient(families.cube(n, k), ell).certificate.claims[0]["value"] == str(Fraction(n * (k - ell), k))


def test_a_dense_part_is_found_among_sparse_rows():
    square, path = [(0, 0), (0, 1), (1, 0), (1, 1)], [(2, 2), (2, 3), (3, 3)]
    found = orient([*square, *path, (4, 4)])
    assert (found.density, found.densest) == (1, (0, 1, 2, 3))


@given(classes(max_rows=80), list_sizes)
def test_the_compiled_flow_finds_the_same_density_and_subclass_and_a_valid_proof(drawn, ell):
    H = HypothesisClass.from_labels(*drawn)
    expected = orient(H, ell)
    with mock.patch.multiple(flow, DEEP=0, SLOW=0):
        found = orient(H, ell)
        assert found.certificate.verdict
    assert (found.density, found.densest) == (expected.density, expected.densest)


def test_a_long_path_in_scattered_order_is_oriented_and_certified():
    steps, names = np.arange(10_000), np.random.default_rng(0).permutation(10_000)
    found = orient(HypothesisClass.from_labels(names[np.stack((steps // 2, (steps + 1) // 2), axis=1)]))
    assert (found.density, found.max_outdegree) == (Fraction(9_999, 10_000), 1)
    assert found.certificate.verdict


def test_a_supply_past_two_to_the_31_does_not_wrap():
    """In the paper's network, one edge of m rows supplies m(m - 1) units."""
    m = 50_000
    found = orient(HypothesisClass.from_labels([[a] for a in range(m)]))
    assert m * (m - 1) > 2**31
    assert found.density == Fraction(m - 1, m)
    assert found.certificate.verdict


def test_the_size_limit_keeps_every_capacity_from_wrapping():
    assert MAX_CELLS < 2**31
