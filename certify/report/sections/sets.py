"""A class that is held as sets: the sets themselves, and the search that lists its branches alone."""

from collections.abc import Callable, Iterator, Sequence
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
_MERGING = (
    "Every set is first cut down to the choices that are left when nothing is chosen, and sets that have "
    "become equal count as one row."
)


def members(subject: Subject, F: SetFamily) -> list[Block]:
    lines: Iterator[Cells] = ([str(u), _set(subject, points)] for u, points in enumerate(F.listed()))
    return subject.table(["Row", "Its set"], lines, len(F))


def none_shattered(subject: Subject, claim: Claim, opening: str, checked: str) -> list[Block]:
    if claim["list_size"] > 1:
        return [Paragraph("With two labels, no pattern has two neighbours in one direction.")]
    merging = f" {_MERGING}" if claim["proof"]["method"] == "merged-branches" else ""
    search = branches(subject, claim["proof"]["tree"], lambda j: (subject.names.coordinate(j),))
    ending = Paragraph(f"That too few choices are left in every branch {checked}")
    return [Paragraph(f"{opening} {_REASON}{merging}"), *search, ending]


def branches(subject: Subject, tree: list[Any], write: Callable[[int], Line]) -> list[Block]:
    """The table of a tree that has no leaves."""
    if not tree:
        return [Paragraph("With nothing chosen, fewer than $s$ choices are left, so there is no such $T$.")]
    nodes = list(_nodes(tree))
    text = Paragraph(
        "Choose the members of $T$ one at a time. A choice that has been tried is not tried again in its "
        "branch, and a branch ends when too few are left to make up $s$. Every branch ends after the "
        f"{counted(sum(len(tried) for _, tried in nodes), 'choice')} below, so there is no such $T$."
    )
    lines: Iterator[Cells] = ([listed(U, write) or "(nothing)", listed(tried, write)] for U, tried in nodes)
    return [text, *subject.table(["After choosing", "Each of these is tried"], lines, len(nodes))]


def shattering_sets(
    subject: Subject, F: SetFamily, rows: Sequence[int], points: Sequence[int]
) -> list[Block]:
    """For each subset of the shattered points, a set of the family that holds just that subset."""
    count = counted(len(points), "point")
    text = (
        f"These {count}, which in a graph are vertices, are shattered: ",
        *_points(subject, points),
        ". Each subset of them is exactly what one of the sets below holds. In a graph those are "
        "neighbourhoods.",
    )
    sets = ((u, F.members[F.starts[u] : F.starts[u + 1]].tolist()) for u in rows)
    lines: Iterator[Cells] = (
        [str(u), _set(subject, [j for j in points if j in held]), _set(subject, held)] for u, held in sets
    )
    return [Paragraph(text), *subject.table(["Row", "Subset", "The whole set"], lines, len(rows))]


def _points(subject: Subject, points: Sequence[int]) -> Line:
    return listed(points, lambda j: (subject.names.coordinate(j),))


def _set(subject: Subject, points: Sequence[int]) -> Line:
    return "{", *_points(subject, points), "}"


def _nodes(node: list[Any], chosen: Path = ()) -> Iterator[tuple[Path, Path]]:
    """Each node that is not empty: the choices that lead to it, and those that it tries."""
    if node:
        yield chosen, tuple(entry[0] if isinstance(entry, list) else entry["coordinate"] for entry in node)
    for j, inner in (entry for entry in node if isinstance(entry, list)):
        yield from _nodes(inner, (*chosen, j))
