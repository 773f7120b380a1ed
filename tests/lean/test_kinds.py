"""Each kind of claim: the two checkers agree on its mutations, and the program keeps its limits."""

import json
import random
from collections import Counter, defaultdict
from pathlib import Path

import pytest

import checker
from tests.fuzzing import edits, seeds

GATE = Path(__file__).parents[1] / "gate"
FROZEN = {path.name: path for path in sorted(GATE.glob("frozen*/*.json")) if path.name != "manifest.json"}
# For each family of claims, reasons that its mutations must reach, so that they test more than shapes.
RULES = {
    "natarajan": ["each side must"],
    "exponential": ["candidates left"],
    "graph": ["strictly increasing", "is not empty", "whose refinement is empty"],
    "list-ds": ["does not realise", "more than the list size"],
    "density": ["rule 1", "rule 2", "rule 4"],
    "none": ["hints run out", "two literals", "hints must be from"],
    "largest": ["the condition", "but the value is", "hints"],
}


@pytest.fixture(scope="module")
def originals():
    """Small valid certificates of one claim, by the kind of their class and of that claim."""
    rng = random.Random(15)
    files = [path.read_bytes() for path in FROZEN.values() if path.stat().st_size < 10_000]
    files = [data for data in files if b'"part"' not in data]  # test_spaces.py has proofs in parts
    files += [seeds.further_certificate(rng) for _ in range(40)]
    found = defaultdict(list)
    for data in files:
        for file in seeds.one_claim_each(json.loads(data)):
            found[file["class"].get("kind"), file["claims"][0]["kind"]].append(json.dumps(file).encode())
    return found


def agree(verdict, report):
    """A file that is both malformed and past a limit may get either answer."""
    status = report.split()[0]
    return status == verdict.status or (status == "REJECTED" and "past the limit" in verdict.reason)


def test_mutations_of_each_kind(check_all, originals):
    said = defaultdict(str)
    for (_, kind), files in originals.items():
        rng = random.Random(kind)  # its own, so that a further kind changes no other's mutations
        count = 300 if kind in ("natarajan-at-most", "density", "none") else 100
        mutations = sorted({*files, *(edits.edited(rng, rng.choice(files)) for _ in range(count))})
        verdicts, reports = list(map(checker.check_bytes, mutations)), check_all(mutations)
        for data, verdict, report in zip(mutations, verdicts, reports, strict=True):
            assert agree(verdict, report), (report, verdict.reason, data)
            assert not verdict or f"class {verdict.class_sha256}" in report
        statuses = Counter(verdict.status for verdict in verdicts)
        assert statuses["VERIFIED"] >= len(set(files)), kind
        assert statuses["REJECTED"] >= 20, kind
        said[kind.split("-at-")[0]] += "".join(reports)
    assert [(kind, rule) for kind in RULES for rule in RULES[kind] if rule not in said[kind]] == []


@pytest.fixture
def frozen():
    return lambda name: json.loads(FROZEN[name].read_bytes())


def closed_by(*labels):
    return {"tree": [[0, [{"coordinate": 1, "labels": list(labels)}]]]}


SQUARE = {"coordinates": [0, 1], "labels": [[0, 1], [0, 1]]}


@pytest.mark.parametrize(
    ("kind", "value", "proof", "without", "with_01"),
    [
        ("natarajan-at-most", 1, closed_by(0, 1), "", "case still open"),
        ("natarajan-at-most", 1, closed_by(0, 0), "is not open", "is not open"),
        ("natarajan-at-most", 1, closed_by(0), "case still open", "case still open"),
        ("natarajan-at-most", 1, closed_by(0, 1, 0, 1), "labels are left", "the labels reach a cube"),
        ("natarajan-at-least", 2, SQUARE, "whole cube", ""),
        ("exponential-at-most", 1, {"tree": [0]}, "is not empty", "is not empty"),
    ],
)
def test_the_hexagon_and_a_row_that_makes_a_square(check, corner, kind, value, proof, without, with_01):
    """Each of the last two is part of the reason for rejection, or empty if the claim is verified."""
    hexagon = [[0, 0], [0, 2], [1, 0], [1, 1], [2, 1], [2, 2]]
    corner["claims"] = [{"kind": kind, "list_size": 1, "value": value, "proof": proof}]
    for rows, reason in (hexagon, without), (sorted([*hexagon, [0, 1]]), with_01):
        corner["class"].update(alphabet_size=3, rows=rows)
        report = check(corner)
        assert report.status == ("REJECTED" if reason else "VERIFIED")
        assert reason in report.reason


