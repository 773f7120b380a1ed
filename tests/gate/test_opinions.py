"""z3, cvc5 and the verified program as second opinions."""

import json
import subprocess
from itertools import combinations, product
from math import comb

import pytest
import z3
from hypothesis import given
from hypothesis import strategies as st

from checker import verified
from checker.opinions import smtlib
from tests.brute_force import classes, contains_pseudo_cube, projection
from tests.conftest import ROOT


def satisfiable(text):
    solver = z3.Solver()
    solver.from_string(text)
    return {"sat": True, "unsat": False}[str(solver.check())]


def outcomes(result):
    return [(opinion["claim"], opinion["outcome"]) for opinion in result["opinions"]]


@given(classes(), st.integers(1, 3))
def test_the_query_agrees_with_the_definition(drawn, ell):
    rows, n = drawn[0], len(drawn[0][0])
    for s in range(1, n + 2):
        expected = any(contains_pseudo_cube(projection(rows, T), ell) for T in combinations(range(n), s))
        assert satisfiable(smtlib.query(rows, ell, s)) == expected


def test_small_at_its_limit():
    assert smtlib.is_small(smtlib.SMALL, 1, 1)
    assert not smtlib.is_small(smtlib.SMALL + 1, 1, 1)
    assert not smtlib.is_small(1, 10**8, 5 * 10**7)  # without working out the binomial coefficient
    for n, s in product(range(60), range(1, 61)):
        assert smtlib.is_small(1, n, s) == (s * comb(n, s) <= smtlib.SMALL)


@pytest.mark.parametrize("ell", [1, 2, 3])
def test_z3_confirms_the_zoo(certify, check, data_folder, ell):
    certify("prove", data_folder / "tables/zoo.data", "--drop", "animal name", "--list-size", ell, "-o", "a")
    status, results = check("--z3", "a")
    assert (status, outcomes(results["a"])) == (0, [(2, "confirmed")])


def test_unsat_confirms_and_sat_rejects_whatever_the_proof(check, sample, edit):
    unknown = {"value": 1, "proof": {"method": "none"}}
    edit(sample("valid-hexagon", "false"), lambda file: file["claims"][2].update(unknown))
    edit(sample("valid-corner", "unproved"), lambda file: file["claims"][2].update(unknown))
    status, results = check("--z3", "false", "unproved", sample("valid-warmuth", "true").name)
    assert status == 1
    assert [result["verdict"] for result in results.values()] == ["REJECTED", "UNDECIDED", "VERIFIED"]
    assert "z3 finds a pseudo-cube on the coordinates [0, 1]" in results["false"]["reason"]
    assert outcomes(results["true"]) == outcomes(results["unproved"]) == [(2, "confirmed")]


def test_a_large_claim_is_reported_as_not_attempted(run, tmp_path):
    H = {"alphabet_size": 1, "coordinates": 100, "rows": [[0] * 100]}
    claim = {"kind": "ds-at-most", "list_size": 1, "value": 10, "proof": {"tree": []}}
    file = {"format": "ds-certificate", "version": 1, "class": H, "claims": [claim]}
    (tmp_path / "a").write_text(json.dumps(file))
    done = run("checker", "--z3", "--smtlib=queries", "a")
    assert (done.returncode, "confirmed" in done.stdout) == (0, False)
    assert "claim 0 not attempted by z3" in done.stdout
    assert "claim 0 not attempted by the SMT-LIB export" in done.stdout


STAND_IN = """
import os, time
sat = "sat"
class Solver:
    def from_string(self, text): pass
    def check(self): {}
"""


