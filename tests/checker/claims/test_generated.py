"""The generator has its own code for each rule, and a tree is valid only if the two agree on every case."""

import json
import random
from functools import cache

import pytest

import certify
from certify.model.list_classes import ListClass
from tests.checker.core.building import HEXAGON, LARGEST, changed, check, cube, encoded, paths, rejected
from tests.fuzzing.judge import judged
from tests.fuzzing.seeds import one_claim_each

KINDS = ["natarajan", "exponential", "graph", "list ds", "list graph", "list graph-distinct", "density"]


def proved(kind, rows, ell):
    if kind == "density":
        return certify.orient(rows, ell).certificate.data
    rows = ListClass.from_labels(rows) if kind.startswith("list") else rows
    return certify.dimension(rows, ell, kind=kind.split()[-1], certificate=True, workers=1).certificate.data


@cache
def generated(kind, seed):
    rng, files = random.Random(seed), []
    for _ in range(8):
        n, k, ell = rng.choice([(5, 3, 1), (4, 4, 1), (3, 7, 1), (2, 9, 1), (4, 4, 2), (3, 5, 2), (2, 7, 3)])
        weights, m = [rng.choice([1, 6]), *[1] * (k - 1)], rng.choice([5, 10, 20, 40])
        rows = [rng.choices(range(k), weights, k=n) for _ in range(m)]
        if kind.startswith("list"):
            longest = rng.randint(1, ell)
            rows = [[{a, *rng.sample(range(k), longest - 1)} for a in row] for row in rows[:20]]
        files.append(proved(kind, [[*row, row[0]] for row in rows] if rng.random() < 0.3 else rows, ell))
    return files


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", KINDS)
def test_the_generator_s_proofs_are_verified(kind, seed):
    assert all(map(check, generated(kind, seed)))


@cache
def samples(kind):
    rows = [[a, b, (a + b) % 2] for a, b in HEXAGON]
    if kind.startswith("list"):
        rows = [[[a], [b, 2 + a], [c]] for a, b, c in cube(3, 2)[:6]]
    return one_claim_each(json.loads(proved(kind, rows, 2 if kind.startswith("list") else 1)))


@cache
def variants(kind, change):
    """Each sample, with each one of its values changed in each way."""
    found = [(file, path, value) for file in samples(kind) for path, value in paths(file) if path]
    return [encoded(changed(file, path, new)) for file, path, value in found for new in change(value)]


def other_types(value):
    return [other for other in (None, True, "0", [], {}) if type(other) is not type(value)]


def one_key_more_or_less(value):
    without = (
        [{key: value[key] for key in value if key != gone} for gone in value] if type(value) is dict else []
    )
    return [value | {"x": 0}, *without] if without else []


def near_misses(value):
    if type(value) is list:
        return [value[1:], value[:-1], value[::-1], value + value[-1:], [*value, 0]]
    return [value + 1, max(value - 1, 0), 0] if type(value) is int else []


@pytest.mark.parametrize("change", [other_types, one_key_more_or_less])
@pytest.mark.parametrize("kind", KINDS)
def test_a_malformed_file_is_rejected(kind, change):
    assert all(map(check, samples(kind)))
    assert {check(data).status for data in variants(kind, change)} == {"REJECTED"}


@pytest.mark.parametrize("kind", KINDS)
def test_no_near_miss_gets_a_wrong_verdict(kind):
    assert {"VERIFIED", "REJECTED"} <= {judged(data).status for data in variants(kind, near_misses)}


@pytest.mark.parametrize("kind", KINDS)
def test_a_list_size_is_positive_and_an_alphabet_may_be_huge(kind):
    for file in samples(kind):
        assert check(changed(file, "class.alphabet_size", LARGEST))
        rejected(changed(file, "class.alphabet_size", 0), "alphabet_size must be an integer from 1")
        if "list_size" in file["claims"][0]:
            rejected(changed(file, "claims.0.list_size", 0), "list_size must be an integer from 1")
