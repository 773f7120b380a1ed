"""The proofs that bound a dimension from above: each is a finished case analysis."""

from collections.abc import Callable, Iterator
from typing import Any

from certify.report.document import Block, Line, Paragraph
from certify.report.subject import Cells, Claim, Subject, listed
from certify.support.text import counted

_PSEUDO_CUBE = (
    "A pseudo-cube on $s$ coordinates leaves one on each subset $U$ of them, with at least "
    "$(ℓ + 1)^{s - |U|}$ rows above each pattern. The proof chooses coordinates one at a time, and closes a "
    "case when no such patterns are left."
)
_PIVOT = (
    "A pivot that shatters $s$ points splits the rows, on each subset $U$ of them, into $2^{|U|}$ groups of "
    "at least $2^{s - |U|}$ rows. The proof chooses points with their pivot labels one at a time, and closes "
    "a case when a group is too small"
)
_TWINS = " Of choices that split the rows alike, one is enough."
# Why a case may be closed, for each kind of claim.
REASONS = {
    "ds-at-most": _PSEUDO_CUBE + _TWINS,
    "natarajan-at-most": (
        f"A cube is a pseudo-cube. {_PSEUDO_CUBE} Where some are left, a further analysis of their labels "
        f"shows that they hold no cube.{_TWINS}"
    ),
    "exponential-at-most": (
        "A shattered set of $s$ coordinates has at least $(ℓ + 1)^{s}$ patterns. The proof chooses "
        f"coordinates one at a time, and closes a case when that many are out of reach.{_TWINS}"
    ),
    "graph-at-most": f"{_PIVOT}.{_TWINS}",
    "graph-distinct-at-most": f"{_PIVOT} or a point is repeated.",
    "list-ds-at-most": (
        "A realised pseudo-cube on $s$ coordinates leaves one on each subset of them, and many rows must "
        "realise each of its patterns. The proof chooses coordinates one at a time, and closes a case when "
        "no such patterns are left."
    ),
}


def analysis(subject: Subject, claim: Claim) -> list[Block]:
    s, on_pairs = claim["value"] + 1, claim["kind"].startswith("graph")
    if s > subject.hypotheses.coordinates and not on_pairs:
        return [Paragraph(f"The class has fewer than {counted(s, 'coordinate')}.")]
    reason = Paragraph(f"{REASONS[claim['kind']]} Here $s = {s}$.")
    runs = list(_closed(claim["proof"]["tree"], ()))
    if not runs:
        return [reason, Paragraph("No case is needed: there are fewer than $s$ choices.")]
    write = _pairs(subject) if on_pairs else lambda j: (subject.names.coordinate(j),)
    count = Paragraph(
        f"It closes {counted(sum(len(last) for _, last in runs), 'case')}, in this order. A choice whose "
        "cases are all closed is not tried again, and a branch ends when too few are left to make up $s$."
    )
    lines: Iterator[Cells] = ([listed(U, write) or "(nothing)", listed(last, write)] for U, last in runs)
    return [reason, count, *subject.table(["After choosing", "These are ruled out"], lines, len(runs))]


def _pairs(subject: Subject) -> Callable[[int], Line]:
    """A graph claim's tree numbers the pairs of a coordinate and a label that occur, in sorted order."""
    H, names = subject.hypotheses, subject.names
    pairs = [
        (j, a)
        for j in range(H.coordinates)
        for a in sorted({a for u in range(len(H)) for a in subject.holds(u, j)})
    ]
    return lambda i: (names.coordinate(pairs[i][0]), " = ", names.label(*pairs[i]))


def _closed(node: list[Any], chosen: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], list[int]]]:
    """Each run of closed cases, with the choices made before it."""
    run: list[int] = []
    for entry in node:
        if not isinstance(entry, list):
            run.append(entry["coordinate"] if isinstance(entry, dict) else entry)
            continue
        if run:
            yield chosen, run
        run = []
        yield from _closed(entry[1], (*chosen, entry[0]))
    if run:
        yield chosen, run
