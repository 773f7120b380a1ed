"""Statement I, and ample classes."""

from itertools import combinations, product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

import certify
from certify import InputError, SetFamily, as_class, families, is_ample
from certify.dimensions import shattered
from certify.dimensions.shattered import shattered_sum
from tests.brute_force import classes, contains_pseudo_cube, ds_dimension, projection, subsets

list_sizes = st.sampled_from([1, 1, 2, 3])


def weight(rows, ell, S):
    sizes = [len(set(column)) for column in zip(*rows, strict=True)]
    return prod(max(k - ell, 0) if j in S else min(k, ell) for j, k in enumerate(sizes))


def by_definition(rows, ell):
    sets = [S for S in subsets(len(rows[0])) if contains_pseudo_cube(projection(rows, S), ell)]
    return sum(weight(rows, ell, S) for S in sets)


@given(classes(max_rows=90), list_sizes)
def test_statement_i_the_sum_over_shattered_sets_bounds_the_size(drawn, ell):
    rows, total = drawn[0], by_definition(drawn[0], ell)
    assert shattered_sum(as_class(rows), ell, steps=10**6) == (total, True)
    assert len(rows) <= total
    assert is_ample(rows, ell) == (len(rows) == total)


@given(classes(max_rows=90), list_sizes, st.integers(0, 100))
def test_a_listing_that_stops_early_gives_a_lower_bound_and_says_so(drawn, ell, steps):
    total, complete = shattered_sum(as_class(drawn[0]), ell, steps)
    assert total == by_definition(drawn[0], ell) if complete else total <= by_definition(drawn[0], ell)


@given(classes(), list_sizes)
def test_the_column_bound_is_the_sum_over_all_sets_up_to_the_dimension(drawn, ell):
    rows, d = drawn[0], ds_dimension(drawn[0], ell)
    found = certify.prove(rows, ell, alphabet_size=drawn[1]).size_bound()
    assert found.column_bound == sum(weight(rows, ell, S) for S in subsets(len(rows[0])) if len(S) <= d)
    assert len(rows) <= found.column_bound <= found.bound
    assert ("Column bound" in dict(found.fields())) == (found.column_bound < found.bound)


def test_with_two_labels_a_class_is_ample_just_when_each_shattered_set_carries_a_whole_face():
    def has_face(rows, S):
        rests = [tuple(a for j, a in enumerate(row) if j not in S) for row in rows]
        return any(rests.count(rest) == 2 ** len(S) for rest in rests)

    for size in range(1, 9):
        for rows in combinations(product(range(2), repeat=3), size):
            faces = all(has_face(rows, S) for S in subsets(3) if len(projection(rows, S)) == 2 ** len(S))
            sets = SetFamily.from_lists(sorted([j for j in range(3) if row[j]] for row in rows), 3)
            assert is_ample(rows) == is_ample(sets) == faces


def test_past_the_limit_is_ample_refuses_unless_the_sum_is_already_too_large(monkeypatch):
    maximum = families.extremal(6, 3, 1, 2)
    assert is_ample(maximum)
    monkeypatch.setattr(shattered, "AMPLE_STEPS", 10)
    with pytest.raises(InputError, match="too much work"):
        is_ample(maximum)
    assert not is_ample([[0] * 6, [1] * 6])
