"""The rules for the graph dimension (section 3.3.2). They choose among pairs (coordinate, label).

A sequence is shattered around a pivot exactly when the pairs of its points and their pivot labels are
shattered by the binary class that says which pairs each row holds.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from certify.dimensions.cells import FEW_CELLS, cube_ceiling
from certify.dimensions.ds import Cells, DSRule
from certify.dimensions.prover import Proof
from certify.dimensions.rule import Rule, Shattered, State
from certify.dimensions.tasks import Choices
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.list_classes import ListClass
from certify.support.bitsets import to_bits

Pair = tuple[int, int]
Taken = tuple[set[int], Cells]  # the points taken, and the cells of their pairs
PLAIN_PAIR_BITS = 2**24  # rows × pairs, past which the compiled engine's sparse cells pay from the start


def pairs_held(H: HypothesisClass | ListClass) -> tuple[list[Pair], HypothesisClass | SetFamily]:
    """The pairs that some row holds, in order; and the binary class that says which each row holds."""
    pairs: list[Pair] = []
    if isinstance(H, HypothesisClass) and 0 < H.rows.size <= FEW_CELLS:
        pairs = [(j, a) for j, column in enumerate(H.rows.T.tolist()) for a in sorted(set(column))]
        # A smaller label is an earlier pair, so the order of the rows is reversed.
        table = [[row[j] == a for j, a in pairs] for row in reversed(H.rows.tolist())]
        return pairs, HypothesisClass(np.array(table, np.uint8), 2)
    rows, places = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    for j in range(H.coordinates):
        if isinstance(H, ListClass):
            held = [(u, a) for u, row in enumerate(H.rows) for a in row[j]]
            owners, column = np.array(held, np.int64).reshape(-1, 2).T
        else:
            owners, column = np.arange(len(H)), H.rows[:, j]
        labels, numbers = np.unique(column, return_inverse=True)
        rows.append(owners)
        places.append(numbers + len(pairs))
        pairs += [(j, a) for a in labels.tolist()]
    return pairs, SetFamily.from_pairs(np.concatenate(rows), np.concatenate(places), (len(H), len(pairs)))


class PairRule(Rule[State]):
    """Chooses places in `pairs`. The result is the same for every list size, so its claims name none."""

    pairs: list[Pair]

    def at(self, coordinates: Sequence[int]) -> list[int]:
        return [place for place, (j, _) in enumerate(self.pairs) if j in coordinates]

    def proof(self, choices: Choices) -> Proof:
        return self.shattered(choices).as_json()

    def shattered(self, choices: Choices) -> Shattered:
        chosen = [self.pairs[place] for place in choices]
        return Shattered(tuple(j for j, _ in chosen), pivot=tuple(a for _, a in chosen))


class GraphRule(PairRule[Cells], DSRule):
    """The VC dimension over pairs. Only lists let a shattered sequence repeat a point."""

    def __init__(self, H: HypothesisClass | SetFamily | ListClass, list_size: int) -> None:
        family: HypothesisClass | SetFamily
        if isinstance(H, SetFamily):
            # The two pairs at a point are twins, so the first of them stands for both, as it does in a table.
            self.pairs, family = [(j, 0) for j in range(H.coordinates)], H
        else:
            self.pairs, family = pairs_held(H)
        super().__init__(family, 1)
        self.ceiling = min(self.ceiling, H.coordinates * (H.list_size() if isinstance(H, ListClass) else 1))

    @cached_property
    def holding(self) -> dict[int, int]:
        """For each candidate, the rows that hold its pair."""
        if isinstance(self.H, HypothesisClass):
            return {j: self.columns[j][1] for j in range(len(self.pairs))}
        (starts, rows), m = self.H.columns(), len(self.H)
        return {
            j: to_bits(np.bincount(rows[starts[j] : starts[j + 1]], minlength=m) > 0)
            for j in range(len(self.pairs))
        }

    def needs_compiled(self) -> bool:
        return len(self.H) * len(self.candidates) > PLAIN_PAIR_BITS

    def refine(self, state: Cells, j: int, depth: int, size: int) -> Cells | None:
        """The DS rule's result, sooner: with two labels, the core is empty as soon as one part is lost."""
        least, rows, parts = 2 ** (size - depth - 1), self.holding[j], {}
        for pattern, cell in state.items():
            inside = cell & rows
            if inside.bit_count() < least or (cell ^ inside).bit_count() < least:
                return None
            parts[(*pattern, 0)], parts[(*pattern, 1)] = cell ^ inside, inside
        return parts


class DistinctGraphRule(PairRule[Taken]):
    """No point may be repeated, as the proof of Theorem 3.4 needs.

    Twin pairs stay among the candidates, since a pair's twin may lie at a point that is taken.
    """

    def __init__(self, C: ListClass, list_size: int) -> None:
        self.binary = GraphRule(C, list_size)
        self.pairs = self.binary.pairs
        self.candidates = self.binary.candidates = list(range(len(self.pairs)))
        self.ceiling = min(C.coordinates, cube_ceiling(len(C), 1))

    def root(self) -> Taken:
        return set(), self.binary.root()

    def refine(self, state: Taken, j: int, depth: int, size: int) -> Taken | None:
        taken, point = state[0], self.pairs[j][0]
        cells = None if point in taken else self.binary.refine(state[1], j, depth, size)
        return None if cells is None else (taken | {point}, cells)

    def promise(self, state: Taken) -> int:
        return self.binary.promise(state[1])

    def cost(self, state: Taken, depth: int) -> int:
        return self.binary.cost(state[1], depth)
