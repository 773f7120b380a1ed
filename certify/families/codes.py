"""Classes from finite fields. The DS dimension of a linear code is its dimension as a vector space."""

from typing import Any

import numpy as np

from certify.families.limits import capped_power, parameter, require_room
from certify.families.products import all_words
from certify.model.classes import HypothesisClass
from certify.support.errors import InputError

MAX_ORDER = 2**16


def _field(order: int) -> Any:
    import galois

    if not (2 <= order <= MAX_ORDER and galois.is_prime_power(order)):
        raise InputError(f"the order of the field must be a prime power up to {MAX_ORDER:,}, not {order}")
    return galois.GF(order)


def _combinations(coefficients: Any, generator: Any) -> Any:
    """The matrix product, by sums of rows: galois takes seconds to compile its own."""
    F = type(generator)
    total = F.Zeros((len(coefficients), generator.shape[1]))
    for column, row in zip(F(coefficients).T, generator, strict=True):
        total += column[:, None] * row
    return total


def _span(generator: Any) -> HypothesisClass:
    q = type(generator).order
    require_room(capped_power(q, len(generator)), generator.shape[1])
    return HypothesisClass.from_labels(np.asarray(_combinations(all_words(len(generator), q), generator)), q)


def _projective_points(length: int, q: int) -> Any:
    """The words whose first label other than 0 is 1: one on each line through the origin."""
    words = all_words(length, q)
    return words[words[np.arange(len(words)), (words != 0).argmax(axis=1)] == 1]


def hamming(checks: int, q: int = 2) -> HypothesisClass:
    """The Hamming code over GF(q) with this many check symbols. With 3 over GF(2) it is the [7, 4] code.

    Parameters
    ----------
    checks
        The number of check symbols.
    q
        The order of the field, a prime power.

    Returns
    -------
    HypothesisClass
        Its rows are the codewords.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> hamming(3).shape()
    (16, 7, 2)
    """
    checks, q = parameter(checks, "the number of checks", 2), parameter(q, "q", 2)
    F = _field(q)
    n = (capped_power(q, checks) - 1) // (q - 1)
    require_room(capped_power(q, n - checks), n)
    points = _projective_points(checks, q)
    parity = F(points[np.count_nonzero(points, axis=1) > 1])
    return _span(np.hstack([F.Identity(n - checks), -parity]))


def golay(q: int = 2) -> HypothesisClass:
    """The perfect Golay code: [23, 12] over GF(2), or [11, 6] over GF(3).

    Parameters
    ----------
    q
        2 or 3.

    Returns
    -------
    HypothesisClass
        Its rows are the codewords.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> len(golay(3))
    729
    """
    if (q := parameter(q, "q", 2)) not in (2, 3):
        raise InputError(f"the Golay codes are over GF(2) and GF(3), not GF({q})")
    # Each is cyclic. These factors of x^23 - 1 and x^11 - 1 generate them, constant term first.
    n, g = (23, [1, 0, 1, 0, 1, 1, 1, 0, 0, 0, 1, 1]) if q == 2 else (11, [2, 0, 1, 2, 1, 1])
    spare = n - len(g)
    return _span(_field(q)([[0] * i + g + [0] * (spare - i) for i in range(spare + 1)]))


def reed_solomon(q: int, d: int, n: int | None = None) -> HypothesisClass:
    """The polynomials of degree below d over GF(q), at the elements 0 to n-1 (by default, at all q).

    Parameters
    ----------
    q
        The order of the field, a prime power.
    d
        The dimension of the code.
    n
        The number of points.

    Returns
    -------
    HypothesisClass
        Its rows are the q^d codewords.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> reed_solomon(5, 2).shape()
    (25, 5, 5)
    """
    q, d, n = parameter(q, "q", 2), parameter(d, "d"), parameter(q if n is None else n, "n")
    F = _field(q)
    if not 1 <= d <= n <= q:
        raise InputError(f"a Reed-Solomon code needs 1 ≤ d ≤ n ≤ q, not d = {d}, n = {n}, q = {q}")
    require_room(capped_power(q, d), n)
    return _span(np.vstack([F.Range(0, n) ** i for i in range(d)]))


def projective_plane(q: int = 2) -> HypothesisClass:
    """The pairs (point, line through it) of the projective plane over GF(q). With q = 2 it is Fano's.

    Two lines share one point, so the Natarajan dimension is 1, yet the class is a pseudo-cube (Example 2).

    Parameters
    ----------
    q
        The order of the field, a prime power.

    Returns
    -------
    HypothesisClass
        It has two coordinates, with q² + q + 1 labels at each.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> projective_plane().shape()
    (21, 2, 7)
    """
    q = parameter(q, "q", 2)
    F, k = _field(q), q * q + q + 1
    require_room(k, k)
    points = _projective_points(3, q)
    return HypothesisClass.from_labels(np.argwhere(_combinations(points, F(points.T)) == 0), k)
