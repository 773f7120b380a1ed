"""The case tree, which proves every `-at-most` claim: no s choices are shattered.

docs/format.md gives the walk under "The tree". A claim supplies its candidates and its way to refine.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from checker.core.compute.work import Work
from checker.core.syntax.errors import rejection, require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, record

State = TypeVar("State")


@dataclass(slots=True)
class Node(Generic[State]):
    """What a node is checked with: the list U, the cells, and the candidates that it has left."""

    chosen: list[int]
    cells: State
    candidates: set[int]


@dataclass(frozen=True)
class CaseTree(Generic[State]):
    """The rules of one claim's tree.

    `refine(node, j)` gives the cells for U followed by j. They may be false only if no shattered set of s
    choices consists of U, j and some of the node's candidates. `close`, for a claim that has it, checks the
    `labels` with which an entry may end a case that refinement leaves open.
    """

    s: int
    refine: Callable[[Node[State], int], State | None]
    work: Work
    close: Callable[[State, list[int], Json], None] | None = None
    choice: str = "coordinate"

    def check(self, tree: Json, cells: State, candidates: Iterable[int]) -> None:
        """The tree is a node, for which U is empty."""
        self._check_node(tree, Node([], cells, set(candidates)))

    def _check_node(self, entries: Json, node: Node[State]) -> None:
        self.work.spend(20 + 2 * len(node.candidates))
        for entry in items(entries, "a node"):
            if type(entry) is list and len(entry) == 2:
                self._check_branch(node, *entry)
            elif type(entry) is dict and self.close is not None:
                record(entry, "a tree entry", {"coordinate", "labels"})
                self.close(*self._open_case(node, entry["coordinate"]), entry["labels"])
            else:
                self._check_leaf(node, entry)
        # When its entries are done, the node must have fewer than s - |U| candidates.
        U, left, most = node.chosen, len(node.candidates), self.s - len(node.chosen) - 1
        require(left <= most, "after choosing {}, {} candidates are left; at most {} may be", U, left, most)

    def _check_leaf(self, node: Node[State], j: Json) -> None:
        """For `j`, no cell may remain."""
        refined = self._take(node, j)
        require(not refined, "after choosing {}, refining by {} is not empty", node.chosen, j)

    def _check_branch(self, node: Node[State], j: Json, inner: Json) -> None:
        """For `[j, inner]`, some cell must remain, |U| + 1 must be less than s, and `inner` is a node."""
        refined, chosen = self._open_case(node, j)
        require(len(chosen) < self.s, "the tree branches on {}, a set of the full size", chosen)
        self._check_node(inner, Node(chosen, refined, set(node.candidates)))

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


def without_twins(groupings: Iterable[Hashable]) -> list[int]:
    """The choices that have no earlier twin. Two are twins if they put the rows into the same groups."""
    first: dict[Hashable, int] = {}
    for j, grouping in enumerate(groupings):
        first.setdefault(grouping, j)
    return list(first.values())
