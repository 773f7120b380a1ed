"""The verified program and the Python checker give the same verdicts."""

import csv
import itertools
import json
import random
from collections import Counter
from pathlib import Path

import pytest

import certify
import checker
from checker.opinions.lean import ask_lean
from tests.lean.mutations import mutate

ROOT = Path(__file__).parents[2]
CONFORMANCE = ROOT / "tests" / "conformance"
EXPECTED = list(csv.DictReader((CONFORMANCE / "expected.tsv").read_text().splitlines(), delimiter="\t"))
FOLDERS = [ROOT / "certificates", *(ROOT / "tests" / "gate").glob("frozen*")]
STORED = sorted(path for folder in FOLDERS for path in folder.rglob("*.json") if path.name != "manifest.json")
RULES = [
    "rule 1: no step names",
    "rule 1: the row is named twice",
    "rule 2",
    "rule 3: the direction",
    "rule 3: a term has a high factor",
    "rule 4: Q is not 1",
    "rule 4: Q is not 0",
    "two factors on one coordinate",
    "roots must be labels",
    "is not prime",
    "neighbours in direction",
    "same projection",
    "is not a candidate",
    "is not empty",
    "whose refinement is empty",
    "a set of the full size",
    "candidates left",
    "not JSON",
    "unknown key",
]


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_conformance(command, case):
    path = CONFORMANCE / case["file"]
    done = command(path)
    assert done.returncode == int(case["exit"]) == checker.EXIT_STATUS[checker.check(path).status]


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_stored_certificate(program, path):
    verdict = checker.check(path)
    assert verdict
    assert [opinion.outcome for opinion in ask_lean(str(path), verdict)] == ["confirmed"] * len(
        verdict.claims
    )


def originals(rng, folder):
    """The valid conformance files, and proofs for random classes, whose case trees go deeper."""
    files = [path.read_bytes() for path in sorted(CONFORMANCE.glob("valid-*.json"))]
    for _ in range(30):
        k, n = rng.randint(2, 4), rng.randint(3, 5)
        cube = list(itertools.product(range(k), repeat=n))
        rows = rng.sample(cube, rng.randint(4, min(len(cube), 40)))
        options = {"list_size": rng.choice([1, 1, 2]), "field": rng.choice(["Q", "Q", "5", "7", "8"])}
        certify.prove(rows, exact=True, **options).save(folder / "original.json")
        files.append((folder / "original.json").read_bytes())
    return files


def test_a_thousand_mutations(check_all, tmp_path):
    rng = random.Random(2024)
    files = originals(rng, tmp_path)
    assert all(report.startswith("VERIFIED ") for report in check_all(files))
    mutations = {}
    while len(mutations) < 1000:
        data = mutate(rng, rng.choice(files))
        mutations[data] = checker.check_bytes(data)
    reports = check_all(list(mutations))
    for (data, verdict), report in zip(mutations.items(), reports, strict=True):
        assert report.split()[0] == verdict.status, (report, verdict.reason, data)
        if verdict:
            assert f"class {verdict.class_sha256}" in report
    statuses = Counter(verdict.status for verdict in mutations.values())
    assert statuses["VERIFIED"] >= 100
    assert statuses["UNDECIDED"] >= 1
    assert [rule for rule in RULES if not any(rule in report for report in reports)] == []


def test_many_rows_with_common_and_rare_labels(check_all, tmp_path):
    """Past 1,024 rows, sets of rows are joined from halves, and a rare label's set is not kept."""
    rng = random.Random(7)
    rows = [[rng.randrange(2000), rng.randrange(3), rng.randrange(900)] for _ in range(1300)]
    certify.prove(rows, exact=True).save(tmp_path / "original.json")
    original = (tmp_path / "original.json").read_bytes()
    reversed_steps = json.loads(original)
    reversed_steps["claims"][0]["proof"]["steps"].reverse()
    files = [original, json.dumps(reversed_steps).encode(), *(mutate(rng, original) for _ in range(4))]
    statuses = [report.split()[0] for report in check_all(files)]
    assert statuses[:2] == ["VERIFIED", "REJECTED"]
    assert statuses == [checker.check_bytes(data).status for data in files]


@pytest.mark.parametrize(("closed", "status"), [(False, "VERIFIED"), (True, "REJECTED")])
def test_a_path_peels_to_nothing_and_a_cycle_does_not(check, corner, closed, status):
    rows = [[a, (a + step) % 200] for a in range(200) for step in (0, 1)]
    corner["class"].update(alphabet_size=200, rows=sorted(rows if closed else rows[:-1]))
    corner["claims"] = [{"kind": "ds-at-most", "list_size": 1, "value": 1, "proof": {"tree": [[0, [1]]]}}]
    assert check(corner).status == status
