"""A rejection for each rule of the claims about teaching, the Littlestone dimension and one-sided density."""

import random

import pytest

import checker
from checker.claims import littlestone, teaching
from checker.claims.compute.rivals import Differences
from checker.core.syntax.classes import HypothesisClass
from tests.checker.claims.teaching_cases import BROKEN, VALID, broken_file, file_of
from tests.checker.core.building import certificate, check, rejected
from tests.checker.core.test_shortcuts import free, random_rows


@pytest.mark.parametrize("kind", VALID)
def test_the_unchanged_proofs_are_verified(kind):
    assert checker.check_bytes(file_of(*VALID[kind]))


@pytest.mark.parametrize(("kind", "change", "reason"), BROKEN)
def test_a_broken_rule_is_named(kind, change, reason):
    verdict = checker.check_bytes(broken_file(kind, change))
    assert verdict.status == "REJECTED"
    assert reason in verdict.reason


@pytest.mark.parametrize("kind", VALID)
def test_an_unknown_method_is_undecided(kind):
    assert checker.check_bytes(broken_file(kind, {"method": "other"})).status == "UNDECIDED"


@pytest.mark.parametrize(
    ("module", "kind", "bits"),
    [(teaching, "teaching-at-least", 12), (littlestone, "littlestone-at-most", 20)],
)
def test_the_limit_on_memory_at_its_value_and_one_below(monkeypatch, module, kind, bits):
    for limit, status in (bits, "VERIFIED"), (bits - 1, "UNDECIDED"):
        monkeypatch.setattr(module, "ROW_SET_BITS", limit)
        assert checker.check_bytes(file_of(*VALID[kind])).status == status


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("density-at-least", {"value": "1/2"}),
        ("density-at-least", {"value": "0", "rows": [1]}),
        ("density-at-least", {"value": f"1/{2**53 - 1}"}),
        ("density-at-most", {"value": "2"}),
    ],
)
def test_a_bound_need_not_be_tight(kind, change):
    assert checker.check_bytes(broken_file(kind, change))


def test_a_bound_on_the_density_has_no_other_key():
    rows, claim = VALID["density-at-least"]
    assert "unknown keys ['x']" in checker.check_bytes(file_of(rows, claim | {"x": 1})).reason


def test_a_tree_has_exactly_one_label_more_than_the_list_size():
    claim = {"kind": "littlestone-at-least", "list_size": 1, "value": 1}
    for tree in [0, [0, 1, 2], [0, 1, 2]], [0, [0, 1, 2], [0, 1]]:
        rejected(certificate([[0], [1], [2]], claim | {"proof": {"tree": tree}}), "3 labels and")


def settles(rows, ell, d, listed):
    """Rules 3 and 4 of `littlestone-at-most`, for one subclass."""
    columns = [[[r for r in rows if r[j] == a] for a in {r[j] for r in rows}] for j in range(len(rows[0]))]
    if len(rows) < (ell + 1) ** (d + 1) or sum(len(parts) > ell for parts in columns) <= d:
        return True
    return all(sum(len(p) >= (ell + 1) ** d and p not in listed for p in parts) <= ell for parts in columns)


@pytest.mark.parametrize("seed", range(10))
def test_levels_are_judged_by_the_words_of_their_rules(seed):
    rng = random.Random(seed)
    for _ in range(150):
        n, k, ell = rng.choice(
            [(4, 2, 1), (6, 2, 1), (3, 3, 1), (3, 3, 2), (2, 4, 2), (3, 12, 1), (2, 12, 2)]
        )
        rows, value = random_rows(rng, n, k, rng.choice([4, 8, 16, 40])), rng.randint(0, min(n, 3))
        if rng.random() < 0.5:  # a column that does not split the class
            rows, n = [[*row, rng.randrange(ell)] for row in rows], n + 1
        named = [[0, j, a] for j in range(n) for a in range(k) if value and rng.random() < 0.6]
        level = [[row for row in rows if row[j] == a] for _, j, a in named]
        holds = settles(rows, ell, value, level) and all(settles(p, ell, value - 1, []) for p in level if p)
        claim = {"kind": "littlestone-at-most", "list_size": ell, "value": value}
        file = certificate(rows, claim | {"proof": {"levels": [named] if value else []}}, k=k)
        assert bool(check(file)) == holds, file


def test_the_rivals_that_one_candidate_tells_apart_are_counted():
    rng = random.Random(0)
    for _ in range(50):
        rows = random_rows(rng, 6, 2, 12)
        differences = Differences(HypothesisClass(certificate(rows)["class"]), 0, free())
        most = max(sum(row[j] != rows[0][j] for row in rows) for j in range(5))
        assert differences.most_told_apart(range(len(rows)), 0b11111) == most


@pytest.mark.parametrize(("ell", "labels", "value"), [(1, 8, 3), (2, 9, 2)])
def test_constant_coordinates_give_no_room_for_a_deeper_mistake_tree(ell, labels, value):
    """Every part at the first coordinate is open, but only two coordinates divide the class at all."""
    rows = [[a, b, 0, 0] for a in range(ell + 1) for b in range(labels)]
    claim = {"kind": "littlestone-at-most", "list_size": ell, "value": value, "proof": {"levels": []}}
    assert check(certificate(rows, claim)).status == "VERIFIED"
