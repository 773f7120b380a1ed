"""A class as a pool of predictors to choose from, whether its cells are labels or lists."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from certify.dimensions.prover import AnyClass
from certify.inclusion.edges import Indices, Mask
from certify.labels.conversion import ClassLike, as_list_class
from certify.learning.one_inclusion import OneInclusionPredictor
from certify.learning.samples import UNKNOWN, Sample
from certify.measures.measuring import class_and_list_size
from certify.model.classes import HypothesisClass
from certify.model.list_classes import ListClass


def any_class_and_list_size(rows: ClassLike, list_size: int | None) -> tuple[AnyClass, int]:
    """An array with three axes holds list predictors, as top-ℓ predictions do."""
    return class_and_list_size(as_list_class(rows) if getattr(rows, "ndim", 0) == 3 else rows, list_size)


def table_and_list_size(rows: ClassLike, list_size: int | None) -> tuple[HypothesisClass | ListClass, int]:
    H, ell = any_class_and_list_size(rows, list_size)
    return H.table(), ell


class Fit(NamedTuple):
    """The first row with the fewest mistakes, and its cells at the points where it gets an example right."""

    row: int
    mistakes: int
    part: Sample


class Pool:
    """`table` has the rows in their order. For list predictors, each of its cells numbers a whole list."""

    def __init__(self, H: HypothesisClass | ListClass) -> None:
        self.hypotheses = H
        self.lists: list[tuple[int, ...]] | None = None
        if isinstance(H, ListClass):
            self.lists = sorted({cell for row in H.rows for cell in row})
            numbers = {cell: i for i, cell in enumerate(self.lists)}
            H = HypothesisClass.from_labels([[numbers[cell] for cell in row] for row in H.rows])
        self.table = H

    @cached_property
    def frame(self) -> HypothesisClass:
        """A class of single labels with the same names, and the same labels at each point."""
        C = self.hypotheses
        if isinstance(C, HypothesisClass):
            return C
        columns = [list(C.showing(j)) or [0] for j in range(C.coordinates)]
        depth = max(map(len, columns), default=1)
        table = np.array([np.resize(column, depth) for column in columns]).reshape(-1, depth).T
        return HypothesisClass.from_labels(table, C.alphabet_size, C.coordinate_names, C.label_names)

    def labels(self, cell: int) -> tuple[int, ...]:
        return (cell,) if self.lists is None else self.lists[cell]

    def misses(self, sample: Sample) -> Mask:
        """For each row and each example, whether the row is wrong."""
        cells = self.table.rows[:, sample.points]
        if self.lists is None:
            return np.asarray(cells != sample.labels)
        missed, blank = np.ones(cells.shape, bool), UNKNOWN - 1
        for place in range(max(map(len, self.lists), default=0)):
            labels = np.array([cell[place] if place < len(cell) else blank for cell in self.lists])
            missed &= labels[cells] != sample.labels
        return missed

    def best_fit(self, distinct: Sample, misses: Mask, counts: Indices) -> Fit:
        """For a sample that holds each of the distinct examples this many times."""
        mistakes = np.einsum("ux,x->u", misses, counts)
        row = int(mistakes.argmin())
        points = np.unique(distinct.points[(counts > 0) & ~misses[row]])
        return Fit(row, int(mistakes[row]), Sample(points, self.table.rows[row, points].astype(np.intp)))


class AgnosticPredictor:
    """Algorithm 1 on the part of a sample that the best row fits. A whole list counts as one label."""

    def __init__(self, pool: Pool, list_size: int, fit: Fit) -> None:
        self.pool = pool
        self.cells = OneInclusionPredictor(pool.table, list_size if pool.lists is None else 1, fit.part)

    def __call__(self, x: int) -> tuple[int, ...]:
        return tuple(label for cell in self.cells(x) for label in self.pool.labels(cell))
