"""The teaching, recursive teaching and Littlestone dimensions, against brute force."""

import json
import random
from itertools import product

import numpy as np
import pytest

import certify
from certify import families
from certify.dimensions import pairs
from certify.dimensions.prover import Effort
from certify.measures.table import measures_of_labels
from certify.model.classes import SetFamily
from certify.running.runner import Runner
from tests import teaching
from tests.teaching import NAMES, random_rows, teaches

THRESHOLDS = [[int(j < t) for j in range(7)] for t in range(8)]
SINGLETONS = [[int(j == t) for j in range(5)] for t in range(6)]
HARD = np.random.default_rng(5).integers(0, 2, (120, 14))


@pytest.mark.parametrize(
    ("rows", "values"), [(THRESHOLDS, [2, 1, 3]), (SINGLETONS, [5, 1, 1]), (families.warmuth(), [3, 3, 3])]
)
def test_known_classes(rows, values):
    assert [certify.dimension(rows, kind=name).lower for name in NAMES] == values


def test_peeling_gives_the_largest_over_all_subclasses():
    rng = random.Random(0)
    for rows in [list(families.warmuth()), *(random_rows(rng, 7) for _ in range(30))]:
        expected = teaching.recursive_teaching_dimension(rows)
        assert teaching.recursive_teaching_dimension_by_peeling(rows) == expected
        assert certify.dimension(rows, kind="recursive-teaching").upper == expected


def assert_tree(rows, node, depth, ell):
    """Each step down keeps the rows that show the path, and the leaf must be one of them."""
    if depth == 0:
        assert node in rows
        return
    assert len(set(node.labels)) == ell + 1
    for a, subtree in zip(node.labels, node.subtrees, strict=True):
        assert_tree({u: row for u, row in rows.items() if row[node.coordinate] == a}, subtree, depth - 1, ell)


def assert_witness(found):
    rows, witness = list(found.hypotheses), found.witness
    if found.kind == "littlestone":
        assert_tree(dict(enumerate(rows)), witness.tree, found.lower, found.list_size)
        return
    if found.kind == "teaching":
        assert teaching.smallest_teaching_set(rows, rows[witness.hardest]) >= found.lower
        entries = witness.sets
    else:
        subclass = [rows[u] for u in witness.subclass]
        assert min(teaching.smallest_teaching_set(subclass, row) for row in subclass) >= found.lower
        entries = witness.order
    assert sorted(entry.row for entry in entries) == list(range(len(rows)))
    for t, (u, coordinates, labels) in enumerate(entries):
        among = rows if found.kind == "teaching" else [rows[entry.row] for entry in entries[t:]]
        assert len(coordinates) <= found.upper
        assert teaches(among, rows[u], coordinates)
        assert labels == tuple(rows[u][j] for j in coordinates)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("seed", range(4))
def test_values_witnesses_and_certificates_agree_with_brute_force(name, seed):
    rng = random.Random(seed)
    for _ in range(30):
        rows, ell = random_rows(rng, 40), rng.choice([1, 1, 2, 3])
        found, expected = certify.dimension(rows, ell, kind=name), teaching.by_name(name, rows, ell)
        assert (found.lower, found.upper) == (expected, expected)
        assert_witness(found)
        proved = certify.dimension(rows, ell, kind=name, certificate=True)
        assert proved.witness == found.witness
        assert [claim["value"] for claim in proved.certificate.verdict.claims] == [expected, expected]


@pytest.mark.parametrize("name", NAMES)
def test_exactly_the_true_bounds_get_a_proof(name):
    rng, measure, effort = random.Random(name), measures_of_labels()[name], Effort(Runner())
    for _ in range(25):
        H, ell = certify.as_class(random_rows(rng, 24)), rng.choice([1, 1, 2])
        expected = teaching.by_name(name, list(H), ell)
        for value in range(H.coordinates + 1):
            claims = [measure.at_least(H, ell, value, effort), measure.at_most(H, ell, value, effort)]
            assert [claim is not None for claim in claims] == [expected >= value, expected <= value]
            assert certify.Certificate(H, list(filter(None, claims))).verdict


@pytest.mark.parametrize("name", NAMES)
def test_a_class_of_one_row_and_no_coordinates(name):
    found = certify.dimension(certify.HypothesisClass.from_labels([[]], 1), kind=name, certificate=True)
    assert (found.lower, found.upper, bool(found.certificate.verdict)) == (0, 0, True)


