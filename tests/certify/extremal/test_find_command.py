"""`certify find`, as a script or a person runs it."""

import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import checker
from certify.cli import certify
from tests.conftest import ROOT

SQUARE_FREE = ["-n", "2", "-k", "4", "--at-most", "natarajan=1"]


def invoke(*words):
    return CliRunner().invoke(certify, ["find", *map(str, words)])


@pytest.mark.parametrize(
    ("flags", "answer", "rows", "sizes", "kind"),
    [
        (["--largest"], "found", 9, {"lower": 9, "upper": 9}, "largest"),
        (["--at-least", "size=9"], "found", 9, {}, "natarajan-at-most"),
        (["--at-least", "size=10"], "none", 0, {}, "none"),
        (["--at-least", "size=10", "--largest"], "none", 0, {"lower": 0, "upper": 0}, "none"),
        (
            ["--at-least", "size=10", "--at-least", "size=2", "--at-most", "Natarajan = 2"],
            "none",
            0,
            {},
            "none",
        ),
    ],
)
def test_each_answer_as_json(tmp_path, flags, answer, rows, sizes, kind):
    path = tmp_path / "answer.json"
    done = invoke(*SQUARE_FREE, *flags, "--json", "-o", path)
    result = json.loads(done.stdout)
    assert (done.exit_code, len(result.pop("class") or [])) == (0, rows)
    assert result == {"answer": answer, "certificate": str(path), "stopped": None} | sizes
    verdict = checker.check(path)
    assert (verdict.status, verdict.claims[0]["kind"]) == ("VERIFIED", kind)


def test_an_unknown_answer_without_a_class_writes_nothing(tmp_path):
    done = invoke(*SQUARE_FREE, "--at-least", "size=10", "--time-limit", "1e-9", "-o", tmp_path / "a.json")
    assert (done.exit_code, "unknown" in done.stdout, "not written" in done.stderr) == (0, True, True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("bound", ["rank=1", "ds", "ds=-1", "ds=1.5", "ds=" + "9" * 16, "ds=" + "9" * 5000])
def test_a_bad_bound_is_a_usage_error(bound):
    done = invoke(*SQUARE_FREE, "--at-least", bound)
    assert (done.exit_code, "ds" in done.stderr) == (2, True)


def test_another_file_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "data.json"
    path.write_text("[[0, 1]]")
    assert (invoke(*SQUARE_FREE, "-o", path).exit_code, path.read_text()) == (2, "[[0, 1]]")
    assert (invoke(*SQUARE_FREE, "-o", path, "--force").exit_code, bool(checker.check(path))) == (0, True)


# Says when the first solver has been started, by which time there is a class to keep.
ANNOUNCING = """
import subprocess, sys
from certify.cli import main
class Popen(subprocess.Popen):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        print(file=sys.stderr, flush=True)
subprocess.Popen = Popen
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize(("send", "number"), [("kill", "SIGINT"), ("killpg", "SIGINT"), ("kill", "SIGTERM")])
def test_a_signal_keeps_the_class_and_leaves_no_solver_running(tmp_path, send, number):
    words = [
        "find",
        "-n",
        "4",
        "-k",
        "3",
        "--at-most",
        "natarajan=2",
        "--largest",
        "--json",
        "-o",
        "best.json",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(
        [sys.executable, "-c", ANNOUNCING, *words], cwd=tmp_path, env=environment, **pipes
    ) as process:
        process.stderr.readline()
        getattr(os, send)(process.pid, getattr(signal, number))
        output, errors = process.communicate(timeout=60)
    result = json.loads(output)
    assert (process.returncode, result["answer"], b"Traceback" in errors) == (130, "unknown", False)
    assert 33 <= len(result["class"]) == result["lower"] < result["upper"]
    assert checker.check(tmp_path / "best.json").hypotheses.rows == result["class"]
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
