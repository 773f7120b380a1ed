"""The ℓ-Littlestone dimension: the greatest depth of a full tree in which some row shows every path."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from certify.dimensions.cells import cube_ceiling, label_sets
from certify.dimensions.meter import Meter, require_proof_fits
from certify.dimensions.pairs import MAX_BITS, Pairs
from certify.dimensions.prover import Bounds, Effort, Proof, Prover, Witness
from certify.dimensions.rule import Shattered
from certify.dimensions.teaching import TeachingOrder, column_name
from certify.model.classes import HypothesisClass, SetFamily
from certify.running.clock import PastLimit
from certify.support.display import Fields

Column = list[int]  # for each label at one coordinate, the set of the rows that show it
BITS_FOR_AN_ANSWER = 1024  # that the memory takes beside the set of rows


class Node(NamedTuple):
    """A node of a mistake tree, with a subtree for each of its labels. A leaf is the index of a row."""

    coordinate: int
    labels: tuple[int, ...]
    subtrees: tuple["Node | int", ...]


def as_lists(tree: Node | int) -> Any:
    """The tree as a certificate holds it."""
    if isinstance(tree, int):
        return tree
    return [tree.coordinate, list(tree.labels), [as_lists(subtree) for subtree in tree.subtrees]]


@dataclass(frozen=True)
class MistakeTree(Witness):
    """A `tree` whose depth is the lower bound. The row at each leaf shows the path to that leaf."""

    tree: Node | int

    def fields(self, H: Any) -> Fields:
        if isinstance(self.tree, int):
            return [("Tree", "only a leaf")]
        leaves = 1
        node: Node | int = self.tree
        while isinstance(node, Node):
            leaves, node = leaves * len(node.labels), node.subtrees[0]
        return [("Tree", f"{leaves:,} leaves, with {column_name(H, self.tree.coordinate)} at the root")]

    def as_json(self) -> dict[str, Any]:
        return {"tree": as_lists(self.tree)}


class LittlestoneProver(Prover):
    """An example is a tree."""

    def __init__(self, H: HypothesisClass | SetFamily, list_size: int) -> None:
        self.H, self.ell = H, list_size
        self.ceiling = min(H.coordinates, cube_ceiling(len(H), list_size))
        self._known: _Trees | None = None

    def reach(self, value: int, effort: Effort) -> Node | int | None:
        if value == 0:
            return 0
        if value > self.ceiling:
            return None
        trees = self._trees(effort)
        return trees.find(trees.everything, value)

    def proof(self, example: Node | int) -> Proof:
        return {"tree": as_lists(example)}

    def refute(self, value: int, effort: Effort) -> Proof | None:
        if value >= self.ceiling:
            return {"levels": []}
        trees = self._trees(effort)
        return None if trees.exists(trees.everything, value + 1, trees.columns) else trees.refutation(value)

    def witness(self, bounds: Bounds) -> MistakeTree:
        return MistakeTree(bounds.example)

    def adopt(self, witness: Witness, effort: Effort) -> Node | int | None:
        """Slices of a pseudo-cube give a tree. So do those of a subclass whose rows are all hard to teach."""
        meter = Meter(effort)
        pairs = Pairs(self.H, meter)
        if isinstance(witness, TeachingOrder):
            subclass = sum(1 << u for u in witness.subclass)
            return _Trees(pairs.columns, pairs, self.ell, meter).find(subclass, witness.size)
        if isinstance(witness, Shattered):
            columns = {j: label_sets(pairs.rows[:, j]) for j in witness.coordinates}
            return _Trees(columns, pairs, self.ell, meter).find(pairs.everything, len(witness.coordinates))
        return None

    def _trees(self, effort: Effort) -> "_Trees":
        """The search, which remembers its answers from one value to the next."""
        meter = Meter(effort)
        if self._known is None:
            pairs = Pairs(self.H, meter)
            self._known = _Trees(pairs.columns, pairs, self.ell, meter)
        self._known.meter = meter
        return self._known


class _Trees:
    """A part of a subclass is the set of its rows that show one label at one coordinate.

    A subclass has a tree of depth d + 1 when, at some coordinate, more than ℓ parts have one of depth d.
    """

    def __init__(
        self, columns: dict[int, dict[int, int]], pairs: Pairs, list_size: int, meter: Meter
    ) -> None:
        self.ell, self.meter, self.cost, self.everything = list_size, meter, pairs.cost, pairs.everything
        self.twins = pairs.twins
        self.labelled = {j: column for j, column in columns.items() if len(column) > list_size}
        self.columns = [list(column.values()) for column in self.labelled.values()]
        self.answers: defaultdict[int, dict[int, bool]] = defaultdict(dict)  # by depth and subclass
        self.room = MAX_BITS // (len(pairs.rows) + BITS_FOR_AN_ANSWER) // len(pairs.rows).bit_length()

    def exists(self, rows: int, depth: int, columns: list[Column]) -> bool:
        """Whether the rows have a tree of this depth. Every coordinate with over ℓ parts is in `columns`."""
        if rows.bit_count() < (self.ell + 1) ** depth:
            return False
        if depth == 0 or depth == self.ell == 1:  # two rows differ somewhere
            return True
        answers = self.answers[depth]
        if (answer := answers.get(rows)) is None:
            answer = self._search(rows, depth, columns)
            if len(answers) >= self.room:
                answers.clear()
            answers[rows] = answer
        return answer

    def _search(self, rows: int, depth: int, columns: list[Column]) -> bool:
        ell, least = self.ell, (self.ell + 1) ** (depth - 1)
        splitting, choices = [], []
        self.meter.spend(20 + 3 * self.cost * sum(map(len, columns)))
        for column in columns:
            parts = [part for showing in column if (part := rows & showing)]
            if len(parts) > ell:
                splitting.append(parts)
                large = [part for part in parts if part.bit_count() >= least]
                if len(large) > ell:
                    large.sort(key=int.bit_count)
                    choices.append(large)
        if len(splitting) < depth:  # no path uses a coordinate twice
            return False
        # The most even split is the likeliest to succeed, and its smallest part the quickest to fail.
        choices.sort(key=lambda parts: -parts[-ell - 1].bit_count())
        for parts in choices:
            wanted, spare = ell + 1, len(parts) - ell - 1
            for part in parts[spare:] + parts[:spare][::-1]:
                if self.exists(part, depth - 1, splitting):
                    wanted -= 1
                    if wanted == 0:
                        return True
                elif (spare := spare - 1) < 0:
                    break
        return False

    def find(self, rows: int, depth: int) -> Node | int | None:
        """A tree of this depth that the rows have, if there is one."""
        return self._tree(rows, depth) if self.exists(rows, depth, self.columns) else None

    def _tree(self, rows: int, depth: int) -> Node | int:
        if depth == 0:
            return (rows & -rows).bit_length() - 1
        least = (self.ell + 1) ** (depth - 1)
        choices = [(j, parts) for j in self.labelled if len(parts := self._parts(rows, j, least)) > self.ell]
        choices.sort(key=lambda choice: -choice[1][-self.ell - 1][1].bit_count())
        for j, parts in choices:
            deep = (part for part in reversed(parts) if self.exists(part[1], depth - 1, self.columns))
            if len(taken := sorted(islice(deep, self.ell + 1))) > self.ell:
                labels, chosen = zip(*taken, strict=True)
                return Node(j, labels, tuple(self._tree(part, depth - 1) for part in chosen))
        raise AssertionError("the rows have no such tree")

    def refutation(self, value: int) -> Proof:
        """The proof of `littlestone-at-most`, for a value that is true."""
        levels: list[list[list[int]]] = []
        level = [self.everything]
        for depth in range(value, 0, -1):
            following: dict[int, list[int]] = {}
            for i, rows in enumerate(level):
                self._close(rows, i, depth, following)
                require_proof_fits(len(following) + sum(map(len, levels)))
                if len(following) * self.everything.bit_length() > MAX_BITS:
                    raise PastLimit(f"a level of the proof would pass the size limit of {MAX_BITS:,} bits")
            if not following:
                break
            levels.append(list(following.values()))
            level = list(following)
        return {"levels": levels}

    def _close(self, rows: int, i: int, depth: int, following: dict[int, list[int]]) -> None:
        """List parts of subclass i that have no tree of this depth, until no coordinate has over ℓ open."""
        split = {j: parts for j in self.labelled if len(parts := self._parts(rows, j, 1)) > self.ell}
        if sum(self.twins[j] for j in split) <= depth:  # the checker counts every coordinate
            return
        least, columns = (self.ell + 1) ** depth, [[part for _, part in parts] for parts in split.values()]
        for j, parts in split.items():
            still_open = [
                (a, part) for a, part in parts if part.bit_count() >= least and part not in following
            ]
            shallow = ((a, part) for a, part in still_open if not self.exists(part, depth, columns))
            for a, part in islice(shallow, max(len(still_open) - self.ell, 0)):
                following[part] = [i, j, a]

    def _parts(self, rows: int, j: int, least: int) -> list[tuple[int, int]]:
        """Each label at j with its part, if that has `least` rows or more. The smallest comes first."""
        column = self.labelled[j]
        self.meter.spend(5 + 3 * self.cost * len(column))
        parts = [(a, part) for a, showing in column.items() if (part := rows & showing).bit_count() >= least]
        return sorted(parts, key=lambda labelled: labelled[1].bit_count())
