"""Proofs from lemmas and in parts, and searches that are stopped and go on."""

import errno
import json
from itertools import count
from pathlib import Path

import pytest

import certify
import checker
from certify import find
from certify.extremal import solvers
from certify.extremal.workspace import Workspace

pytestmark = pytest.mark.usefixtures("small_budgets", "in_this_process", "always_in_parts")
QUESTION = {"n": 3, "k": 3, "at_most": {"natarajan": 1}, "largest": True}


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def whole(tmp_path):
    """The folder of a search that nothing stopped."""
    (folder := tmp_path / "whole").mkdir()
    assert find(**QUESTION, output=folder / "a.json").upper == 9
    return folder


def test_the_parts_lie_beside_the_certificate_and_the_work_is_removed(whole):
    assert sorted(path.name for path in whole.iterdir()) == ["a.json", "a.json.parts"]
    assert json.loads((whole / "a.json").read_bytes())["claims"][0]["proof"]["none"]["method"] == "lemmas"
    assert checker.check(whole / "a.json")
    min((whole / "a.json.parts").iterdir()).unlink()
    assert checker.check(whole / "a.json").status == "UNDECIDED"


def test_a_copy_takes_its_parts_along_and_another_proof_removes_them(whole, tmp_path):
    certify.Certificate.load(whole / "a.json").save(tmp_path / "b.json")
    assert files(tmp_path / "b.json.parts") == files(whole / "a.json.parts")
    certify.prove([[0]]).save(tmp_path / "b.json", force=True)
    assert not (tmp_path / "b.json.parts").exists()


def stop_at(monkeypatch, task, error):
    numbers, put = count(), Workspace.put

    def failing(workspace, *arguments):
        if next(numbers) == task:
            raise error
        put(workspace, *arguments)

    monkeypatch.setattr(Workspace, "put", failing)


def counting_tasks(monkeypatch):
    solved, solve = [], solvers.solve
    monkeypatch.setattr(solvers, "solve", lambda task: solved.append(task) or solve(task))
    return solved


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_stopped_search_goes_on_from_its_finished_work(whole, tmp_path, monkeypatch, error):
    (folder := tmp_path / "stopped").mkdir()
    solved = counting_tasks(monkeypatch)
    find(**QUESTION)
    everything = len(solved)
    stop_at(monkeypatch, everything - 5, error)
    try:
        stopped = find(**QUESTION, output=folder / "a.json")
    except certify.SearchInterrupted as interrupt:
        stopped = interrupt.finding
    assert stopped.answer == "unknown"
    assert "of finished work" in stopped.notes[-1]
    solved.clear()
    assert find(**QUESTION, output=folder / "a.json").answer == "found"
    assert (len(solved), files(folder)) == (5, files(whole))


def test_damaged_work_is_done_again(whole, tmp_path, monkeypatch):
    (folder := tmp_path / "stopped").mkdir()
    stop_at(monkeypatch, 30, KeyboardInterrupt())
    with pytest.raises(certify.SearchInterrupted):
        find(**QUESTION, output=folder / "a.json")
    kept = sorted((folder / "a.json.work").rglob("*.*"))
    assert {path.suffix for path in kept} == {".lrat", ".outcome"}
    for path in kept[::2]:
        path.write_bytes(path.read_bytes()[:-1])
    find(**QUESTION, output=folder / "a.json")
    assert files(folder) == files(whole)


def test_a_recipe_rebuilds_a_missing_part(tmp_path):
    run = ["find", "-n", "3", "-k", "3", "--at-most", "natarajan=1", "--largest"]
    (tmp_path / "recipes.toml").write_text(f'version = 1\n["a.json"]\nrun = {json.dumps(run)}\n')
    assert certify.rebuild(tmp_path)
    certify.pin(tmp_path)
    min(Path(checker.parts_folder(tmp_path / "a.json")).iterdir()).unlink()
    assert [result.outcome for result in certify.rebuild(tmp_path).results] == ["rebuilt"]
    assert checker.check(tmp_path / "a.json")
