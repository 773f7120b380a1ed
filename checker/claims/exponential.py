"""Claims `exponential-at-least` and `exponential-at-most`: (ℓ+1)^s patterns on s coordinates."""

from checker.claims.compute.reach import Projection
from checker.core.compute.counting import column_groupings, power, project
from checker.core.compute.work import Work
from checker.core.rules.ds_at_most import check_ds_at_most
from checker.core.rules.tree import CaseTree, Node, without_twins
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import list_size_and_value, proof_of, witness_coordinates


def check_exponential_at_least(H: HypothesisClass, claim: Json, work: Work) -> None:
    """The coordinates must carry (ℓ+1)^value patterns or more."""
    ell, value = list_size_and_value(claim)
    coordinates = witness_coordinates(proof_of(claim, {"coordinates"}), H.n, value)
    found = len(set(project(H.rows, coordinates, work)))
    enough = found >= power(ell + 1, value, H.m)
    require(enough, "the coordinates carry {} patterns, fewer than {}^{}", found, ell + 1, value)


def check_exponential_at_most(H: HypothesisClass, claim: Json, work: Work) -> None:
    ell, value = list_size_and_value(claim, most=H.n)
    tree, s = proof_of(claim, {"tree"})["tree"], value + 1

    # If no coordinate shows more than ℓ+1 labels, the tree is one of `ds-at-most`.
    work.spend((H.m + 5) * H.n)
    if all(len(set(column)) <= ell + 1 for column in zip(*H.rows, strict=True)):
        check_ds_at_most(H, claim, work)
        return

    def refine(node: Node[Projection], j: int) -> Projection | None:
        """j is closed when its reach is below (ℓ+1)^s."""
        closed = node.cells.reach[j] < power(ell + 1, s, H.m)
        return None if closed else node.cells.choose(j, node.candidates)

    # The candidates are the coordinates without an earlier twin if there are s of those, and otherwise all.
    untwinned = without_twins(column_groupings(H.rows, work))
    candidates = untwinned if len(untwinned) >= s else list(range(H.n))
    CaseTree(s, refine, work).check(tree, Projection(H.rows, [], candidates, s, work), candidates)
