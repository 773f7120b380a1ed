"""One question for several n, k and ℓ. The sizes are Zarankiewicz's numbers, as in OEIS A072567."""

import csv
from importlib import import_module

import pytest

import certify
import checker

SWEEP = "find -n 2 -k 2..5 --at-most natarajan=1 --largest -o table"


def test_a_sweep_writes_its_table_and_a_certificate_for_each_cell(shell, tmp_path):
    results = shell.json(SWEEP)["results"]
    assert [(cell["k"], cell["upper"]) for cell in results] == [(2, 3), (3, 6), (4, 9), (5, 12)]
    lines = list(csv.DictReader((tmp_path / "table" / "table.csv").read_text().splitlines()))
    proved = [checker.check(tmp_path / "table" / line["certificate"]).claims[0]["value"] for line in lines]
    assert proved == [int(line["lower"]) for line in lines] == [3, 6, 9, 12]
    assert r"2 & 5 & 1 & found & 12 \\" in (tmp_path / "table" / "table.tex").read_text()


def test_only_a_cell_without_a_sound_proof_is_solved_again(shell, tmp_path, monkeypatch):
    first = shell.json(SWEEP)
    damaged = tmp_path / "table" / "n2-k4-l1.json"
    damaged.write_text(damaged.read_text().replace('"value": 9', '"value": 8'))
    module, solved = import_module("certify.workflows.sweep"), []
    run = module.run_search
    monkeypatch.setattr(
        module, "run_search", lambda search, *more: solved.append(search) or run(search, *more)
    )
    assert shell.json(SWEEP) == first
    assert [search.question.space.alphabet_size for search in solved] == [4]


def test_the_answer_to_another_question_is_neither_used_nor_lost(shell, tmp_path):
    shell(SWEEP)
    before = (tmp_path / "table" / "n2-k3-l1.json").read_bytes()
    assert "answers another question" in shell.refusal(SWEEP.replace("natarajan", "ds"))
    assert (tmp_path / "table" / "n2-k3-l1.json").read_bytes() == before


def test_a_cell_past_a_limit_is_unknown_and_the_others_are_answered():
    table = certify.sweep(2, [3, 3000], at_most={"natarajan": 1}, largest=True)
    assert [cell.finding.answer for cell in table] == ["found", "unknown"]
    with pytest.raises(certify.InputError, match="limited to 1,000 questions"):
        certify.sweep(range(40), range(1, 40))


def test_the_answer_is_a_class_like_any_other(shell):
    shell("find -n 2 -k 3 --at-most natarajan=1 --largest -o hexagon.json")
    assert shell.json("dimension hexagon.json")["upper"] == 2
    assert shell.json("profile hexagon.json")["rows"] == 6
    assert shell.json("find --within hexagon.json --at-most ds=1 --largest")["upper"] == 5
    assert shell.json("find -n 2 -k 4 --at-most natarajan=1 --largest --start hexagon.json")["upper"] == 9
