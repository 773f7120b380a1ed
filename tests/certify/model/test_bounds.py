from itertools import combinations, product
from math import comb

from hypothesis import given
from hypothesis import strategies as st

from certify import box_bound, ds_bound, gap_factor, natarajan_bound
from tests.brute_force import allowed_exponents, classes, projection, subsets

parameters = st.integers(0, 5), st.integers(1, 4), st.integers(1, 5), st.integers(0, 6)


@given(*parameters)
def test_the_ds_bound_counts_the_allowed_monomials(n, k, ell, d):
    assert ds_bound(n, k, ell, d) == len(allowed_exponents(n, k, ell, d))


@given(*parameters)
def test_the_natarajan_bound_is_its_sum_and_never_below_the_ds_bound(n, k, ell, d):
    terms = (comb(n, i) * comb(k, ell + 1) ** i * min(ell, k) ** (n - i) for i in range(min(d, n) + 1))
    assert natarajan_bound(n, k, ell, d) == sum(terms) >= ds_bound(n, k, ell, d)


def natarajan_dimension(rows, k, ell):
    def shattered(T):
        patterns = projection(rows, T)
        cubes = product(combinations(range(k), ell + 1), repeat=len(T))
        return any(patterns.issuperset(product(*sides)) for sides in cubes)

    return max(len(T) for T in subsets(len(rows[0])) if shattered(T))


@given(classes(max_n=3, max_rows=64), st.integers(1, 3))
def test_no_class_exceeds_the_corrected_natarajan_bound(drawn, ell):
    rows, k = drawn
    assert len(rows) <= natarajan_bound(len(rows[0]), k, ell, natarajan_dimension(rows, k, ell))


def test_the_natarajan_bound_as_printed_is_false():
    rows, n, k, ell = [(0,), (1,), (2,)], 1, 3, 2
    d = natarajan_dimension(rows, k, ell)
    printed = ell ** (n - d) * sum(comb(n, i) * comb(k, ell + 1) ** i for i in range(d + 1))
    assert printed < len(rows) == natarajan_bound(n, k, ell, d)


@given(st.lists(st.integers(1, 4), max_size=5), st.integers(1, 5), st.integers(0, 6))
def test_the_box_bound_counts_the_points_with_at_most_d_high_labels(sizes, ell, d):
    points = product(*map(range, sizes))
    assert box_bound(sizes, ell, d) == sum(sum(a >= ell for a in point) <= d for point in points)


def test_the_gap_factor_for_single_labels_is_6r_plus_1_up_to_2_to_the_2_to_the_r():
    for r in range(6):
        assert (gap_factor(1, 2**2**r), gap_factor(1, 2**2**r + 1)) == (6 * r + 1, 6 * r + 7)


def test_the_gap_factor_for_lists_is_that_of_lean_and_allows_the_known_gaps():
    assert [gap_factor(2, k) for k in (3, 4, 5, 100)] == [1, 13, 37, 82]  # as in Sauer/Examples.lean
    for ell in range(1, 40):
        assert {gap_factor(ell, k) for k in range(1, ell + 2)} == {1}
        assert all(gap_factor(ell, k) >= k - ell for k in range(ell + 1, 2 * ell + 2))  # statement A
