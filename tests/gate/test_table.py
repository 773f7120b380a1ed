"""`certify-check --table`: the class, for a referee to compare with the data."""

import csv
import io
import json
import subprocess
import sys

import pytest

from checker.bundle import bundle
from tests.checker.core.building import CORNER, at_least, certificate, changed

FILE = certificate(CORNER, at_least([0], [0, 2]))


@pytest.fixture
def table(run, tmp_path):
    def table(file=FILE, **names):
        (tmp_path / "a.json").write_text(json.dumps(changed(file, "class.names", names) if names else file))
        done = run("checker", "--table", "a.json", env={"PYTHONIOENCODING": "cp1252"})
        assert (done.returncode, done.stderr.startswith("VERIFIED a.json")) == (0, True)
        assert done.stdout.replace("\n", "").isprintable()
        return list(csv.reader(io.StringIO(done.stdout)))

    return table


def test_numbers_or_names(table):
    assert table() == [["x0", "x1"], ["0", "0"], ["0", "1"], ["1", "0"]]
    named = table(coordinates=["größe", 'a,"b'], labels=[["α", "-1"], ["no"]])
    assert named == [["größe", 'a,"b'], ["α", "no"], ["α", "1"], ["-1", "no"]]


@pytest.mark.parametrize("labels", [["yes", "yes"], ["1"], ["\n", "\\n"], ["yes", "yes "]])
def test_names_cannot_make_two_labels_look_alike(table, labels):
    shown = table(labels=[labels, ["a", "b"]])
    assert shown == [["x0 (labels by number)", "x1"], ["0", "a"], ["0", "b"], ["1", "a"]]


def test_names_stay_text(table):
    shown = table(coordinates=["::error::", "\x1b[2J\ud800"], labels=[["=1+1", "a\nb"], []])
    assert shown == [
        [r"\x3a:error::", r"\x1b[2J\ud800"],
        [r"\x3d1+1", "0"],
        [r"\x3d1+1", "1"],
        [r"a\nb", "0"],
    ]


def test_lists(table):
    claim = {"kind": "graph-at-least", "value": 0, "proof": {"coordinates": [], "pivot": []}}
    file = changed(certificate([[[], [1]], [[0, 1], [0]]], claim, k=2), "class.kind", "list-predictors")
    shown = table(file, labels=[["cat", "dog"], ["a,b", "c"]])
    assert shown == [["x0", "x1 (labels by number)"], ["{}", "{1}"], ["{cat,dog}", "{0}"]]


@pytest.mark.parametrize(
    ("name", "status", "lines"),
    [
        ("valid-corner", 0, 4),
        ("reject-diagonal-two", 1, 4),
        ("reject-truncated", 1, 0),
        ("undecided-version", 3, 0),
    ],
)
def test_the_zipapp_exits_0_only_for_a_verified_file(sample, tmp_path, name, status, lines):
    (tmp_path / "check.pyz").write_bytes(bundle())
    command = [sys.executable, "-IS", tmp_path / "check.pyz", "--table", sample(name)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, len(done.stdout.splitlines())) == (status, lines)


@pytest.mark.parametrize("more", [["."], ["a.json", "a.json"], ["a.json", "--json"]])
def test_one_table_at_a_time(run, sample, more):
    sample("valid-corner", "a.json")
    done = run("checker", "--table", *more)
    assert (done.returncode, done.stdout, "one certificate" in done.stderr) == (2, "", True)
