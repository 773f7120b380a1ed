"""Classes made from a class, against their definitions."""

import random
from itertools import combinations, product

import pytest

import certify
from certify import HypothesisClass, InputError, families

PETS = HypothesisClass.from_labels(
    [[0, 0, 0], [0, 1, 0], [1, 1, 1]],
    3,
    ["cover", "legs", "home"],
    [["fur", "scales"], ["1", "4"], ["den", "sea"]],
)


@pytest.mark.parametrize(("n", "k"), [(1, 1), (1, 3), (2, 2), (3, 3), (4, 2), (2, 300)])
def test_against_the_definitions(n, k):
    def check(result, rows):
        assert result == (HypothesisClass.from_labels(list(rows), k) if rows else None)

    rng, words = random.Random(n + k), list(product(range(k), repeat=n))
    for _ in range(10 if k < 10 else 1):
        rows = set(rng.sample(words, rng.randint(1, min(len(words), 20))))
        H, j, a = HypothesisClass.from_labels(list(rows), k), rng.randrange(n), rng.randrange(k)
        chosen, rests = rng.sample(range(n), j), [r[:j] + r[j + 1 :] for r in rows]
        check(certify.projection(H, chosen), {tuple(r[i] for i in chosen) for r in rows})
        check(certify.slice_at(H, j, a), {r[:j] + r[j + 1 :] for r in rows if r[j] == a})
        for ell in 1, 2:
            check(certify.reduction(H, j, ell), {rest for rest in rests if rests.count(rest) > ell})
        check(certify.complement(H), set(words) - rows)
        check(certify.dual(H), set(zip(*sorted(rows), strict=True)))
        assert certify.growth_function(H) == [
            max(len({tuple(r[i] for i in S) for r in rows}) for S in combinations(range(n), size))
            for size in range(n + 1)
        ]


def test_names_are_understood_and_kept():
    for H in (
        certify.projection(PETS, ["cover", "home"]),
        certify.slice_at(PETS, "legs", "4"),
        certify.reduction(PETS, "legs"),
    ):
        assert (H.coordinate_names, H.label_names) == (("cover", "home"), (("fur", "scales"), ("den", "sea")))
    assert list(certify.slice_at(PETS, "legs", "4")) == [(0, 0), (1, 1)]
    assert certify.complement(PETS).label_names == PETS.label_names


def test_the_dual_compares_labels_by_name():
    H = certify.dual([["cat", "dog"], ["dog", "fox"]])
    assert [[H.label_name(j, a) for j, a in enumerate(row)] for row in H] == [["cat", "dog"], ["dog", "fox"]]


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: certify.projection(PETS, "legs"), "must be a list"),
        (lambda: certify.projection(PETS, [-1]), "from 0 to 2"),
        (lambda: certify.reduction(PETS, "wings"), "no coordinate named"),
        (lambda: certify.slice_at(PETS, "home", "cave"), "no label named"),
        (lambda: certify.slice_at(PETS, "legs", 1), "give its name as a string"),
        (lambda: certify.complement(families.thresholds(40)), "size limit"),
        (lambda: certify.growth_function(families.thresholds(100)), "give up_to=3"),
    ],
)
def test_refusals(call, reason):
    with pytest.raises(InputError, match=reason):
        call()
