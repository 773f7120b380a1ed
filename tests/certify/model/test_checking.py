"""Which checker judges a certificate. Stand-ins play the verified program, so these tests need no Lean."""

import json

import pytest

import certify
from certify.support.errors import NotVerifiedError
from checker.installed import VARIABLE

CORNER = [[0, 0], [0, 1], [1, 0]]
DIGEST = "b9aa896bf4a15aaf1be473d5a6a7700451ad63553694ae991f44260a0b2cf554"
STATEMENTS = [
    {"kind": "sauer", "list_size": 1, "degree": 1, "field": {"characteristic": 0}},
    {"kind": "ds-at-least", "list_size": 1, "value": 1},
    {"kind": "ds-at-most", "list_size": 1, "value": 1},
]
CLAIMS = [{"status": "VERIFIED", "reason": "", "statement": statement} for statement in STATEMENTS]


def report(status="VERIFIED", code=0, digest=DIGEST, claims=CLAIMS):
    answer = {"status": status, "reason": "", "class_sha256": digest, "claims": claims}
    return f"echo '{json.dumps(answer)}'; exit {code}"


@pytest.fixture
def install(tmp_path, monkeypatch):
    program = tmp_path / "verified-check"
    monkeypatch.setenv(VARIABLE, str(program))

    def install(script):
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)

    return install


def test_the_program_changes_only_who_checked(install, run, tmp_path):
    (tmp_path / "corner.csv").write_text("0,0\n0,1\n1,0\n")
    without = certify.prove(CORNER)
    assert "(checked)" in run("certify", "prove", "corner.csv", "-o", "without.json").stdout
    install(report())
    with_it = certify.prove(CORNER)
    assert "by the verified program" in run("certify", "prove", "corner.csv", "-o", "with.json").stdout
    assert (without.checked_by, with_it.checked_by) == ("python", "lean")
    assert (with_it.data, with_it.verdict) == (without.data, without.verdict)
    assert (tmp_path / "with.json").read_bytes() == (tmp_path / "without.json").read_bytes()
    assert certify.Certificate.load(tmp_path / "with.json").checked_by == "lean"


@pytest.mark.parametrize(
    "script",
    [
        "exit 0",
        "kill -9 $$",
        report(digest="0" * 64),
        report(claims=CLAIMS[:2]),
        report(claims=[*CLAIMS[:2], CLAIMS[2] | {"statement": STATEMENTS[2] | {"value": 2}}]),
        report("UNDECIDED", 3, claims=[*CLAIMS[:2], {"status": "UNDECIDED", "reason": "out of scope"}]),
    ],
)
def test_python_decides_what_the_program_does_not_confirm(install, script, tmp_path):
    install(script)
    certificate = certify.prove(CORNER)
    assert certificate.checked_by == "python"
    file = json.loads(certificate.data)
    file["claims"][2]["proof"]["tree"] = []
    (tmp_path / "bad.json").write_text(json.dumps(file))
    with pytest.raises(NotVerifiedError, match=r"REJECTED.*candidates"):
        certify.Certificate.load(tmp_path / "bad.json")


def test_python_cannot_overrule_a_rejection(install):
    install(report("REJECTED", 1, claims=[*CLAIMS[:2], {"status": "REJECTED", "reason": "the cause"}]))
    with pytest.raises(NotVerifiedError, match=r"the verified program answers REJECTED.*the cause"):
        certify.prove(CORNER)