@pytest.mark.parametrize(
    ("p", "irreducible", "reducible"),
    [
        (2, [1, 1, 0, 0, 1], [1, 0, 1, 0, 1]),  # the square of x² + x + 1 has no root
        (2, [1, 0, 1, 0, 0, 1], [1, 0, 0, 0, 1, 1]),  # (x² + x + 1)(x³ + x + 1)
        (3, [1, 0, 1], [2, 0, 1]),
        (2, [1, 0, 1, 1, 0, 1, *[0] * 10, 1], [1, 0, 1, 0, 0, 0, 1, 0, 1, *[0] * 7, 1]),  # again a square
    ],
)
def test_a_modulus_must_be_irreducible(check, corner, p, irreducible, reducible):
    claim = corner["claims"][0]
    steps = [(1, 0, [[1, 1, [0]]]), (2, 1, [[0, 1, [0]]]), (0, 0, [])]
    claim["proof"]["steps"] = [
        {"row": u, "direction": j, "terms": [["1", factors]]} for u, j, factors in steps
    ]
    claim["field"] = {"characteristic": p, "modulus": irreducible}
    assert check(corner)
    claim["field"]["modulus"] = reducible
    assert "the modulus is reducible" in check(corner).reason


def test_a_refutation_keeps_the_rules_of_the_format(check, frozen):
    """Lean's LRAT checker alone would stop at the first empty clause, and never look at the hint."""
    file = frozen("none-forbidden-hexagon.json")
    steps = file["claims"][0]["proof"]["steps"]
    assert check(file)
    steps[-1][1].append(10**9)
    assert "the hints must be from 1 to" in check(file).reason
    steps[-1][1].pop()
    steps.append(steps[-1])
    assert "the last clause must be empty, and no other" in check(file).reason


@pytest.mark.parametrize(
    ("k", "n", "list_size", "reason"),
    [
        (2, 17, 1, "the size of a space"),
        (2**53 - 1, 2**53 - 1, 1, "the size of a space"),
        (60, 2, 29, "the literals of a formula"),  # 10^34 cubes
        (4, 2, 1, "the hints run out"),
    ],
)
def test_a_tiny_file_can_name_a_huge_formula(check, frozen, k, n, list_size, reason):
    file = frozen("none-forbidden-hexagon.json")
    file["class"].update(alphabet_size=k, coordinates=n)
    claim = {"list_size": list_size, "at_most": {"natarajan": 1}, "at_least": {}}
    file["claims"] = [{"kind": "none", **claim, "proof": {"forbidden": [], "steps": [[[], []]]}}]
    assert reason in check(file).reason


def test_the_limit_on_work(command, frozen, tmp_path):
    """Each copy of the claim pays for a long formula, and together they cost more than their bytes allow."""
    file, path = frozen("none-forbidden-hexagon.json"), tmp_path / "dear.json"
    file["class"].update(alphabet_size=60, coordinates=2)
    claim = {"kind": "none", "list_size": 29, "at_most": {"natarajan": 1}, "at_least": {}}
    file["claims"] = [claim | {"proof": {"forbidden": [], "steps": []}}] * 4
    path.write_text(json.dumps(file))
    limited, lifted = command(path), command("--no-work-limit", path)
    assert (limited.returncode, lifted.returncode) == (3, 3)
    assert "limit on the literals" in limited.stdout.splitlines()[3]
    assert "limit on work" in limited.stdout.splitlines()[-1]
    assert "limit on work" not in lifted.stdout


def test_the_limit_on_cells(check, corner):
    """Three rows of long lists: each label at the first coordinate is followed by each at the second."""
    for size, reason in (20, "refining by 1 is not empty"), (6000, "the size of the cells in one case"):
        lists = [[a for a in range(size + 1) if a != left_out] for left_out in (2, 1, 0)]
        rows = [[labels, labels] for labels in lists]
        corner["class"] = {
            "kind": "list-predictors",
            "alphabet_size": size + 1,
            "coordinates": 2,
            "rows": rows,
        }
        tree = [[0, [1]]]
        corner["claims"] = [
            {"kind": "list-ds-at-most", "list_size": size, "value": 1, "proof": {"tree": tree}}
        ]
        assert reason in check(corner).reason
