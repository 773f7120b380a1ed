"""The proof of `natarajan-at-most`: the search for a pseudo-cube, and why those it finds hold no cube."""

from collections.abc import Iterable, Iterator, Sequence
from math import comb

from certify.arguments.cube_sides import Pattern, partial_cubes, patterns_left, slices
from certify.report.document import Block, Line, Paragraph, joined
from certify.report.limits import WIDE
from certify.report.sections import cases
from certify.report.subject import Cells, Claim, Subject, listed
from certify.support.text import counted

MAX_CASES = 12  # whose sets of patterns are written out

_SIDES = (
    "For a case with the coordinates $U$, and a label $a$ at the first of them, let $S(a)$ be the set of "
    "what follows $a$ in the patterns{left} on $U$. The cube gives a cube on $U$, whose first side is a "
    "set of $ℓ + 1$ labels such that their sets $S(a)$ have a cube on the other coordinates in common. That "
    "takes at least $(ℓ + 1)^{{|U| - 1}}$ common members."
)


def no_cube(subject: Subject, claim: Claim) -> list[Block]:
    if trivial := cases.too_few_coordinates(subject, claim):
        return trivial
    ell, s = claim["list_size"], claim["value"] + 1
    leaves = list(cases.leaves(claim["proof"]["tree"]))
    by_labels = [(U, labels) for U, labels in leaves if labels is not None]
    written: list[Block] = []
    # If no pattern is ever discarded, the proof can do without pseudo-cubes.
    prunes = len(by_labels) < len(leaves) or "method" in claim["proof"]
    whole, room, shown = True, subject.limits.table_rows, 0
    for U, labels in by_labels[:MAX_CASES]:
        patterns = patterns_left(subject.H, U, s, ell)
        if len(patterns) > 8 * room:
            break
        discarded = len(set(map(tuple, subject.H.rows[:, U].tolist()))) - len(patterns)
        blocks, complete = _case(
            subject, U, patterns, discarded, list(partial_cubes(patterns, labels, ell)), ell
        )
        written += blocks
        prunes, whole, room = prunes or discarded > 0, whole and complete, room - len(patterns) // 8
        shown += 1
    prunes = prunes or shown < len(by_labels)

    reason = (
        f"{cases.sizes(claim)} A cube stays one when a coordinate is dropped, so suppose that $H$ has one on "
        "a set $T$ of $s$ coordinates."
    )
    if not prunes and whole and sum(len(U) == s for U, _ in leaves) == comb(subject.H.coordinates, s):
        return [Paragraph(f"{reason} Every such set is a case below. {_SIDES.format(left='')}"), *written]
    reason += f" {cases.TWINS}"
    if prunes:
        reason += (
            " A cube is a pseudo-cube: each of its patterns has at least $ℓ$ neighbours in every direction, "
            f"which are patterns that differ from it at that coordinate alone. {cases.PRUNING}"
        )
    blocks = [Paragraph(reason), *cases.search(subject, claim)]
    if by_labels:
        some = f"In {counted(len(by_labels), 'case')} some patterns are left, but they hold no cube. "
        blocks += [Paragraph(some * prunes + _SIDES.format(left=" that are left" * prunes)), *written]
    rests = ["which patterns are left in each case"] * prunes + ["what the lists above leave out"] * (
        not whole
    )
    if shown < len(by_labels):
        rests.append(f"the same argument in {counted(len(by_labels) - shown, 'case')} not shown")
    if rests:
        return [*blocks, Paragraph(f"The rest ({'; '.join(rests)}; that no case is missing) {cases.CHECKED}")]
    return blocks


def _case(
    subject: Subject,
    U: Sequence[int],
    patterns: set[Pattern],
    discarded: int,
    partial: list[tuple[list[list[int]], int]],
    ell: int,
) -> tuple[list[Block], bool]:
    """The sets S(a) of one case and why they give no cube, and whether all of that is written out."""
    names, sets = subject.names, slices(patterns)

    def rest(pattern: Pattern) -> Line:
        labels = joined([(names.label(j, v),) for j, v in zip(U[1:], pattern, strict=True)])
        return labels if len(pattern) == 1 else ("(", *labels, ")")

    def one_set(a: int) -> Line:
        return "$S$(", names.label(U[0], a), ")\N{NO-BREAK SPACE}$=$ {", *listed(sorted(sets[a]), rest), "}"

    left = f", with {counted(discarded, 'pattern')} discarded" if discarded else ""
    line = "On ", *_coordinates(subject, U), f"{left}: ", *listed(sorted(sets), one_set), ". "
    whole = max(len(sets), *map(len, sets.values())) <= WIDE and len(partial) <= subject.limits.table_rows
    if not partial:
        end = f"No {ell + 1} of these sets have {(ell + 1) ** (len(U) - 1):,} members in common."
        return [Paragraph((*line, end))], whole
    end = (
        "Choose the sides in this order of the coordinates. With $r$ of them still to come, the sides so far "
        "must have $(ℓ + 1)^{r}$ continuations in common: patterns on those $r$ that follow every pattern in "
        "their product. Only the choices below do, and none reaches the last coordinate."
    )
    lines: Iterator[Cells] = ([f"{common:,}", _product(subject, U, sides)] for sides, common in partial)
    return [Paragraph((*line, end)), *subject.table(["In common", "Sides"], lines, len(partial))], whole


def _coordinates(subject: Subject, U: Iterable[int]) -> Line:
    return joined([(subject.names.coordinate(j),) for j in U])


def _product(subject: Subject, U: Sequence[int], sides: list[list[int]]) -> Line:
    return joined([("{", *subject.labels(j, side), "}") for j, side in zip(U, sides, strict=False)], " $×$ ")
