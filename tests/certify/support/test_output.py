"""What a certificate may replace, in the real process and in Python."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import checker
from certify import OutputExistsError, prove

DATA = '{"years": [2024, 2025]}\n'


@pytest.mark.parametrize("command", ["prove", "dimension", "profile"])
def test_data_is_replaced_only_by_force(run, tmp_path, command):
    (tmp_path / "class.csv").write_text("0,0\n0,1\n1,0\n")
    (tmp_path / "data.json").write_text(DATA)
    refused = run("certify", command, "class.csv", "-o", "data.json")
    assert (refused.returncode, "--force" in refused.stderr) == (2, True)
    assert (tmp_path / "data.json").read_text() == DATA
    assert run("certify", command, "class.csv", "-o", "data.json", "--force").returncode == 0
    assert run("certify", command, "class.csv", "-o", "data.json", "--list-size", 2).returncode == 0
    assert checker.check(tmp_path / "data.json").claims[0]["list_size"] == 2


def test_save_follows_the_same_rule(tmp_path):
    path, certificate = tmp_path / "data.json", prove([[0], [1]])
    path.write_text(DATA)
    with pytest.raises(OutputExistsError, match="force=True"):
        certificate.save(path)
    assert path.read_text() == DATA
    certificate.save(path, force=True)
    prove([[0]]).save(path)
    assert json.loads(path.read_text())["class"]["rows"] == [[0]]


def test_not_even_force_replaces_the_input(shell):
    assert "also the input" in shell.refusal("prove pets.csv -o pets.csv --force")


def test_standard_output_is_appended_to(tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    command = f"'{sys.executable}' -m certify make cube -n 2 -o /dev/stdout >> log"
    subprocess.run(command, shell=True, cwd=tmp_path, check=True)
    assert (tmp_path / "log").read_text() == "earlier\n0,0\n0,1\n1,0\n1,1\n"


def test_runs_at_once_never_share_a_default_name(tmp_path):
    certificates = [prove([[0] * n]) for n in range(1, 25)]
    with ThreadPoolExecutor(len(certificates)) as pool:
        paths = list(pool.map(lambda c: c.save_fresh(str(tmp_path / "class")), certificates))
    assert [path.read_bytes() for path in paths] == [c.data for c in certificates]
    assert certificates[3].save_fresh(str(tmp_path / "class")) == paths[3]
