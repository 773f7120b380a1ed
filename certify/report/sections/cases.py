"""The proofs that bound a dimension from above. Each is a finished search, with its own test of a case."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

import numpy as np

from certify.dimensions.changes import most_changes
from certify.report.document import Block, Line, Paragraph
from certify.report.sections import sets
from certify.report.subject import Cells, Claim, Subject, listed
from certify.support.text import counted

Path = tuple[int, ...]

TWINS = (
    "Two coordinates that split the rows alike cannot both lie in $T$, and either can stand for the other, "
    "so only the first of them is a choice."
)
PRUNING = (
    "For a subset $U$ of $T$, the patterns of that pseudo-cube on $U$ are again a pseudo-cube. Each of them "
    "is shown by at least $(ℓ + 1)^{s - |U|}$ rows, since what follows it is a pseudo-cube on the rest of "
    "$T$, and one on $r$ coordinates has at least $(ℓ + 1)^{r}$ patterns. So each time that a coordinate "
    "joins $U$, discard the patterns on $U$ with fewer rows than that, and then repeatedly any with fewer "
    "than $ℓ$ neighbours left in some direction, each with its rows. No pattern of the pseudo-cube is ever "
    "discarded, so a case is closed if none is left."
)
_PIVOT = (
    "Every subset of a shattered set is shattered, so suppose that a set $T$ of $s$ pairs is. For a subset "
    "$U$ of $T$, each subset of $U$ extends to $2^{s - |U|}$ subsets of $T$, and each of those takes a "
    "row of its own. So a case is closed if some subset of $U$ is what fewer rows than that hold of $U$"
)
CHECKED = "rests on the certificate: the checker repeated that finite computation, which is not written out."


def no_pseudo_cube(subject: Subject, claim: Claim) -> list[Block]:
    if subject.has_sets:
        return too_few_coordinates(subject, claim) or sets.none_shattered(
            subject, claim, sizes(claim), CHECKED
        )
    reason = (
        "A pseudo-cube stays one when a coordinate is dropped, so suppose that $H$ has one on a set $T$ of "
        f"$s$ coordinates. {TWINS} {PRUNING}"
    )
    return too_few_coordinates(subject, claim) or _analysis(subject, claim, reason)


def no_realised_pseudo_cube(subject: Subject, claim: Claim) -> list[Block]:
    reason = (
        "A pseudo-cube stays one when a coordinate is dropped, so suppose that one is realised on a set $T$ "
        "of $s$ coordinates. Let $w$ be the length of the longest list, and at least 1. To realise a "
        "pseudo-cube on $r$ coordinates takes $N(r)$ rows, where $N(0) = 1$ and $N(r)$ is "
        "$(ℓ + 1) N(r - 1) / w$ rounded up: its first coordinate shows $ℓ + 1$ labels or more, each followed "
        "by a pseudo-cube, and a row serves at most $w$ of them. So each time that a coordinate joins a "
        "subset $U$ of $T$, extend the patterns that are left, discard those that fewer than $N(s - |U|)$ "
        "rows realise, and then repeatedly any with fewer than $ℓ$ neighbours left in some direction. No "
        "pattern of the pseudo-cube on $U$ is ever discarded, so a case is closed if none is left."
    )
    return too_few_coordinates(subject, claim) or _analysis(subject, claim, reason)


def too_few_patterns(subject: Subject, claim: Claim) -> list[Block]:
    reason = (
        "If $t$ coordinates show $(ℓ + 1)^{t}$ patterns, then some $t - 1$ of them show $(ℓ + 1)^{t - "
        "1}$, by the Loomis–Whitney inequality. So suppose that a set $T$ of $s$ coordinates shows $(ℓ + "
        "1)^{s}$. "
    )
    if claim["proof"].get("method") == "changes":
        return [Paragraph(f"{sizes(claim)} {reason}{_changes(subject, claim)}")]
    if all(len(np.unique(column)) <= claim["list_size"] + 1 for column in subject.H.rows.T):
        reason += (
            "No coordinate of $H$ shows more than $ℓ + 1$ labels, so these patterns are a full product, and "
            f"hence a pseudo-cube: each has $ℓ$ neighbours in every direction. {TWINS} {PRUNING}"
        )
    else:
        reason += (
            "A coordinate that splits the rows as an earlier one does adds no pattern to that one, so it is "
            "no choice, unless fewer than $s$ choices would be left. Let $T$ consist of the coordinates $U$ "
            "that are chosen, the next one $j$, and others among the choices $R$ that were open when $U$ was "
            "reached. Group the patterns on $U$ and $R$ together by their part on $U$. A group gives $T$ no "
            "more patterns than it has, and no more than the number of labels that it shows at $j$ times the "
            "$s - |U| - 1$ largest such numbers at the other members of $R$. The case is closed if the "
            "smaller of these two counts, summed over the groups, is below $(ℓ + 1)^{s}$."
        )
    return too_few_coordinates(subject, claim) or _analysis(subject, claim, reason)


def _changes(subject: Subject, claim: Claim) -> str:
    edges = np.array(claim["proof"]["parents"], np.int64).reshape(-1, 2)
    most = most_changes(subject.H.rows, edges, claim["value"] + 1)
    return (
        "The certificate has a tree that joins all the rows. A row shows a further pattern on $T$ only if "
        "some coordinate of $T$ changes along the edge to its parent. The $s$ coordinates that change most "
        f"often have {counted(most, 'change')} in all, so $T$ shows at most {most + 1:,} patterns, which is "
        "too few."
    )


def no_pivot(subject: Subject, claim: Claim) -> list[Block]:
    twins = (
        "The choices are the pairs that some row holds. Two that split the rows alike cannot both lie in "
        "$T$, and either can stand for the other, so only the first of them counts."
    )
    return _analysis(subject, claim, f"{_PIVOT}. {twins}", _pairs(subject))


def no_pivot_on_distinct_points(subject: Subject, claim: Claim) -> list[Block]:
    reason = f"{_PIVOT}, or if $U$ repeats a coordinate. The choices are the pairs that some row holds."
    return _analysis(subject, claim, reason, _pairs(subject))


def too_few_coordinates(subject: Subject, claim: Claim) -> list[Block]:
    """The whole proof, where the value is n."""
    n = subject.hypotheses.coordinates
    return [Paragraph(f"The class has only {counted(n, 'coordinate')}.")] if claim["value"] >= n else []


def sizes(claim: Claim) -> str:
    ell = f"$ℓ = {claim['list_size']}$ and " if "list_size" in claim else ""
    return f"Let {ell}$s = {claim['value'] + 1}$."


def search(subject: Subject, claim: Claim, write: Callable[[int], Line] | None = None) -> list[Block]:
    """The table of the cases that the tree closes, and why they leave no set T."""
    write = write or (lambda j: (subject.names.coordinate(j),))
    if claim["proof"].get("method") == "branches":
        dropping = Paragraph("Once some members of $T$ are chosen, drop every choice whose case is closed.")
        return [dropping, *sets.branches(subject, claim["proof"]["tree"], write)]
    runs = list(_runs(claim["proof"]["tree"]))
    if not runs:
        return [Paragraph("There are fewer than $s$ choices, so there is no such $T$.")]
    text = Paragraph(
        "Choose the members of $T$ one at a time; each list of choices is a case, and is closed if it "
        "cannot lead to $T$. A choice whose cases are all closed is not tried again in its branch, and a "
        "branch ends when too few are left to make up $s$. Every branch ends after the "
        f"{counted(sum(len(last) for _, last in runs), 'case')} below, so there is no such $T$ if they are "
        "closed."
    )
    lines: Iterator[Cells] = ([listed(U, write) or "(nothing)", listed(last, write)] for U, last in runs)
    return [text, *subject.table(["After choosing", "Each of these is closed"], lines, len(runs))]


def leaves(node: list[Any], chosen: Path = ()) -> Iterator[tuple[Path, list[int] | None]]:
    """Each closed case: its choices, and the labels that close it if it has them."""
    for entry in node:
        if isinstance(entry, list):
            yield from leaves(entry[1], (*chosen, entry[0]))
        elif isinstance(entry, dict):
            yield (*chosen, entry["coordinate"]), entry["labels"]
        else:
            yield (*chosen, entry), None


def _runs(tree: list[Any]) -> Iterator[tuple[Path, list[int]]]:
    """Each run of closed cases, with the choices made before it."""
    for U, run in groupby(leaves(tree), lambda leaf: leaf[0][:-1]):
        yield U, [path[-1] for path, _ in run]


def _analysis(
    subject: Subject, claim: Claim, reason: str, write: Callable[[int], Line] | None = None
) -> list[Block]:
    blocks = [Paragraph(f"{sizes(claim)} {reason}"), *search(subject, claim, write)]
    closed = Paragraph(f"That every case is closed, and that none is missing, {CHECKED}")
    return [*blocks, closed] if claim["proof"]["tree"] or "method" in claim["proof"] else blocks


def _pairs(subject: Subject) -> Callable[[int], Line]:
    """A graph claim's tree numbers the pairs of a coordinate and a label that occur, in sorted order."""
    H, names = subject.hypotheses, subject.names
    pairs = [
        (j, a)
        for j in range(H.coordinates)
        for a in sorted({a for u in range(len(H)) for a in subject.holds(u, j)})
    ]
    return lambda i: (names.coordinate(pairs[i][0]), " = ", names.label(*pairs[i]))
