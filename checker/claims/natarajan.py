"""Claims `natarajan-at-least` and `natarajan-at-most`: cubes with ℓ+1 labels on each side."""

from typing import NamedTuple

from checker.core.compute.cells import Cells
from checker.core.compute.counting import power, project
from checker.core.compute.packing import Packed
from checker.core.compute.work import Work
from checker.core.rules.ds_at_most import check_ds_at_most
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import increasing, integer, items, list_size_and_value, proof_of


def check_natarajan_at_least(H: HypothesisClass, claim: Json, work: Work) -> None:
    """Each coordinate has a side of ℓ+1 labels, and the projection has all the patterns of their product."""
    ell, value = list_size_and_value(claim)
    proof = proof_of(claim, {"coordinates", "labels"})
    coordinates = increasing(proof["coordinates"], "the coordinates", H.n)
    sides = [set(increasing(side, "the labels of a side", H.k)) for side in items(proof["labels"], "labels")]
    require(
        len(coordinates) == len(sides) == value,
        "the cube has {} coordinates and {} sides, but the value is {}",
        *(len(coordinates), len(sides), value),
    )
    for side in sides:
        require(len(side) == ell + 1, "the side {} must have {} labels", side, ell + 1)
    patterns = set(project(H.rows, coordinates, work))
    inside = sum(all(a in side for a, side in zip(p, sides, strict=True)) for p in patterns)
    whole = inside == power(ell + 1, value, H.m)
    require(whole, "the class shows only {} of the cube's {}^{} patterns", inside, ell + 1, value)


def check_natarajan_at_most(H: HypothesisClass, claim: Json, work: Work) -> None:
    """The tree of `ds-at-most`, in which `labels` may show that the refined patterns contain no cube."""
    ell, _ = list_size_and_value(claim, most=H.n)
    check_ds_at_most(H, claim, work, lambda cells, U, labels: check_no_cube(cells, U, labels, ell, work))


class Case(NamedTuple):
    """The search for one side of a cube."""

    open: dict[int, set[Packed]]  # for each open label, its patterns on the later directions
    needs: int  # labels, to complete the side
    later: int  # directions, called r in docs/claims.md


def check_no_cube(cells: Cells, U: list[int], labels: Json, ell: int, work: Work) -> None:
    """`labels` drives a stack of cases, which must be empty after the last of them and not before."""
    stack: list[Case] = []

    def push(sets: dict[int, set[Packed]], needs: int, r: int) -> None:
        """A label with under (ℓ+1)^r patterns is not open. Then pop each case with too few open labels."""
        least = (ell + 1) ** r  # small: the cells are a pseudo-cube on more than r coordinates
        stack.append(Case({a: A for a, A in sets.items() if len(A) >= least}, needs, r))
        while stack and len(stack[-1].open) < stack[-1].needs:
            stack.pop()

    def begin(patterns: set[Packed], r: int) -> None:
        """Push a case for the first direction of the patterns, which has r more after it."""
        work.spend(3 * len(patterns))
        push(cells.divider.packing.by_first_label(patterns, r), ell + 1, r)

    begin(cells.patterns(), len(U) - 1)
    for a in items(labels, "labels"):
        require(len(stack) > 0, "on the coordinates {}, labels are left when every case is closed", U)
        sets, needs, r = stack[-1]
        require(integer(a, "a label") in sets, "on the coordinates {}, label {} is not open", U, a)
        A = sets.pop(a)
        if needs >= 2:
            work.spend(10 + len(sets) * (3 + len(A) // 4))
            push({b: B & A for b, B in sets.items()}, needs - 1, r)
        else:
            require(r > 0, "the labels reach a cube on the coordinates {}", U)
            begin(A, r - 1)
    require(not stack, "on the coordinates {}, the labels end with a case still open", U)
