"""The spanning degree: the least d at which the monomials of Theorem 2.1 span all functions on a class."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from certify.labels.conversion import ClassLike, as_class
from certify.model.classes import HypothesisClass
from certify.model.fields import field_order
from certify.support.display import Displayed, Fields
from certify.support.errors import InputError
from certify.support.parameters import require_list_size
from certify.support.progress import progress

MAX_WORK = 2**34  # operations in the field: about a minute
PIVOT_WORK = 2**16  # what galois spends on a pivot however small the matrix, in those operations


@dataclass(frozen=True)
class SpanningDegree(Displayed):
    """`basis` lists one monomial for each row, by its exponents. At most `degree` of them are ℓ or more."""

    degree: int
    list_size: int
    field: int
    basis: tuple[tuple[int, ...], ...]

    def fields(self) -> Fields:
        return [("Spanning degree", f"{self.degree}, for ℓ = {self.list_size} over GF({self.field})")]


def spanning_degree(rows: ClassLike, list_size: int = 1, *, field: str | int | None = None) -> SpanningDegree:
    """The least d such that the monomials with all exponents below k, and at most d of them ℓ or more, span.

    It is at most the ℓ-DS dimension (proof of Theorem 2.1), and at least the maximum ℓ-density.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    list_size
        The list size ℓ.
    field
        The order of a finite field. The default is the least prime that is k or more.

    Returns
    -------
    SpanningDegree
        The `degree`, and a `basis` with one monomial for each row.

    Raises
    ------
    InputError
        If the field is too small, or the row reductions would pass 2^34 operations.

    Examples
    --------
    >>> hexagon = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (0, 2)]
    >>> spanning_degree(hexagon, field=3).degree
    2
    """
    H, list_size = as_class(rows).table(), require_list_size(list_size)
    stages = _stages(H)
    GF = _finite_field(field, H.alphabet_size)
    # The monomials in the first j variables, cheapest first. Those of each degree span what all would.
    basis: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    values = GF.Ones((len(H), 1))
    with progress("Reducing", len(stages)) as advance:
        for j, (patterns, labels) in enumerate(stages):
            # On `labels` distinct values, a higher power is a combination of these, and never cheaper.
            powers = GF(H.rows[:, [j]].astype(np.int64)) ** np.arange(labels)
            products = sorted(
                (degree + (e >= list_size), i, e)
                for (i, (degree, _)), e in product(enumerate(basis), range(labels))
            )
            _, old, exponent = np.array(products).T
            reduced = (values[patterns][:, old] * powers[patterns][:, exponent]).row_reduce()
            pivots = (reduced != 0).argmax(axis=1)
            basis = [(degree, (*basis[i][1], e)) for degree, i, e in map(products.__getitem__, pivots)]
            values = values[:, old[pivots]] * powers[:, exponent[pivots]]
            advance(1)
    return SpanningDegree(basis[-1][0], list_size, int(GF.order), tuple(exponents for _, exponents in basis))


def _stages(H: HypothesisClass) -> list[tuple[Any, int]]:
    """For each coordinate, one row for each pattern up to it, and its number of labels."""
    stages, work, before = [], 0, 1
    opens = np.arange(len(H)) == 0
    for column in H.rows.T:
        opens[1:] |= column[1:] != column[:-1]
        patterns, labels = np.flatnonzero(opens), len(np.unique(column))
        work += len(patterns) * (len(patterns) * before * labels + PIVOT_WORK)
        if work > MAX_WORK:
            raise InputError(
                f"the spanning degree is for small classes: its matrices for {len(H):,} rows and "
                f"{H.coordinates:,} coordinates are past the limit of {MAX_WORK:,} operations"
            )
        stages.append((patterns, labels))
        before = len(patterns)
    return stages


def _finite_field(name: str | int | None, alphabet_size: int) -> Any:
    import galois

    if name is None:
        name = galois.next_prime(alphabet_size - 1)
    order = field_order(name, alphabet_size)
    if order is None:
        raise InputError("the spanning degree needs a finite field: give a prime power such as 7 or 9")
    return galois.GF(order)
