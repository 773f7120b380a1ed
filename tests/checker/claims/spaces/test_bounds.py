"""The method `bounds` accepts nothing false, and uses each inequality that the format gives it."""

import random
from collections import Counter
from itertools import product
from math import comb

import pytest

from checker.claims.spaces.bounds import gap_factor, size_bound
from checker.core.compute.work import Work
from tests import boxes
from tests.checker.claims.spaces.proving import certificate, verdict

BY_BOUNDS = {"proof": {"method": "bounds"}}


def accepted(space, at_most, at_least, ell=1):
    claim = {"kind": "none", "list_size": ell, "at_most": at_most, "at_least": at_least} | BY_BOUNDS
    found = verdict(certificate({"kind": "box"} | space, claim))
    assert found or "no floor is above its ceiling" in found.reason, found.reason
    return bool(found)


def test_it_accepts_nothing_false():
    rng, count = random.Random(1), 0
    for _ in range(1200):
        space = boxes.random_box(rng)
        claim = boxes.random_claim(rng, space)
        if verdict(certificate(space, claim | BY_BOUNDS)):
            count += 1
            assert not boxes.solutions(space, claim), (space, claim)
    assert count > 100


def test_the_bound_counts_the_points_with_few_high_labels():
    for sizes in (sizes for n in range(4) for sizes in product(range(1, 5), repeat=n)):
        for ell, d in product(range(1, 5), range(len(sizes) + 1)):
            low = [point for point in product(*map(range, sizes)) if sum(a >= ell for a in point) <= d]
            assert size_bound(Counter(sizes), ell, d, Work(10**6)) == len(low)


def test_the_factor_for_single_labels_is_that_of_statement_g():
    for r in range(5):
        assert gap_factor(1, 2**2**r) == 6 * r + 1
        assert gap_factor(1, 2**2**r + 1) == 6 * (r + 1) + 1


def test_the_factor_for_lists():
    """Worked by hand from the formula in the manual."""
    assert [gap_factor(2, k) for k in (1, 3, 4, 5, 100)] == [1, 1, 13, 37, 82]
    assert gap_factor(5, 17) == 1 + 6 * (3 * 1 + 2 * 5 * 4)
    assert gap_factor(3, 16) == 1 + 4 * (3 * 2 + 2 * 4 * 3)


@pytest.mark.parametrize(
    ("sizes", "at_most", "key", "most"),
    [
        ([4, 7], {"ds": 1}, "size", 10),
        ([4, 7], {"ds@2": 0}, "size", 4),
        ([4, 7], {"littlestone": 1}, "size", 10),
        ([4, 7], {}, "density", 2),
        ([3] * 20, {"natarajan": 2}, "ds", 14),
        ([3] * 20, {"natarajan": 1}, "ds", 2),
        ([9] * 20, {"natarajan@3": 1}, "ds@3", 6),
        ([2] * 20, {"natarajan@2": 1}, "ds@2", 0),
        ([2] * 60, {"ds": 12}, "size", sum(comb(60, i) for i in range(13))),
        ([3 * 2**51], {}, "size", 3 * 2**51),
        ([3] * 20, {"graph": 2}, "natarajan@2", 2),
        ([3] * 20, {"ds@2": 2}, "ds", 20),
    ],
)
def test_a_ceiling_at_its_value_and_one_above(sizes, at_most, key, most):
    written = str if key == "density" else int
    assert accepted({"alphabets": sizes}, at_most, {key: written(most + 1)})
    assert most == 0 or not accepted({"alphabets": sizes}, at_most, {key: written(most)})


def test_the_allowed_and_the_required_words_bound_the_size():
    two = {"alphabets": [3], "allowed": [[0], [2]]}
    assert (accepted(two, {}, {"size": 3}), accepted(two, {}, {"size": 2})) == (True, False)
    two = {"alphabets": [3], "required": [[0], [2]]}
    assert (accepted(two, {"size": 1}, {}), accepted(two, {"size": 2}, {})) == (True, False)
    assert accepted(two, {"ds": 0}, {})
