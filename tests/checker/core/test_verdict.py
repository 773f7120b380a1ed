import gc

import pytest

import checker
from tests.checker.core.building import (
    CORNER,
    at_least,
    at_most,
    certificate,
    changed,
    check,
    corner,
    encoded,
    rejected,
    undecided,
    verified,
)

TRUE, FALSE, UNKNOWN = at_most(1, [0]), at_most(0, []), {"kind": "new", "anything": [None]}
NEW_METHOD = TRUE | {"proof": {"method": "new", "anything": [None]}}


def test_the_statement_is_the_digest_and_each_claim_without_its_proof():
    verdict = verified(corner())
    assert verdict.claims == [
        {"kind": "sauer", "list_size": 1, "degree": 1, "field": {"characteristic": 0}},
        {"kind": "ds-at-least", "list_size": 1, "value": 1},
        {"kind": "ds-at-most", "list_size": 1, "value": 1},
    ]
    assert verdict.hypotheses.rows == CORNER
    assert "hypotheses" not in repr(verdict)


def test_a_verdict_cannot_be_changed():
    with pytest.raises(AttributeError):
        check(b"").status = "VERIFIED"


def test_a_claim_with_a_later_key_keeps_it_in_the_statement():
    assert check(certificate(CORNER, UNKNOWN | {"z": 1})).claims == [UNKNOWN | {"z": 1}]


@pytest.mark.parametrize("open_claim", [UNKNOWN, NEW_METHOD])
def test_a_rejection_outranks_an_undecided_claim_and_that_a_verified_one(open_claim):
    rejected(certificate(CORNER, open_claim, FALSE), "claim 1 'ds-at-most': after choosing")
    rejected(certificate(CORNER, FALSE, open_claim), "claim 0 'ds-at-most': after choosing")
    for claims in [(TRUE, open_claim), (open_claim, TRUE)]:
        verdict = check(certificate(CORNER, *claims))
        assert (verdict.status, bool(verdict)) == ("UNDECIDED", False)
        assert verdict.reason.startswith(f"claim {claims.index(open_claim)} ")


def test_every_undecided_claim_is_named():
    reason = "claim 0 'new': unknown claim kind; claim 2 'ds-at-most': unknown proof method 'new'"
    undecided(certificate(CORNER, UNKNOWN, TRUE, NEW_METHOD), reason)


def test_a_repeated_statement_is_checked_each_time():
    rejected(certificate(CORNER, at_least([0], [0, 2]), at_least([0], [0])), "claim 1 'ds-at-least': row 0")


def test_an_unknown_part_is_not_read():
    undecided({"format": "ds-certificate", "version": 2}, "unknown version 2")
    undecided(corner() | {"class": {"kind": "new"}}, "unknown class kind 'new'")


def test_an_unknown_name_is_cut_at_80_characters():
    for path in ["class.kind", "claims.0.kind", "claims.0.proof.method"]:
        assert repr("x" * 80) in check(changed(corner(), path, "x" * 81)).reason


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("version", 0, "version must be an integer from 1"),
        ("class.kind", None, "the class's kind must be a string, not null"),
        ("claims.0.proof.method", None, "method must be a string, not null"),
        ("claims.2", ["kind"], "a claim needs a kind"),
        ("claims.2.kind", 0, "a claim needs a kind"),
    ],
)
def test_what_names_a_later_extension_must_be_well_formed(path, value, reason):
    rejected(changed(corner(), path, value), reason)


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (MemoryError(), "out of memory"),
        (RecursionError("deep"), "the checker failed: RecursionError('deep')"),
    ],
)
def test_a_failure_of_the_checker_decides_nothing(monkeypatch, error, reason):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(checker, "decide", fail)
    undecided(corner(), reason)


def test_running_out_of_memory_while_reading_decides_nothing(monkeypatch):
    def fail(*arguments):
        raise MemoryError

    monkeypatch.setattr(checker, "open", fail, raising=False)
    assert checker.check("any.json") == checker.Verdict("UNDECIDED", "out of memory")


def test_a_path_that_cannot_be_read(tmp_path):
    (tmp_path / "corner.json").write_bytes(encoded(corner()))
    assert checker.check(tmp_path / "corner.json")
    assert checker.check(tmp_path / "missing") == checker.Verdict("UNREADABLE", "No such file or directory")
    assert checker.check(tmp_path).status == "UNREADABLE"


def test_the_exit_statuses_in_order_of_rank():
    ranks = [("UNREADABLE", 2), ("REJECTED", 1), ("UNDECIDED", 3), ("VERIFIED", 0)]
    assert list(checker.EXIT_STATUS.items()) == ranks


@pytest.mark.parametrize("enabled", [False, True])
def test_the_garbage_collector_rests_while_parsing_and_is_left_as_it_was(monkeypatch, enabled):
    parse = checker.parse
    monkeypatch.setattr(checker, "parse", lambda data: None if gc.isenabled() else parse(data))
    (gc.enable if enabled else gc.disable)()
    try:
        verified(corner())
        rejected(b"[", "not JSON")
        assert gc.isenabled() == enabled
    finally:
        gc.enable()
