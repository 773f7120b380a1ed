"""A report as LaTeX, in pure ASCII, for pdflatex with the standard packages and fonts."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from importlib.resources import files

from certify.report.document import (
    Block,
    Document,
    Gaps,
    Line,
    Math,
    Matrix,
    Name,
    Paragraph,
    Peeling,
    Ratio,
    Section,
    Table,
    Theorem,
    Tree,
    pieces,
)
from certify.report.latex_names import escape, heading
from certify.report.marks import marked

COLUMN_LETTERS = 56  # about as many as a table has room for in one column of two
FORMULA_LETTERS = 32  # and as a formula has, after the start of its line
_SYMBOLS = {
    "ℓ": "ell",
    "λ": "lambda",
    "≤": "le",
    "⊆": "subseteq",
    "∑": "sum",
    "∩": "cap",
    "·": "cdot",
    "×": "times",
    "→": "to",
    "…": "dots",
}
_MATH = str.maketrans({symbol: f"\\{name} " for symbol, name in _SYMBOLS.items()})
_PROSE = str.maketrans(
    {c: rf"\sauerascii{{{ord(c)}}}" for c in '\\^_~<>|"'}
    | {c: "\\" + c for c in "#%&"}
    | {"{": r"$\{$", "}": r"$\}$", "…": r"\dots{}", "–": "--", "\N{NO-BREAK SPACE}": "~"}
)


def render(document: Document, label: str, *, fragment: bool = False) -> str:
    """A whole document, or with `fragment` one section for \\input. Every \\label starts with `label`."""
    digest = r"\allowbreak ".join(textwrap.wrap(document.digest, 8))
    statement, *sections = document.sections
    has_theorem = any(isinstance(block, Theorem) for block in statement.blocks)
    lines = [
        _template("macros.tex"),
        rf"\section{{{heading(document.title or document.subject)}}}\label{{{label}}}",
        "The claims below are those of a certificate that the checker of sauercert verified. To repeat the",
        r"check, run \texttt{certify-check} on the certificate. It must report this SHA-256 digest:",
        rf"{{\small\texttt{{{digest}}}}}.",
        "Whatever a proof says that it leaves out rests on that check.",
        "",
        *_blocks(statement.blocks, label),
        *(line for section in sections for line in _section(section, label, has_theorem)),
        r"\par\endgroup",
    ]
    if not fragment:
        lines = [_template("preamble.tex"), *lines, r"\end{document}"]
    first = f"% {marked('latex', fragment)}"
    return "\n".join([first, *map(_folded, lines), ""])


def _section(section: Section, label: str, has_theorem: bool) -> Iterator[str]:
    """A claim is a lemma, unless it is itself the theorem."""
    if not section.statement:
        yield rf"\subsection*{{{_inline(section.title)}}}"
        yield from _blocks(section.blocks, label)
        return
    kind, also = (r"\sauerlemma", "") if has_theorem else (r"\sauertheorem", rf"\label{{{label}:theorem}}")
    yield rf"\begin{{{kind}}}[claim~{section.claim}]\label{{{label}:claim-{section.claim}}}{also}"
    yield from (_inline(section.statement), rf"\end{{{kind}}}", r"\emph{Proof.}")
    *blocks, last = section.blocks
    yield from _blocks(blocks, label)
    match last:
        case Table(header, rows):
            yield from _table(header, rows, end=r"\sauerqed")
        case Paragraph(line, False):
            yield _inline(line) + r"\sauerqed"
        case _:
            yield from (*_block(last, label), r"\par\nopagebreak\leavevmode\sauerqed")
    yield ""


def _blocks(blocks: Sequence[Block], label: str) -> Iterator[str]:
    for block in blocks:
        yield from (*_block(block, label), "")


def _folded(line: str) -> str:
    """TeX cannot read a very long line. It takes a line end for a space, so long lines end at spaces."""
    if len(line) < 120 or "\n" in line:  # a template has its own lines
        return line
    return "\n".join(textwrap.wrap(line, 110, break_long_words=False, break_on_hyphens=False))


def _template(name: str) -> str:
    return files("certify.report").joinpath("templates", name).read_text("ascii")


def _block(block: Block, label: str) -> Iterator[str]:
    match block:
        case Paragraph(line, aside):
            yield rf"{{\small\itshape {_inline(line)}\par}}" if aside else _inline(line)
        case Theorem(lines):
            yield rf"\begin{{\sauertheorem}}\label{{{label}:theorem}}"
            yield from map(_inline, lines)
            yield r"\end{\sauertheorem}"
        case Gaps(lines):
            yield from (r"\emph{Not proved here.}", *map(_inline, lines))
        case Table(header, rows):
            yield from _table(header, rows)
        case Peeling():
            yield from _peeling(block)
        case Tree():
            yield from (r"\begin{center}\sauerfit{\small$", *_tree(block), r"$}\end{center}")


def _tree(tree: Tree) -> Iterator[str]:
    """From left to right. A brace holds the branches of a node, each an arrow under its label."""
    yield rf"\mbox{{{_inline(tree.text)}}}"
    if tree.branches:
        yield r"\left\{\begin{array}{@{}l@{}}"
        for i, (label, subtree) in enumerate(tree.branches):
            yield r"\\" * (i > 0) + rf"\xrightarrow{{\text{{{_inline(label)}}}}}"
            yield from _tree(subtree)
        yield r"\end{array}\right."


def _peeling(peeling: Peeling) -> Iterator[str]:
    for step in peeling.steps:
        t = step.number
        yield rf"\sauerstep{{$h_{{{t}}} = {{}}${_inline(step.pattern)}, row~{step.row}."
        yield _inline(step.sentence()) + "}"
        for start, terms in ((f"Q_{{{t}}}", step.terms), (rf"\phantom{{Q_{{{t}}}}}", step.monomials)):
            if terms:
                yield rf"\sauerline{{${start} = {{}}$%"
                yield from map(_inline, terms)
                yield "}"
    key = (
        " Black is 1, a smaller square any other non-zero value."
        if peeling.matrix.picture
        else " A dot is 0."
    )
    yield r"\medskip\noindent\begin{minipage}{\linewidth}" + _inline(peeling.matrix_caption + key)
    yield r"\begin{center}"
    yield from _picture(peeling.matrix) if peeling.matrix.picture else _values(peeling.matrix)
    yield r"\end{center}\end{minipage}"


def _values(matrix: Matrix) -> Iterator[str]:
    yield rf"\sauerfit{{\setlength{{\arraycolsep}}{{3pt}}$\begin{{array}}{{l|{'r' * len(matrix.steps)}}}"
    yield "".join(f" & h_{{{u}}}" for u in matrix.steps) + r" \\ \hline"
    for t, row in zip(matrix.steps, matrix.entries, strict=True):
        yield " & ".join([f"Q_{{{t}}}", *(r"\cdot" if entry == "0" else entry for entry in row)]) + r" \\"
    yield r"\end{array}$}"


def _picture(matrix: Matrix) -> Iterator[str]:
    side = len(matrix.steps)
    yield rf"\setlength{{\unitlength}}{{{0.6 / side:.5f}\linewidth}}\begin{{picture}}({side},{side})"
    yield rf"\put(0,0){{\framebox({side},{side}){{}}}}"
    for i, x, length, entry in matrix.runs():
        if entry == "1":
            yield rf"\put({x},{side - 1 - i}){{\rule{{{length}\unitlength}}{{\unitlength}}}}"
        elif entry != "0":
            yield rf"\multiput({x}.25,{side - 1 - i}.25)(1,0){{{length}}}{{\sauerdot}}"
    yield r"\end{picture}"


def _table(
    header: Sequence[Line | str], rows: Sequence[Sequence[Line | str]], end: str = ""
) -> Iterator[str]:
    """Aligned columns if they fit. Otherwise the last one wraps, or each line is a paragraph."""
    cells = [["{}" + _inline(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(_letters, column)) + 2 for column in zip(*cells, strict=True)]
    if sum(widths) <= COLUMN_LETTERS:
        yield rf"\sauertable{{{len(rows)}}}{{%"
        yield from ("&".join(row) + r"\cr" for row in cells)
        yield f"}}{{{end}}}"
        return
    cells[-1][-1] += end
    cells[0] = [rf"\emph{{{cell}}}" for cell in cells[0]]
    if 0 < sum(widths[:-1]) <= COLUMN_LETTERS * 0.6:
        yield r"{\saueralign{%"
        yield from ("&".join(row[:-1]) + r"\cr" for row in cells)
        yield from ("}", *(rf"\sauerrest{{{row[-1]}}}" for row in cells), r"\smallskip}")
    else:
        yield from (rf"\sauerline{{\small{'; '.join(row)}}}" for row in cells)


def _letters(source: str) -> int:
    """Roughly how wide some LaTeX is."""
    return len(re.sub(r"\\[a-zA-Z]+|[${}_^]", "", source.replace(r"\sauerchar", "x" * 4)))


def _inline(line: Line | str) -> str:
    return "".join(map(_span, pieces(line)))


def _span(span: str | Name | Math) -> str:
    if isinstance(span, str):
        return re.sub(r"(?<=\d)-(?=[A-Za-z])", r"\\nobreakdash-\\hspace{0pt}", span.translate(_PROSE))
    if isinstance(span, Name):
        return escape(span.text)
    formula, flat = f"${_formula(span.parts)}$", list(_flattened(span.parts))
    if not any(isinstance(part, Name) for part in flat) or _letters(formula) <= FORMULA_LETTERS:
        return formula
    # A long name can break at the end of a line only outside mathematics, and so outside a fraction.
    return "".join(escape(p.text) if isinstance(p, Name) else f"${{}}{_part(p)}{{}}$" for p in flat)


def _flattened(parts: Sequence[str | Name | Ratio]) -> Iterator[str | Name]:
    for part in parts:
        yield from ("(", *part.above, ")/(", *part.below, ")") if isinstance(part, Ratio) else (part,)


def _formula(parts: Sequence[str | Name | Ratio]) -> str:
    return "".join(map(_part, parts))


def _part(part: str | Name | Ratio) -> str:
    match part:
        case Name(text):
            return "{" + escape(text) + "}"
        case Ratio(above, below):
            return rf"\dfrac{{{_formula(above)}}}{{{_formula(below)}}}"
    return re.sub(r"(?<=\d),(?=\d)", "{,}", part).replace("C(n, i)", r"\binom{n}{i}").translate(_MATH)
