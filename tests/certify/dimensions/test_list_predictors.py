import pytest
from hypothesis import given, settings

import certify
import checker
from certify import Certificate, InputError, ListClass, dimension
from certify.dimensions import list_ds
from tests.brute_force import classes, ds_dimension
from tests.shattering import (
    as_lists,
    graph_dimension,
    list_classes,
    list_ds_dimension,
    realised,
    shattered_around,
)

PAIRS = [(0, 1), (0, 2), (1, 2)]


def exact(C, ell, kind):
    found = dimension(C, ell, kind=kind, certificate=True)
    assert [claim["value"] for claim in found.certificate.claims] == [found.lower, found.lower]
    assert checker.check_bytes(found.certificate.data)
    assert dimension(C, ell, kind=kind).upper == found.upper == found.lower
    return found


@settings(max_examples=150)
@given(list_classes())
def test_the_ds_dimension_is_that_of_section_3_2(drawn):
    rows, k, ell = drawn
    assert exact(ListClass.from_labels(rows, k), ell, "ds").lower == list_ds_dimension(rows, ell)


@given(list_classes())
def test_the_graph_dimension_with_and_without_repeated_points(drawn):
    rows, k, ell = drawn
    for kind, repeats in (("graph", True), ("graph-distinct", False)):
        found = exact(ListClass.from_labels(rows, k), ell, kind)
        assert found.lower == graph_dimension(rows, repeats)
        assert shattered_around(rows, found.coordinates, found.pivot)
        assert repeats or len(set(found.coordinates)) == found.lower


@given(classes())
def test_lists_of_one_label_are_an_ordinary_class(drawn):
    rows, k = drawn
    assert exact(ListClass.from_labels(as_lists(rows), k), 1, "ds").lower == ds_dimension(rows, 1)


@given(list_classes())
def test_the_patterns_are_those_realised_and_theorem_2_1_applies_to_them(drawn):
    rows, k, ell = drawn
    C, expected = ListClass.from_labels(rows, k), realised(rows, range(len(rows[0])))
    if not all(cell for row in rows for cell in row):
        with pytest.raises(InputError, match="is empty"):
            C.patterns()
        return
    assert set(map(tuple, C.patterns().rows.tolist())) == expected
    assert certify.prove(C.patterns(), ell).claim("sauer")["degree"] == list_ds_dimension(rows, ell)


def test_patterns_are_refused_where_an_empty_list_would_lower_the_dimension(shell, tmp_path):
    (tmp_path / "gap.csv").write_text("p,q\n{0},{0}\n{1},{}\n")
    assert shell.json("dimension gap.csv --lists")["lower"] == 1  # the one pattern, (0, 0), has dimension 0
    assert "a list at point q is empty" in shell.refusal("patterns gap.csv -o patterns.csv")
    assert not (tmp_path / "patterns.csv").exists()


def test_two_equal_columns_can_be_shattered_together():
    assert exact(ListClass.from_labels([[cell, cell] for cell in PAIRS]), 2, "ds").coordinates == (0, 1)


def test_the_list_size_is_the_longest_list_unless_it_is_given():
    C = ListClass.from_labels([[cell] for cell in PAIRS])
    assert (dimension(C).list_size, dimension(C).lower, dimension(C, 3).lower) == (2, 1, 0)
    with pytest.raises(InputError, match="at least 2, not 1"):
        dimension(C, 1)


def test_a_certificate_loads_as_the_same_class(tmp_path):
    C = certify.as_list_class([[{"a", "b"}, set()], [{"c"}, {"a"}]])
    dimension(C, certificate=True).certificate.save(tmp_path / "lists.json")
    assert Certificate.load(tmp_path / "lists.json").hypotheses.to_json() == C.to_json()


def test_too_many_patterns_are_refused_and_the_dimensions_do_without_them():
    C = ListClass.from_labels([[cell] * 40 for cell in PAIRS])
    with pytest.raises(InputError, match="past the size limit"):
        C.patterns()
    assert dimension(C).upper == list_ds_dimension([[cell] * 4 for cell in PAIRS], 2)


def test_a_case_with_too_many_patterns_is_refused(monkeypatch):
    monkeypatch.setattr(list_ds, "MAX_PATTERNS", 8)
    with pytest.raises(InputError, match=r"limit of 8 patterns\. The dimension is at least 1 and at most 2"):
        dimension(ListClass.from_labels([[cell, cell] for cell in PAIRS]))


def test_a_search_with_a_time_limit_keeps_its_bounds_at_the_limit_of_patterns(monkeypatch):
    monkeypatch.setattr(list_ds, "MAX_PATTERNS", 8)
    found = certify.profile(ListClass.from_labels([[cell, cell] for cell in PAIRS]))
    assert (found.dimensions["ds"].lower, found.dimensions["ds"].upper) == (1, 2)
    assert "limit of 8 patterns" in found.notes[0]


def test_a_reading_of_list_predictors_stands_for_its_class(tmp_path):
    (tmp_path / "lists.csv").write_text("{a,b}\n{a,c}\n")
    assert dimension(certify.read_list_class(tmp_path / "lists.csv")).upper == 1


@pytest.mark.parametrize("coordinate", [-1, 1, 0.5])
def test_patterns_need_coordinates_of_the_class(coordinate):
    with pytest.raises(InputError, match="a coordinate must be an integer from 0 to 0"):
        ListClass.from_labels([[(0, 1)]]).patterns([coordinate])


@pytest.mark.parametrize("kind", ["natarajan", "exponential"])
def test_the_other_kinds_are_not_defined_for_lists(kind):
    with pytest.raises(InputError, match="list predictors are ds, graph, graph-distinct"):
        dimension(ListClass.from_labels([[(0, 1)]]), kind=kind)


@pytest.mark.parametrize("function", [certify.prove, certify.orient, certify.spanning_degree])
def test_list_predictors_never_pass_for_single_labels(function):
    with pytest.raises(InputError, match=r"patterns\(\)"):
        function(ListClass.from_labels([[(0, 1)]]))


@pytest.mark.parametrize(
    ("table", "k", "reason"),
    [
        ([], None, "one or more rows"),
        ([[[0]], [[0], [1]]], None, "same length"),
        ([[0, 1]], None, "set of integers"),
        ([[[0.5]]], None, "set of integers"),
        ([[[-1]]], None, "from 0 to k-1"),
        ([[[2]]], 2, "from 0 to k-1"),
    ],
)
def test_bad_tables_are_refused(table, k, reason):
    with pytest.raises(InputError, match=reason):
        ListClass.from_labels(table, k)
