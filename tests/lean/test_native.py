"""With --native every kind of claim becomes a theorem, and a file that is made false fails."""

import json
import re
import subprocess
from itertools import product

import pytest

import certify
from certify import Certificate, HypothesisClass, InputError
from certify.report.lean import native
from tests.conftest import ROOT

CORNER = [[0, 0], [0, 1], [1, 0]]
STORED = [*ROOT.glob("certificates/*.json"), *ROOT.glob("tests/gate/frozen*/*.json")]


def exported(certificate, **options):
    return certificate.render("lean", native=True, **options)


@pytest.fixture
def lean_native(lean):
    return lambda *texts: lean(*texts, library="SauerNative")


def one_of_each_kind():
    """For each kind of claim about each kind of class, the smallest stored file that holds it whole."""
    chosen = {}
    for path in sorted(STORED, key=lambda path: path.stat().st_size):
        if path.name != "manifest.json" and not path.with_name(f"{path.name}.parts").exists():
            file = json.loads(path.read_bytes())
            for claim in file["claims"]:
                extension = "modulus" in claim.get("field", {})
                chosen.setdefault((file["class"].get("kind"), claim["kind"], extension), path)
    return sorted(set(chosen.values()))


def test_the_documented_project_uses_the_theorem_for_the_largest_class(project, run, tmp_path):
    project("Largest")
    stored = ROOT / "certificates" / "largest-3-4.json"
    assert (
        run("certify", "show", stored, "--format", "lean", "--native", "-o", "Largest.lean").returncode == 0
    )
    page = (ROOT / "docs" / "lean-export.md").read_text("utf-8")
    use = re.search(r"```lean\n(import Largest.*?)```", page, re.DOTALL)[1]
    (tmp_path / "Use.lean").write_text(f"{use}\n#print axioms at_most_14\n", "utf-8")
    subprocess.run(["lake", "build"], cwd=tmp_path, check=True, capture_output=True)
    done = subprocess.run(["lake", "env", "lean", "Use.lean"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    *standard, further = re.findall(r"[\w.]+", done.stdout.split("depends on axioms:")[1])
    assert standard == ["propext", "Classical.choice", "Quot.sound"]
    assert "verified._native.native_decide" in further


def test_every_stored_kind_of_claim_becomes_a_theorem_in_the_words_of_the_definitions(lean_native):
    certificates = [Certificate.load(path) for path in one_of_each_kind()]
    output = lean_native(*map(exported, certificates))
    assert "error" not in output
    assert len(re.findall(r"\.claim_\d+ [:(]", output)) == sum(len(c.statements) for c in certificates)
    assert not re.search(r"Satisfies|Holds|Bounded|sorry", output)


def test_the_theorems_are_about_the_class_whether_or_not_its_rows_are_written_out(lean_native):
    small, large = certify.prove(CORNER), certify.prove(list(product(range(2), repeat=8)))
    uses = [
        "example : DimensionAtMost 2 1 [[0, 0], [0, 1], [1, 0]] 1 := claim_2.2",
        "example : DimensionAtLeast 8 1 (words 2 8) 8 := (by native_decide : classOf rows = words 2 8) ▸ "
        "claim_1.2",
    ]
    texts = [
        exported(certificate).replace("#print axioms verified", f"{use}\n#print rows")
        for certificate, use in zip([small, large], uses, strict=True)
    ]
    output = lean_native(*texts)
    assert "error" not in output
    assert "#[#[0, 0], #[0, 1], #[1, 0]]" in output
    assert "unchecked certificate" in output


def test_a_file_that_is_made_false_fails(lean_native):
    corner = certify.prove(CORNER)
    text, digest = exported(corner, claims="ds-at-most"), corner.verdict.class_sha256
    assert "error" not in lean_native(text)
    edits = {
        "evaluated that the proposition": text.replace('"value": 1', '"value": 0'),
        "the certificate's claim is": text.replace('"value": 1}', '"value": 0}'),
        "the class's digest is": text.replace("[1,0]", "[1,1]"),
        "the checker cannot read this": text.replace("ds-certificate", "other"),
        "knows 0 of its claims": text.replace("ds-at-most", "later-kind"),
    }
    output = lean_native(*edits.values())
    assert digest in text
    assert [reason for reason in edits if reason not in output] == []


def test_names_stay_inside_the_string(lean_native):
    names = ['"#\n#eval 6 * 7\n', "é\\\u2028"]
    H = HypothesisClass.from_labels(CORNER, 2, names, [names, names])
    output = lean_native(exported(Certificate(H, certify.prove(CORNER).claims)))
    assert "error" not in output
    assert "42" not in output.split()


def test_other_claims_about_a_class_get_another_namespace():
    corner = certify.prove(CORNER)
    names = {re.search(r"namespace (\w+)", exported(corner, claims=c))[1] for c in ["0", "1", "0,1"]}
    assert len(names) == 3


def test_a_certificate_is_refused_just_past_the_limit(monkeypatch):
    corner = certify.prove(CORNER)
    monkeypatch.setattr(native, "MAX_BYTES", len(corner.data))
    assert "theorems_of" in exported(corner)
    monkeypatch.setattr(native, "MAX_BYTES", len(corner.data) - 1)
    with pytest.raises(InputError, match=f"{len(corner.data):,} bytes, past the limit"):
        exported(corner)


def test_native_is_for_lean_files_only():
    with pytest.raises(InputError, match="only a Lean file can be native"):
        certify.prove(CORNER).render("html", native=True)
