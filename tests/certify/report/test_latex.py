import re
import subprocess

import pytest

import certify
from certify import Certificate, HypothesisClass
from certify.report import latex
from certify.report.document import Document, Section, Table


@pytest.fixture
def typeset(program, tmp_path):
    """Compile a document with pdflatex, and give its log."""
    pdflatex = program("pdflatex")

    def typeset(source):
        (tmp_path / "proof.tex").write_text(source, "ascii")
        command = [pdflatex, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "proof.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
        log = (tmp_path / "proof.log").read_text("latin-1")
        assert done.returncode == 0, log[-2000:]
        assert "Missing character" not in log
        return log

    return typeset


def paper(*fragments, options="", preamble="", kind="article"):
    """A paper with the preamble that the manual gives."""
    start = rf"\documentclass[{options}]{{{kind}}}\usepackage{{amsmath,graphicx}}{preamble}"
    return "\n".join([start, r"\begin{document}\appendix", *fragments, r"\end{document}"])


def pages(log):
    return int(re.search(r"Output written on proof.pdf \((\d+) page", log)[1])


@pytest.fixture
def read(program, tmp_path):
    """The text of the PDF, without its spaces."""
    command = [program("pdftotext"), "-raw", tmp_path / "proof.pdf", "-"]
    return lambda: "".join(subprocess.run(command, capture_output=True, check=True).stdout.decode().split())


@pytest.fixture
def torus(stored):
    first, second = stored("torus-natarajan"), stored("torus")
    return Certificate(first.hypotheses, [*first.claims, *second.claims])


@pytest.mark.parametrize("layout", ["document", "onecolumn", "twocolumn"])
def test_the_torus_takes_two_pages(typeset, read, torus, layout):
    title = "The torus has Natarajan dimension 1 and DS dimension 3"
    if layout == "document":
        log = typeset(torus.render("latex", title=title))
    else:
        log = typeset(paper(torus.render("latex", title=title, fragment=True), options=layout))
    assert pages(log) <= 2
    assert "Overfull" not in log
    text = read().replace("-", "")
    assert text.count(title.replace(" ", "")) == 1
    assert "TheoremA.1The1Natarajandimensionisexactly1(claims0and1)." in text
    assert all(f"{u}({a},{b},{c})" in text for u, (a, b, c) in enumerate(torus.hypotheses.rows.tolist()))


def test_a_trivial_claim_has_its_steps_on_request(torus):
    assert "Q_{1}" not in torus.render("latex")
    assert "Q_{54}" in torus.render("latex", steps="all")


@pytest.mark.parametrize(
    ("kind", "preamble", "reference"),
    [
        ("article", r"\usepackage{array,longtable}", "A,A.1,A.3"),
        ("amsart", r"\newtheorem{theorem}{Theorem}\newtheorem{lemma}{Lemma}\usepackage{hyperref}", "A,1,2"),
        ("article", r"\usepackage{amsthm}\newtheorem{thm}{Satz}\newcommand{\sauertheorem}{thm}", "A,1,3"),
    ],
)
def test_a_paper_refers_to_the_statements_in_its_own_numbering(
    typeset, read, torus, kind, preamble, reference
):
    title = r"100% of x_1 & $y$ \input{missing} {é} 中"
    first = torus.render("latex", title=title, name="my torus", claims="natarajan", fragment=True)
    second = torus.render("latex", label="app:ds", claims="ds", fragment=True)
    references = r"\tableofcontents See \ref{my-torus}, \ref{my-torus:theorem}, \ref{my-torus:claim-1}."
    source = paper(references, first, second, r"\ref{app:ds:claim-3}", preamble=preamble, kind=kind)
    typeset(source)
    assert not re.search("undefined references|multiply", typeset(source))
    assert f"See{reference}." in read()
    assert read().count(r"\input{missing}") >= 2


def test_a_document_fits_its_pages_and_needs_no_further_fonts(typeset, sample):
    log = typeset(sample("every-kind").render("latex", expand=True))
    assert "Overfull" not in log
    fonts = log[log.rindex(".aux") : log.rindex("Output written")].replace("\n", "")
    assert fonts.count("<") == fonts.count("/amsfonts/") > 0


@pytest.mark.parametrize("layout", ["onecolumn", "twocolumn"])
def test_every_sample_goes_into_one_paper_and_fits_its_columns(typeset, every_sample, layout):
    fragments = [sample.render("latex", fragment=True, name=name) for name, sample in every_sample.items()]
    assert "Overfull" not in typeset(
        paper(r"\renewcommand{\thesection}{\arabic{section}}", *fragments, options=layout)
    )


def test_any_character_can_be_in_a_name(typeset):
    characters = "".join(map(chr, [*range(0x530), *range(0x1E00, 0x2200), 0xD800, 0xFEFF, 0x1F344]))
    names = [characters[i : i + 20] for i in range(0, len(characters), 20)]
    H = HypothesisClass.from_labels([[v] for v in range(len(names))], None, ["[x]"], [names])
    assert "Output written" in typeset(certify.prove(H).render("latex"))


def test_names_come_out_as_they_went_in(typeset, read, sample):
    typeset(sample("hostile").render("latex"))
    printed = read()
    for name in ["\\input{missing}\\end{document}", "$x$%&#", "{{7*7}}", "U+4E2D", "<!--&amp;"]:
        assert name in printed


def test_the_rule_of_a_narrow_table_does_not_cross_the_page(typeset, program, tmp_path):
    narrow = Section("Narrow", [Table(["a", "b"], [["0", "1"]])])
    typeset(latex.render(Document("Title", "", "0" * 64, [narrow]), "label"))
    command = [program("pdftoppm"), "-gray", "-r", "100", tmp_path / "proof.pdf"]
    pixels = subprocess.run(command, capture_output=True, check=True).stdout
    assert 20 < max(map(len, re.findall(rb"[\0-\xf0]+", pixels))) < 200  # in hundredths of an inch
