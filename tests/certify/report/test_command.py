import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from certify.cli import certify

CONFORMANCE = Path(__file__).parents[2] / "conformance"
EXPECTED = [line.split("\t") for line in (CONFORMANCE / "expected.tsv").read_text("utf-8").splitlines()[1:]]
CORNER = CONFORMANCE / "valid-corner.json"


def show(*arguments):
    return CliRunner().invoke(certify, ["show", *map(str, arguments)], catch_exceptions=False)


def test_only_verified_certificates_are_shown():
    for name, status, *_ in EXPECTED:
        result = show(CONFORMANCE / name)
        if status == "0":
            assert (result.exit_code, result.stdout[:8]) == (0, "VERIFIED"), name
        else:
            assert (result.exit_code, result.stdout) == (1, ""), name
            assert {"1": "REJECTED", "3": "UNDECIDED"}[status] in result.stderr, name


def test_a_rejected_certificate_leaves_the_old_output(tmp_path):
    page = tmp_path / "page.html"
    page.write_text("old")
    assert show(CONFORMANCE / "reject-diagonal-two.json", "-o", page, "--force").exit_code == 1
    assert page.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "flags", "start"),
    [
        ("proof.HTML", [], "<!DOCTYPE html>"),
        ("proof.tex", [], "% Written by sauercert: LaTeX report"),
        ("proof.tex", ["--fragment"], "% Written by sauercert: LaTeX fragment"),
        ("proof.txt", [], "VERIFIED"),
        ("proof.html", ["--format", "text"], "VERIFIED"),
    ],
)
def test_the_format_follows_the_name_of_the_output(tmp_path, name, flags, start):
    result = show(CORNER, *flags, "-o", tmp_path / name)
    assert (result.exit_code, result.stdout) == (0, "")
    assert (tmp_path / name).read_text("utf-8").startswith(start)


def test_the_output_never_replaces_the_certificate(tmp_path):
    path = shutil.copy(CORNER, tmp_path)
    assert show(path, "-o", path).exit_code == 2
    assert Path(path).read_bytes() == CORNER.read_bytes()


@pytest.mark.parametrize("name", ["other.json", "class.csv", "notes.txt", "index.html", "main.tex"])
def test_the_output_replaces_no_other_kind_of_file(tmp_path, name):
    (path := tmp_path / name).write_text("mine")
    result = show(CORNER, "-o", path)
    assert (result.exit_code, path.read_text()) == (2, "mine")
    assert "--force" in result.stderr


@pytest.mark.parametrize("flags", [[], ["--fragment"], ["--format", "latex"], ["--format", "html"]])
def test_a_report_of_any_name_is_written_again(tmp_path, flags):
    for title in ("First", "Second"):
        assert show(CORNER, *flags, "--title", title, "-o", tmp_path / "proof").exit_code == 0
        assert title in (tmp_path / "proof").read_text("utf-8")


@pytest.mark.parametrize("flags", [[], ["--fragment"]])
@pytest.mark.parametrize(
    "paper",
    [
        "\\documentclass{article}\nMy paper.\n",
        "\\documentclass{article}\nFRAGMENT",
        "FRAGMENT\\section{My own}\n",
    ],
)
def test_a_paper_is_never_replaced_unless_forced(run, tmp_path, sample, paper, flags):
    paper = paper.replace("FRAGMENT", sample("valid-corner").render("latex", fragment=True))
    (path := tmp_path / "main.tex").write_text(paper)
    done = run("certify", "show", CORNER, *flags, "-o", "main.tex")
    assert (done.returncode, path.read_text()) == (2, paper)
    assert "--force" in done.stderr
    assert show(CORNER, *flags, "-o", path, "--force").exit_code == 0
    assert "My" not in path.read_text()


def test_text_is_not_passed_off_as_a_pdf(tmp_path):
    assert "run pdflatex" in show(CORNER, "-o", tmp_path / "proof.pdf").stderr
    assert not (tmp_path / "proof.pdf").exists()


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("no-such-file", [], "No such file"),
        ("valid-corner", ["--steps", "0"], "no step 0: the steps are numbered from 1 to 3"),
        ("valid-corner", ["--steps", "2-4"], "no step 4"),
        ("valid-corner", ["--steps", "3-2"], "steps are written as"),
        ("valid-corner", ["--steps", "first"], "steps are written as"),
        ("valid-corner", ["--steps", ""], "steps are written as"),
        ("valid-corner", ["--fragment", "--format", "html"], "only LaTeX"),
        ("valid-corner", ["--argument", "forests", "--expand"], "an argument has none"),
        ("valid-corner", ["--claims", "3"], "the claims are 0 (sauer), 1 (ds-at-least), 2 (ds-at-most)"),
        ("valid-corner", ["--claims", "natarajan"], "no claim has the index, kind or dimension 'natarajan'"),
        ("valid-corner", ["--claims", "ds", "--steps", "1"], "no sauer claim is shown"),
        ("valid-corner", ["--fragment", "--label", "a}b"], "a label is made of"),
        ("valid-corner", ["--label", "a"], "only LaTeX has labels"),
        ("valid-huge-alphabet", ["--expand"], "past the limit of 256"),
        ("valid-hexagon", ["--argument", "vertex-peeling"], "the 1-DS dimension is 2"),
        ("valid-hexagon", ["--argument", "forests"], "has a cycle"),
        ("valid-warmuth", ["--argument", "vertex-peeling"], "needs a class on 2 coordinates"),
    ],
)
def test_bad_requests_are_refused(name, flags, message):
    result = show(CONFORMANCE / f"{name}.json", *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_an_argument_is_shown_in_place_of_the_polynomials():
    text = show(CORNER, "--argument", "forests").stdout
    assert "Forests, for" in text
    assert "Q_1" not in text
    assert "Vertex peeling" not in text


def test_a_page_is_utf8_on_any_terminal(run):
    arguments = "certify", "show", CONFORMANCE / "valid-names.json", "--format", "html"
    assert "<bdi>größe</bdi>" in run(*arguments, env={"PYTHONIOENCODING": "ascii"}).stdout
