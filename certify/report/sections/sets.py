"""A class that is held as sets: the sets themselves, and the search that lists its branches alone."""

from collections.abc import Iterator
from typing import Any

from certify.model.classes import SetFamily
from certify.report.document import Block, Line, Paragraph
from certify.report.subject import Cells, Claim, Subject, listed
from certify.support.text import counted

Path = tuple[int, ...]

SETTING = "Each row is a set of coordinates: it has the label 1 at its members, and 0 elsewhere."
_REASON = (
    "With two labels, a pseudo-cube on a set $T$ of $s$ coordinates holds all $2^{s}$ patterns, so suppose "
    "that $H$ shows them all. Two coordinates that lie in the same rows cannot both be in $T$, and either "
    "can stand for the other, so only the first of them is a choice. For a subset $U$ of $T$, each pattern "
    "on $U$ is shown by at least $2^{s - |U|}$ rows. So once $U$ is chosen, drop every choice that, joined "
    "to $U$, would leave some pattern with too few rows. No member of $T$ is ever dropped."
)


def members(subject: Subject, F: SetFamily) -> list[Block]:
    lines: Iterator[Cells] = (
        [str(u), ("{", *_points(subject, tuple(points)), "}")] for u, points in enumerate(F.listed())
    )
    return subject.table(["Row", "Its set"], lines, len(F))


def none_shattered(subject: Subject, claim: Claim, opening: str, checked: str) -> list[Block]:
    if claim["list_size"] > 1:
        return [Paragraph("With two labels, no pattern has two neighbours in one direction.")]
    blocks: list[Block] = [Paragraph(f"{opening} {_REASON}")]
    if not (tree := claim["proof"]["tree"]):
        ending = "With nothing chosen, fewer than $s$ choices are left, so there is no such $T$."
        return [*blocks, Paragraph(f"{ending} That count {checked}")]
    nodes = list(_nodes(tree))
    text = Paragraph(
        "Choose the members of $T$ one at a time. A choice that has been tried is not tried again in its "
        "branch, and a branch ends when too few are left to make up $s$. Every branch ends after the "
        f"{counted(sum(len(tried) for _, tried in nodes), 'choice')} below, so there is no such $T$."
    )
    lines: Iterator[Cells] = (
        [_points(subject, U) or "(nothing)", _points(subject, tried)] for U, tried in nodes
    )
    table = subject.table(["After choosing", "Each of these is tried"], lines, len(nodes))
    return [*blocks, text, *table, Paragraph(f"That too few choices are left in every branch {checked}")]


def _points(subject: Subject, points: Path) -> Line:
    return listed(points, lambda j: (subject.names.coordinate(j),))


def _nodes(node: list[Any], chosen: Path = ()) -> Iterator[tuple[Path, Path]]:
    """Each node that is not empty: the choices that lead to it, and those that it tries."""
    if node:
        yield chosen, tuple(j for j, _ in node)
    for j, inner in node:
        yield from _nodes(inner, (*chosen, j))
