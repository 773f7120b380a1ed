"""The rule for the ℓ-exponential dimension (Definition 3.5, over sets of coordinates).

A subset of a shattered set need not be shattered, so the rule bounds how many patterns a choice can still
reach. Some subset of each size is shattered, so the first size to be refuted ends the search. Twins and
constant coordinates add no patterns, but they do count towards the size. docs/claims.md has the arguments.
"""

from collections import defaultdict
from functools import cached_property
from math import comb, prod
from random import Random
from typing import Any, NamedTuple

import numpy as np

from certify.dimensions.cells import FEW_CELLS, LabelSets, cube_ceiling, numbered_columns, untwinned
from certify.dimensions.changes import changes_proof, joining_tree
from certify.dimensions.ds import DSRule
from certify.dimensions.natarajan import only_cubes
from certify.dimensions.prover import Proof
from certify.dimensions.rule import Rule
from certify.dimensions.tasks import Choices, Compiled, Costs
from certify.model.classes import HypothesisClass, Labels, SetFamily, distinct_rows
from certify.running.clock import Clock

FEW_SETS = 10_000  # up to here the case tree is small, and every checker reads that form
SHORTCUT_WORK = 2**32  # rows² × coordinates: joining the rows by a tree then takes a few seconds
CLIMBS = 16


class Choice(NamedTuple):
    chosen: tuple[int, ...]
    patterns: int  # on the chosen coordinates
    rows: Labels  # one row for each pattern on the chosen coordinates and the candidates, and maybe more
    # Once the candidates are known: for each, the patterns with it, and the most that a full set can have.
    outlook: dict[int, tuple[int, int]] | None = None


def _climb(table: Labels, size: int, target: int, clock: Clock) -> Choices | None:
    """From a few seeded sets, exchange one coordinate at a time for the one that gives the most patterns."""
    (m, n), random = table.shape, Random(0)
    for _ in range(CLIMBS):
        chosen, patterns, before = random.sample(range(n), size), 0, -1
        while before < patterns < target:
            before = patterns
            for _ in range(size):
                clock.mind_the_time()
                del chosen[0]
                cell = np.zeros(m, np.int64)
                for j in chosen:
                    cell = np.unique(cell * m + table[:, j], return_inverse=True)[1]
                counts = np.count_nonzero(np.diff(np.sort(cell * m + table.T)), axis=1) + 1
                counts[chosen] = 0
                chosen.append(int(counts.argmax()))
                patterns = counts.max()
        if patterns >= target:
            return tuple(sorted(chosen))
    return None


def _outlooks_by_loops(
    rows: list[list[int]], chosen: Choices, candidates: list[int], needed: int
) -> dict[int, tuple[int, int]]:
    """The outlooks of `ExponentialRule.restrict`, for a table so small that NumPy would only slow it."""
    cells = defaultdict(set)
    for row in rows:
        cells[tuple([row[j] for j in chosen])].add(tuple([row[j] for j in candidates]))
    outlooks = dict.fromkeys(candidates, (0, 0))
    for cell in cells.values():
        counts = [len(set(column)) for column in zip(*cell, strict=True)]
        least, *others = sorted(counts)[-needed:]
        for j, count in zip(candidates, counts, strict=True):
            patterns, reach = outlooks[j]
            outlooks[j] = patterns + count, reach + min(min(count, least) * prod(others), len(cell))
    return outlooks


class ExponentialRule(Rule[Choice]):
    best_first = True  # the later cases must then do without the most telling coordinate

    def __init__(self, H: HypothesisClass, list_size: int) -> None:
        self.H, self.list_size = H, list_size
        self.ceiling = min(H.coordinates, cube_ceiling(len(H), list_size))
        self.candidates = untwinned(LabelSets(H))
        self.costs = Costs(1 + len(H) // 16, 0, 0)

    @cached_property
    def table(self) -> Labels:
        return numbered_columns(self.H).T

    def candidates_for(self, size: int) -> list[int]:
        """Twins are needed where the other coordinates are too few to make up the size."""
        return self.candidates if len(self.candidates) >= size else list(range(self.H.coordinates))

    def root(self) -> Choice:
        return Choice((), 1, np.arange(len(self.H)))

    def restrict(self, state: Choice, candidates: list[int], depth: int, size: int) -> Choice:
        needed = size - depth
        if len(candidates) < needed:
            return state
        if self.H.rows.size <= FEW_CELLS:
            outlooks = _outlooks_by_loops(self.H.rows.tolist(), state.chosen, candidates, needed)
            return Choice(state.chosen, state.patterns, state.rows, outlooks)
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
        return state.patterns

    def cost(self, state: Choice, depth: int) -> int:
        return self.costs.entry

    def proof(self, choices: Choices) -> Proof:
        return {"coordinates": choices}

    def shortcut(self, size: int) -> tuple[Choices | None, Proof | None] | None:
        (m, n), target = self.H.rows.shape, (self.list_size + 1) ** size
        if comb(n, size) <= FEW_SETS or m * m * n > SHORTCUT_WORK or target > m:
            return None
        # Each edge of a tree has a change, so some `size` coordinates have their share of the m - 1 edges.
        if n + size * (m - 1) < n * target and (
            proof := changes_proof(self.table, self._joining_tree, size, target)
        ):
            return None, proof
        found = _climb(self.table, size, target, self.clock)
        return None if found is None else (found, None)

    @cached_property
    def _joining_tree(self) -> Labels:
        return joining_tree(self.table)

    def compiled(self) -> Compiled | None:
        from certify.dimensions.compiled.choice import exponential_engine

        return exponential_engine(self.H, self.list_size, self.costs)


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
