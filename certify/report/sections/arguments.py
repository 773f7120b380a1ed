"""The two combinatorial proofs at d = 1, written out for the class."""

from collections.abc import Iterator
from itertools import accumulate

from certify.arguments.forests import Forest, Fork, forests
from certify.arguments.vertex_peeling import peel_vertices
from certify.report import figures
from certify.report.document import Block, Line, Paragraph, Section
from certify.report.sections.terms import PAPER
from certify.report.subject import Cells, Subject, listed
from certify.support.errors import InputError
from certify.support.text import counted

ARGUMENTS = ("vertex-peeling", "forests")
LONGEST_PREFIX = 12
UNCHECKED = Paragraph(
    "This argument is worked out from the class, for reading. It is no part of the certificate, and the "
    "checker has not seen it.",
    aside=True,
)


def that_apply(subject: Subject) -> list[Section]:
    """The arguments whose hypothesis, a dimension of at most 1, the certificate proves."""
    sizes = [ell for ell in subject.list_sizes() if subject.interval("ds", ell)[1] in (0, 1)]
    sections = [_vertex_peeling(subject, ell) for ell in sizes if subject.H.coordinates == 2]
    return [*sections, _forests(subject)] if 1 in sizes and len(subject.H) > 1 else sections


def asked_for(subject: Subject, argument: str) -> list[Section]:
    if argument not in ARGUMENTS:
        raise InputError(f"the argument must be one of {', '.join(ARGUMENTS)}, not {argument!r}")
    if argument == "forests":
        return [_forests(subject)]
    sections, refusals = [], []
    for ell in subject.list_sizes() or [1]:
        try:
            sections.append(_vertex_peeling(subject, ell))
        except InputError as refusal:
            refusals.append(refusal)
    if not sections:
        raise refusals[-1]
    if subject.of_kind("sauer") and (figure := figures.bipartite(subject, range(len(subject.H)), (0, 1))):
        sections.insert(0, Section("The graph", [figure]))  # the peeling, which would draw it, is left out
    return sections


def _vertex_peeling(subject: Subject, ell: int) -> Section:
    H, found = subject.H, peel_vertices(subject.H, ell)
    low = min(ell, H.alphabet_size)
    p, (a, b), name = len(found.peeled), map(len, found.left), subject.names.coordinate
    blocks: list[Block] = [
        Paragraph(
            "Read the class as a bipartite graph: the labels that occur at each coordinate are the vertices "
            f"of one side, and each row is an edge. Delete a vertex of degree at most $ℓ = {ell}$ with its "
            "edges, and repeat until one side has at most $ℓ$ vertices. If there were no such vertex, the "
            "edges that are left would be a pseudo-cube on both coordinates. Here there always is one. The "
            f"argument follows section 2.2 of the paper {PAPER}."
        )
    ]
    taken = accumulate(len(vertex.others) for vertex in found.peeled)
    lines: Iterator[Cells] = (
        [
            str(i),
            (name(side), " = ", subject.names.label(side, v)),
            f"{len(H) - gone:,}",
            subject.labels(1 - side, others) or "(it had none)",
        ]
        for i, ((side, v, others), gone) in enumerate(zip(found.peeled, taken, strict=True), 1)
    )
    if found.peeled:
        blocks += subject.table(["Step", "Vertex", "Edges left", "Its edges went to"], lines, p)
    count = f"{low:,} · {p:,} + {a:,} · {b:,}"
    formula = "ℓ(2k - ℓ)" if low == ell else "k^{2}"
    blocks += [
        Paragraph(
            f"After {counted(p, 'deletion')} the sides have {a:,} and {b:,} vertices, with "
            f"{counted(found.edges_left, 'edge')} between them. So $|H| = {len(H):,} ≤ {count} = "
            f"{low * p + a * b:,}$. The smaller side has at most $ℓ$ vertices, so each deletion and each "
            f"vertex of the larger side accounts for at most {counted(low, 'edge')}. Together they number at "
            f"most $2k - {low}$, since deletions stop when a side is down to $ℓ$, and without any they "
            f"number at most $k$. That gives $|H| ≤ {formula} = {low * (2 * H.alphabet_size - low):,}$."
        ),
        UNCHECKED,
    ]
    return Section(f"Vertex peeling, for $ℓ = {ell}$", blocks)


def _forests(subject: Subject) -> Section:
    H, found, name = subject.H, forests(subject.H), subject.names.coordinate
    n, k = H.coordinates, H.alphabet_size
    text = Paragraph(
        "Reveal the coordinates one at a time, as in Nitay Amiel's proof in Appendix A of the paper "
        f"{PAPER}. At each one, join every prefix $u$ that has two or more extensions to each label in the "
        "set $S(u)$ of those that extend it. Here none of these graphs has a cycle. (None can if the 1-DS "
        "dimension is at most 1. For take a coordinate at which two prefixes on a cycle differ, and merge "
        "the prefixes that agree there. No label is repeated, so a cycle remains, and its edges are a "
        "pseudo-cube on two coordinates.) A forest has fewer edges than vertices, so the number of patterns "
        "grows by $∑ (|S(u)| - 1) ≤ k - 1$."
    )
    sizes = list(accumulate((forest.gain for forest in found), initial=1))
    growing = [forest for forest in found if forest.forks]
    lines: list[list[Line | str]] = [
        [(name(f.coordinate),), str(f.gain), f"{sizes[f.coordinate + 1]:,}", _forks(subject, f)]
        for f in growing[: subject.limits.table_rows]
    ]
    table = subject.table(["Coordinate", "Gain", "Patterns", "Forest: $u → S(u)$"], lines, len(growing))
    rest = "The other coordinates add nothing. " if len(growing) < n else ""
    end = Paragraph(
        f"{rest}There is one empty pattern to start from, so $|H| = 1 + {sizes[-1] - 1:,} ≤ 1 + n(k - 1) = "
        f"{1 + n * (k - 1):,}$. The forests bound the size; they do not show that the dimension is at most 1."
    )
    return Section("Forests, for $d = ℓ = 1$", [text, *(table if lines else []), end, UNCHECKED])


def _forks(subject: Subject, forest: Forest) -> Line:
    j = forest.coordinate

    def write(fork: Fork) -> Line:
        prefix = subject.row(fork.row, range(j)) if j <= LONGEST_PREFIX else (f"as in row {fork.row}",)
        return *prefix, " $→$ {", *subject.labels(j, fork.extensions), "}"

    return listed(forest.forks, write, "; ")
