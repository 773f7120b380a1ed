"""The pre-commit hook and the GitHub action, run as far as they can be without GitHub."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.conftest import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_bytes())


def test_the_hook_stops_a_commit(program, tmp_path, proofs):
    pre_commit, ours, theirs = program("pre-commit"), tmp_path / "ours", tmp_path / "theirs"
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | {
        "PRE_COMMIT_HOME": str(tmp_path / "cache"),
        "GIT_CONFIG_GLOBAL": os.devnull,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }

    def call(folder, *command):
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)

    def commit(folder):
        call(folder, "git", "add", "-A")
        return call(
            folder, "git", "-c", "user.name=test", "-c", "user.email=test@invalid", "commit", "-m", "a"
        )

    shutil.copytree(ROOT / "checker", ours / "checker", ignore=shutil.ignore_patterns("lean", "__pycache__"))
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", ours)
    shutil.copytree(proofs, theirs / "certificates")
    call(ours, "git", "init"), call(theirs, "git", "init"), commit(ours)
    revision = call(ours, "git", "rev-parse", "HEAD").stdout.strip()
    hook = {"id": "certify-check", "args": ["--jobs=2", "certificates"]}
    config = {"repos": [{"repo": str(ours), "rev": revision, "hooks": [hook]}]}
    (theirs / ".pre-commit-config.yaml").write_text(yaml.dump(config))
    assert call(theirs, pre_commit, "install").returncode == 0
    passed = commit(theirs)
    assert (passed.returncode, "Passed" in passed.stderr) == (0, True), passed.stderr
    # pre-commit's own git hook starts it with -m, so it would import this itself. Its script does not.
    (trap := theirs / "signal.py").write_text("raise SystemExit(1)")
    assert call(theirs, pre_commit, "run").returncode == 0
    trap.unlink()
    (theirs / "certificates" / "corner.json").unlink()
    stopped = commit(theirs)
    assert (stopped.returncode, "pinned, but missing" in stopped.stderr) == (1, True)


def test_actionlint_passes_the_workflow_and_the_action_s_steps(program, tmp_path):
    """actionlint reads an action's steps only as those of a workflow."""
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-24.04", "steps": ACTION["runs"]["steps"]}
    steps = tmp_path / "steps.yml"
    steps.write_text(yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}}))
    for workflow in (steps, *(ROOT / ".github" / "workflows").iterdir()):
        done = subprocess.run([program("actionlint"), workflow], cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def action(tmp_path):
    """Run the action's last step as a runner would, with its expressions filled in."""

    def run(python=sys.executable, **given):
        step = ACTION["runs"]["steps"][-1]
        values = {f"inputs.{key}": given.get(key, spec["default"]) for key, spec in ACTION["inputs"].items()}
        values["steps.python.outputs.python-path"] = str(python)
        environment = {name: values[expression.strip("${ }")] for name, expression in step["env"].items()}
        environment |= {"GITHUB_ACTION_PATH": str(ROOT), "PATH": os.environ["PATH"], "PYTHONPATH": "."}
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


def test_the_action_gates_a_folder(action, proofs, sample, tmp_path):
    for name in ("checker", "z3", "json"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(0)")
    sample("valid-gf5", "one more.json")
    passed = action(path="proofs\none more.json\n", z3="true", junit="a report.xml")
    assert (passed.returncode, "z3: 4 confirmed" in passed.stdout) == (0, True)
    assert (tmp_path / "a report.xml").exists()
    (proofs / "corner.json").unlink()
    failed = action(path="proofs")
    assert (failed.returncode, "::error file=proofs/corner.json," in failed.stdout) == (1, True)


def test_the_action_s_python_finds_its_own_library_in_a_container(action, tmp_path):
    (python := tmp_path / "tool" / "bin" / "python").parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\necho "$LD_LIBRARY_PATH"\n')
    python.chmod(0o755)
    assert action(python).stdout == f"{tmp_path}/tool/lib\n"


def test_the_action_s_inputs_stay_text(action, proofs, tmp_path):
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    for path in ("$(touch ran)", '"; touch ran; "', "proof*", "--help", ""):
        assert action(path=path).returncode == 2
    assert action(path="proofs", z3="yes").returncode == 2
    assert not (tmp_path / "ran").exists()
