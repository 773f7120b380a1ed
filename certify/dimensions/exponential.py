"""The rule for the ℓ-exponential dimension (Definition 3.5, over sets of coordinates).

A subset of a shattered set need not be shattered, so the rule bounds how many patterns a choice can still
reach. Some subset of each size is shattered, so the first size to be refuted ends the search. Twins and
constant coordinates add no patterns, but they do count towards the size. docs/claims.md has the arguments.
"""

from typing import Any, NamedTuple

import numpy as np

from certify.dimensions.cells import cube_ceiling, numbered, untwinned
from certify.dimensions.ds import DSRule
from certify.dimensions.natarajan import only_cubes
from certify.dimensions.prover import Proof
from certify.dimensions.rule import Rule
from certify.dimensions.tasks import Choices
from certify.model.classes import HypothesisClass, Labels, SetFamily, distinct_rows


class Choice(NamedTuple):
    chosen: tuple[int, ...]
    patterns: int  # on the chosen coordinates
    rows: Labels  # one row for each pattern on the chosen coordinates and the candidates, and maybe more
    # Once the candidates are known: for each, the patterns with it, and the most that a full set can have.
    outlook: dict[int, tuple[int, int]] | None = None


class ExponentialRule(Rule[Choice]):
    def __init__(self, H: HypothesisClass, list_size: int) -> None:
        self.list_size = list_size
        self.table = np.array([numbered(column) for column in H.rows.T]).T
        self.ceiling = min(H.coordinates, cube_ceiling(len(H), list_size))
        self.candidates = untwinned(H)

    def candidates_for(self, size: int) -> list[int]:
        """Twins are needed where the other coordinates are too few to make up the size."""
        return self.candidates if len(self.candidates) >= size else list(range(len(self.table[0])))

    def root(self) -> Choice:
        return Choice((), 1, np.arange(len(self.table)))

    def restrict(self, state: Choice, candidates: list[int], depth: int, size: int) -> Choice:
        needed = size - depth
        if len(candidates) < needed:
            return state
        table, first = distinct_rows(self.table[state.rows][:, [*state.chosen, *candidates]])
        opens = np.concatenate(([True], (table[1:, :depth] != table[:-1, :depth]).any(axis=1)))
        starts, cell = np.flatnonzero(opens), opens.cumsum()
        sizes = np.diff(starts, append=len(table))
        keys = np.sort(np.ascontiguousarray(table[:, depth:].T) + cell * len(self.table))
        labels = np.add.reduceat(np.diff(keys, prepend=0) > 0, starts, axis=1, dtype=np.int64)
        largest = np.sort(labels, axis=0)[-needed:]
        others = np.ones_like(sizes)
        for counts in largest[1:]:
            others = np.minimum(others * counts, sizes)
        reach = np.minimum(np.minimum(labels, largest[0]) * others, sizes).sum(axis=1)
        outlook = zip(labels.sum(axis=1).tolist(), reach.tolist(), strict=True)
        return state._replace(rows=state.rows[first], outlook=dict(zip(candidates, outlook, strict=True)))

    def refine(self, state: Choice, j: int, depth: int, size: int) -> Choice | None:
        if state.outlook is None:  # the search is retracing its path to a node
            return Choice((*state.chosen, j), 0, state.rows)
        patterns, reach = state.outlook[j]
        return (
            Choice((*state.chosen, j), patterns, state.rows)
            if reach >= (self.list_size + 1) ** size
            else None
        )

    def promise(self, state: Choice) -> int:
        # The full search takes the most telling coordinate first: its later cases must do without it.
        return -state.patterns

    def cost(self, state: Choice, depth: int) -> int:
        return 1 + len(self.table) // 16

    def proof(self, choices: Choices) -> Proof:
        return {"coordinates": choices}


class ExponentialAsDSRule(DSRule):
    """With at most ℓ+1 labels at each coordinate, (ℓ+1)^s patterns on s coordinates are a cube."""

    def proof(self, choices: Choices) -> Proof:
        return {"coordinates": choices}


def exponential_rule(H: HypothesisClass | SetFamily, list_size: int) -> Rule[Any]:
    return (
        ExponentialAsDSRule(H, list_size)
        if only_cubes(H, list_size)
        else ExponentialRule(H.table(), list_size)
    )
