"""Labelled examples, with points and labels as the class numbers them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from certify.inclusion.edges import Indices, Mask
from certify.model.classes import HypothesisClass
from certify.support.errors import InputError

ListPredictor = Callable[[int], Collection[int]]  # from a point to its list of labels
UNKNOWN = -1  # a label that the class does not have at that point


class SampleError(InputError):
    """Something is wrong with the examples at these `positions` of a sample, counted from 0."""

    def __init__(self, message: str, positions: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.positions = list(positions)


class ConflictError(SampleError):
    """No row fits the examples at `positions`, though some row does once any one of them is dropped."""


@dataclass(frozen=True, eq=False)
class Sample:
    points: Indices
    labels: Indices

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, which: Any) -> "Sample":
        return Sample(self.points[which], self.labels[which])

    def tally(self) -> tuple["Sample", Indices]:
        """The distinct examples, and how often each occurs."""
        distinct, counts = np.unique(np.stack((self.points, self.labels)), axis=1, return_counts=True)
        return Sample(*distinct), counts

    def known(self) -> dict[int, int]:
        """The label of each point that occurs, for a sample that some row fits."""
        points, first = np.unique(self.points, return_index=True)
        return dict(zip(points.tolist(), self.labels[first].tolist(), strict=True))

    def hits(self, predictor: ListPredictor) -> Mask:
        """For each example of a sample that some row fits, whether its label is on the list."""
        right = [x for x, y in self.known().items() if y in predictor(x)]
        return np.isin(self.points, right)


def conflict(H: HypothesisClass, sample: Sample) -> list[int]:
    """The positions of a few examples that no row fits together, or none if a row fits the whole sample."""
    _, distinct = np.unique(np.stack((sample.points, sample.labels)), axis=1, return_index=True)
    twice = np.flatnonzero(np.diff(sample.points[distinct]) == 0)
    if len(twice):  # a point with two labels
        distinct = distinct[twice[0] :][:2]
    misses = H.rows[:, sample.points[distinct]] != sample.labels[distinct]
    return sorted(distinct[small_cover(misses)].tolist()) if misses.any(axis=1).all() else []


def small_cover(misses: Mask) -> list[int]:
    """Few examples of which every row misses one: chosen greedily, then pruned until each is needed."""
    chosen, left = [], misses
    while len(left):
        chosen.append(int(left.sum(axis=0).argmax()))
        left = left[~left[:, chosen[-1]]]
    for i in list(chosen):
        others = [j for j in chosen if j != i]
        if misses[:, others].any(axis=1).all():
            chosen = others
    return chosen
