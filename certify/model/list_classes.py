"""Classes of list predictors (section 3.2), whose cells are sets of labels."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from operator import index
from typing import Any

import numpy as np

from certify.model.classes import HypothesisClass, require_table_fits
from certify.model.values import ClassValue
from certify.support.errors import InputError
from certify.support.parameters import require_count, require_list_size

Predictor = tuple[tuple[int, ...], ...]
MAX_PATTERN_CELLS = 2**24  # patterns × coordinates, counting a pattern once for each predictor that has it


@dataclass(frozen=True, eq=False, repr=False)
class ListClass(ClassValue):
    """A class of list predictors. Build it with `from_labels`, `as_list_class` or `read_list_class`.

    `rows[u][j]` is the list of predictor u at point j, in increasing order, and may be empty. The rows are
    distinct and in lexicographic order, as in a certificate.
    """

    rows: tuple[Predictor, ...]
    _frame: HypothesisClass  # with the same coordinates, alphabet and names; its rows mean nothing

    @classmethod
    def from_labels(
        cls,
        table: Iterable[Iterable[Iterable[int]]],
        alphabet_size: int | None = None,
        coordinate_names: Sequence[str] | None = None,
        label_names: Sequence[Sequence[str]] | None = None,
    ) -> "ListClass":
        """The class of a table of lists of integers below `alphabet_size`, which stand for themselves.

        >>> ListClass.from_labels([[{1, 0}, {2}], [[0, 1], [2, 2]]]).rows
        (((0, 1), (2,)),)
        """
        try:
            rows = sorted(set(map(_predictor, table)))
        except TypeError:
            raise InputError("each cell of a class of list predictors is a set of integers") from None
        if len({len(row) for row in rows}) != 1:
            raise InputError("a class of list predictors needs one or more rows, all of the same length")
        require_table_fits(len(rows), len(rows[0]))
        labels = {a for row in rows for cell in row for a in cell}
        extremes = [[bound(labels, default=0)] * len(rows[0]) for bound in (min, max)]
        return cls(
            tuple(rows), HypothesisClass.from_labels(extremes, alphabet_size, coordinate_names, label_names)
        )

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Predictor]:
        return iter(self.rows)

    def __contains__(self, row: Any) -> bool:
        try:
            return _predictor(row) in self.rows
        except TypeError:
            return False

    def shape(self) -> tuple[int, int, int]:
        return len(self), self.coordinates, self.alphabet_size

    @property
    def _identity(self) -> Hashable:
        return self.rows

    @property
    def coordinates(self) -> int:
        return len(self.rows[0])

    @property
    def alphabet_size(self) -> int:
        return self._frame.alphabet_size

    @property
    def coordinate_names(self) -> tuple[str, ...] | None:
        return self._frame.coordinate_names

    @property
    def label_names(self) -> tuple[tuple[str, ...], ...] | None:
        return self._frame.label_names

    @cached_property
    def lengths(self) -> frozenset[int]:
        """The lengths that its lists have."""
        return frozenset(len(cell) for row in self.rows for cell in row)

    def list_size(self, given: int | None = None) -> int:
        """The ℓ for which this is a class of ℓ-list predictors: the one given, or else the least."""
        longest = max(self.lengths | {1})
        if given is not None and require_list_size(given) < longest:
            raise InputError(
                f"a list has {longest} labels, so the list size must be at least {longest}, not {given}"
            )
        return longest if given is None else int(given)

    def showing(self, j: int) -> dict[int, list[int]]:
        """For each label, in order, the rows whose list at j holds it."""
        places: dict[int, list[int]] = {}
        for u, row in enumerate(self.rows):
            for a in row[j]:
                places.setdefault(a, []).append(u)
        return dict(sorted(places.items()))

    def patterns(self, coordinates: Sequence[int] | None = None) -> HypothesisClass:
        """The class of all y such that some predictor c has y_j ∈ c(j) at each coordinate (section 3.4.2).

        Its ℓ-DS dimension is that of the predictors, and `certify.prove` applies to it.

        Parameters
        ----------
        coordinates : sequence of int, optional
            The points on which to take the patterns. By default all of them.

        Returns
        -------
        HypothesisClass

        Raises
        ------
        InputError
            If the patterns are too many. Also if a list is empty and no `coordinates` are given: its
            predictor realises no pattern on all the points, so the dimension could come out too low.

        Examples
        --------
        >>> ListClass.from_labels([[{0, 1}, {0}], [{1}, {0, 2}]]).patterns().rows.tolist()
        [[0, 0], [1, 0], [1, 2]]
        """
        n = self.coordinates
        if coordinates is None and 0 in self.lengths:
            j = next(row.index(()) for row in self.rows if () in row)
            raise InputError(
                f"a list at point {self.coordinate_name(j)} is empty. Its predictor realises no pattern, so "
                "the patterns could have a lower dimension than the predictors; take the dimension of the "
                "predictors themselves"
            )
        given = range(n) if coordinates is None else coordinates
        chosen = [require_count(j, "a coordinate", most=n - 1) for j in given]
        boxes = {tuple(row[j] for j in chosen) for row in self.rows}
        boxes = {box for box in boxes if all(box)}
        if not boxes:
            raise InputError("every predictor has an empty list, so no pattern is realised")
        if sum(prod(map(len, box)) for box in boxes) * len(chosen) > MAX_PATTERN_CELLS:
            raise InputError(
                f"writing out every predictor's patterns is past the size limit of {MAX_PATTERN_CELLS:,} "
                "cells; the dimensions of the predictors do not need them"
            )
        kind = np.min_scalar_type(self.alphabet_size - 1)
        return HypothesisClass.from_labels(
            np.concatenate([_product(box, kind) for box in boxes]),
            self.alphabet_size,
            self.coordinate_names and [self.coordinate_names[j] for j in chosen],
            self.label_names and [self.label_names[j] for j in chosen],
        )

    def table(self) -> "ListClass":
        return self

    def coordinate_name(self, j: int) -> str:
        return self._frame.coordinate_name(j)

    def label_name(self, j: int, label: int) -> str:
        return self._frame.label_name(j, label)

    def to_json(self) -> dict[str, Any]:
        """The `class` part of a certificate."""
        return {"kind": "list-predictors"} | self._frame.to_json() | {"rows": self.rows}


def _predictor(row: Iterable[Iterable[int]]) -> Predictor:
    return tuple(tuple(sorted(set(map(index, cell)))) for cell in row)


def _product(box: Predictor, kind: Any) -> Any:
    table = np.empty((prod(map(len, box)), len(box)), kind)
    places = np.arange(len(table))
    for j, cell in enumerate(box):
        places, digits = np.divmod(places, len(cell))
        table[:, j] = np.array(cell, kind)[digits]
    return table
