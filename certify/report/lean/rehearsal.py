"""The kernel's checks of checker/lean/Sauer/Kernel, run first in Python to count their steps.

Nothing rests on this module: it only keeps us from writing a file that Lean would not finish. Its
methods have the names of the Lean functions that they follow. A set of rows is the bits of an integer.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from certify.model.classes import HypothesisClass, Labels
from certify.support.bitsets import to_bits
from certify.support.errors import InputError

Column = tuple[int, ...]  # the parts into which a coordinate splits the rows

# Each limit is a minute or two for Lean. The kernel keeps every term that it has computed, so a
# theorem at the limit also takes a few gigabytes.
MAX_ROWS = 5000
MAX_COORDINATES = 500
MAX_CELLS = 25_000
MAX_STEPS = 300_000


def require_class_fits(H: HypothesisClass) -> None:
    for count, limit, unit in (
        (len(H), MAX_ROWS, "rows"),
        (H.coordinates, MAX_COORDINATES, "coordinates"),
        (len(H) * H.coordinates, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"the class has {count:,} {unit}, past the limit of {limit:,} for Lean's kernel")


class Rehearsal:
    """The work for one theorem, which is refused once it passes the limit."""

    def __init__(self, theorem: str, list_size: int = 1) -> None:
        self.theorem, self.list_size, self.steps = theorem, list_size, 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise InputError(
                f"the theorem {self.theorem} is past the limit of {MAX_STEPS:,} steps for Lean's kernel"
            )

    def read(self, rows: int, coordinates: Sequence[int], labels: int) -> None:
        """Walk along each row to each of the coordinates, and compare with so many labels in all."""
        self.spend(rows * (sum(coordinates) + labels))

    def columns(self, rows: Labels) -> list[Column]:
        found = []
        for values in rows.T:
            labels, first = np.unique(values, return_index=True)
            self.spend(len(values) * (len(labels) + 1))
            found.append(tuple(to_bits(values == a) for a in labels[np.argsort(first)[::-1]]))
        return found

    def distinct_columns(self, rows: Labels) -> list[Column]:
        places: dict[Column, int] = {}
        for column in self.columns(rows):
            self.spend(2 * places.get(column, 0))  # a twin is looked for from the start
            places.setdefault(column, len(places))
        return list(places)

    def sweep(self, least: int, order: Sequence[Column], rows: int) -> int:
        if not order:
            self.spend(min(least, rows.bit_count()) // 2)
            return rows if rows.bit_count() >= least else 0
        if not rows:
            return 0
        lives, found = len(order[0]) - self.list_size, 0
        for part in order[0]:
            self.spend(1)
            left = self.sweep(least, order[1:], rows & part)
            found |= left
            lives -= not left
            if lives <= 0:
                return 0
        return found

    def refine(self, needed: int, chosen: list[Column], rows: int) -> int:
        self.spend(2)
        rows, before = self.sweep((self.list_size + 1) ** needed, chosen, rows), 0
        while rows and rows != before:
            before = rows
            for i in range(1, len(chosen) + 1):
                rows = self.sweep(0, chosen[i:] + chosen[:i], rows)
        return rows

    def has_cube(self, chosen: Sequence[Column], cells: list[int]) -> bool:
        if not chosen:
            return True
        self.spend(len(chosen[0]) * len(cells))
        parts = [part for part in chosen[0] if all(cell & part for cell in cells)]
        for side in combinations(parts, self.list_size + 1):
            self.spend(len(side) * len(cells))
            if self.has_cube(chosen[1:], [cell & part for part in side for cell in cells]):
                return True
        return False

    def none_extends(
        self, needed: int, chosen: list[Column], rows: int, candidates: list[Column], *, cubes: bool
    ) -> None:
        """Visit every pseudo-cube, or with `cubes` every cube, that `needed` more columns might extend."""
        assert needed > 0, "the search has found what a verified claim rules out"
        self.spend(1 + len(candidates) // 2)
        if len(candidates) < needed:
            return
        alive = {}
        for column in candidates:
            left = self.refine(needed - 1, [column, *chosen], rows)
            if left and (not cubes or self.has_cube([column, *chosen], [left])):
                alive[column] = left
        order = list(alive)
        for i, column in enumerate(order):
            self.none_extends(needed - 1, [column, *chosen], alive[column], order[i + 1 :], cubes=cubes)

    def long_lines(self, rows: Labels, coordinates: list[int]) -> None:
        self.read(len(rows), coordinates, 0)
        columns = self.columns(rows[:, coordinates])
        for j, column in enumerate(columns):
            cells = [2 ** len(rows) - 1]
            for other in columns[:j] + columns[j + 1 :]:
                self.spend(len(cells) * len(other))
                cells = [cell & part for cell in cells for part in other if cell & part]
            self.spend(len(cells) * len(column))
