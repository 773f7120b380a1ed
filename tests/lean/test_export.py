"""Exported files are checked by Lean, say what the definitions say, and fail once they are made false."""

import json
import random
import re
import subprocess
from itertools import product
from pathlib import Path

import pytest

import certify
from certify import Certificate, HypothesisClass, InputError
from certify.report.lean import rehearsal
from certify.report.lean.writing import left_out

ROOT = Path(__file__).parents[2]
CORNER = [[0, 0], [0, 1], [1, 0]]


def exported(certificate):
    return certificate.render("lean")


def stored(*names):
    """The claims of stored certificates about one class, together."""
    certificates = [Certificate.load(ROOT / "certificates" / f"{name}.json") for name in names]
    return Certificate(certificates[0].hypotheses, [claim for c in certificates for claim in c.claims])


def sauer_alone(certificate):
    return Certificate(certificate.hypotheses, [certificate.claim("sauer")])


def test_the_documented_project_proves_the_dimensions_of_the_torus(project, tmp_path):
    project("Torus")
    torus = stored("torus", "torus-natarajan")
    (tmp_path / "Torus.lean").write_text(exported(torus), "utf-8")
    (tmp_path / "Use.lean").write_text(
        f"import Torus\nopen Sauer Class_{torus.verdict.class_sha256[:8]}\n"
        "theorem used : HasNatarajan 3 1 H 1 ∧ HasDimension 3 1 H 3 ∧ H.length ≤ bound 9 3 1 3 ∧\n"
        "    Spans (fun a : Nat => (a : Rat)) 9 3 1 3 H :=\n"
        "  ⟨natarajan_dimension, ds_dimension, size_bound_3, spans_3 distinctLabels_rat⟩\n"
        "#print axioms used\n#eval H\n",
        "utf-8",
    )
    subprocess.run(["lake", "build"], cwd=tmp_path, check=True, capture_output=True)
    done = subprocess.run(["lake", "env", "lean", "Use.lean"], cwd=tmp_path, capture_output=True, text=True)
    axioms, rows = done.stdout.split("\n", 1)
    assert axioms == "'used' depends on axioms: [propext, Classical.choice, Quot.sound]"
    assert json.loads(rows) == torus.hypotheses.rows.tolist()


def test_lean_accepts_the_valid_conformance_files(lean, conformance):
    certificates = [Certificate.load(path) for path in sorted(conformance.glob("valid-*.json"))]
    names = ["five-labels", "gf5", "hexagon", "low-indicator", "no-coordinates", "rationals"]
    with_sauer = [sauer_alone(Certificate.load(conformance / f"valid-{name}.json")) for name in names]
    assert lean(*(exported(c) for c in certificates + with_sauer)) == ""


def test_lean_accepts_random_classes(lean):
    texts = []
    for seed in range(8):
        rng = random.Random(seed)
        k, n, list_size = rng.choice([(2, 5, 1), (3, 4, 1), (4, 3, 1), (3, 3, 2)])
        rows = rng.sample(list(product(range(k), repeat=n)), rng.randint(6, 24))
        ds = certify.prove(rows, list_size)
        natarajan = certify.dimension(
            ds.hypotheses, list_size, kind="natarajan", certificate=True
        ).certificate
        texts.append(exported(Certificate(ds.hypotheses, [*ds.claims, *natarajan.claims])))
    assert all("theorem ds_dimension" in text and "theorem natarajan_dimension" in text for text in texts)
    assert lean(*texts) == ""


def test_the_kernel_refutes_each_false_theorem(lean):
    hexagon = exported(stored("hexagon", "hexagon-natarajan"))
    corner = exported(sauer_alone(certify.prove(CORNER)))
    assert lean(hexagon, corner) == ""
    edits = [
        (hexagon, "IsClass 3 2 H", "IsClass 2 2 H"),
        (hexagon, "DimensionAtMost 2 1 H 2", "DimensionAtMost 2 1 H 1"),
        (hexagon, "DimensionAtLeast 2 1 H 2", "DimensionAtLeast 2 2 H 2"),
        (hexagon, "NatarajanAtMost 2 1 H 1", "NatarajanAtMost 2 1 H 0"),
        (hexagon, "NatarajanAtLeast 2 1 H 1", "NatarajanAtLeast 2 1 H 2"),
        (hexagon, "[0x30, 0xc, 0x3],", ""),
        (corner, "F)) 2 2 1 1 H", "F)) 2 2 1 0 H"),
    ]
    output = lean(*(text.replace(old, new) for text, old, new in edits))
    assert len(re.findall(r"Tactic `decide` proved that the proposition", output)) == len(edits)


