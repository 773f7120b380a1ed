"""The proofs that bound the Littlestone dimension."""

from collections.abc import Iterator
from typing import Any

from certify.report.document import Block, Line, Paragraph, Tree
from certify.report.limits import TREE_LEAVES
from certify.report.subject import Cells, Claim, Subject, listed
from certify.support.text import counted

Path = tuple[tuple[int, int], ...]  # coordinates, each with a label


def tree(subject: Subject, claim: Claim) -> list[Block]:
    root, leaves = claim["proof"]["tree"], (claim["list_size"] + 1) ** claim["value"]
    if not claim["value"]:
        return [Paragraph("Any row shows this: a tree of depth 0 asks for nothing more.")]
    text = (
        f"This tree has depth {claim['value']}, and {claim['list_size'] + 1} labels leave each node. The row "
        f"at each of its {leaves:,} leaves has the labels on the path to that leaf."
    )
    if leaves <= TREE_LEAVES:
        return [Paragraph(text), _drawn(subject, root)]
    lines: Iterator[Cells] = ([str(u), _labels(subject, path)] for u, path in _leaves(root, ()))
    table = subject.table(["Row", "Path from the root"], lines, leaves)
    return [Paragraph(f"{text} It is too large to draw, so the table lists the paths."), *table]


def no_deeper_tree(subject: Subject, claim: Claim) -> list[Block]:
    value, levels = claim["value"], claim["proof"]["levels"]
    reason = Paragraph(
        "A part of a subclass is the set of its rows with one label at one coordinate. A subclass has no "
        "tree deeper than $d$ if it has fewer than $(ℓ + 1)^{d + 1}$ rows, since each leaf takes its own. "
        "Nor has it if at most $d$ coordinates split it into more than $ℓ$ parts, since no path repeats a "
        "coordinate. Nor has it if, at each coordinate, all but at most $ℓ$ of its parts have no tree of "
        "depth $d$."
    )
    if not levels:
        text = f"With $d = {value}$ this settles the class, and no part needs more than a count of its rows."
        return [reason, Paragraph(text)]
    total = sum(map(len, levels))
    subclasses = counted(total, "subclass", "subclasses")
    text = (
        f"These reasons settle the class with $d = {value}$, and the {subclasses} below, each with its own "
        "$d$. Every part that they need to be shallow either has too few rows, or is in the table with the "
        "next smaller $d$, though perhaps described by other labels."
    )
    lines: Iterator[Cells] = (
        [str(value - len(path)), _labels(subject, path)] for path in _subclasses(levels)
    )
    return [reason, Paragraph(text), *subject.table(["$d$", "The rows with"], lines, total)]


def _drawn(subject: Subject, node: Any) -> Tree:
    if isinstance(node, int):
        return Tree((f"row {node}",))
    j, labels, subtrees = node
    branches = [
        ((subject.names.label(j, a),), _drawn(subject, subtree))
        for a, subtree in zip(labels, subtrees, strict=True)
    ]
    return Tree((subject.names.coordinate(j),), branches)


def _leaves(node: Any, path: Path) -> Iterator[tuple[int, Path]]:
    if isinstance(node, int):
        yield node, path
        return
    j, labels, subtrees = node
    for a, subtree in zip(labels, subtrees, strict=True):
        yield from _leaves(subtree, (*path, (j, a)))


def _subclasses(levels: list[list[list[int]]]) -> Iterator[Path]:
    paths: list[Path] = [()]
    for level in levels:
        paths = [(*paths[i], (j, a)) for i, j, a in level]
        yield from paths


def _labels(subject: Subject, path: Path) -> Line:
    names = subject.names
    return listed(path, lambda pair: (names.coordinate(pair[0]), " = ", names.label(*pair)))
