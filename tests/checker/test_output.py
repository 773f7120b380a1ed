"""The rule for writing files."""

import io
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import count, permutations
from threading import Barrier

import pytest

from checker.bundle import bundle
from checker.output import (
    OutputExistsError,
    kind_of,
    mark,
    require_writable,
    sealed,
    write_fresh,
    write_output,
)
from tests.conftest import ROOT

CORNER = ROOT / "tests" / "conformance" / "valid-corner.json"
OURS = {
    "certificate": CORNER.read_bytes(),
    "manifest": (ROOT / "certificates" / "manifest.json").read_bytes(),
    "text report": sealed(f"VERIFIED: A class\n{mark('text report')}\n".encode()),
    "LaTeX report": sealed(f"% {mark('LaTeX report')}. Needs amsmath.\n".encode()),
    "HTML report": sealed(f"<!DOCTYPE html>\n<!-- {mark('HTML report')} -->\n".encode()),
    "Lean report": sealed(f"-- {mark('Lean report')}\n".encode()),
    "zipapp": bundle(),
}
THEIRS = [
    b"0,1\n1,0\n",
    b'{"proof": ' + OURS["certificate"] + b"}",
    b"\\documentclass{article}\n" + OURS["LaTeX report"],
    b"Monday\n" + OURS["text report"],
    b"<?xml version='1.0'?>\n<testsuites tests='1'>\n<testsuite tests='1' name=\"pytest\"/></testsuites>",
    b"\n",
]


def plot(format):
    from matplotlib.figure import Figure

    data, figure = io.BytesIO(), Figure()
    figure.add_subplot().plot([0, 1])
    figure.savefig(data, format=format, metadata={"Software" if format == "png" else "Creator": mark("plot")})
    return sealed(data.getvalue())


@pytest.mark.parametrize("kind", OURS)
def test_an_output_replaces_its_own_kind_and_an_empty_file(tmp_path, kind):
    for old in b"", OURS[kind] if kind == "zipapp" else OURS[kind].replace(b"\n", b"\r\n"):
        (tmp_path / "out").write_bytes(old)
        require_writable(tmp_path / "out", kind)
        write_output(tmp_path / "out", OURS[kind])
        assert (tmp_path / "out").read_bytes() == OURS[kind]


def test_anything_else_needs_force(tmp_path):
    path = tmp_path / "out"
    for old, new in permutations([*OURS.values(), *THEIRS], 2):
        path.write_bytes(old)
        write_output(path, old)
        with pytest.raises(OutputExistsError, match="--force"):
            write_output(path, new)
        if kind := kind_of(new):
            with pytest.raises(OutputExistsError, match=f"is no {kind}"):
                require_writable(path, kind)
        assert path.read_bytes() == old
    write_output(path, new, force=True)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (new, ["out"])


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_a_plot_is_known_by_its_metadata(format):
    assert kind_of(plot(format)) == "plot"
    assert kind_of(plot(format).replace(b"sauercert", b"Professor")) is None


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_an_edited_plot_is_the_users_file(tmp_path, format):
    path, ours = tmp_path / "plot", plot(format)
    path.write_bytes(ours)
    require_writable(path, "plot")
    middle = len(ours) // 2
    path.write_bytes(ours[:middle] + b"edit" + ours[middle:])
    with pytest.raises(OutputExistsError, match="has been edited"):
        write_output(path, ours)


def test_a_sealed_png_is_a_valid_png():
    from PIL import Image

    Image.open(io.BytesIO(plot("png"))).verify()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_a_paper_that_includes_a_plot_is_no_plot(tmp_path):
    (tmp_path / "plot.pdf").write_bytes(plot("pdf"))
    source = r"\pdfobjcompresslevel=0\documentclass{article}\usepackage{graphicx}\begin{document}"
    (tmp_path / "paper.tex").write_text(source + r"\includegraphics{plot}\end{document}")
    subprocess.run(["pdflatex", "-halt-on-error", "paper"], cwd=tmp_path, check=True, capture_output=True)
    paper = (tmp_path / "paper.pdf").read_bytes()
    assert b"Written by sauercert: plot" in paper
    assert kind_of(paper) is None


def test_a_write_keeps_links_and_permissions(tmp_path):
    (private := tmp_path / "private").touch(0o600)
    (tmp_path / "link").symlink_to("private")
    write_output(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (private.read_bytes(), private.stat().st_mode & 0o777) == (b"new", 0o600)


def test_writers_at_once_never_share_a_fresh_name(tmp_path):
    together = Barrier(8)

    def write(data):
        together.wait()
        return write_fresh((tmp_path / f"{i}.json" for i in count()), data)

    contents = [b"%d" % i for i in range(80)]
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(write, contents))
        assert list(pool.map(write, contents)) == paths
    assert [path.read_bytes() for path in paths] == contents
    assert len(os.listdir(tmp_path)) == len(contents)


def test_junit_spares_a_build_file_and_replaces_a_report(run, tmp_path):
    (pom := tmp_path / "pom.xml").write_text('<?xml version="1.0"?>\n<project/>\n')
    refused = run("checker", "--junit=pom.xml", CORNER)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--force" in refused.stderr
    assert "<project/>" in pom.read_text()
    assert run("checker", "--junit=pom.xml", "--force", CORNER).returncode == 0
    assert run("checker", "--junit=pom.xml", CORNER, CORNER).returncode == 0
    assert 'tests="2"' in pom.read_text()


def test_a_query_spares_a_file_of_its_name(run, tmp_path):
    assert run("checker", "--smtlib=.", CORNER).returncode == 0
    (query,) = tmp_path.glob("*.smt2")
    assert kind_of(query.read_bytes()) == "SMT query"
    query.write_text("; my own")
    assert (run("checker", "--smtlib=.", CORNER).returncode, query.read_text()) == (2, "; my own")
    assert run("checker", "--smtlib=.", "--force", CORNER).returncode == 0


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_standard_output_is_appended_to(run, tmp_path, name):
    (tmp_path / "link").symlink_to("/dev/stdout")
    (log := tmp_path / "log").write_text("<?xml earlier\n")
    with log.open("a") as stream:
        assert run("checker", "--junit", name, CORNER, capture_output=False, stdout=stream).returncode == 0
    assert log.read_text().startswith("<?xml earlier\nVERIFIED")
    assert log.read_text().endswith("</testsuites>\n")
