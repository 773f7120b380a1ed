"""`certify prove` and `certify dimension` as users meet them."""

import json
import os
import pty
import signal
import subprocess
import sys
from math import comb

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import certify
import checker
from certify import families
from certify.cli import certify as cli
from certify.io.writing import write_class
from certify.model.classes import HypothesisClass
from certify.workflows import prove as proving
from tests.brute_force import classes, contains_pseudo_cube, ds_dimension, projection
from tests.conftest import ROOT


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_class(families.warmuth(), "warmuth.csv")
    write_class(families.random_class(1000, 200, 4), "hard.csv")
    return lambda line: CliRunner().invoke(cli, line.split(), catch_exceptions=False)


@given(classes(max_n=6, max_k=3), st.integers(1, 2))
def test_the_dimension_and_its_witness(drawn, ell):
    rows, k = drawn
    found = certify.dimension(HypothesisClass.from_labels(np.array(rows, int), k), ell)
    assert found.lower == found.upper == len(found.coordinates) == ds_dimension(rows, ell)
    assert contains_pseudo_cube(projection(rows, found.coordinates), ell)


@given(classes(max_n=6, max_k=3), st.integers(1, 2))
def test_with_no_budget_the_theorem_is_still_certified(drawn, ell):
    rows, k = drawn
    certificate = certify.prove(HypothesisClass.from_labels(np.array(rows, int), k), ell, budget=0)
    d = certificate.claim("sauer")["degree"]
    assert d == certificate.claim("ds-at-least")["value"] <= ds_dimension(rows, ell)
    assert len(rows) <= certify.ds_bound(len(rows[0]), k, ell, d)


def test_the_json_summary(invoke):
    printed = json.loads(invoke("prove warmuth.csv --json -o w.json").stdout)
    shape = {"rows": 10, "coordinates": 5, "alphabet_size": 2, "list_size": 1}
    assert printed.items() >= (shape | {"lower": 2, "upper": 2, "bound": "16", "maximum": False}).items()
    assert checker.check("w.json")


def test_one_column_with_many_labels_does_not_loosen_the_column_bound(invoke, tmp_path):
    (tmp_path / "mixed.csv").write_text("a,b,c\nx,x,p\nx,x,q\nx,x,r\nx,x,s\nx,y,p\ny,x,p\n")
    printed = json.loads(invoke("prove mixed.csv --header --json").stdout)
    assert (printed["bound"], printed["column_bound"]) == (str(1 + 3 * 3), str(1 + 1 + 1 + 3))
    assert "Column bound    6, by the same polynomials" in invoke("prove mixed.csv --header").stdout
    assert "Column bound" not in invoke("prove warmuth.csv").stdout


def test_the_summary_knows_a_maximum_class(invoke):
    invoke("make intervals -n 5 -o intervals.csv")
    assert "Maximum class   yes" in invoke("prove intervals.csv").stdout
    assert "Maximum class   no" in invoke("prove warmuth.csv").stdout


def test_a_bound_of_thousands_of_digits_is_printed_whole(invoke):
    write_class(HypothesisClass.from_labels([[0] * 20_000], 3), "wide.csv")
    bound = json.loads(invoke("prove wide.csv --list-size 2 --json").stdout)["bound"]
    assert (len(bound), int(bound[-20:])) == (6021, pow(2, 20_000, 10**20))


def test_past_the_budget_the_upper_bound_is_left_out_and_said_to_be(invoke):
    result = invoke("prove hard.csv --budget 1000 --json -o hard.json")
    printed = json.loads(result.stdout)
    assert printed["upper"] is None
    assert int(printed["bound"]) == sum(comb(200, i) * 3**i for i in range(printed["lower"] + 1))
    assert "not certified" in result.stderr
    assert [claim["kind"] for claim in checker.check("hard.json").claims] == ["sauer", "ds-at-least"]


