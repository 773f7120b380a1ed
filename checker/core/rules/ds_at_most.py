"""Claim `ds-at-most`: no s = value + 1 coordinates carry an (ℓ+1)-pseudo-cube."""

from collections.abc import Callable

from checker.core.compute.cells import Cells
from checker.core.compute.counting import column_groupings, power
from checker.core.compute.dividers import divider_for
from checker.core.compute.sieve import Sieve
from checker.core.compute.work import Work
from checker.core.rules.tree import CaseTree, Node, read_tree, without_twins
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import list_size_and_value


def check_ds_at_most(
    H: HypothesisClass, claim: Json, work: Work, close: Callable[[Cells, list[int], Json], None] | None = None
) -> None:
    """The claim `natarajan-at-most` has the same tree, with one more way to `close` a case."""
    ell, value = list_size_and_value(claim, most=H.n)
    (tree, has_leaves), s = read_tree(claim), value + 1
    sieve = Sieve(H.n, H.k, ell, lambda u: enumerate(H.rows[u]))

    def least(node: Node[Cells]) -> int:
        return power(ell + 1, s - len(node.chosen) - 1, H.m)

    def refine(node: Node[Cells], j: int) -> Cells:
        """Divide each cell at j, drop the parts with under (ℓ+1)^(s-|U|-1) rows, and keep the core."""
        return node.cells.split(j).with_at_least(least(node)).core(ell)

    def sift(node: Node[Cells], skipped: set[int], few: int) -> set[int]:
        return sieve.left_open(node.cells, node.candidates - skipped, least(node), few)

    candidates, root = without_twins(column_groupings(H.rows, work)), Cells.root(divider_for(H, s, work))
    CaseTree(s, has_leaves, refine, work, sift, close).check(tree, root, candidates)
