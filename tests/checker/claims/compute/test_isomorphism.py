"""The checker's test for isomorphism agrees with trying every symmetry."""

import math
import random
from itertools import combinations, product

import pytest

from checker.claims.compute.isomorphism import can_be_matched, isomorphic_pair
from checker.core.compute.work import Work
from tests.orbits import images


@pytest.mark.parametrize(
    ("n", "k", "size"), [(0, 2, 1), (3, 2, 4), (4, 2, 5), (2, 3, 5), (3, 3, 4), (2, 4, 8)]
)
def test_two_classes_are_paired_exactly_when_a_symmetry_joins_them(n, k, size):
    rng, words = random.Random(size), list(product(range(k), repeat=n))
    classes = [sorted(rng.sample(words, size)) for _ in range(12)]
    orbits = [set(images(rows, n, k)) for rows in classes]
    classes += [sorted(rng.choice(sorted(orbit, key=sorted))) for orbit in orbits[:4]]
    for i, j in combinations(range(len(classes)), 2):
        if i < len(orbits):
            H, G, same = classes[i], classes[j], frozenset(classes[j]) in orbits[i]
            assert isomorphic_pair([H, G], Work(math.inf)) == ([0, 1] if same else None)
            assert can_be_matched(H, [0] * size, G, [0] * size, Work(math.inf)) == same


def test_classes_with_the_same_colours_need_not_be_isomorphic():
    """A cycle of eight rows, and two squares."""
    cycle = sorted([a, (a + step) % 4] for a in range(4) for step in (0, 1))
    squares = sorted([a, b] for a in range(4) for b in range(4) if a // 2 == b // 2)
    assert isomorphic_pair([cycle, squares], Work(math.inf)) is None
    assert isomorphic_pair([cycle, squares, sorted([b, a] for a, b in cycle)], Work(math.inf)) == [0, 2]
