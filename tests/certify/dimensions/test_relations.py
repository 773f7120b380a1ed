"""The paper's inequalities between dimensions, and a counterexample to each statement that we correct."""

from fractions import Fraction
from itertools import combinations, product
from math import ceil, comb, e, log

from hypothesis import given
from hypothesis import strategies as st

import certify
from certify import HypothesisClass, ListClass, dimension, families
from tests.brute_force import classes, contains_pseudo_cube, projection
from tests.one_inclusion import savd
from tests.shattering import graph_dimension, list_classes, list_ds_dimension, realised, shattered_around

list_sizes = st.sampled_from([1, 1, 2, 3])


def dimensions(drawn, ell, *kinds):
    H = HypothesisClass.from_labels(*drawn)
    return [dimension(H, ell, kind=kind).upper for kind in kinds]


@given(classes(max_rows=90), list_sizes)
def test_section_2_2_natarajan_is_at_most_ds_which_is_at_most_exponential_and_graph(drawn, ell):
    natarajan, ds, exponential, graph = dimensions(drawn, ell, "natarajan", "ds", "exponential", "graph")
    assert natarajan <= ds <= min(exponential, graph)
    assert (ell + 1) ** ds <= certify.natarajan_bound(ds, drawn[1], ell, natarajan)


@given(classes(max_n=6, max_k=2))
def test_every_kind_is_the_vc_dimension_of_a_binary_class(drawn):
    rows, n = drawn[0], len(drawn[0][0])
    vc = max(s for s in range(n + 1) for T in combinations(range(n), s) if len(projection(rows, T)) == 2**s)
    assert dimensions(drawn, 1, "natarajan", "ds", "exponential", "graph") == [vc] * 4


@given(classes(max_rows=90), list_sizes)
def test_lemma_3_17_the_shifting_average_degree_is_at_most_the_exponential_dimension(drawn, ell):
    assert savd(drawn[0], ell) <= dimensions(drawn, ell, "exponential")[0]


@given(classes(max_rows=90), list_sizes)
def test_corollary_3_18_the_density_is_at_most_the_exponential_dimension(drawn, ell):
    density = certify.max_density(HypothesisClass.from_labels(*drawn), ell)
    assert ceil(density) <= dimensions(drawn, ell, "exponential")[0]


@given(classes(max_k=6), list_sizes)
def test_corollary_3_21_bounds_the_exponential_dimension(drawn, ell):
    exponential, ds = dimensions(drawn, ell, "exponential", "ds")
    assert exponential <= 40 * ell * ds * log(drawn[1])


def lemma_3_25(g, ell):
    return Fraction((2 * ell) ** g * ell**g, 4 * (2 * ell - 1) ** g)


@given(list_classes(exact=True))
def test_lemma_3_25_and_the_count_that_proves_theorem_3_4(drawn):
    rows, k, ell = drawn
    S = dimension(ListClass.from_labels(rows, k), ell, kind="graph-distinct").coordinates
    g, d, patterns = len(S), list_ds_dimension(rows, ell), len(realised(rows, S))
    assert lemma_3_25(g, ell) <= patterns <= max(1, ell**g * (g * k) ** d)


def test_lemma_3_25_and_theorem_3_4_fail_for_shorter_lists():
    rows = list(product([(0,), (1,)], repeat=5))
    assert (graph_dimension(rows, repeats=False), list_ds_dimension(rows, 2)) == (5, 0)
    assert len(realised(rows, range(5))) == 32 < lemma_3_25(5, 2)


def test_a_repeated_point_raises_the_graph_dimension_of_list_predictors():
    rows = [[(0, 1)], [(0, 2)], [(1, 2)], [(2, 3)]]
    assert (graph_dimension(rows, repeats=False), graph_dimension(rows)) == (1, 2)
    assert dimension(ListClass.from_labels(rows), kind="graph").coordinates == (0, 0)


