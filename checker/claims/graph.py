"""Claims `graph-at-least` and `graph-at-most`, on shattered sets of pairs of a coordinate and a label.

With `distinct` they are the `graph-distinct` claims, whose pairs must lie at distinct coordinates.
"""

from itertools import pairwise

from checker.claims.compute.halving import BitCells
from checker.claims.compute.pairs import Pairs, subsets_held
from checker.claims.lists import ListClass
from checker.core.compute.counting import power
from checker.core.compute.work import Work
from checker.core.rules.tree import CaseTree, Node, read_tree, without_twins
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, proof_of, record

EitherClass = HypothesisClass | ListClass


def read_value(claim: Json) -> int:
    return integer(record(claim, "the claim", {"kind", "value", "proof"})["value"], "value")


def check_graph_at_least(H: EitherClass, claim: Json, work: Work, distinct: bool = False) -> None:
    """There are `value` pairs, strictly increasing, and the rows hold 2^value different subsets of them."""
    value, proof = read_value(claim), proof_of(claim, {"coordinates", "pivot"})
    points = [integer(j, "a coordinate", 0, H.n - 1) for j in items(proof["coordinates"], "coordinates")]
    pivot = [integer(a, "a pivot label", 0, H.k - 1) for a in items(proof["pivot"], "pivot")]
    require(
        len(points) == len(pivot) == value,
        "there are {} coordinates and {} pivot labels, but the value is {}",
        *(len(points), len(pivot), value),
    )
    pairs = list(zip(points, pivot, strict=True))
    in_order = all(p < q for p, q in pairwise(pairs))
    require(in_order, "the pairs of coordinate and pivot must strictly increase: {}", pairs)
    if distinct:
        require(len(set(points)) == value, "the coordinates {} are not distinct", points)
    require(power(2, value, H.m) <= H.m, "{} rows are too few to shatter {} points", H.m, value)
    found = subsets_held(H, pairs, work)
    require(found == 2**value, "the rows agree with the pivot on only {} of the {} subsets", found, 2**value)


def check_graph_at_most(H: EitherClass, claim: Json, work: Work, distinct: bool = False) -> None:
    """A choice is an index into the pairs that some row holds."""
    s, (tree, has_leaves) = read_value(claim) + 1, read_tree(claim)
    pairs = Pairs(H, work)

    def least(node: Node[BitCells]) -> int:
        return power(2, s - len(node.chosen) - 1, H.m)

    def refine(node: Node[BitCells], j: int) -> BitCells | None:
        """j is closed when some subset of U + j is what fewer than 2^(s-|U|-1) rows hold of U + j."""
        if distinct and any(pairs.coordinates[i] == pairs.coordinates[j] for i in node.chosen):
            return None
        return node.cells.divided(j, least(node))

    def sift(node: Node[BitCells], skipped: set[int], few: int) -> set[int]:
        return node.cells.survivors(node.candidates, skipped, least(node), few)

    # Exchanging a pair for its twin may repeat a coordinate, so the distinct claim keeps all twins.
    candidates = range(len(pairs.holders)) if distinct else without_twins(pairs.groupings())
    CaseTree(s, has_leaves, refine, work, sift, choice="pair").check(tree, pairs.root, candidates)
