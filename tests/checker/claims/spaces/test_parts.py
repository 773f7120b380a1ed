"""Proofs in parts: the binary form, the folder, the gate, and the export for other checkers."""

import json
import math
import os
import random

import pytest

import certify
import checker
from checker.claims.spaces.parts import replay_binary
from checker.core.compute.work import Work
from checker.core.syntax import limits
from checker.core.syntax.errors import Rejected, Undecided
from checker.dimacs import export_dimacs
from tests.checker.claims.spaces.examples import example
from tests.checker.claims.spaces.proving import as_part, binary, refutations, verdict

# Every clause on the variables 1 and 2, and then 1 ∨ 2 ∨ 3.
CLAUSES = [(0, 2), (0, 3), (1, 2), (1, 3), (0, 2, 4)]
LEMMA, END = ("a", 6, 1, 0, 1, 2, 0), ("a", 7, 0, 6, 3, 4, 0)
LARGEST = 2**31 - 1


def replay(data, limit=math.inf):
    return replay_binary(CLAUSES, 3, data, Work(limit))


@pytest.mark.parametrize(
    "lines",
    [
        [LEMMA, END],
        [LEMMA, ("d", 1, 2, 5, 99, 0), ("d", 0), END],
        [("a", 200, 1, 0, 1, 2, 0), ("a", LARGEST, 0, 200, 3, 4, 0)],
        [("a", 6, -3, 1, 0, 1, 2, 0), ("a", 7, 1, 0, 1, 2, 0), ("a", 8, 0, 7, 3, 4, 0)],
        [("a", 6, 1, 0, 1, 2, 99, 0), END],
        [LEMMA, ("a", 127 * 64, *END[2:])],
    ],
    ids=["plain", "deletions", "gaps", "literals in any order", "an unused hint", "a last byte of 127"],
)
def test_a_part_is_replayed(lines):
    assert replay(binary(*lines)) is None


def test_the_bytes_are_those_of_the_standard():
    assert binary(("a", 200, -64, 1, 0, 2, 0)) == b"a\x90\x03\x81\x01\x02\x00\x04\x00"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "there is no empty clause: the lines stop at byte 0 of 0"),
        (binary(LEMMA), "there is no empty clause"),
        (binary(LEMMA, END)[:-1], "the lines stop at byte 7 of 13"),
        (binary(LEMMA) + b"x" + binary(END), "the lines stop at byte 7"),
        (binary(LEMMA, END, ("d", 1, 0)), "3 bytes follow the empty clause"),
        (binary(("a", 0, 0), LEMMA, END), "the lines stop at byte 0"),
        (binary(("a", 5, *LEMMA[2:]), END), "the clause number 5 is not above 5"),
        (binary(LEMMA, ("a", 6, *END[2:])), "the clause number 6 is not above 6"),
        (binary(("a", 4, *LEMMA[2:]), END), "the clause number 4 is not above 5"),
        (binary(LEMMA, ("a", LARGEST + 2, *END[2:])), "is not below 2"),
        (binary(("a", 6, 1, 5, 0, 1, 2, 0), END), "variable 5 is not among the formula's 3"),
        (b"a\x0c\x02\x00\x02\x80\x00" + binary(END), "not in its shortest form"),
        (binary(("a", -6, *LEMMA[2:]), END), "the clause number -6 is not positive"),
        (binary(LEMMA, ("a", LARGEST + 1, *END[2:])), "is not below 2"),
        (binary(LEMMA, ("a", 2**35, *END[2:])), "a number is too long"),
        (binary(("a", 6, 1, 4, 0, 1, 2, 0), END), "variable 4 is not among the formula's 3"),
        (b"a\x0c\x01\x00\x02\x04\x00" + binary(END), "variable 0 is not among"),
        (b"a\x0c\x02\x00\x02\x84\x00" + binary(END), "not in its shortest form"),
        (binary(("a", 6, 1, 1, 0, 1, 2, 0), END), "step 6 repeats a variable"),
        (binary(("a", 6, 1, -1, 0, 1, 2, 0), END), "step 6 repeats a variable"),
        (binary(("a", 6, 1, 0, 1, 2, -3, 0), END), "the clause number -3 is not positive"),
        (binary(("d", -3, 0), LEMMA, END), "the clause number -3 is not positive"),
        (binary(("d", 2, 0), LEMMA, END), "in step 6, hint 2 names no clause that is present"),
        (binary(("a", 6, 1, 0, 6, 0), END), "in step 6, hint 6 names no clause that is present"),
        (binary(("a", 6, 1, 0, 0), END), "in step 6, the hints run out"),
        (binary(("a", 6, 0, 1, 2, 0)), "hint 1 has two literals that are not false"),
    ],
)
def test_a_part_that_breaks_a_rule_is_rejected(data, reason):
    with pytest.raises(Rejected, match=reason):
        replay(data)


def test_the_hints_of_a_part_count_as_work():
    data = binary(("a", 6, 1, 0, *[1] * 99, 2, 0), END)
    assert replay(data, 309) is None
    with pytest.raises(Undecided, match="work"):
        replay(data, 308)


def test_no_bytes_refute_a_formula_that_has_a_model():
    rng, true = random.Random(3), binary(LEMMA, ("d", 1, 0), END)
    for _ in range(3000):
        data = bytearray(true)
        for _ in range(rng.randint(0, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 1)] = rng.choices(
                b"ad\x00\x02\x03\x04\x06\x08\x0c\x80", k=rng.randint(0, 2)
            )
        with pytest.raises(Rejected):
            replay_binary([*CLAUSES[:3], (1, 3, 4), CLAUSES[4]], 3, bytes(data), Work(math.inf))


