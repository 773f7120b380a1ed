from fractions import Fraction
from itertools import product

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from certify import HypothesisClass, InputError, families, one_inclusion_graph, shift, shifting_fixed_point
from tests import one_inclusion as paper
from tests.brute_force import classes, neighbours

list_sizes = st.integers(1, 3)


def tuples(H):
    return list(map(tuple, H.rows.tolist()))


@given(classes(max_n=5), st.integers(0, 3))
def test_edges_are_those_of_definition_3_6(drawn, size):
    rows, k = drawn
    found = one_inclusion_graph(HypothesisClass.from_labels(rows, k)).edges(larger_than=size)
    expected = [(i, e) for i, e in paper.edges(rows) if len(e) > size]
    assert [(i, tuple(rows[u] for u in e)) for i, e in found] == expected


@given(classes(), list_sizes)
def test_degrees_are_those_of_definitions_3_7_3_8_and_3_14(drawn, ell):
    rows, k = drawn
    graph = one_inclusion_graph(HypothesisClass.from_labels(rows, k))
    large = [e for _, e in paper.edges(rows) if len(e) > ell]
    assert graph.degrees(ell) == [sum(p in e for e in large) for p in rows]
    assert graph.average_degree(ell) == Fraction(sum(map(len, large)), len(rows))
    assert graph.shifting_average_degree(ell) == paper.savd(rows, ell)


def test_huge_labels_and_list_sizes():
    graph = one_inclusion_graph(HypothesisClass.from_labels([[0, 2**52], [2**52, 0], [2**52, 2**52]]))
    assert graph.edges(larger_than=1) == [(0, (0, 2)), (1, (1, 2))]
    assert graph.degrees(2**53 - 1) == [0, 0, 0]


@given(classes())
def test_networkx_links_exactly_the_neighbours(drawn):
    rows, k = drawn
    graph = one_inclusion_graph(HypothesisClass.from_labels(rows, k)).to_networkx()
    assert list(graph) == rows
    expected = {(p, q, i) for p in rows for i in range(len(p)) for q in neighbours(p, rows, i)}
    assert set(graph.to_directed().edges(data="direction")) == expected


def test_networkx_incidence_graph_of_the_hexagon_is_a_cycle_of_twelve():
    graph = one_inclusion_graph(families.hexagon()).to_networkx(incidence=True)
    assert networkx.is_isomorphic(graph, networkx.cycle_graph(12))
    assert all((None in node) == side for node, side in graph.nodes(data="bipartite"))


def test_a_clique_too_large_for_networkx_is_refused():
    graph = one_inclusion_graph([[a] for a in range(5000)])
    with pytest.raises(InputError, match="12,497,500 links"):
        graph.to_networkx()
    assert graph.to_networkx(incidence=True).size() == 5000


@given(classes())
def test_shifting_is_definition_3_12_counted_from_zero(drawn):
    rows, k = drawn
    for i in range(len(rows[0])):
        shifted = shift(HypothesisClass.from_labels(rows, k), i)
        assert (tuples(shifted), shifted.alphabet_size) == (paper.shift(rows, i), k)


def test_labels_counted_from_one_would_leave_the_alphabet():
    """Definition 3.12 as printed sends the full edge {0, 1, 2} to {1, 2, 3}."""
    assert tuples(shift([[0], [1], [2]], 0)) == [(0,), (1,), (2,)]


@pytest.mark.parametrize("direction", [-1, 2, "0"])
def test_shifting_needs_a_coordinate(direction):
    with pytest.raises(InputError, match="direction must be an integer from 0 to 1"):
        shift(families.hexagon(), direction)


@given(classes())
def test_the_fixed_point_is_fixed_and_closed_downward(drawn):
    rows, k = drawn
    fixed = tuples(shifting_fixed_point(HypothesisClass.from_labels(rows, k)))
    assert len(fixed) == len(rows)
    assert all(paper.shift(fixed, i) == fixed for i in range(len(rows[0])))
    assert all(set(product(*(range(a + 1) for a in p))) <= set(fixed) for p in fixed)


def all_shifts(rows, k):
    H = HypothesisClass.from_labels(rows, k)
    return [*(shift(H, i) for i in range(H.coordinates)), shifting_fixed_point(H)]


@given(classes(), list_sizes)
def test_lemma_3_13_shifting_never_raises_the_exponential_dimension(drawn, ell):
    before = paper.exponential_dimension(drawn[0], ell)
    assert all(paper.exponential_dimension(tuples(H), ell) <= before for H in all_shifts(*drawn))


@given(classes(), list_sizes)
def test_lemma_3_16_shifting_never_lowers_the_shifting_average_degree(drawn, ell):
    before = paper.savd(drawn[0], ell)
    assert all(one_inclusion_graph(H).shifting_average_degree(ell) >= before for H in all_shifts(*drawn))


def test_shifting_keeps_the_names():
    H = HypothesisClass.from_labels(
        [[0, 1], [1, 1]], 2, ["cover", "home"], [["fur", "scales"], ["den", "sea"]]
    )
    for shifted in (shift(H, 1), shifting_fixed_point(H)):
        assert shifted.coordinate_names == H.coordinate_names
        assert [shifted.label_name(j, a) for j, a in enumerate(shifted.rows[1].tolist())] == ["scales", "den"]
