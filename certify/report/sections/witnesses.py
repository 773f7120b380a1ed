"""The proofs that bound a dimension from below: each shows a shattered set."""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps

import numpy as np

from certify.model.classes import SetFamily, distinct_rows
from certify.report import figures
from certify.report.document import Block, Line, Paragraph, Table, joined
from certify.report.sections import sets
from certify.report.subject import Cells, Claim, Subject
from certify.support.text import counted

_Explanation = Callable[[Subject, Claim], list[Block]]


def _unless_empty(explain: _Explanation) -> _Explanation:
    @wraps(explain)
    def explain_any(subject: Subject, claim: Claim) -> list[Block]:
        return (
            explain(subject, claim)
            if claim["value"]
            else [Paragraph("Any row shows this: a set of size 0 asks for nothing more.")]
        )

    return explain_any


@_unless_empty
def pseudo_cube(subject: Subject, claim: Claim) -> list[Block]:
    coordinates, rows = claim["proof"]["coordinates"], claim["proof"]["rows"]
    H, count = subject.hypotheses, counted(len(coordinates), "coordinate")
    if isinstance(H, SetFamily):
        return sets.shattering_sets(subject, H, rows, coordinates)
    if (len(rows), len(coordinates)) == (len(H), H.coordinates):
        blocks: list[Block] = [
            Paragraph(f"Take all {len(rows):,} rows, on all {count}. {_neighbours(claim)}")
        ]
    else:
        text = f"On {count}, the {len(rows):,} rows below show distinct patterns. {_neighbours(claim)}"
        blocks = [Paragraph(text), *_projections(subject, rows, coordinates)]
    if len(rows) > subject.limits.table_rows:
        blocks.append(Paragraph("The neighbours are left out, and rest on the certificate.", aside=True))
    elif len(coordinates) > 1:
        blocks += _lines(subject, rows, coordinates)
    return [*blocks, *_drawn(subject, rows, coordinates)]


def _lines(subject: Subject, rows: Sequence[int], coordinates: Sequence[int]) -> list[Block]:
    """The rows grouped by neighbours, so that a reader need not search for them."""
    lines: list[Cells] = []
    for j in coordinates:
        groups: dict[bytes, list[str]] = {}
        for u, rest in zip(rows, subject.patterns(rows, [i for i in coordinates if i != j]), strict=True):
            groups.setdefault(rest.tobytes(), []).append(str(u))
        written = (
            "{" + (",\N{NO-BREAK SPACE}" if len(group) < 6 else ", ").join(group) + "}"
            for group in groups.values()
        )
        lines.append([(subject.names.coordinate(j),), " ".join(written)])
    return [Table(["Direction", "The rows, in groups of mutual neighbours"], lines)]


@_unless_empty
def realised_pseudo_cube(subject: Subject, claim: Claim) -> list[Block]:
    coordinates, patterns, names = claim["proof"]["coordinates"], claim["proof"]["patterns"], subject.names
    text = Paragraph(
        f"On {counted(len(coordinates), 'coordinate')}, each of these {len(patterns):,} patterns is realised "
        f"by a row, whose lists hold its labels. {_neighbours(claim)}"
    )
    lines: Iterator[Cells] = (
        [
            *((names.label(j, v),) for j, v in zip(coordinates, p, strict=True)),
            str(u),
            subject.row(u, coordinates),
        ]
        for u, p in patterns
    )
    header: Cells = [*((names.coordinate(j),) for j in coordinates), "Row", "Its lists"]
    return [text, *subject.table(header, lines, len(patterns))]


@_unless_empty
def cube(subject: Subject, claim: Claim) -> list[Block]:
    coordinates, sides = claim["proof"]["coordinates"], claim["proof"]["labels"]
    patterns, first = distinct_rows(subject.H.rows[:, coordinates])
    inside = np.all([np.isin(patterns[:, i].astype(np.int64), side) for i, side in enumerate(sides)], axis=0)
    rows = first[inside].tolist()
    written: list[Line] = [
        ("{", *subject.labels(j, side), "} at ", subject.names.coordinate(j))
        for j, side in zip(coordinates, sides, strict=True)
    ]
    shown = f". Each of the {len(rows):,} patterns in their product is shown by a row."
    text = Paragraph((f"Take {claim['list_size'] + 1} labels for each side: ", *joined(written), shown))
    return [text, *_projections(subject, rows, coordinates), *_drawn(subject, rows, coordinates)]


@_unless_empty
def enough_patterns(subject: Subject, claim: Claim) -> list[Block]:
    coordinates, base = claim["proof"]["coordinates"], claim["list_size"] + 1
    rows = distinct_rows(subject.H.rows[:, coordinates])[1].tolist()
    text = Paragraph(
        f"On {counted(len(coordinates), 'coordinate')} the class shows {len(rows):,} patterns, which is at "
        f"least $(ℓ + 1)^{{{len(coordinates)}}} = {base ** len(coordinates):,}$. Here is one row for each."
    )
    return [text, *_projections(subject, rows, coordinates)]


@_unless_empty
def pivot(subject: Subject, claim: Claim) -> list[Block]:
    pairs, names = (
        list(zip(claim["proof"]["coordinates"], claim["proof"]["pivot"], strict=True)),
        subject.names,
    )
    first: dict[tuple[bool, ...], int] = {}
    for u in range(len(subject.hypotheses)):
        first.setdefault(tuple(a in subject.holds(u, j) for j, a in pairs), u)
    agrees = (
        "its list there holds the pivot's label" if subject.has_lists else "it has the pivot's label there"
    )
    text = Paragraph(
        f"The pivot is in the heading of the table. A row agrees with it at a point if {agrees}. Each of the "
        f"{len(first):,} subsets of the points is exactly where some row agrees."
    )
    header: Cells = ["Row", *((names.coordinate(j), " = ", names.label(j, a)) for j, a in pairs)]
    lines: Iterator[Cells] = (
        [
            str(u),
            *(
                ("yes: " if yes else "no: ", *subject.cell(u, j))
                for yes, (j, _) in zip(subset, pairs, strict=True)
            ),
        ]
        for subset, u in sorted(first.items())
    )
    return [text, *subject.table(header, lines, len(first))]


def _neighbours(claim: Claim) -> str:
    ell = claim["list_size"]
    return (
        f"Each pattern has at least {counted(ell, 'neighbour')} among them in every direction, so they are "
        f"an $(ℓ + 1)$-pseudo-cube for $ℓ = {ell}$."
    )


def _drawn(subject: Subject, rows: Sequence[int], coordinates: Sequence[int]) -> list[Block]:
    draw = figures.bipartite if len(coordinates) == 2 else figures.one_inclusion
    return list(filter(None, [draw(subject, rows, coordinates)]))


def _projections(subject: Subject, rows: Sequence[int], coordinates: Sequence[int]) -> list[Block]:
    header: Cells = ["Row", *((subject.names.coordinate(j),) for j in coordinates)]
    lines: Iterator[Cells] = ([str(u), *(subject.cell(u, j) for j in coordinates)] for u in rows)
    return subject.table(header, lines, len(rows))
