"""A report as plain text."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from certify.report.document import (
    SCRIPT,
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
    Table,
    Theorem,
    Tree,
    pieces,
)
from certify.report.marks import marked
from certify.report.names import width

WIDTH = 100
_TIE = "\0"  # a space where no line may break; names cannot hold it


def render(document: Document) -> str:
    lines = [f"VERIFIED: {document.subject}", marked("text")]
    lines += [f"Class digest (SHA-256): {document.digest}"]
    lines += [f"Title: {document.title}"] if document.title else []
    for section in document.sections:
        title = _inline(section.title)
        lines += ["", title, "=" * len(title)]
        lines += ["", *_wrap(_inline(section.statement))] if section.statement else []
        for block in section.blocks:
            lines += ["", *_block(block)]
    return "".join(line.rstrip().replace(_TIE, " ") + "\n" for line in lines)


def _block(block: Block) -> Iterator[str]:
    match block:
        case Paragraph(line, aside):
            yield from _wrap(f"({_inline(line)})" if aside else _inline(line))
        case Theorem(lines) | Gaps(lines):
            yield "What is proved:" if isinstance(block, Theorem) else "What is not proved:"
            for line in lines:
                yield from _wrap(_inline(line), "  - ")
        case Table(header, rows):
            yield from _table([[_inline(cell) for cell in row] for row in (header, *rows)])
        case Peeling():
            yield from _peeling(block)
        case Tree():
            yield from (f"  {line}" for line in _tree(block))


def _tree(tree: Tree) -> Iterator[str]:
    """From left to right, with a line for each leaf. A node stands on the line of its first leaf."""
    text = _inline(tree.text)
    if not tree.branches:
        yield text
    for i, (label, subtree) in enumerate(tree.branches):
        is_last = i == len(tree.branches) - 1
        fork = f"{text} ─┬" if i == 0 else " " * width(text) + ("  └" if is_last else "  ├")
        edge = f"─ {_inline(label)} ─ "
        first, *rest = _tree(subtree)
        yield fork + edge + first
        margin = " " * (width(text) + 2) + (" " if is_last else "│") + " " * width(edge)
        yield from (margin + line for line in rest)


def _peeling(peeling: Peeling) -> Iterator[str]:
    for step in peeling.steps:
        t = step.number
        yield from _wrap(_inline(step.pattern) + f", row{_TIE}{step.row}", f"h_{t} = ")
        yield from _wrap(_inline(step.sentence()), "    ")
        for i, term in enumerate(step.terms):
            yield from _wrap(_inline(term), " " * len(f"    Q_{t} ") if i else f"    Q_{t} = ")
        if step.monomials:
            tied = (_inline(term).replace(" ", _TIE) for term in step.monomials)
            yield from _wrap(" ".join(tied), " " * len(f"    Q_{t} ") + "= ")
    key = " A dot is 0." + " A star is any value but 0 and 1." * peeling.matrix.picture
    yield from ["", *_wrap(_inline(peeling.matrix_caption + key)), "", *_matrix(peeling.matrix)]


def _matrix(matrix: Matrix) -> Iterator[str]:
    rows = [["." if entry == "0" else entry for entry in row] for row in matrix.entries]
    margin = len(f"Q_{matrix.steps[-1]}")
    if not matrix.picture:
        widths = [max(map(len, (str(u), *column))) for u, *column in zip(matrix.steps, *rows, strict=True)]
        rows.insert(0, list(map(str, matrix.steps)))
        rows = [[f" {cell:>{w}}" for cell, w in zip(row, widths, strict=True)] for row in rows]
        yield f"  {'u =':>{margin}} " + "".join(rows.pop(0))
    for t, row in zip(matrix.steps, rows, strict=True):
        yield f"  {f'Q_{t}':<{margin}} " + "".join(row)


def _table(rows: list[list[str]]) -> Iterator[str]:
    """Aligned columns, of which the last wraps."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        start = "  " + "".join(
            cell + " " * (most + 2 - width(cell)) for cell, most in zip(row[:-1], widths, strict=False)
        )
        yield from _wrap(row[-1], start) if len(start) < WIDTH * 2 // 3 else [start + row[-1]]


def _wrap(text: str, start: str = "") -> list[str]:
    if len(start) + len(text) <= WIDTH:
        return [start + text]
    wrapper = textwrap.TextWrapper(
        WIDTH, start, " " * len(start), break_long_words=False, break_on_hyphens=False
    )
    return wrapper.wrap(text)


def _inline(line: Line | str) -> str:
    spans = (span if isinstance(span, str) else _formula([span]) for span in pieces(line))
    return "".join(spans).replace("\N{NO-BREAK SPACE}", _TIE)


def _formula(parts: Sequence[str | Name | Ratio | Math]) -> str:
    return "".join(map(_part, parts)).replace(" ", _TIE)


def _part(part: str | Name | Ratio | Math) -> str:
    match part:
        case Name(text):
            return text
        case Math(parts):
            return _formula(parts)
        case Ratio(above, below):
            return "/".join(
                f"({_formula(side)})" if len(side) > 1 else _formula(side) for side in (above, below)
            )
    return SCRIPT.sub(lambda m: m[1] + (m[2] if re.fullmatch(r"\w+|\(\d+\)", m[2]) else f"({m[2]})"), part)
