"""Canonical forms, isomorphisms and automorphisms, against trying every symmetry."""

import random
import signal
from itertools import compress, product
from math import factorial

import numpy as np
import pytest
from sympy.combinatorics import Permutation, PermutationGroup

import certify
from certify import HypothesisClass, InputError, Symmetry, families
from certify.structure.labelling import Labelling
from tests.orbits import images

SPACES = [(0, 2), (1, 4), (2, 1), (2, 3), (2, 4), (3, 2), (3, 3), (4, 2)]


def random_class(rng, n, k, size=None):
    words = list(product(range(k), repeat=n))
    return HypothesisClass.from_labels(rng.sample(words, size or rng.randint(1, min(len(words), 7))), k)


def random_symmetry(rng, n, k):
    return Symmetry(rng.sample(range(n), n), [rng.sample(range(k), k) for _ in range(n)])


def generated(generators, n, k):
    cells = [[g.coordinates[j] * k + a for j in range(n) for a in g.labels[j]] for g in generators]
    return PermutationGroup(list(map(Permutation, cells))).order() if cells else 1


@pytest.mark.parametrize(("n", "k"), SPACES)
def test_against_every_symmetry(n, k):
    rng = random.Random(10 * n + k)
    for _ in range(8):
        H = random_class(rng, n, k)
        orbit, group = list(images(list(H), n, k)), certify.automorphisms(H)
        assert (group.order, group.labelled) == (orbit.count(frozenset(H)), len(set(orbit)))
        assert all(g.apply(H) == H for g in group.generators)
        assert generated(group.generators, n, k) == group.order
        assert frozenset(certify.canonical_form(H)) in orbit
        for other in HypothesisClass.from_labels(list(rng.choice(orbit)), k), random_class(rng, n, k, len(H)):
            alike, found = frozenset(other) in orbit, certify.isomorphism(H, other)
            assert (certify.canonical_form(H) == certify.canonical_form(other)) == alike
            assert set(map(found, H)) == set(other) if alike else found is None


@pytest.mark.parametrize(
    ("H", "order"),
    [
        (families.projective_plane(), 336),  # of the Heawood graph
        (families.hamming(3, 2), 168 * 16),  # the code's group, and the translations
        (families.golay(), 10200960 * 2**12),  # the Mathieu group M23, and the translations
        (HypothesisClass.from_labels([[0] * 300, [1] * 300], 2), 2 * factorial(300)),
        (families.cube(4, 5), factorial(4) * factorial(5) ** 4),
        (families.extremal(30, 3, 1, 1), factorial(30) * 2**30),
        (HypothesisClass.from_labels([[0, 7]], 300), 2 * factorial(299) ** 2),
    ],
)
def test_large_groups_are_counted_exactly_and_their_classes_recognised(H, order):
    other = random_symmetry(random.Random(1), H.coordinates, H.alphabet_size).apply(H)
    assert certify.automorphisms(other).order == order
    assert certify.isomorphism(H, other).apply(H) == other


def every_class(n, k):
    """Each class with the order of its group and the least member of its orbit, by trying every symmetry."""
    words = list(product(range(k), repeat=n))
    masks = np.arange(1, 2 ** len(words))
    bits = masks[:, None] >> np.arange(len(words)) & 1
    orders, least = np.zeros_like(masks), masks
    for moved in zip(*(images([word], n, k) for word in words), strict=True):
        image = bits @ [1 << words.index(*word) for word in moved]
        orders, least = orders + (image == masks), np.minimum(least, image)
    classes = ([*compress(words, chosen)] for chosen in bits.tolist())
    return zip(classes, orders.tolist(), least.tolist(), strict=True)


@pytest.mark.parametrize(("n", "k"), [(3, 2), (2, 3), (4, 2)])
def test_every_class_of_a_small_space(n, k):
    forms = {}
    for rows, order, orbit in every_class(n, k):
        found = Labelling(rows, n, k)
        assert found.automorphisms == order, rows
        if orbit not in forms or k**n < 16:
            group = certify.automorphisms(H := HypothesisClass.from_labels(rows, k))
            assert all(g.apply(H) == H for g in group.generators)
            assert generated(group.generators, n, k) == group.order == order
        form = found.canonical_rows()
        assert forms.setdefault(orbit, form) == form, rows
    assert len(set(forms.values())) == len(forms)


def test_ctrl_c_ends_a_long_search():
    singletons = Labelling([(0,) * i + (1,) + (0,) * (999 - i) for i in range(1000)], 1000, 2)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            singletons.canonical_rows()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def test_symmetries_compose_and_invert():
    rng = random.Random(2)
    g, h = random_symmetry(rng, 4, 3), random_symmetry(rng, 4, 3)
    for word in product(range(3), repeat=4):
        assert (g.then(h)(word), g.inverse()(g(word))) == (h(g(word)), word)


def test_names_go_along():
    def cells(H):
        return {frozenset((H.coordinate_name(j), H.label_name(j, a)) for j, a in enumerate(r)) for r in H}

    H = families.tic_tac_toe()
    moved = random_symmetry(random.Random(3), 10, 3).apply(H)
    assert cells(H) == cells(moved) == cells(certify.canonical_form(H))


def test_classes_are_compared_in_the_larger_alphabet():
    wide = HypothesisClass.from_labels([[2, 0], [2, 1]], 3)
    assert certify.isomorphism([[0, 0], [1, 0]], wide).apply([[0, 0], [1, 0]]) == wide
    assert certify.isomorphism([[0], [1]], wide) is None


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: certify.canonical_form([[0, 1]], alphabet_size=2**50), "past the limits"),
        (lambda: certify.automorphisms(families.cube(18)), "past the limits"),
        (lambda: Symmetry((0, 0), ((0, 1), (0, 1))), "permutation of 0 to 1"),
        (lambda: Symmetry((0,), ((0, 1),))((-1,)), "no word"),
        (lambda: Symmetry((0,), ((0, 1),)).apply([[0, 1]]), "2 coordinates"),
        (lambda: Symmetry((0,), ((0, 1),)).then(Symmetry((), ())), "different spaces"),
    ],
)
def test_refusals(call, reason):
    with pytest.raises(InputError, match=reason):
        call()
