"""The reading flags on the command line, and real files with known answers."""

import csv
import json
import os
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

import checker
from certify import read_class
from certify.cli import certify


def prove(tmp_path, *arguments, **options):
    arguments = ["prove", *arguments, "-o", tmp_path / "out.json"]
    return CliRunner().invoke(certify, list(map(str, arguments)), **options)


def test_standard_input_and_flags(tmp_path):
    data = "id;f;g\n7;0;4\n8;4;4\n9;0;0\n".encode("utf-16")
    done = prove(tmp_path, "-", "--transpose", "--drop", "id", "--alphabet-size", 5, input=data)
    assert "2 rows, 3 columns, k = 5; read as UTF-16; with a header; without 'id'; transposed" in done.stdout
    assert json.loads((tmp_path / "out.json").read_text())["class"]["rows"] == [[0, 4, 0], [4, 4, 0]]


def test_a_refusal_names_the_input_and_writes_nothing(tmp_path):
    done = prove(tmp_path, "-", input="0,1,2\n1,1,0\n")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "standard input: line 1, '0,1,2', could be a header or a row" in done.stderr
    assert not (tmp_path / "out.json").exists()
    assert prove(tmp_path, "-", "--no-header", input="0,1,2\n1,1,0\n").exit_code == 0


def test_a_closed_standard_input(run):
    done = run("certify", "prove", "-", preexec_fn=lambda: os.close(0))
    assert (done.returncode, "standard input: it is closed" in done.stderr) == (2, True)


def test_notes_go_to_standard_error_as_text(tmp_path):
    done = prove(tmp_path, "-", "--json", input="My \x1b[2J class\n1,1\n")
    assert json.loads(done.stdout)["rows"] == 1
    assert "skipped line 1" in done.stderr
    assert "\x1b" not in done.stderr


def test_a_small_file_imports_no_heavy_library(run, tmp_path):
    (tmp_path / "small.csv").write_text("p,q\n0,0\n1,0\n")
    done = run("certify", "prove", "small.csv", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert imported & {"numpy", "pandas", "scipy", "networkx"} == {"numpy"}


@pytest.mark.parametrize("list_size", [1, 2, 3])
def test_real_files_give_their_known_answers(data_folder, tmp_path, list_size):
    with (data_folder / "expected.tsv").open() as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    assert cases
    for case in cases:
        flags = [*shlex.split(case["flags"]), "--list-size", list_size, "--json"]
        result = json.loads(prove(tmp_path, data_folder / case["file"], *flags).stdout)
        expected = [int(case[key]) for key in ("rows", "coordinates", f"ds{list_size}", f"ds{list_size}")]
        assert [result[key] for key in ("rows", "coordinates", "lower", "upper")] == expected, case["file"]
        assert checker.check(tmp_path / "out.json"), case["file"]


@pytest.mark.parametrize(
    ("name", "vertices"),
    [
        ("facebook_combined.txt", 4039),
        ("p2p-Gnutella09.edgelist", 8114),
        ("oregon2_010331.txt", 10900),
        ("ca-HepPh.edgelist", 12006),
        ("z-alue7065.txt", 34046),
        ("CAIDA_as_20130601.edgelist", 44611),
        ("gnutella31-d.txt", 62586),
    ],
)
def test_real_graphs_have_their_published_orders(data_folder, name, vertices):
    assert read_class(data_folder / "graphs" / name, input_format="edges").hypotheses.coordinates == vertices


def test_a_table_on_standard_output_is_utf_8_whatever_the_console(run, tmp_path):
    (tmp_path / "lists.csv").write_text("p1,p2\nα|β,α\nβ,α|β\n", "utf-8")
    done = run("certify", "patterns", "lists.csv", env={"PYTHONIOENCODING": "cp1252"}, errors="replace")
    assert done.stdout.splitlines()[-3:] == ["α,α", "β,α", "β,β"]


@pytest.mark.parametrize("command", [["make", "hexagon"], ["patterns", "lists.csv"]])
def test_a_class_replaces_only_its_own_bytes(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lists.csv").write_text("0|1,0\n1,0|1\n")
    (data := tmp_path / "data.csv").write_text("0,0\n")
    refused = CliRunner().invoke(certify, [*command, "-o", "data.csv"])
    assert (refused.exit_code, "--force" in refused.stderr, data.read_text()) == (2, True, "0,0\n")
    for flags in (["--force"], []):
        assert CliRunner().invoke(certify, [*command, "-o", "data.csv", *flags]).exit_code == 0
    assert len(read_class(data).hypotheses) > 1


def test_rows_in_python_load_no_reader():
    script = "import sys, certify; certify.prove([[0, 0], [1, 0]]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "certify.labels" in loaded.stdout
    assert "certify.io" not in loaded.stdout


@pytest.mark.parametrize(
    "line",
    [
        *(f"{command} pets.csv" for command in ("prove", "dimension", "orient", "profile", "span", "bound")),
        "learn pets.csv --sample sample.csv",
        "curve pets.csv --sizes 1 --trials 2",
        "match pets.json pets.csv",
    ],
)
def test_every_command_says_in_its_json_what_it_read(shell, tmp_path, line):
    (tmp_path / "sample.csv").write_text("point,label\nlegs,4\n")
    summary = shell("prove pets.csv -o pets.json").stdout.splitlines()[0].removeprefix("Read").strip()
    assert shell.json(line)["read"] == {"rows": 4, "coordinates": 3, "alphabet_size": 3, "summary": summary}
