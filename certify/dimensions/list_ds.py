"""The rule for the ℓ-DS dimension of a class of list predictors (section 3.2).

A cell holds the predictors that realise its pattern, so cells overlap. Twins stay among the candidates: one
predictor can realise two patterns that differ at one twin only.
"""

from functools import cached_property

import numpy as np

from certify.dimensions.ds import Cells, cell_cost, refined
from certify.dimensions.prover import Proof
from certify.dimensions.rule import Rule
from certify.dimensions.tasks import Choices
from certify.model.list_classes import ListClass
from certify.running.clock import PastLimit
from certify.support.bitsets import to_bits

MAX_PATTERNS = 2**19  # in one case: peeling them takes seconds, and a checker must do it again


class ListDSRule(Rule[Cells]):
    def __init__(self, C: ListClass, list_size: int) -> None:
        self.C, self.list_size = C, list_size
        self.candidates = list(range(C.coordinates))
        self.least = [1]  # for each dimension, how many predictors it takes to realise a pseudo-cube
        while self.least[-1] <= len(C):
            self.least.append(-(-self.least[-1] * (list_size + 1) // C.list_size()))
        self.ceiling = min(C.coordinates, len(self.least) - 2) if list_size < C.alphabet_size else 0

    @cached_property
    def columns(self) -> list[dict[int, int]]:
        everyone = np.arange(len(self.C))
        return [
            {a: to_bits(np.isin(everyone, rows)) for a, rows in self.C.showing(j).items()}
            for j in self.candidates
        ]

    def root(self) -> Cells:
        return {(): (1 << len(self.C)) - 1}

    def refine(self, state: Cells, j: int, depth: int, size: int) -> Cells | None:
        if len(state) * min(len(self.columns[j]), self.list_size + 1) > MAX_PATTERNS:
            raise PastLimit(f"one case of the search would be past the limit of {MAX_PATTERNS:,} patterns")
        return refined(state, self.columns[j], depth, self.least[size - depth - 1], self.list_size)

    def promise(self, state: Cells) -> int:
        return min(map(int.bit_count, state.values())) * MAX_PATTERNS + len(state)

    def cost(self, state: Cells, depth: int) -> int:
        return len(state) * (cell_cost(len(self.C), self.C.alphabet_size) + depth)

    def proof(self, choices: Choices) -> Proof:
        cells = self.root()
        for depth, j in enumerate(choices):
            least = self.least[len(choices) - depth - 1]
            cells = refined(cells, self.columns[j], depth, least, self.list_size) or {}
        first_rows = [[(cell & -cell).bit_length() - 1, p] for p, cell in sorted(cells.items())]
        return {"coordinates": choices, "patterns": first_rows}
