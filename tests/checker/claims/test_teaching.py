"""A rejection for each rule of the claims about teaching, the Littlestone dimension and one-sided density."""

import pytest

import checker
from checker.claims import littlestone, teaching
from tests.checker.claims.teaching_cases import BROKEN, VALID, broken_file, file_of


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
