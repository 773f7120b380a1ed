"""The proofs that bound the teaching dimension and the recursive teaching dimension."""

from collections.abc import Iterator, Sequence
from typing import Any

from certify.report.document import Block, Line, Paragraph
from certify.report.subject import Cells, Claim, Subject, listed
from certify.support.text import counted

_NOTHING_TO_SHOW = Paragraph("No set has fewer than 0 coordinates.")
_CASES = (
    "Of two coordinates that split the rows alike, either can stand for the other, so let $T$ use only the "
    "first. The cases say of some coordinates that they are in $T$, and of some that they are not, and "
    "together they cover every $T$. A case is closed by rivals: other rows that agree with the row on the "
    "coordinates taken. The rest of $T$ must tell them all from the row, but they are too many. If $T$ has "
    "room for $r$ more coordinates, and no coordinate that is still allowed tells more than $c$ of them "
    "apart, then there are more than $r · c$."
)


def sets(subject: Subject, claim: Claim) -> list[Block]:
    text = Paragraph(
        f"Each row is the only one with the labels beside it, on at most {_coordinates(claim['value'])}."
    )
    return [text, *_taught(subject, range(len(subject.H)), claim["proof"]["sets"])]


def order(subject: Subject, claim: Claim) -> list[Block]:
    text = Paragraph(
        f"No later row in this order has the labels beside a row, on at most {_coordinates(claim['value'])}. "
        "So in any subclass they teach whichever of its rows comes first."
    )
    return [text, *_taught(subject, claim["proof"]["order"], claim["proof"]["sets"])]


def hard_row(subject: Subject, claim: Claim) -> list[Block]:
    if not claim["value"]:
        return [_NOTHING_TO_SHOW]
    u, most = claim["proof"]["row"], _coordinates(claim["value"] - 1)
    text = Paragraph(f"Suppose that row {u} has a teaching set $T$ of at most {most}. {_CASES}")
    return [text, *_cases(subject, [u], [claim["proof"]["steps"]])]


def hard_subclass(subject: Subject, claim: Claim) -> list[Block]:
    if not claim["value"]:
        return [_NOTHING_TO_SHOW]
    rows, most = claim["proof"]["rows"], _coordinates(claim["value"] - 1)
    subclass = ("the whole class",) if len(rows) == len(subject.H) else ("the rows ", *_numbers(rows))
    text = f", and suppose that one of its rows has a teaching set $T$ in it of at most {most}. {_CASES}"
    return [Paragraph(("Take ", *subclass, text)), *_cases(subject, rows, claim["proof"]["steps"])]


def _taught(subject: Subject, rows: Sequence[int], chosen: list[list[int]]) -> list[Block]:
    def examples(u: int, coordinates: list[int]) -> Line:
        return listed(coordinates, lambda j: (subject.names.coordinate(j), " = ", *subject.cell(u, j)))

    lines: Iterator[Cells] = (
        [str(u), examples(u, coordinates) or "the empty set"]
        for u, coordinates in zip(rows, chosen, strict=True)
    )
    return subject.table(["Row", "Its teaching set"], lines, len(rows))


def _cases(subject: Subject, rows: Sequence[int], proofs: list[list[Any]]) -> list[Block]:
    def named(coordinates: Sequence[int]) -> Line | str:
        return listed(coordinates, lambda j: (subject.names.coordinate(j),)) or "none"

    lines: Iterator[Cells] = (
        [str(u), named(taken), named(left_out), _numbers(rivals)]
        for u, steps in zip(rows, proofs, strict=True)
        for taken, left_out, rivals in _closed_cases(steps)
    )
    total = sum(isinstance(step, list) for steps in proofs for step in steps)
    return subject.table(["Row", "In $T$", "Not in $T$", "Rivals"], lines, total)


def _closed_cases(steps: list[Any]) -> Iterator[tuple[list[int], list[int], list[int]]]:
    """For each case, the coordinates taken, those left out, and the rivals that close it."""
    cases: list[tuple[list[int], list[int]]] = [([], [])]
    for step in steps:
        taken, left_out = cases.pop()
        if isinstance(step, list):
            yield taken, left_out, step
        else:
            cases += [(taken, [*left_out, step]), ([*taken, step], left_out)]


def _numbers(rows: Sequence[int]) -> Line:
    return listed(rows, lambda u: (str(u),))


def _coordinates(count: int) -> str:
    return counted(count, "coordinate")
