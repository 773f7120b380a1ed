"""Claims `exponential-at-least` and `exponential-at-most`: (ℓ+1)^s patterns on s coordinates."""

from collections import Counter
from itertools import compress
from operator import ne

from checker.claims.compute.reach import Projection
from checker.core.compute.counting import column_groupings, power, project
from checker.core.compute.work import Work
from checker.core.rules.ds_at_most import check_ds_at_most
from checker.core.rules.tree import CaseTree, Node, read_tree, without_twins
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import (
    integer,
    items,
    list_size_and_value,
    method_of,
    proof_of,
    witness_coordinates,
)

CHANGES = "changes"


def check_exponential_at_least(H: HypothesisClass, claim: Json, work: Work) -> None:
    """The coordinates must carry (ℓ+1)^value patterns or more."""
    ell, value = list_size_and_value(claim)
    coordinates = witness_coordinates(proof_of(claim, {"coordinates"}), H.n, value)
    found = len(set(project(H.rows, coordinates, work)))
    enough = found >= power(ell + 1, value, H.m)
    require(enough, "the coordinates carry {} patterns, fewer than {}^{}", found, ell + 1, value)


def check_exponential_at_most(H: HypothesisClass, claim: Json, work: Work) -> None:
    ell, value = list_size_and_value(claim, most=H.n)
    if method_of(claim) == CHANGES:
        check_changes(H, proof_of(claim, {"parents"}, CHANGES)["parents"], ell, value + 1, work)
        return
    (tree, has_leaves), s = read_tree(claim), value + 1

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
    root = Projection(H.rows, [], candidates, s, work)
    CaseTree(s, has_leaves, refine, work).check(tree, root, candidates)


def check_changes(H: HypothesisClass, entries: Json, ell: int, s: int, work: Work) -> None:
    """A tree joins the rows, and along its edges no s coordinates change often enough to be shattered."""
    count = len(items(entries, "parents"))
    require(count == H.m - 1, "parents must have {} entries, one for each row but 0, not {}", H.m - 1, count)
    work.spend(H.m * (20 + H.n))
    joined, changes = {0}, Counter[int]()
    for entry in entries:
        # Each entry names a row that is not yet joined, and a parent that is.
        require(type(entry) is list and len(entry) == 2, "an entry must be [row, parent], not {}", entry)
        u, parent = integer(entry[0], "a row", 0, H.m - 1), integer(entry[1], "a parent")
        require(u not in joined, "row {} is joined already", u)
        require(parent in joined, "row {} has the parent {}, which is not yet joined", u, parent)
        joined.add(u)
        changes.update(compress(range(H.n), map(ne, H.rows[u], H.rows[parent])))
    # One more than the sum of the s largest counts of changes must be less than (ℓ+1)^s.
    most = 1 + sum(sorted(changes.values())[-s:])
    enough = most < power(ell + 1, s, most)
    require(enough, "the changes allow {} patterns on {} coordinates, not under {}^{}", most, s, ell + 1, s)