@pytest.mark.parametrize(
    ("body", "seconds", "reason"),
    [
        ("return 'unknown'", 100, "z3 answered unknown"),
        ("time.sleep(600)", 0.3, "no answer in 0.3 s"),
        ("os._exit(0)", 100, "z3 failed"),
        ("print('unsat', flush=True); os.kill(os.getpid(), 9)", 100, "exit status -9"),
        ("raise ImportError('no libz3')", 100, "no libz3"),
    ],
)
def test_any_other_answer_is_undecided(check, sample, tmp_path, body, seconds, reason):
    (tmp_path / "stand-in").mkdir()
    (tmp_path / "stand-in" / "z3.py").write_text(STAND_IN.format(body))
    sample("valid-corner", "a")
    environment = {"PYTHONPATH": f"{ROOT}:{tmp_path / 'stand-in'}"}
    status, results = check("--z3", f"--z3-timeout={seconds}", "a", env=environment)
    assert (status, reason in results["a"]["reason"]) == (3, True)


def test_a_z3_in_the_current_folder_does_not_answer(check, sample, tmp_path):
    (tmp_path / "z3.py").write_text(STAND_IN.format("return 'unknown'"))
    assert check("--z3", sample("valid-corner"))[0] == 0


def test_cvc5_decides_the_export(program, check, sample, edit, tmp_path):
    cvc5 = program("cvc5")
    true = [sample(f"valid-{name}").name for name in ("warmuth", "hexagon", "gf9", "no-coordinates")]
    edit(sample("valid-gf9", "false"), lambda file: file["claims"][2].update(value=0))
    for name, result in check("--smtlib=queries", "false", *true)[1].items():
        (query,) = result["queries"]
        done = subprocess.run([cvc5, "--strict-parsing", tmp_path / query], capture_output=True, text=True)
        assert done.stdout == ("sat\n" if name == "false" else "unsat\n")


def answer(status, reason="", statements=()):
    claims = [{"status": status, "reason": reason, "statement": statement} for statement in statements]
    digest = "b9aa896bf4a15aaf1be473d5a6a7700451ad63553694ae991f44260a0b2cf554"
    return json.dumps({"status": status, "reason": reason, "class_sha256": digest, "claims": claims})


AGREEING = answer(
    "VERIFIED",
    statements=[
        {"kind": "sauer", "list_size": 1, "degree": 1, "field": {"characteristic": 0}},
        {"kind": "ds-at-least", "list_size": 1, "value": 1},
        {"kind": "ds-at-most", "list_size": 1, "value": 1},
    ],
)


@pytest.mark.parametrize(
    ("name", "answer", "its_status", "status", "reason"),
    [
        ("valid-corner", AGREEING, 0, 0, ""),
        ("reject-diagonal-two", AGREEING, 0, 1, "rule 4"),
        ("valid-corner", answer("REJECTED", "not JSON"), 1, 1, "answers REJECTED: not JSON"),
        ("valid-corner", answer("UNDECIDED", "past a limit"), 3, 3, "past a limit"),
        ("valid-corner", "", 0, 3, "no verdict"),
        ("valid-corner", AGREEING.replace("b9aa", "0000"), 0, 3, "another statement"),
        ("valid-corner", AGREEING.replace('"degree": 1', '"degree": 12'), 0, 3, "another statement"),
        ("valid-corner", AGREEING.replace('ic": 0', 'ic": 2'), 0, 3, "another statement"),
    ],
    ids=range(8),
)
def test_a_disagreement_with_lean_is_never_verified(
    check, sample, tmp_path, name, answer, its_status, status, reason
):
    stand_in = tmp_path / "verified-check"
    stand_in.write_text(f"#!/bin/sh\nprintf '{answer}'\nexit {its_status}\n")
    stand_in.chmod(0o755)
    found, results = check("--lean", sample(name, "a").name, env={verified.VARIABLE: str(stand_in)})
    assert (found, reason in results["a"]["reason"]) == (status, True)


def test_lean_missing_is_undecided(check, sample):
    assert check("--lean", sample("valid-corner"), env={verified.VARIABLE: "./absent"})[0] == 3


@pytest.mark.skipif(not verified.find_program(), reason="verified-check is not built: run `make lean`")
def test_lean_confirms_each_claim(check, sample):
    status, results = check("--lean", sample("valid-gf5", "prime").name, sample("valid-gf9", "power").name)
    assert status == 0
    assert outcomes(results["prime"]) == outcomes(results["power"]) == [(i, "confirmed") for i in range(3)]
