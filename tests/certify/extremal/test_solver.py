"""The solver's library and its process."""

import subprocess
import tomllib

import pytest

from certify.extremal import solvers
from certify.extremal.cadical import cadical
from certify.workflows.find import find
from tests.conftest import ROOT

SQUARE_FREE = {"n": 2, "k": 5, "at_most": {"natarajan": 1}, "at_least": {"size": 13}, "workers": 1}


def test_a_trace_is_whole_though_its_stream_is_fully_buffered(tmp_path):
    # A binary trace with no byte 10 has no line end, so nothing flushes it by itself on any platform.
    with (tmp_path / "trace").open("w+b") as trace, cadical(trace, binary=1) as solver:
        solver.add([[1], [-1]])
        assert solver.solve(10) is False
    written = (tmp_path / "trace").read_bytes()
    assert (written[:1], written[-1:], b"\n" in written) == (b"a", b"\0", False)


def test_the_solver_s_variables_change_no_byte(monkeypatch):
    plain = find(**SQUARE_FREE).certificate.data
    for name, value in ("CADICAL_PHASE", "0"), ("CADICAL_RESTARTINT", "50"), ("CADICAL_CHRONO", "0"):
        monkeypatch.setenv(name, value)
    assert find(**SQUARE_FREE).certificate.data == plain


@pytest.fixture
def kill_first(monkeypatch):
    """Kills the first so many solvers as they start."""

    def kill_first(count):
        class Popen(subprocess.Popen):
            def __init__(self, command, **options):
                nonlocal count
                super().__init__(command, **options)
                if "-P" in command and (count := count - 1) >= 0:
                    self.kill()

        monkeypatch.setattr(subprocess, "Popen", Popen)
        monkeypatch.setattr(solvers, "BRIEF_CLAUSES", 0)

    return kill_first


def test_a_killed_solver_is_tried_again(kill_first):
    kill_first(1)
    assert find(**SQUARE_FREE).answer == "none"


def test_a_solver_that_is_killed_twice_is_an_error(kill_first):
    kill_first(2)
    with pytest.raises(ChildProcessError, match="the solver ended with status"):
        find(**SQUARE_FREE)


def test_the_version_of_the_solver_s_private_module_is_bounded():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert ["<" in line for line in dependencies if line.startswith("python-sat")] == [True]
