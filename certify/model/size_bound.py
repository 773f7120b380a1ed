"""Theorem 2.1 as certified for one class, and whether the class is maximum."""

from dataclasses import dataclass, field

import numpy as np

from certify.model.bounds import ds_bound
from certify.model.classes import HypothesisClass, SetFamily
from certify.support.display import Displayed, Fields
from certify.support.text import readable


def column_sizes(H: HypothesisClass | SetFamily) -> list[int]:
    """The number of labels that each column uses."""
    if isinstance(H, SetFamily):
        holders = np.bincount(H.members, minlength=H.coordinates)
        changes = (holders > 0) & (holders < len(H))
    else:
        ordered = np.sort(H.rows, axis=0, kind="stable")
        changes = np.count_nonzero(ordered[1:] != ordered[:-1], axis=0)
    return list((1 + changes).tolist())


def is_maximum(rows: int, n: int, k: int, list_size: int, lower: int, upper: int | None) -> bool | None:
    """Whether a class meets the bound for its ℓ-DS dimension, or None if `lower` and `upper` do not tell.

    >>> is_maximum(3, 2, 2, 1, 1, 1), is_maximum(3, 2, 3, 1, 1, None), is_maximum(3, 2, 2, 1, 1, None)
    (True, False, None)
    """
    if rows < ds_bound(n, k, list_size, lower):  # the bound grows with d
        return False
    return True if upper is not None and rows == ds_bound(n, k, list_size, upper) else None


def maximum_in_words(maximum: bool | None, k: int) -> str:
    """The answer depends on k, which a file seldom states."""
    return {True: "yes", False: "no", None: "not decided"}[maximum] + f", for k = {k:,}"


@dataclass(frozen=True)
class SizeBound(Displayed):
    """`lower` and `upper` are the certified bounds on the ℓ-DS dimension, and `degree` that of the proof.

    `column_bound` is the bound for that degree with each column's own number of labels. It follows from the
    claim `sauer`: on the class, a power of x_j can be lowered to below the number of labels at j.
    """

    rows: int
    coordinates: int
    alphabet_size: int
    list_size: int
    degree: int
    lower: int
    upper: int | None
    column_bound: int = field(repr=False)  # it can be too long to print

    @property
    def bound(self) -> int:
        return ds_bound(self.coordinates, self.alphabet_size, self.list_size, self.degree)

    @property
    def maximum(self) -> bool | None:
        n, k = self.coordinates, self.alphabet_size
        return is_maximum(self.rows, n, k, self.list_size, self.lower, self.upper)

    def fields(self) -> Fields:
        if self.upper is None:
            dimension = f"at least {self.lower}; the upper bound is not certified"
        elif self.lower < self.upper:
            dimension = f"at least {self.lower} and at most {self.upper}"
        else:
            dimension = f"{self.lower}, proved from both sides"
        fields = [
            (f"{self.list_size}-DS dimension", dimension),
            ("Size", f"{self.rows:,}, and the bound for d = {self.degree} is {readable(self.bound)}"),
        ]
        if self.column_bound < self.bound:
            reason = "by the same polynomials, with each column's own number of labels (statement I)"
            fields.append(("Column bound", f"{readable(self.column_bound)}, {reason}"))
        return [*fields, ("Maximum class", maximum_in_words(self.maximum, self.alphabet_size))]
