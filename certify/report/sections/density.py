"""The proofs of the claims about density, and the oriented one-inclusion graph."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from certify.inclusion.orientation import orient
from certify.report import figures
from certify.report.document import Block, Figure, Line, Paragraph, Section, Table
from certify.report.explained import Explained
from certify.report.limits import GRAPH_NODES
from certify.report.sections import terms
from certify.report.subject import Cells, Claim, Subject, listed
from certify.support.text import counted


def statement(claim: Claim) -> str:
    return (
        f"the maximum {claim['list_size']}-density is exactly {claim['value']}, and the least maximum "
        f"out-degree of a list orientation is exactly {claim['max_outdegree']}"
    )


def proof(subject: Subject, claim: Claim) -> list[Block]:
    ell, value, most = claim["list_size"], claim["value"], claim["max_outdegree"]
    densest, edges = claim["proof"]["rows"], claim["proof"]["edges"]
    blocks: list[Block] = [
        Paragraph(f"The class has {counted(len(edges), 'edge')} with more than $ℓ = {ell}$ of its rows.")
    ]
    if not edges:
        return [*blocks, Paragraph("So every density is 0, and every edge keeps all its rows.")]
    subclass = _subclass(subject, densest)
    blocks += [
        Paragraph(
            f"From below: {subclass} has density {value}. An edge keeps at most $ℓ$ of its rows there, so "
            "any orientation gives those rows at least that out-degree on average, and one of them at least "
            f"{most}."
        ),
        Paragraph(
            f"From above: in the table, each of these edges {_sharing(value)} Each of "
            "these edges also keeps $ℓ$ of its rows, and a smaller edge keeps all. The out-degrees that "
            f"result are at most {most}."
        ),
        *filter(None, [_oriented(subject, claim)]),
    ]
    outdegrees = Counter(u for _, rows, kept, _ in edges for u in set(rows) - set(kept))
    counts = Counter(outdegrees[u] for u in range(len(subject.H)))
    blocks.append(
        Table(["Out-degree", "Number of rows"], [[str(d), f"{counts[d]:,}"] for d in sorted(counts)])
    )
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
    return blocks + subject.table(["Direction", "Rows", "Kept", "Shares"], lines, len(edges))


def dense_subclass(subject: Subject, claim: Claim) -> list[Block]:
    subclass = _subclass(subject, claim["proof"]["rows"])
    return [Paragraph(f"The density of {subclass} is at least {claim['value']}.")]


def no_denser_subclass(subject: Subject, claim: Claim) -> list[Block]:
    ell, unit, edges = claim["list_size"], claim["proof"]["denominator"], claim["proof"]["edges"]
    if not edges:
        return [Paragraph(f"No edge has more than $ℓ = {ell}$ rows, so every density is 0.")]
    text = f"The table has every edge with more than $ℓ = {ell}$ rows. Each edge {_sharing(claim['value'])}"
    lines: Iterator[Cells] = (
        [(subject.names.coordinate(j),), _listed(rows), _listed([Fraction(s, unit) for s in shares])]
        for j, rows, shares in edges
    )
    return [Paragraph(text), *subject.table(["Direction", "Rows", "Shares"], lines, len(edges))]


BOUNDS = Explained(
    (terms.DENSITY,), ("A dense subclass", dense_subclass), ("No denser subclass", no_denser_subclass)
)


def _subclass(subject: Subject, rows: list[int]) -> str:
    return "the whole class" if len(rows) == len(subject.H) else f"the subclass of the rows {_listed(rows)}"


def _sharing(value: str) -> str:
    return (
        f"$e$ shares out $|e| - ℓ$ among its rows, at most 1 to each, and no row gets more than {value} in "
        "all. The rows of $e$ in a subclass $W$ then get at least $|e ∩ W| - ℓ$, so summing over the edges "
        "shows that $W$ is no denser."
    )


def drawings(subject: Subject) -> list[Section]:
    """An optimal orientation of a small class whose certificate holds none."""
    if not subject.limits.draws or len(subject.H) > GRAPH_NODES or subject.of_kind("density"):
        return []
    ell = min(subject.list_sizes(), default=1)
    claim = orient(subject.H, ell).certificate.claims[0]
    if not isinstance(figure := _oriented(subject, claim), Figure):
        return []
    text = Paragraph(
        "An edge is a maximal set of rows that agree everywhere but at one coordinate. "
        f"Each with more than $ℓ = {ell}$ rows keeps $ℓ$ of them, and no row is left out of "
        f"more than {counted(claim['max_outdegree'], 'edge')}. No orientation does better, since the maximum "
        f"density is {claim['value']}."
    )
    note = (
        "This orientation is no part of the certificate. It was found for this page, and checked on its own."
    )
    return [Section("The oriented one-inclusion graph", [text, figure, Paragraph(note, aside=True)])]


def _oriented(subject: Subject, claim: Claim) -> figures.Drawn:
    H = subject.H
    if len(H) > GRAPH_NODES:
        return figures.too_large(subject, len(H))
    arcs = [
        (u, v, j)
        for j, rows, kept, _ in claim["proof"]["edges"]
        for u, v in product(sorted(set(rows) - set(kept)), kept)
    ]
    caption = (
        "The oriented one-inclusion graph. An arrow leads from a row that an edge leaves out to a neighbour "
        "that it keeps; other neighbours are not joined. The shaded rows are a densest subclass."
    )
    densest = claim["proof"]["rows"]
    return figures.graph(
        subject, range(len(H)), range(H.coordinates), arcs, caption, marked=densest, directed=True
    )


def _listed(numbers: list[int] | list[Fraction]) -> str:
    return "".join(map(str, listed(numbers, lambda number: (str(number),))))