def test_names_stay_in_their_comments(lean):
    names = ["-/ #eval 1 /-", "a\n#eval 2\r#eval 3\u2028"]
    H = HypothesisClass.from_labels(CORNER, 2, names, [names, ['"', "é"]])
    text = exported(Certificate(H, certify.prove(CORNER).claims))
    assert all(line.startswith("-- ") for line in text.splitlines() if "#eval" in line)
    assert "1 = 'é'" in text
    assert lean(text) == ""


def test_the_command_replaces_only_its_own_file_and_names_what_it_leaves_out(run, tmp_path):
    stored("torus", "torus-graph").save(tmp_path / "torus.json")
    done = run("certify", "show", "torus.json", "--format", "lean", "-o", "Torus.lean")
    assert done.returncode == 0
    assert "graph-at-least" in done.stderr
    assert "With --native" in done.stderr
    done = run("certify", "show", "torus.json", "--claims", "ds", "-o", "Torus.lean")
    assert (done.returncode, done.stderr) == (0, "")
    assert "HasDimension 3 1 H 3" in (tmp_path / "Torus.lean").read_text("utf-8")
    (tmp_path / "Torus.lean").write_text("def mine := 1")
    done = run("certify", "show", "torus.json", "-o", "Torus.lean")
    assert done.returncode == 2
    assert "--force" in done.stderr
    assert (tmp_path / "Torus.lean").read_text() == "def mine := 1"


def test_an_option_of_the_other_formats_is_refused():
    with pytest.raises(InputError, match="no title, steps"):
        certify.prove(CORNER).render("lean", steps="1")


def test_only_a_class_that_meets_the_bound_is_called_maximum():
    assert "IsMaximum 2 2 1 1 H" in exported(certify.prove(CORNER))
    assert "IsMaximum" not in exported(certify.prove(CORNER[:2]))


def test_what_is_left_out_is_named():
    assert left_out(exported(stored("torus"))) == []
    lower, upper = left_out(exported(stored("torus", "torus-graph")))
    assert "graph-at-least" in lower
    assert "graph-at-most" in upper
    file = exported(sauer_alone(stored("reed-solomon-gf8")))
    assert "extension field" in left_out(file)[0]
    assert "theorem size_bound_2" in file
    assert "Spans" not in file


@pytest.mark.parametrize(("name", "kind"), [("torus-density", "density"), ("lists-ds", "list-ds-at-least")])
def test_a_file_that_would_prove_no_claim_is_refused(name, kind):
    with pytest.raises(InputError, match=f"but not {kind}.*With native=True"):
        exported(stored(name))


@pytest.mark.parametrize(
    ("limit", "value", "unit"),
    [("MAX_ROWS", 3, "rows"), ("MAX_COORDINATES", 2, "coordinates"), ("MAX_CELLS", 6, "cells")],
)
def test_a_class_is_refused_just_past_each_limit(monkeypatch, limit, value, unit):
    corner = certify.prove(CORNER)
    monkeypatch.setattr(rehearsal, limit, value)
    assert "ds_dimension" in exported(corner)
    monkeypatch.setattr(rehearsal, limit, value - 1)
    with pytest.raises(InputError, match=f"{value} {unit}, past the limit of {value - 1}"):
        exported(corner)


def test_a_long_search_is_refused(monkeypatch):
    certificate = stored("warmuth-squared-gf3")
    assert "theorem ds_at_most_4" in exported(certificate)
    monkeypatch.setattr(rehearsal, "MAX_STEPS", 10_000)
    with pytest.raises(InputError, match="theorem ds_at_most_4 is past the limit of 10,000 steps"):
        exported(certificate)
