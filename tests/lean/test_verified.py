"""Finding and running the program. Stand-ins play its part, so these tests need no Lean."""

import json
import site

import pytest

from checker import Verdict, verified
from checker.opinions.lean import ask_lean


def stand_in(folder, script):
    folder.mkdir(exist_ok=True)
    path = folder / "verified-check"
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def test_the_order_of_search(tmp_path, monkeypatch):
    monkeypatch.delenv(verified.VARIABLE, raising=False)
    monkeypatch.setattr(site, "getsitepackages", list)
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


def printing(status, *claims, reason=""):
    """A script that prints a report."""
    answer = {"status": status, "reason": reason, "class_sha256": "0" * 64, "claims": claims}
    return f"echo '{json.dumps(answer)}'"


def answer_on(statement, status="VERIFIED", reason=""):
    return {"status": status, "reason": reason, "statement": statement}


SAUER = {"kind": "sauer", "list_size": 1, "degree": 1, "field": {"characteristic": 5}}
GOOD = answer_on(SAUER)
BAD = answer_on({"kind": "ds-at-most", "list_size": 1, "value": 0}, "REJECTED", "7 is not a candidate")
UNKNOWN = answer_on(None, "UNDECIDED", "out of scope: the claim kind later")
LIMITED = answer_on(SAUER, "UNDECIDED", "past the limit on nesting, which is 256")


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
        printing("VERIFIED"),
        printing("VERIFIED", GOOD) + " | head -c 100",
        printing("VERIFIED", {"status": "VERIFIED", "more": 1}),
        "echo []",
    ],
)
def test_a_report_must_be_whole_and_agree_with_the_exit_status(report_of, script):
    report = report_of(script)
    assert (report.status, bool(report)) == ("UNDECIDED", False)
    assert "gave no verdict" in report.reason


@pytest.fixture
def outcomes_of(tmp_path, monkeypatch):
    """What `--lean` makes of a stand-in's report, for a file with these claims."""

    def run(script, *claims):
        monkeypatch.setenv(verified.VARIABLE, stand_in(tmp_path, script))
        verdict = Verdict("VERIFIED", class_sha256="0" * 64, claims=list(claims))
        return [(opinion.outcome, opinion.detail) for opinion in ask_lean(__file__, verdict)]

    return run


@pytest.mark.parametrize(
    ("script", "status", "reason"),
    [
        (printing("UNDECIDED", GOOD, UNKNOWN) + "; exit 3", "UNDECIDED", "claim 1: out of scope"),
        (printing("UNDECIDED", LIMITED, GOOD) + "; exit 3", "UNDECIDED", "claim 0: past the limit"),
        (printing("REJECTED", UNKNOWN, BAD) + "; exit 1", "REJECTED", "not a candidate"),
        (printing("UNDECIDED", reason="out of scope: version 2") + "; exit 3", "UNDECIDED", "version 2"),
        (printing("VERIFIED", GOOD), "UNDECIDED", "another statement"),
    ],
    ids=range(5),
)
def test_no_claim_is_excused(outcomes_of, script, status, reason):
    assert outcomes_of(printing("VERIFIED", GOOD, GOOD), SAUER, SAUER) == [("confirmed", "")] * 2
    [(outcome, detail)] = outcomes_of(script, SAUER, SAUER)
    assert outcome == status
    assert reason in detail


@pytest.mark.parametrize(
    ("claim", "changes"),
    [
        (
            SAUER | {"field": {"characteristic": 3, "modulus": [1, 0, 1]}},
            [("[1, 0, 1]", "[2, 1, 1]"), (', "modulus": [1, 0, 1]', ""), ('"degree": 1', '"degree": true')],
        ),
        (
            {"kind": "density", "list_size": 1, "value": "2/3", "max_outdegree": 1},
            [("2/3", "2/5"), (', "max_outdegree": 1', ""), ('"kind"', '"more": 1, "kind"')],
        ),
        (
            {"kind": "none", "list_size": 1, "at_most": {"ds": 1}, "at_least": {"size": 9}},
            [('"ds"', '"graph"'), ('{"size": 9}', "{}"), ('"size": 9', '"size": 9, "ds": 1')],
        ),
    ],
    ids=["field", "density", "conditions"],
)
def test_every_part_of_a_statement_is_compared(outcomes_of, claim, changes):
    script = printing("VERIFIED", answer_on(claim))
    assert outcomes_of(script, claim) == [("confirmed", "")]
    for old, new in changes:
        other = json.loads(json.dumps(claim).replace(old, new))
        assert outcomes_of(script, other) == [("UNDECIDED", "the verified program read another statement")]


def test_the_limit_can_be_lifted(tmp_path, monkeypatch):
    monkeypatch.setenv(verified.VARIABLE, stand_in(tmp_path, 'echo "$@"'))
    assert verified.run("-a.json").output == "--json -- -a.json\n"
    assert verified.run("-a.json", limit_work=False).output == "--json --no-work-limit -- -a.json\n"
