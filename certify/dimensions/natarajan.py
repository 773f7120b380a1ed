"""The rule for the ℓ-Natarajan dimension: the DS rule, and then a search for a cube among its patterns.

A cube is a pseudo-cube, so the DS rule loses none, and its argument about twins carries over.
"""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from certify.dimensions.cells import FEW_ROWS, LabelSets, cube_ceiling, untwinned
from certify.dimensions.ds import ENTRY_COST, Cells, DSRule, cell_cost, core, sieve_gain
from certify.dimensions.prover import Proof
from certify.dimensions.rule import Rule, Shattered, State
from certify.dimensions.tasks import Choices, Compiled, Costs
from certify.model.classes import HypothesisClass, Labels, SetFamily
from certify.model.peeling import Pattern, peel

Slices = dict[int, set[Pattern]]


def only_cubes(H: HypothesisClass | SetFamily, list_size: int) -> bool:
    """Whether no coordinate shows over ℓ+1 labels. Then every (ℓ+1)-pseudo-cube is a cube."""
    if isinstance(H, SetFamily) or H.alphabet_size <= list_size + 1:
        return True
    return all(len(set(column.tolist())) <= list_size + 1 for column in H.rows.T)


def find_cube(
    patterns: Iterable[Pattern], dimension: int, side: int, tick: Callable[[], None]
) -> tuple[list[list[int]] | None, list[int]]:
    """The sides of a cube among the patterns, or None; and the labels tried, which prove there is none.

    It takes `side` labels in the first direction, and goes on with the patterns that all of them continue to.

    >>> find_cube([(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)], 2, 2, lambda: None)[0]
    [[0, 1], [0, 2]]
    """

    def large(slices: Slices, chosen: Pattern) -> tuple[Slices, Pattern]:
        least = side ** (dimension - len(chosen) // side - 1)
        return {a: rests for a, rests in sorted(slices.items()) if len(rests) >= least}, chosen

    if dimension == 0:
        return [], []
    tried: list[int] = []
    stack = [large(_slices(patterns), ())]
    while stack:
        tick()
        slices, chosen = stack[-1]
        needed = side - len(chosen) % side
        if len(slices) < needed:
            stack.pop()
            continue
        label = min(slices, key=lambda a: len(slices[a]))
        common, chosen = slices.pop(label), (*chosen, label)
        tried.append(label)
        if len(chosen) == side * dimension:
            return [sorted(chosen[i : i + side]) for i in range(0, len(chosen), side)], tried
        inner = _slices(common) if needed == 1 else {a: rests & common for a, rests in slices.items()}
        stack.append(large(inner, chosen))
    return None, tried


def _slices(patterns: Iterable[Pattern]) -> Slices:
    slices: Slices = defaultdict(set)
    for p in patterns:
        slices[p[0]].add(p[1:])
    return slices


class Survivors(NamedTuple):
    """The cells of the DS rule as arrays of rows, whose cost does not grow with the number of labels."""

    patterns: list[Pattern]
    rows: Labels
    cell: Labels  # for each of those rows, the place of its pattern
    smallest: int  # the rows in the smallest cell


class NatarajanRule(Rule[State]):
    """The search for a cube, in whichever form the cells of the DS rule are held."""

    H: HypothesisClass | SetFamily
    costs: Costs

    @abstractmethod
    def patterns(self, state: State) -> list[Pattern]:
        """Those that have survived."""

    def confirms(self, state: State, depth: int) -> bool:
        patterns, side = self.patterns(state), self.list_size + 1
        if depth == 0 or len(patterns) == side ** (depth + 1):
            return True  # a pseudo-cube on one coordinate is a cube, and so is one of the least size
        sides, _ = find_cube(patterns, depth + 1, side, self.clock.mind_the_time)
        return sides is not None

    def proof(self, choices: Choices) -> Proof:
        return {"coordinates": choices, "labels": self.shattered(choices).cube}

    def shattered(self, choices: Choices) -> Shattered:
        patterns = set(map(tuple, self.H.table().rows[:, list(choices)].tolist()))
        patterns.difference_update(peel(patterns, self.list_size))
        sides, _ = find_cube(patterns, len(choices), self.list_size + 1, lambda: None)
        return Shattered(choices, cube=tuple(map(tuple, sides or ())))

    def refutation(self, tree: list[Any], size: int, has_leaves: bool) -> Proof:
        self._add_labels(tree, self.root, 0, size)
        return super().refutation(tree, size, has_leaves)

    def _add_labels(self, node: list[Any], state: Callable[[], Any], depth: int, size: int) -> None:
        """Where the search found no cube, add the labels tried. A state is made only if a case needs it."""
        for entry in node:
            if isinstance(entry, dict):
                left = self._follow(state, entry["coordinate"], depth, size)
                _, entry["labels"] = find_cube(
                    self.patterns(left), depth + 1, self.list_size + 1, lambda: None
                )
            elif isinstance(entry, list) and entry[1]:
                inner = cache(partial(self._follow, state, entry[0], depth, size))
                self._add_labels(entry[1], inner, depth + 1, size)

    def _follow(self, state: Callable[[], State], j: int, depth: int, size: int) -> Any:
        return self.refine(state(), j, depth, size)

    def compiled(self) -> Compiled | None:
        from certify.dimensions.compiled.choice import natarajan_engine

        return natarajan_engine(self.H.table(), self.list_size, self.costs)


class NatarajanOnSets(NatarajanRule[Cells], DSRule):
    """The DS rule's own cells, which are the quicker form for a class of few rows."""

    def patterns(self, state: Cells) -> list[Pattern]:
        return list(state)


class NatarajanOnArrays(NatarajanRule[Survivors]):
    def __init__(self, H: HypothesisClass, list_size: int) -> None:
        self.H, self.list_size, self.candidates = H, list_size, untwinned(LabelSets(H))
        self.costs = Costs(ENTRY_COST, cell_cost(len(H), H.alphabet_size), 1)
        self.sieve_gain = sieve_gain(H, len(self.candidates))
        self.ceiling = min(len(self.candidates), cube_ceiling(len(H), list_size))
        self.columns = {j: np.unique(H.rows[:, j], return_inverse=True) for j in range(H.coordinates)}

    def root(self) -> Survivors:
        return Survivors([()], np.arange(len(self.H)), np.zeros(len(self.H), np.int64), len(self.H))

    def refine(self, state: Survivors, j: int, depth: int, size: int) -> Survivors | None:
        side, (labels, numbers) = self.list_size + 1, self.columns[j]
        keys, part, sizes = np.unique(
            state.cell * len(labels) + numbers[state.rows], return_inverse=True, return_counts=True
        )
        cell, number = np.divmod(keys, len(labels))
        large = sizes >= side ** (size - depth - 1)
        places = np.flatnonzero(
            large & (np.bincount(cell[large], minlength=len(state.patterns)) >= side)[cell]
        )
        if len(places) < side ** (depth + 1):
            return None
        found = zip(cell[places].tolist(), labels[number[places]].tolist(), places.tolist(), strict=True)
        kept = core({(*state.patterns[c], a): place for c, a, place in found}, depth, self.list_size)
        if kept is None:
            return None
        places, renumbered = np.array(list(kept.values())), np.full(len(keys), -1)
        renumbered[places] = np.arange(len(places))
        cell = renumbered[part]
        return Survivors(list(kept), state.rows[cell >= 0], cell[cell >= 0], int(sizes[places].min()))

    def promise(self, state: Survivors) -> int:
        return state.smallest * (len(self.H) + 1) + len(state.patterns)

    def cost(self, state: Survivors, depth: int) -> int:
        return self.costs.steps(len(state.patterns), depth)

    def patterns(self, state: Survivors) -> list[Pattern]:
        return state.patterns


class NatarajanAsDSRule(DSRule):
    """For a class in which every pseudo-cube is a cube."""

    def proof(self, choices: Choices) -> Proof:
        return {"coordinates": choices, "labels": self.shattered(choices).cube}

    def shattered(self, choices: Choices) -> Shattered:
        H = self.H
        sides = [[0, 1] if isinstance(H, SetFamily) else np.unique(H.rows[:, j]).tolist() for j in choices]
        return Shattered(choices, cube=tuple(map(tuple, sides)))


def natarajan_rule(H: HypothesisClass | SetFamily, list_size: int) -> Rule[Any]:
    if only_cubes(H, list_size):
        return NatarajanAsDSRule(H, list_size)
    return (NatarajanOnSets if len(H) <= FEW_ROWS else NatarajanOnArrays)(H.table(), list_size)
