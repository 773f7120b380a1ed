"""A short seeded run of the structural fuzzer. `make fuzz` is the long one."""

import json
import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import checker
from checker.records import ClaimKind
from tests.checker.core.building import CONFORMANCE, HEXAGON, at_most, certificate, corner, encoded
from tests.fuzzing import judge, truth
from tests.fuzzing.edits import edited
from tests.fuzzing.seeds import (
    core_certificate,
    further_certificate,
    method_certificate,
    one_claim_each,
    sets_certificate,
    space_certificate,
    teaching_certificate,
)
from tests.fuzzing.spaces import proof_from_lemmas, with_a_part, written_example


def conformance_file(rng):
    return rng.choice(sorted(CONFORMANCE.glob("valid-*.json"))).read_bytes()


@cache
def files(make, seed):
    rng = random.Random(seed)
    valid = [encoded(file) for _ in range(4) for file in one_claim_each(json.loads(make(rng)))]
    return valid, [edited(rng, data) for data in valid for _ in range(20)]


@pytest.mark.parametrize(
    "make",
    [
        conformance_file,
        core_certificate,
        further_certificate,
        sets_certificate,
        teaching_certificate,
        method_certificate,
    ],
)
@pytest.mark.parametrize("seed", range(8))
def test_no_edit_gets_a_wrong_verdict(make, seed):
    valid, edits = files(make, seed)
    assert all(map(judge.judged, valid))
    statuses = Counter(judge.judged(data).status for data in edits)
    assert min(statuses["VERIFIED"], statuses["REJECTED"]) >= 10


@pytest.mark.parametrize("make", [space_certificate, written_example, proof_from_lemmas])
@pytest.mark.parametrize("seed", range(3))
def test_no_edit_of_a_claim_about_a_space_gets_a_wrong_verdict(make, seed):
    valid, edits = files(make, seed)
    assert all(map(judge.judged, valid))
    assert sum(judge.judged(data).status == "REJECTED" for data in edits) >= 10


def test_no_edit_of_a_part_gets_a_wrong_verdict():
    rng = random.Random(0)
    valid = [with_a_part(rng, proof_from_lemmas(rng)) for _ in range(6)]
    assert all(map(judge.judged, valid))
    reasons = [judge.judged(edited(rng, data)).reason for data in valid for _ in range(30)]
    assert sum("part 'only'" in reason for reason in reasons) >= 50


def test_the_judge_catches_a_checker_that_is_too_lax_or_too_strict(monkeypatch):
    lax = ClaimKind("ds-at-most", lambda *arguments: None, "")
    monkeypatch.setitem(checker.KINDS, None, replace(checker.KINDS[None], claims=[lax]))
    with pytest.raises(AssertionError, match="VERIFIED, but false"):
        judge.judged(encoded(certificate(HEXAGON, at_most(1, [0]))))
    with pytest.raises(AssertionError, match="VERIFIED, but against a rule"):
        judge.judged(encoded(certificate(HEXAGON, at_most(2, [0, 0]))))
    with pytest.raises(AssertionError, match="a correct proof was not verified"):
        judge.judged(encoded(corner()))


@pytest.mark.parametrize(("name", "value"), [("ds", 2), ("natarajan", 1), ("exponential", 2), ("graph", 2)])
def test_brute_force_knows_the_hexagon(name, value):
    H = certificate(HEXAGON)["class"]
    for side, true in [("least", range(value + 1)), ("most", range(value, 4))]:
        claim = {"kind": f"{name}-at-{side}", "list_size": 1}
        assert [d for d in range(4) if truth.is_true(H, claim | {"value": d})] == list(true)


@pytest.mark.parametrize("p", [0, 3])
def test_brute_force_knows_that_a_cube_needs_every_monomial(p):
    square = [[0, 0], [0, 1], [1, 0], [1, 1]]
    spans = [truth.monomials_span(square, 2, 1, degree, {"characteristic": p}) for degree in range(3)]
    assert spans == [False, False, True]
