"""Points with exact coordinates, and the labellings of them that a rule has given so far."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from itertools import accumulate
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from certify.model.classes import MAX_CELLS, HypothesisClass
from certify.support.errors import InputError
from certify.support.numbers import exact
from certify.support.text import counted

Point = tuple[Fraction, ...]
PointsLike = ArrayLike | Iterable[Iterable[Any]]


class Points:
    """The distinct points, in the order in which they first occur, and a way to write their labellings.

    A labelling is one integer. Bit i of its plane t, which starts at bit t·n, is binary digit t of the label
    of point i. With two labels it is just the set of the points that have the label 1.
    """

    def __init__(self, points: PointsLike, labels: int) -> None:
        table = np.asarray(points, dtype=object)
        table = table[:, None] if table.ndim == 1 else table
        if table.ndim != 2 or table.size == 0:
            raise InputError("the points must be one or more rows of numbers, all of one length")
        first: dict[Point, int] = {}
        for i, row in enumerate(table.tolist()):
            point = tuple(number for number in map(exact, row) if number is not None)
            if len(point) < len(row):
                raise InputError(f"point {i} has a coordinate that is no finite number: {row!r:.80}")
            first.setdefault(point, i)
        self.points, self.n, self.labels = list(first), len(first), labels
        # Once a repeat is left out, a column's number no longer says which point it is.
        self.names = [f"p{i}" for i in first.values()] if len(first) < len(table) else None
        self.everything, self.planes = (1 << self.n) - 1, max(1, (labels - 1).bit_length())

    def lower_sets(self) -> list[list[int]]:
        """For each axis, the sets of the points at or below each of its values."""
        chains = []
        for values in zip(*self.points, strict=True):
            at: dict[Fraction, int] = {}
            for i, value in enumerate(values):
                at[value] = at.get(value, 0) | 1 << i
            chains.append(list(accumulate(map(at.__getitem__, sorted(at)), or_)))
        return chains

    def painted(self, members: int, label: int) -> int:
        """The labelling that has this label at these points, and 0 elsewhere."""
        return sum(members << plane * self.n for plane in range(self.planes) if label >> plane & 1)

    def require_room(self, count: int, amount: str = "at least") -> None:
        if count * self.n > MAX_CELLS:
            raise InputError(
                f"this rule gives {counted(self.n, 'point')} {amount} {count:,} labellings, which is past "
                f"the size limit of {MAX_CELLS:,} cells. Take fewer points or labels"
            )

    def table(self, labellings: Collection[int]) -> HypothesisClass:
        self.require_room(len(labellings), "exactly")
        width = self.planes * self.n // 8 + 1
        data = b"".join(labelling.to_bytes(width, "little") for labelling in labellings)
        bits = np.unpackbits(np.frombuffer(data, np.uint8).reshape(-1, width), axis=1, bitorder="little")
        rows = np.zeros((len(bits), self.n), np.min_scalar_type(self.labels - 1))
        for plane in range(self.planes):
            rows |= bits[:, plane * self.n : (plane + 1) * self.n].astype(rows.dtype) << plane
        return HypothesisClass.from_labels(rows, self.labels, self.names)
