"""The search without a certificate, which docs/results.md cites, against published and certified values."""

from math import comb

import pytest

from tools.largest_by_projections import most_rows


@pytest.mark.parametrize("n", [3, 4, 5])
def test_two_labels_give_the_sauer_bound(n):
    assert most_rows(n, 2) == sum(comb(n, i) for i in range(n - 1))


# 3n is Fischer and Matoušek's value, and certificates/largest-3-4.json proves 14.
@pytest.mark.parametrize(("n", "k", "rows"), [(3, 3, 9), (3, 4, 14)])
def test_more_labels(n, k, rows):
    assert most_rows(n, k) == rows
