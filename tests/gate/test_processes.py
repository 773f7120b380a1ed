"""The real process: what it imports, however it is started, and what it leaves running."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from checker.bundle import bundle
from tests.conftest import ROOT

# Python's own `runpy` imports these for -m, before any code of the checker can run.
RUNPY = "import sys, runpy; print(*sys.modules)"
TRAP = "open({!r}, 'a').write(__name__ + ' ')"
SCRIPT = "import sys\nfrom checker.cli import main\nif __name__ == '__main__': sys.exit(main())"


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
@pytest.mark.parametrize("way", ["script", "module", "folder", "file", "zipapp", "zipapp -E"])
def test_no_module_of_the_repository_under_test_is_run(tmp_path, proofs, way, method):
    """The traps lie in the current folder, and beside the checker."""
    shutil.copytree(ROOT / "checker", tmp_path / "checker", ignore=shutil.ignore_patterns("lean"))
    (tmp_path / "check.pyz").write_bytes(bundle())
    (site := tmp_path / "site").mkdir()
    (site / "certify-check").write_text(SCRIPT)
    (site / "sitecustomize.py").write_text(f"import multiprocessing as m\nm.set_start_method({method!r})")
    early = subprocess.run([sys.executable, "-Sc", RUNPY], capture_output=True, text=True).stdout.split()
    for name in {*sys.stdlib_module_names, "z3"} - set(early if way == "module" else []):
        (tmp_path / f"{name}.py").write_text(TRAP.format(str(tmp_path / "ran")))
    start = {
        "script": [site / "certify-check"],
        "module": ["-m", "checker"],
        "folder": ["checker"],
        "file": ["checker/__main__.py"],
        "zipapp": ["check.pyz"],
        "zipapp -E": ["-E", "check.pyz"],
    }[way]
    done = subprocess.run(
        [sys.executable, *start, "--jobs=2", *["--z3"] * (method == "spawn"), "proofs"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": f"{site}{os.pathsep}{ROOT}"},
        capture_output=True,
        text=True,
    )
    assert not (tmp_path / "ran").exists(), (tmp_path / "ran").read_text()
    assert (done.returncode, "3 verified" in done.stdout) == (0, True), done.stderr


def test_another_program_keeps_its_current_folder(run, tmp_path):
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs" / "__init__.py").write_text("import checker")
    (tmp_path / "theirs" / "__main__.py").write_text("import beside")
    (tmp_path / "beside.py").touch()
    assert run("theirs", "checker").returncode == 0


SLOW_Z3 = """
import os, signal, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
open(f"z3-{os.getpid()}-{os.getppid()}", "w").close()
time.sleep(120)
"""


def until(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return found


def running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


@pytest.fixture
def start(tmp_path):
    """Start the checker in a group of its own, with a z3 that never answers."""
    (tmp_path / "slow").mkdir()
    (tmp_path / "slow" / "z3.py").write_text(SLOW_Z3)
    started = []

    def start(*arguments):
        environment = os.environ | {"PYTHONPATH": f"{ROOT}{os.pathsep}{tmp_path / 'slow'}"}
        options = {"cwd": tmp_path, "env": environment, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "-m", "checker", *map(str, arguments)]
        started.append(subprocess.Popen(command, text=True, process_group=0, **options))
        return started[-1]

    yield start
    for process in started:
        with suppress(ProcessLookupError), process:
            os.killpg(process.pid, signal.SIGKILL)


def solvers(tmp_path, count):
    """Each z3's process and its parent, once this many are running."""
    assert until(lambda: len(list(tmp_path.glob("z3-*"))) == count)
    return [tuple(map(int, path.name.split("-")[1:])) for path in tmp_path.glob("z3-*")]


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
@pytest.mark.parametrize(
    ("number", "jobs", "status"),
    [
        *((signal.SIGTERM, jobs, -signal.SIGTERM) for jobs in (1, 2)),
        *((signal.SIGINT, jobs, 130) for jobs in (1, 2)),
        (signal.SIGKILL, 2, -signal.SIGKILL),
    ],
)
def test_the_end_of_the_command_ends_z3_and_the_workers(start, sample, tmp_path, number, jobs, status):
    process = start("--z3", f"--jobs={jobs}", sample("valid-corner"), sample("valid-hexagon"))
    family = {pid for pair in solvers(tmp_path, jobs) for pid in pair}
    process.send_signal(number)
    assert process.wait(30) == status
    assert until(lambda: not any(map(running, family)))
    output, errors = process.communicate()
    assert (output, "Traceback" in errors) == ("", False)


def test_a_killed_worker_is_no_success(start, sample, tmp_path):
    process = start("--z3", "--jobs=2", sample("valid-corner"), sample("valid-hexagon"))
    for _, worker in solvers(tmp_path, 2):
        os.kill(worker, signal.SIGKILL)
    assert process.wait(30) == 3
    assert process.stdout.read().count("a process of the checker was killed") == 2


def test_a_large_file_is_parsed_by_a_worker_so_that_ctrl_c_is_heard(start, sample, tmp_path):
    path = sample("valid-corner")
    path.write_bytes(path.read_bytes().ljust(2**24))
    process = start("--z3", path)
    [(_, parser)] = solvers(tmp_path, 1)
    assert parser != process.pid
    os.killpg(process.pid, signal.SIGINT)
    assert (process.wait(30), process.stderr.read()) == (130, "certify-check: interrupted\n")


def test_standard_input_from_a_file_is_the_command_s_own(run, sample):
    with sample("reject-diagonal-two").open() as stream:
        done = run("checker", "--jobs=2", "/dev/stdin", sample("valid-corner"), stdin=stream, timeout=60)
    assert (done.returncode, "rule 4" in done.stdout) == (1, True)


def test_a_file_past_the_size_limit_is_refused_in_little_memory(run, tmp_path):
    resource = pytest.importorskip("resource")
    with (tmp_path / "large.json").open("wb") as file:
        file.truncate(600 * 10**6)
    done = run(
        "checker",
        "--json",
        "large.json",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**28,) * 2),
    )
    assert "limit on file size" in json.loads(done.stdout)["results"][0]["reason"]


def test_the_output_is_utf_8_whatever_the_console(run, sample):
    done = run("checker", sample("valid-corner", "α.json").name, env={"PYTHONIOENCODING": "cp1252"})
    assert done.stdout.startswith("VERIFIED α.json\n")
