"""The kind of class `sets`, a family of sets, and its bounds on the DS dimension. See docs/sets.md."""

from checker.claims.compute.sparse_cells import AllRows, Sets, SparseCells, columns_of, project_sets
from checker.core.compute.counting import power
from checker.core.compute.work import Work
from checker.core.rules.ds_at_least import require_pseudo_cube
from checker.core.rules.tree import BRANCHES, CaseTree, Node, without_twins
from checker.core.syntax.classes import digest_of, read_names
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import (
    increasing,
    integer,
    items,
    list_size_and_value,
    method_of,
    proof_of,
    record,
    witness_coordinates,
)

MERGED_BRANCHES = "merged-branches"


class SetClass:
    """m sets of points below n. A set is the row with the label 1 at its points, and 0 elsewhere."""

    k = 2

    def __init__(self, part: Json) -> None:
        record(part, "the class", {"kind", "coordinates", "sets"}, ("names",))
        self.n = n = integer(part["coordinates"], "coordinates")
        self.sets: list[list[int]] = items(part["sets"], "sets", 1)
        self.m = len(self.sets)
        for u, points in enumerate(self.sets):
            increasing(points, f"the points of set {u}", n)
            in_order = u == 0 or self.sets[u - 1] < points
            require(in_order, "sets must strictly increase, but set {} is {}", u, points)
        self.names = read_names(part, n, self.k)
        require("labels" not in self.names, "a family of sets has no names of labels")
        self.digest = digest_of(f"sets {n}", (" ".join(map(str, points)) for points in self.sets))


def check_sets_at_least(F: SetClass, claim: Json, work: Work) -> None:
    """Cut down to the coordinates, the rows must be distinct and must form a pseudo-cube."""
    ell, value = list_size_and_value(claim)
    proof = proof_of(claim, {"coordinates", "rows"})
    coordinates = witness_coordinates(proof, F.n, value)
    rows = increasing(proof["rows"], "the witness rows", F.m, least=1)
    row_of = dict(zip(project_sets([F.sets[u] for u in rows], coordinates, work), rows, strict=True))
    require(len(row_of) == len(rows), "{} rows have only {} distinct projections", len(rows), len(row_of))
    require_pseudo_cube(row_of, coordinates, ell, work)


def check_sets_at_most(F: SetClass, claim: Json, work: Work) -> None:
    """No s = value + 1 points are shattered. The tree lists the branches alone."""
    ell, value = list_size_and_value(claim, most=F.n)
    method = MERGED_BRANCHES if method_of(claim) == MERGED_BRANCHES else BRANCHES
    tree, s = proof_of(claim, {"tree"}, method)["tree"], value + 1

    def least(node: Node[SparseCells]) -> int:
        return power(2, s - len(node.chosen) - 1, F.m)

    def refine(node: Node[SparseCells], j: int) -> SparseCells | None:
        """j is closed unless each cell has 2^(s-|U|-1) or more sets that hold it, and as many that do not."""
        return node.cells.divided(j, least(node))

    def sift(node: Node[SparseCells], skipped: set[int], few: int) -> set[int]:
        return node.cells.survivors(node.candidates, skipped, least(node), few)

    root = root_of(F.sets, ell, work)
    if method == MERGED_BRANCHES:
        # Each set is cut down to the points that survive at the root, and equal results count as one set.
        points = sift(root, set(), 0)
        merged = {tuple(filter(points.__contains__, members)) for members in F.sets}
        root = root_of(sorted(map(list, merged)), ell, work)
    CaseTree(s, False, refine, work, sift, choice="point").check(tree, root.cells, root.candidates)


def root_of(sets: Sets, ell: int, work: Work) -> Node[SparseCells]:
    """The first candidates are the points with no earlier twin if ℓ = 1, and there are none otherwise."""
    columns = columns_of(sets, work)
    points = sorted(columns) if ell == 1 else []
    first = {points[i] for i in without_twins(tuple(columns[j]) for j in points)}
    return Node([], AllRows(sets, columns, work), first)
