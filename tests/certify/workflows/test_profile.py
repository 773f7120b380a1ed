from fractions import Fraction
from math import floor, log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from certify import HypothesisClass, InputError, ListClass, families, profile
from certify.measures import shattering
from certify.workflows import profile as profiling
from certify.workflows.profile import Inequality, Range
from tests.brute_force import allowed_exponents, classes, ds_dimension
from tests.one_inclusion import exponential_dimension, savd
from tests.shattering import as_lists, graph_dimension, list_classes, natarajan_dimension


def sides(found):
    assert all(side.lower == side.upper for i in found.inequalities for side in (i.left, i.right))
    return {i.statement: (i.left.lower, i.right.lower) for i in found.inequalities}


@settings(max_examples=40)
@given(classes(), st.sampled_from([1, 1, 2, 5]))
def test_every_inequality_holds_and_has_the_sides_that_it_names(drawn, ell):
    (rows, k), n = drawn, len(drawn[0][0])
    found = profile(HypothesisClass.from_labels(rows, k), ell)
    ds, exponential = ds_dimension(rows, ell), exponential_dimension(rows, ell)
    bound = len(allowed_exponents(n, k, ell, ds))
    expected = {
        "|H| ≤ DS bound": (len(rows), bound),
        "Nat ≤ DS": (natarajan_dimension(rows, ell), ds),
        "DS ≤ E": (ds, exponential),
        "DS ≤ G": (ds, graph_dimension(as_lists(rows))),
        "E ≤ ⌊40 ℓ DS ln k⌋": (exponential, floor(40 * ell * ds * log(k))),
        "savd ≤ E": (savd(rows, ell), exponential),
        "MD ≤ DS": (found.density, ds),
    }
    assert expected.items() <= sides(found).items()
    assert all(i.holds for i in found.inequalities)
    assert found.maximum == (len(rows) == bound)


def test_the_hexagon():
    found = profile(families.hexagon(), field=5)
    assert (found.density, found.max_outdegree, found.spanning_degree, found.notes) == (1, 1, 2, [])
    # It shifts to a block of 2 × 3 rows.
    assert sides(found)["|H| ≤ Natarajan bound"] == (6, 1 + 2 * 3)
    assert sides(found)["(ℓ+1)^DS ≤ Natarajan bound for n = DS"] == (4, 7)
    assert sides(found)["(2ℓ²/(2ℓ-1))^g / 4 ≤ patterns on S"] == (1, 6)
    assert sides(found)["patterns on S ≤ ℓ^g (gk)^DS"] == (6, 36)
    assert sides(found)["DS ≤ f(ℓ, k) · Nat"] == (2, 6 * 1 + 1)
    assert sides(found)["savd ≤ savd(H*)"] == (1, Fraction(3 * 1 + 2 * 2, 6))


def test_statement_i_counts_each_columns_labels_and_then_only_the_shattered_sets(monkeypatch):
    rows = [(a, b, 0) for a in range(5) for b in range(2)] + [(0, 0, 1)]  # only the first two form a square
    found = sides(profile(rows))
    assert found["|H| ≤ DS bound"] == (11, 1 + 3 * 4 + 3 * 16)
    assert found["|H| ≤ column bound"] == (11, 1 + (4 + 1 + 1) + (4 + 4 + 1))
    assert found["|H| ≤ sum over shattered sets"] == (11, 1 + (4 + 1 + 1) + 4)
    monkeypatch.setattr(shattering, "LISTING_STEPS", 0)
    (unlisted,) = (i for i in profile(rows).inequalities if "shattered sets" in i.statement)
    assert (unlisted.right, unlisted.holds) == (Range(7, 16), None)


def test_example_1_is_maximum():
    assert profile(families.extremal(4, 4, 2, 1), 2).maximum


@settings(max_examples=30)
@given(st.booleans().flatmap(list_classes))
def test_list_predictors_have_lemma_3_25_only_with_full_lists(drawn):
    rows, k, ell = drawn
    found = profile(ListClass.from_labels(rows, k), ell)
    assert list(found.dimensions) == ["ds", "graph", "graph-distinct"]
    assert all(i.holds for i in found.inequalities)
    full = all(len(cell) == ell for row in rows for cell in row)
    assert any(i.source == "Lemma 3.25" for i in found.inequalities) == full


def test_a_hard_class_gets_bounds_and_no_false_verdict():
    found = profile(np.random.default_rng(0).integers(0, 3, (400, 40)), time_limit=0.02)
    assert any(d.lower < d.upper for d in found.dimensions.values())
    assert any("time ran out" in note for note in found.notes)
    assert {i.holds for i in found.inequalities} == {True, None}


@pytest.mark.parametrize(
    ("left", "right", "holds"),
    [((1, 2), (2, 3), True), ((1, 3), (2, 3), None), ((3, 4), (2, 3), None), ((4, 4), (2, 3), False)],
)
def test_an_inequality_is_decided_only_by_its_bounds(left, right, holds):
    assert Inequality("", "", Range(*left), Range(*right)).holds is holds


@pytest.mark.parametrize(
    ("limit", "needed", "source"), [("DENSITY_CELLS", 12, "Lemma 3.17"), ("SHIFTING_WORK", 24, "Lemma 3.13")]
)
def test_what_is_past_a_limit_is_left_out_with_a_note(limit, needed, source, monkeypatch):
    for value in (needed, needed - 1):
        monkeypatch.setattr(profiling, limit, value)
        found = profile(families.hexagon())
        assert any(i.source == source for i in found.inequalities) == (not found.notes) == (value == needed)


def test_list_predictors_have_no_spanning_degree():
    with pytest.raises(InputError, match="no spanning degree"):
        profile(ListClass.from_labels([[(0, 1)]]), field=5)