def test_exact_ignores_the_budget(invoke):
    assert json.loads(invoke("prove warmuth.csv --budget 0 --json").stdout)["upper"] is None
    assert json.loads(invoke("prove warmuth.csv --budget 0 --exact --json").stdout)["upper"] == 2


def test_the_time_limit_gives_bounds(invoke):
    result = invoke("dimension hard.csv --time-limit 0.2 --json")
    printed = json.loads(result.stdout)
    assert len(printed["coordinates"]) == printed["lower"] < printed["upper"]
    assert "time ran out" in result.stderr


def test_the_same_class_gives_the_same_bytes_with_a_line_for_each_row_and_step(run, tmp_path):
    H = families.random_maximal(4, 4, 2, 2)
    for seed in (1, 2):
        np.savetxt(tmp_path / "c.csv", np.random.RandomState(seed).permutation(H.rows), "%d", ",")
        arguments = ["prove", "c.csv", "--no-header", "--list-size", 2, "-o", f"{seed}.json"]
        assert run("certify", *arguments, env={"PYTHONHASHSEED": str(seed)}).returncode == 0
    text = (tmp_path / "1.json").read_text()
    assert text == (tmp_path / "2.json").read_text()
    lines = [line.strip(" ,").replace(" ", "") for line in text.splitlines()]
    assert sum(line.startswith('{"row":') for line in lines) == len(H)
    assert {str(row).replace(" ", "") for row in H.rows.tolist()} <= set(lines)


def test_the_default_name_never_replaces_another_file(invoke, tmp_path):
    for line in ["prove warmuth.csv", "prove warmuth.csv", "prove warmuth.csv --list-size 2"]:
        invoke(line)
    sizes = {path.name: checker.check(path).claims[0]["list_size"] for path in tmp_path.glob("*.json")}
    assert sizes == {"warmuth.cert.json": 1, "warmuth-2.cert.json": 2}


def test_a_faulty_proof_is_never_written(invoke, tmp_path, monkeypatch):
    honest = proving.sauer_claim
    monkeypatch.setattr(proving, "sauer_claim", lambda *arguments: honest(*arguments) | {"degree": 1})
    result = invoke("prove warmuth.csv -o w.json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "rule 2" in result.stderr
    assert not (tmp_path / "w.json").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("prove missing.csv", "missing.csv"),
        ("prove warmuth.csv --field 6", "prime power"),
        ("prove hard.csv --field 3", "fewer elements"),
        ("prove warmuth.csv --field 131072", "past the limit"),
        ("prove warmuth.csv --list-size 0", "--list-size"),
        ("prove warmuth.csv -o nowhere/w.json", "does not exist"),
        ("prove warmuth.csv -o ./warmuth.csv", "also the input"),
        ("prove warmuth.csv -o new/", "is a folder"),
        ("prove -o hard.csv warmuth.csv", "is no certificate"),
        ("dimension -o hard.csv warmuth.csv", "is no certificate"),
        ("orient -o hard.csv warmuth.csv", "is no certificate"),
        ("dimension warmuth.csv --time-limit 0", "--time-limit"),
        ("dimension warmuth.csv --time-limit nan", "time limit"),
        ("check warmuth.json", "certify-check"),
    ],
)
def test_bad_arguments(invoke, line, message):
    result = invoke(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_terminal_shows_progress_and_ctrl_c_reports_the_bounds(invoke, tmp_path):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "certify", "prove", "hard.csv", "--exact", "-o", "hard.json"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TQDM_NCOLS": "80", "TQDM_NROWS": "24"}
    with subprocess.Popen(
        command,
        stderr=terminal,
        env=environment,
    ) as process:
        os.close(terminal)
        shown = b""
        while b"at least 5; trying 6" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        while b"at most 9." not in shown:  # 2^10 rows would be needed for more
            shown += os.read(screen, 4096)
    os.close(screen)
    assert process.returncode == 130
    assert b"interrupted. The dimension is at least" in shown
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hard.csv", "warmuth.csv"]