@pytest.mark.parametrize("name", NAMES)
def test_a_stopped_search_gives_true_bounds_and_proves_the_lower(name):
    exact, seen = certify.dimension(HARD, kind=name, certificate=True).lower, set()
    for budget in (0, 30, 100, 300, 1000, 2000, 3000, 10**4):
        found = certify.dimension(HARD, kind=name, budget=budget, certificate=True)
        assert found.lower <= exact <= found.upper
        assert found.certificate.verdict.claims[0]["value"] == found.lower
        assert found.stopped == "the budget ran out" or found.lower == found.upper
        assert str(found)
        seen.add((found.lower, found.upper))
    assert len(seen) > 1
    assert certify.dimension(HARD, kind=name, time_limit=0).stopped == "the time ran out"


def test_a_row_that_needs_hundreds_of_coordinates_has_a_short_proof():
    rows = np.vstack([np.zeros(600, int), np.repeat(np.eye(300, dtype=int), 2, axis=1)])
    found = certify.dimension(rows, kind="teaching", certificate=True)
    assert found.lower == found.upper == 300
    assert len(found.certificate.claim("teaching-at-least")["proof"]["steps"]) == 1


def test_the_littlestone_dimension_of_a_whole_space_is_its_number_of_coordinates():
    rows = list(product(range(5), repeat=3))
    found = [
        certify.dimension(rows, ell, kind="littlestone", certificate=True) for ell in (1, 4, 5, 2**53 - 1)
    ]
    assert [(d.lower, d.upper) for d in found] == [(3, 3), (3, 3), (0, 0), (0, 0)]


@pytest.mark.parametrize("name", NAMES)
def test_a_family_of_sets_is_measured_as_its_table(name):
    family = SetFamily.from_lists([[], [0], [1, 2], [0, 3], [2, 3], [4]], 6)
    expected = teaching.by_name(name, list(family.table()), 1)
    assert certify.dimension(family, kind=name, certificate=True).upper == expected


@pytest.mark.parametrize("limit", ["MAX_BITS", "MAX_CELLS"])
def test_a_class_past_a_limit_is_refused_but_leaves_a_profile_its_other_lines(monkeypatch, limit):
    monkeypatch.setattr(pairs, limit, 20)
    with pytest.raises(certify.InputError, match="size limit of 20"):
        certify.dimension(THRESHOLDS, kind="teaching")
    found = certify.profile(THRESHOLDS, time_limit=None).dimensions
    assert (found["ds"].upper, found["teaching"].lower, found["teaching"].upper) == (1, 0, 7)


def test_the_inequalities_of_a_profile_hold():
    rng = random.Random(1)
    for _ in range(12):
        rows, ell = random_rows(rng, 30), rng.choice([1, 2])
        found = certify.profile(rows, ell, certificate=True)
        assert [found.dimensions[name].upper for name in NAMES] == [
            teaching.by_name(n, rows, ell) for n in NAMES
        ]
        holds = {inequality.statement: inequality.holds for inequality in found.inequalities}
        assert {"RTD ≤ TD", "|H| ≤ RTD bound", "DS ≤ Ldim"} <= holds.keys()
        assert ("RTD ≤ Ldim" in holds) == (ell == 1)
        assert all(holds.values())


@pytest.mark.parametrize("smaller", ["ds", "natarajan", "recursive-teaching"])
def test_a_tree_is_made_from_the_witness_of_a_smaller_measure(smaller):
    rng = random.Random(smaller)
    for _ in range(20):
        found = certify.dimension(random_rows(rng, 40), kind=smaller)
        prover = measures_of_labels()["littlestone"].prover(found.hypotheses, 1)
        tree = prover.adopt(found.witness, Effort(Runner()))
        assert_tree(dict(enumerate(found.hypotheses)), tree, found.lower, 1)


def test_the_witnesses_as_text_and_as_json():
    H = certify.HypothesisClass.from_labels([[0, 0], [0, 1], [1, 0]], 2, ["fur", "den"], [["no", "yes"]] * 2)
    taught, ordered, tree = (certify.dimension(H, kind=name) for name in NAMES)
    assert taught.fields()[1] == ("Hardest row", "the row with fur = no, den = no")
    written = json.loads(json.dumps(taught.witness.as_json()))
    assert written["sets"][written["hardest"]] == {"row": 0, "coordinates": [0, 1], "labels": [0, 0]}
    assert [len(entry["labels"]) for entry in ordered.witness.as_json()["order"]] == [1, 1, 0]
    assert tree.witness.as_json()["tree"] in ([0, [0, 1], [0, 2]], [1, [0, 1], [0, 1]])