def test_the_ds_dimension_of_list_predictors_can_exceed_their_graph_dimension():
    rows = [[cell, cell] for cell in [(0, 1), (0, 2), (1, 2)]]
    assert (list_ds_dimension(rows, 2), graph_dimension(rows)) == (2, 1)


def test_the_polynomials_vanish_on_the_later_rows_and_not_on_the_earlier():
    # The induction step for H = {0, 1}, ℓ = 2, n = 1, d = 0: the last row has no neighbour left, so Q_2 = 1.
    matrix = certify.prove([[0], [1]], 2).matrix().tolist()
    assert matrix == [[1, 0], [1, 1]]


def test_correction_section_3_1_an_l_pseudo_cube_would_give_one_row_the_dimension_n():
    assert contains_pseudo_cube({(0, 0, 0)}, 0)  # a 1-pseudo-cube, whose members need no neighbour
    assert dimension([(0, 0, 0)], 1).upper == 0


def test_correction_section_2_2_l_to_the_n_points_would_bound_nothing():
    for n, ell in product([5, 50, 500], [1, 2]):
        assert ell**n <= certify.natarajan_bound(n, 3, ell, 1)
    assert certify.natarajan_bound(50, 3, 1, 1) < 2**50


def test_correction_section_2_2_the_comparison_gives_l_squared():
    """It leaves room for n = ℓ²d at k = 2ℓ+1, which no constant times ℓ d log k does, nor statement G."""
    for ell, d in product([1, 2, 5, 10, 40, 160], [1, 3]):
        n = ell * ell * d
        assert (ell + 1) ** n <= certify.natarajan_bound(n, 2 * ell + 1, ell, d)
    assert certify.gap_factor(1000, 2001) < 1000**2 / 4


def test_correction_section_2_2_two_k_steps_overshoot_the_bound():
    k, ell = 3, 2
    assert 2 * k * ell > ell * (2 * k - ell) == len(families.extremal(2, k, ell, 1))


def test_correction_definition_3_5_over_sequences_would_exceed_the_number_of_points():
    rows = [(a,) for a in range(4)]
    assert len(projection(rows, [0, 0])) >= 2**2
    assert dimension(rows, kind="exponential").upper == 1


def test_correction_the_proof_of_lemma_3_17_must_divide_by_the_number_of_rows():
    rows = list(product(range(2), repeat=3))
    excess = savd(rows, 1) * len(rows)
    assert excess / 3 > dimension(rows, kind="exponential").upper >= excess / len(rows)


def test_correction_corollary_3_21_needs_12_log_k_in_its_last_step_but_one():
    def before(k, ell):
        return 4 * log(e * k) + 8 * log(4 * ell)

    assert before(3, 2) > 8 * log(3) + 16 * log(2) + 4
    for k in range(2, 60):
        assert before(k, k - 1) <= 12 * log(k) + 16 * log(2) + 4 <= 40 * log(k)


def test_theorem_2_1_needs_the_smaller_of_l_and_k():
    n, k, ell = 2, 2, 3
    printed = sum(comb(n, i) * (k - ell) ** i * ell ** (n - i) for i in range(1))
    assert printed == 9 > k**n == certify.ds_bound(n, k, ell, 0)


def test_a_repeated_point_raises_the_ds_dimension_of_the_patterns():
    rows = [[(0, 1)], [(0, 2)], [(1, 2)], [(2, 3)]]
    assert shattered_around(rows, (0, 0), (0, 1))
    assert list_ds_dimension(rows, 2) == 1
    assert contains_pseudo_cube(realised(rows, (0, 0)), 2)


def test_correction_the_proof_of_lemma_3_24_multiplies_its_logarithms():
    def ratio(long_list):
        size = certify.paper_amplified_size(1, 1, long_list, 0.5, Fraction(1, long_list)).total
        return size / log(long_list * long_list)

    assert ratio(2**48) > 3 * ratio(2**12) > 6 * ratio(2**3)