@pytest.fixture
def path(tmp_path):
    """A certificate whose two cases are the parts `yes` and `no`."""
    file, path = example("split"), tmp_path / "gated" / "split.json"
    (folder := path.with_name("split.json.parts")).mkdir(parents=True)
    leaves = file["claims"][0]["proof"]["tree"][1:]
    for name, leaf, refutation in zip(["yes", "no"], leaves, refutations(file), strict=True):
        (folder / f"{name}.lrat").write_bytes(as_part(refutation))
        del leaf["steps"]
        leaf["part"] = name
    path.write_text(json.dumps(file))
    return path


def part(path, name):
    return path.with_name("split.json.parts") / f"{name}.lrat"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_missing_or_damaged_part_is_never_verified(path, jobs):
    assert checker.check(path, jobs=jobs)
    for name in "yes", "no":
        data = part(path, name).read_bytes()
        part(path, name).write_bytes(data[:-1])
        found = checker.check(path, jobs=jobs)
        assert (found.status, f"part '{name}': there is no empty clause" in found.reason) == (
            "REJECTED",
            True,
        )
        part(path, name).unlink()
        found = checker.check(path, jobs=jobs)
        assert (found.status, f"part '{name}': cannot read" in found.reason) == ("UNDECIDED", True)
        part(path, name).write_bytes(data)


def test_a_part_is_found_only_beside_its_file(path, tmp_path):
    assert "its parts cannot be found" in checker.check_bytes(path.read_bytes()).reason
    assert checker.check_bytes(path.read_bytes(), parts=checker.parts_folder(path), jobs=1)
    (tmp_path / "copy.json").write_bytes(path.read_bytes())
    assert checker.check(tmp_path / "copy.json").status == "UNDECIDED"
    (tmp_path / "link.json").symlink_to(path)
    assert checker.check(tmp_path / "link.json", jobs=1)


@pytest.mark.parametrize("name", ["../yes", "/yes", "", "Yes", "yes.lrat", "yes\n", "a" * 65, "c:yes", None])
def test_a_name_cannot_lead_outside_the_folder(path, name):
    file = json.loads(path.read_text())
    file["claims"][0]["proof"]["tree"][1]["part"] = name
    assert (verdict(file).status, "a part's name must be" in verdict(file).reason) == ("REJECTED", True)


def test_a_part_must_be_a_regular_file(path, tmp_path):
    outside = part(path, "yes").rename(tmp_path / "yes.lrat")
    for make in lambda new: new.symlink_to(outside), os.mkfifo:
        make(part(path, "yes"))
        found = checker.check(path, jobs=1)
        assert (found.status, "it is not a regular file" in found.reason) == ("UNDECIDED", True)
        part(path, "yes").unlink()


def test_one_part_has_the_limit_of_a_file(path, monkeypatch):
    size = 10**5
    part(path, "yes").write_bytes((b"d\0" * size + part(path, "yes").read_bytes())[-size:].lstrip(b"\0"))
    monkeypatch.setattr(limits, "FILE_BYTES", part(path, "yes").stat().st_size)
    assert checker.check(path, jobs=1)
    monkeypatch.setattr(limits, "FILE_BYTES", limits.FILE_BYTES - 1)
    assert "part 'yes': past the limit on file size" in checker.check(path, jobs=1).reason


def test_the_gate_pins_the_statement_and_checks_the_parts(path, run):
    assert certify.pin(path.parent).added == ["split.json"]
    assert run("checker", path.parent).returncode == 0
    part(path, "no").write_bytes(part(path, "yes").read_bytes())
    assert run("checker", path.parent).returncode == 1
    part(path, "no").unlink()
    assert run("checker", path.parent).returncode == 3


def lines_of(path):
    return [[int(word) for word in line.split()] for line in path.read_text().splitlines() if line[0] != "p"]


def test_the_export_holds_each_refutation(path, run, tmp_path):
    inline = tmp_path / "inline.json"
    inline.write_text(json.dumps(example("split")))
    done = run("checker", "--json", inline, "--dimacs", "text")
    formulas = [tmp_path / name for name in json.loads(done.stdout)["results"][0]["formulas"]]
    assert (done.returncode, len(formulas), len(list((tmp_path / "text").iterdir()))) == (0, 2, 4)

    (tmp_path / "binary").mkdir()
    others = export_dimacs(str(path), str(tmp_path / "binary"))
    for formula, other, name in zip(formulas, map(tmp_path.joinpath, others), ["yes", "no"], strict=True):
        clauses, steps = lines_of(formula), lines_of(formula.with_suffix(".lrat"))
        variables = max(abs(literal) for clause in clauses for literal in clause)
        assert formula.read_text().startswith(f"p cnf {variables} {len(clauses)}\n")
        assert clauses[-1] == [6 if name == "yes" else -6, 0]
        assert other.read_bytes() == formula.read_bytes()
        assert other.with_suffix(".lrat").read_bytes() == binary(*[("a", *step) for step in steps])


def test_the_export_says_when_it_has_nothing_to_write(run, tmp_path):
    (tmp_path / "some.json").write_text(json.dumps(example("some")))
    assert "--dimacs wrote nothing" in run("checker", "some.json", "--dimacs", "out").stdout
    assert "--dimacs needs a folder" in run("checker", "some.json", "--dimacs", "some.json").stderr
