"""Small files in the shapes of published ones, each with the class that it holds. See inputs/README.md."""

import csv
import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from certify.cli import certify

FOLDER = Path(__file__).parent / "inputs"
CASES = list(csv.DictReader((FOLDER / "expected.tsv").read_text().splitlines(), delimiter="\t"))
CAUSES = {
    "truncated.col": "declares 5 edges, but the file holds 2",
    "out-of-range.col": "has vertices 1 to 3, not '0'",
    "formula.cnf": "CNF formula",
    "lfs.csv": "Git LFS pointer",
    "square.cxt": "formal context",
    "four.fasta": "FASTA",
    "nested.jsonl": "nested record",
}
ADVISED = ["", "--header", "--no-header", "--literal", "--no-lists", "--lists", "--skip 1", "--blank 0"]
ADVISED += [f"--input-format {name}" for name in ("csv", "strings", "sets", "edges")]


def prove(name, flags, folder, piped):
    arguments = ["prove", "-" if piped else str(FOLDER / name), *shlex.split(flags), "--json"]
    arguments += ["-o", str(folder / "out.json")]
    return CliRunner().invoke(certify, arguments, input=(FOLDER / name).read_bytes() if piped else None)


@pytest.mark.parametrize("piped", [False, True], ids=["named", "piped"])
@pytest.mark.parametrize("case", [case for case in CASES if case["rows"]], ids=lambda case: case["file"])
def test_a_file_gives_its_class_or_names_the_flag(case, piped, tmp_path):
    needed = "--input-format graph6" if piped and case["file"] == "path.g6" else case["flags"]
    for flags in dict.fromkeys([needed, ""]):
        done = prove(case["file"], flags, tmp_path, piped)
        if flags != needed and done.exit_code == 2:
            assert needed.split()[0] in done.stderr
        else:
            assert done.exit_code == 0, done.stderr
            found = json.loads(done.stdout)
            expected = [int(case[key]) for key in ("rows", "coordinates", "ds1", "ds1")]
            assert [found[key] for key in ("rows", "coordinates", "lower", "upper")] == expected


@pytest.mark.parametrize("piped", [False, True], ids=["named", "piped"])
@pytest.mark.parametrize("name", [case["file"] for case in CASES if not case["rows"]])
def test_a_bad_file_is_refused_by_its_cause_whatever_the_flags(name, piped, tmp_path):
    assert CAUSES[name] in prove(name, "", tmp_path, piped).stderr
    for flags in ADVISED:
        if not (name == "nested.jsonl" and flags.endswith(("csv", "strings"))):  # no message advises these
            assert prove(name, flags, tmp_path, piped).exit_code == 2, flags
    assert not (tmp_path / "out.json").exists()


CELLS = list(csv.DictReader((FOLDER / "cells.tsv").read_text().splitlines(), delimiter="\t"))
CELL_CAUSES = {
    "array.oa": "an array between lines of sizes",
    "code.alist": "alist form",
    "damaged.csv.xz": "not a valid compressed file",
    "damaged.csv.bz2": "not a valid compressed file",
    "error-row.ods": "'#N/A'",
    "error-row.xls": "'#N/A'",
    "error-column.ods": "'#N/A'",
    "error-spill.xlsx": "'#SPILL!'",
    "uncalculated.ods": "formulas have no values",
}


def outcome(done):
    found = json.loads(done.stdout) if done.exit_code == 0 else {}
    return [str(found.get(key, "")) for key in ("rows", "coordinates", "lower", "upper")]


@pytest.mark.parametrize("piped", [False, True], ids=["named", "piped"])
@pytest.mark.parametrize("case", CELLS, ids=lambda case: case["file"])
def test_no_cell_is_changed_or_lost(case, piped, tmp_path):
    expected, rule = [case[key] for key in ("rows", "coordinates", "ds1", "ds1")], case["without flags"]
    assert outcome(prove(case["file"], case["flags"], tmp_path, piped)) == expected
    bare = prove(case["file"], "", tmp_path, piped)
    refused, same = bare.exit_code == 2, bare.exit_code == 0 and outcome(bare) == expected
    offers_sets = "--input-format sets" in bare.stderr
    assert {
        "any": bare.exit_code in (0, 2),
        "same": same,
        "same or refused": same or refused,
        "refused": refused,
        "refused, offering sets": refused and offers_sets,
        "refused, not offering sets": refused and not offers_sets,
    }[rule], bare.output
    if not case["rows"] and not piped:
        assert CELL_CAUSES[case["file"]] in bare.stderr


def test_the_two_sides_of_a_bipartite_network_share_no_vertex(tmp_path):
    assert outcome(prove("out.bipartite", "--input-format edges", tmp_path, piped=False))[:2] == ["7", "7"]
