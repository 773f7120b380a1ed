"""Finding and running the program. Stand-ins play its part, so these tests need no Lean."""

import pytest

from checker import verified


def stand_in(folder, script):
    folder.mkdir(exist_ok=True)
    path = folder / "verified-check"
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def test_the_order_of_search(tmp_path, monkeypatch):
    monkeypatch.delenv(verified.VARIABLE, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.setattr(verified, "BUILD_FOLDER", tmp_path / "built")
    report = verified.run("a.json")
    assert (bool(report), report.status) == (False, "UNDECIDED")
    assert "not installed" in report.reason
    assert stand_in(tmp_path / "built", "") == verified.find_program()
    assert stand_in(tmp_path / "path", "") == verified.find_program()
    monkeypatch.setenv(verified.VARIABLE, str(tmp_path / "named" / "verified-check"))
    assert "not a program" in verified.run("a.json").reason
    assert stand_in(tmp_path / "named", "") == verified.find_program()


def printing(status, *claims, announced=None):
    """A script that prints a report."""
    count = len(claims) if announced is None else announced
    lines = [
        f"{status} a.json",
        f"  class {'0' * 64}",
        f"  rows 1, coordinates 1, alphabet size 1, claims {count}",
    ]
    lines += [f"  claim {i} {claim}" for i, claim in enumerate(claims)]
    return "; ".join(f"echo '{line}'" for line in lines)


GOOD = "VERIFIED: sauer, list size 1, degree 1, over GF(5)"
BAD = "REJECTED: ds-at-most, list size 1, value 0 (coordinate 7 is not a candidate)"
UNKNOWN = 'UNDECIDED (out of scope: the claim kind "later")'
LIMITED = "UNDECIDED: sauer, list size 1, degree 1, over GF(5) (past the limit on nesting, which is 256)"


@pytest.fixture
def report_of(tmp_path, monkeypatch):
    def run(script):
        monkeypatch.setenv(verified.VARIABLE, stand_in(tmp_path, script))
        return verified.run("a.json")

    return run


@pytest.mark.parametrize(
    "script",
    [
        "exit 0",
        "echo VERIFIED a.json",
        "echo out of memory >&2; exit 1",
        printing("VERIFIED", GOOD) + "; kill -9 $$",
        printing("REJECTED", BAD),
        printing("VERIFIED", GOOD, BAD),
        printing("UNDECIDED", UNKNOWN, announced=2) + "; exit 3",
    ],
)
def test_a_report_must_be_whole_and_agree_with_the_exit_status(report_of, script):
    report = report_of(script)
    assert (report.status, report.passed) == ("UNDECIDED", False)
    assert "gave no verdict" in report.reason


@pytest.mark.parametrize(
    ("status", "code", "claims", "passed"),
    [
        ("VERIFIED", 0, [GOOD], True),
        ("UNDECIDED", 3, [GOOD, UNKNOWN], True),
        ("UNDECIDED", 3, [UNKNOWN, LIMITED], False),
        ("REJECTED", 1, [UNKNOWN, BAD], False),
    ],
)
def test_only_what_is_out_of_scope_is_excused(report_of, status, code, claims, passed):
    report = report_of(f"{printing(status, *claims)}; exit {code}")
    assert (report.status, report.passed, report.out_of_scope) == (status, passed, False)
    assert [claim.out_of_scope for claim in report.claims] == [claim == UNKNOWN for claim in claims]


@pytest.mark.parametrize(("reason", "passed"), [("out of scope: version 2", True), ("past the limit", False)])
def test_a_whole_file_left_undecided(report_of, reason, passed):
    report = report_of(f"echo UNDECIDED a.json; echo '  ({reason})'; exit 3")
    assert (report.reason, report.passed, report.out_of_scope, report.claims) == (reason, passed, passed, ())


def test_the_limit_can_be_lifted(tmp_path, monkeypatch):
    monkeypatch.setenv(verified.VARIABLE, stand_in(tmp_path, 'echo "$@"'))
    assert verified.run("-a.json").output == "-- -a.json\n"
    assert verified.run("-a.json", limit_work=False).output == "--no-work-limit -- -a.json\n"


def test_the_parts_of_a_claim_line(report_of):
    [claim] = report_of(printing("UNDECIDED", LIMITED) + "; exit 3").claims
    assert claim.statement == "sauer, list size 1, degree 1, over GF(5)"
    assert claim.reason == "past the limit on nesting, which is 256"
