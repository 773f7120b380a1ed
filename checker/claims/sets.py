"""The kind of class `sets`, a family of sets, and its bounds on the DS dimension. See docs/sets.md."""

from checker.claims.compute.sparse_cells import AllRows, SparseCells, columns_of, project_sets
from checker.core.compute.counting import power
from checker.core.compute.work import Work
from checker.core.rules.ds_at_least import require_pseudo_cube
from checker.core.syntax.classes import digest_of, read_names
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import (
    increasing,
    integer,
    items,
    list_size_and_value,
    proof_of,
    record,
    witness_coordinates,
)

METHOD = "branches"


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
    tree, s = proof_of(claim, {"tree"}, METHOD)["tree"], value + 1

    def check_node(entries: Json, U: list[int], cells: SparseCells, given: set[int]) -> None:
        items(entries, "a node")
        r = s - len(U)
        # 1. A candidate survives if each cell has 2^(r-1) or more sets that hold it, and as many that do not.
        candidates = cells.survivors(given, least=power(2, r - 1, F.m), needed=r)
        # 2. If fewer than r survive, the node must be empty. Otherwise r must be more than 1.
        if len(candidates) < r:
            require(not entries, "after choosing {}, under {} points survive, but the tree goes on", U, r)
            return
        require(r > 1, "the points {} are shattered", [*U, min(candidates)])
        # 3. In each entry [j, inner], j must be a candidate, and ceases to be one. `inner` is a node.
        for entry in entries:
            require(type(entry) is list and len(entry) == 2, "an entry must be [j, inner], not {}", entry)
            j, inner = integer(entry[0], "a tree entry's point"), entry[1]
            require(j in candidates, "after choosing {}, point {} is not a candidate", U, j)
            candidates.remove(j)
            check_node(inner, [*U, j], cells.divided(j), candidates)
        # 4. Fewer than r candidates must be left.
        left = len(candidates)
        require(left < r, "after choosing {}, {} candidates are left; at most {} may be", U, left, r - 1)

    # The first candidates are the points with no earlier twin if ℓ = 1, and there are none otherwise.
    columns = columns_of(F.sets, work)
    first: dict[tuple[int, ...], int] = {}
    for j in sorted(columns):
        first.setdefault(tuple(columns[j]), j)
    check_node(tree, [], AllRows(F.sets, columns, work), set(first.values()) if ell == 1 else set())
