"""The case tree, which proves that no s choices are shattered.

docs/format.md gives the walk under "Case trees". A claim supplies its candidates
and its way to refine.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from checker.core.compute.work import Work
from checker.core.syntax.errors import rejection, require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, method_of, proof_of, record

State = TypeVar("State")
BRANCHES = "branches"


@dataclass(slots=True)
class Node(Generic[State]):
    """What a node is checked with: the list U, the cells, and the candidates that it has left."""

    chosen: list[int]
    cells: State
    candidates: set[int]


def read_tree(claim: Json) -> tuple[Json, bool]:
    """The tree of a claim's proof, and whether it has leaves. By the method `branches` it has none."""
    method = BRANCHES if method_of(claim) == BRANCHES else None
    return proof_of(claim, {"tree"}, method)["tree"], method is None


def no_sieve(node: Node[State], skipped: set[int], few: int) -> set[int]:
    return node.candidates - skipped


@dataclass(frozen=True)
class CaseTree(Generic[State]):
    """The rules of one claim's tree.

    `refine(node, j)` gives the cells for U followed by j. If they are false, j is closed. That may be so only
    if no shattered set of s choices consists of U, j and some of the node's candidates.

    `close`, for a claim that has it, checks the `labels` with which an entry may end a case that is open.

    `sieve(node, skipped, few)` only saves time. It gives the node's candidates, less those `skipped` and less
    any that it finds to be closed. It may stop looking once no more than `few` are left.
    """

    s: int
    has_leaves: bool
    refine: Callable[[Node[State], int], State | None]
    work: Work
    sieve: Callable[[Node[State], set[int], int], set[int]] = no_sieve
    close: Callable[[State, list[int], Json], None] | None = None
    choice: str = "coordinate"

    def check(self, tree: Json, cells: State, candidates: Iterable[int]) -> None:
        """The tree is a node, for which U is empty."""
        self._check_node(tree, Node([], cells, set(candidates)))

    def _check_node(self, entries: Json, node: Node[State]) -> None:
        items(entries, "a node")
        U, r = node.chosen, self.s - len(node.chosen)
        if self.has_leaves:
            # The node has its own copy of the candidates.
            node.candidates = set(node.candidates)
        else:
            # The closed candidates cease to be candidates. If fewer than r survive, the node must be empty.
            node.candidates = self._survivors(node, entries, r)
            may_go_on = len(node.candidates) >= r or not entries
            require(may_go_on, "after choosing {}, under {} candidates survive, but the tree goes on", U, r)
        self.work.spend(20 + 2 * len(node.candidates))
        for entry in entries:
            if type(entry) is list and len(entry) == 2:
                self._check_branch(node, *entry)
            elif type(entry) is dict and self.close is not None:
                record(entry, "a tree entry", {"coordinate", "labels"})
                self.close(*self._open_case(node, entry["coordinate"]), entry["labels"])
            else:
                self._check_leaf(node, entry)
        # When its entries are done, the node must have fewer than r candidates.
        left = len(node.candidates)
        require(left < r, "after choosing {}, {} candidates are left; at most {} may be", U, left, r - 1)

    def _survivors(self, node: Node[State], entries: list[Json], r: int) -> set[int]:
        """A new set, of the candidates that are not closed.

        Shortcut: a candidate that an entry names is kept untested, since that entry fails if it is closed.
        Shortcut: an empty node needs only that fewer than r survive, so it keeps so few untested.
        """
        named = {j for j in map(_named_by, entries) if type(j) is int and j in node.candidates}
        few = 0 if entries else r - 1
        others = self.sieve(node, named, few)
        return named | (others if len(others) <= few else {j for j in others if self.refine(node, j)})

    def _check_leaf(self, node: Node[State], j: Json) -> None:
        """For `j`, no cell may remain. The method `branches` has no such entry."""
        require(self.has_leaves, "an entry must be [j, inner], not {}", j)
        refined = self._take(node, j)
        require(not refined, "after choosing {}, refining by {} is not empty", node.chosen, j)

    def _check_branch(self, node: Node[State], j: Json, inner: Json) -> None:
        """For `[j, inner]`, some cell must remain, |U| + 1 must be less than s, and `inner` is a node."""
        refined, chosen = self._open_case(node, j)
        require(len(chosen) < self.s, "the tree branches on {}, a set of the full size", chosen)
        self._check_node(inner, Node(chosen, refined, node.candidates))

    def _open_case(self, node: Node[State], j: Json) -> tuple[State, list[int]]:
        """The refined cells, of which some must remain, and U followed by j."""
        refined = self._take(node, j)
        if not refined:
            raise rejection("after choosing {}, the tree branches on {}, which is empty", node.chosen, j)
        return refined, [*node.chosen, j]

    def _take(self, node: Node[State], j: Json) -> State | None:
        """j must be one of the node's candidates, and then ceases to be one. Refine the cells by j."""
        integer(j, f"a tree entry's {self.choice}")
        if j not in node.candidates:
            raise rejection(f"after choosing {{}}, {self.choice} {{}} is not a candidate", node.chosen, j)
        node.candidates.remove(j)
        return self.refine(node, j)


def _named_by(entry: Json) -> Json:
    """What stands in the place of j in an entry that may be malformed."""
    if type(entry) is dict:
        return entry.get("coordinate")
    return entry[0] if type(entry) is list and entry else None


def without_twins(groupings: Iterable[Hashable]) -> list[int]:
    """The choices that have no earlier twin. Two are twins if they put the rows into the same groups."""
    first: dict[Hashable, int] = {}
    for j, grouping in enumerate(groupings):
        first.setdefault(grouping, j)
    return list(first.values())
