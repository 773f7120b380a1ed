"""The proof of a `density` claim, and the oriented one-inclusion graph."""

from collections import Counter
from fractions import Fraction
from itertools import product

from certify.inclusion.orientation import orient
from certify.report import figures
from certify.report.document import Block, Figure, Line, Paragraph, Section, Table
from certify.report.limits import GRAPH_NODES
from certify.report.subject import Claim, Subject, listed
from certify.support.text import counted


def proof(subject: Subject, claim: Claim) -> list[Block]:
    ell, value, most = claim["list_size"], claim["value"], claim["max_outdegree"]
    densest, edges = claim["proof"]["rows"], claim["proof"]["edges"]
    blocks: list[Block] = [
        Paragraph(
            "An edge $e$ of the one-inclusion graph is a set of rows that agree everywhere but at one "
            "coordinate. The density of a subclass is the sum of $|e| - ℓ$ over its edges with more than "
            f"$ℓ = {ell}$ rows, divided by its size. The class has {counted(len(edges), 'such edge')}."
        )
    ]
    if not edges:
        return [*blocks, Paragraph("So every density is 0, and every edge keeps all its rows.")]
    whole = len(densest) == len(subject.H)
    subclass = "the whole class" if whole else f"the subclass of the rows {_listed(densest)}"
    blocks += [
        Paragraph(
            f"From below: {subclass} has density {value}. Any orientation gives its rows at least that "
            f"out-degree on average, and so gives one of them at least {most}."
        ),
        Paragraph(
            f"From above: each edge shares out $|e| - ℓ$ among its rows, at most 1 to each, and no row gets "
            f"more than {value} in all, so no subclass is denser. Each edge is also oriented to $ℓ$ of its "
            f"rows. The out-degree of a row, the number of its edges that leave it out, is at most {most}."
        ),
        *filter(None, [_oriented(subject, claim)]),
    ]
    outdegrees = Counter(u for _, rows, kept, _ in edges for u in set(rows) - set(kept))
    counts = Counter(outdegrees[u] for u in range(len(subject.H)))
    blocks.append(Table(["Out-degree", "Rows"], [[str(d), f"{counts[d]:,}"] for d in sorted(counts)]))
    unit = Fraction(value).denominator
    lines: list[list[Line | str]] = [
        [
            (subject.names.coordinate(j),),
            _listed(rows),
            _listed(kept),
            _listed([Fraction(s, unit) for s in shares]),
        ]
        for j, rows, kept, shares in edges[: subject.limits.table_rows]
    ]
    return blocks + subject.table(["Direction", "Rows", "Oriented to", "Shares"], lines, len(edges))


def drawings(subject: Subject) -> list[Section]:
    """An optimal orientation of a small class whose certificate holds none."""
    if not subject.limits.draws or len(subject.H) > GRAPH_NODES or subject.of_kind("density"):
        return []
    ell = min(subject.list_sizes(), default=1)
    claim = orient(subject.H, ell).certificate.claims[0]
    if not (figure := _oriented(subject, claim)):
        return []
    text = Paragraph(
        f"Each edge with more than $ℓ = {ell}$ rows is oriented to $ℓ$ of them, and no row is left out of "
        f"more than {counted(claim['max_outdegree'], 'edge')}. No orientation does better, since the maximum "
        f"density is {claim['value']}."
    )
    note = (
        "This orientation is no part of the certificate. It was found for this page, and checked on its own."
    )
    return [Section("The oriented one-inclusion graph", [text, figure, Paragraph(note, aside=True)])]


def _oriented(subject: Subject, claim: Claim) -> Figure | None:
    H = subject.H
    if len(H) > GRAPH_NODES:
        return None
    arcs = [
        (u, v, j)
        for j, rows, kept, _ in claim["proof"]["edges"]
        for u, v in product(sorted(set(rows) - set(kept)), kept)
    ]
    caption = (
        "Arrows lead from a row that an edge leaves out to those it keeps. A densest subclass is shaded."
    )
    densest = claim["proof"]["rows"]
    return figures.graph(
        subject, range(len(H)), range(H.coordinates), arcs, caption, marked=densest, directed=True
    )


def _listed(numbers: list[int] | list[Fraction]) -> str:
    return "".join(map(str, listed(numbers, lambda number: (str(number),))))
