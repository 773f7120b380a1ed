"""Pseudo-cubes of Natarajan dimension 1, which part the two dimensions. docs/results.md has the proofs."""

from itertools import permutations
from math import perm

import numpy as np

from certify.families.limits import parameter, require_room
from certify.model.classes import MAX_CELLS, HypothesisClass
from certify.support.errors import InputError


def no_repeats(k: int, list_size: int = 1) -> HypothesisClass:
    """The words of length k-ℓ over [k] with no repeated label.

    The ℓ-DS dimension is k-ℓ. If k ≤ 2ℓ+1, the ℓ-Natarajan dimension is 1.

    Parameters
    ----------
    k
        The number of labels.
    list_size
        The list size ℓ.

    Returns
    -------
    HypothesisClass
        It has k!/ℓ! rows.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> no_repeats(5, list_size=2)
    <HypothesisClass: 60 rows, 3 coordinates, k = 5>
    """
    k, list_size = parameter(k, "k"), parameter(list_size, "ℓ")
    if k <= list_size:
        raise InputError(f"k must be more than ℓ = {list_size}, not {k}")
    n = k - list_size
    require_room(perm(k, min(n, MAX_CELLS.bit_length())), n)
    words = np.fromiter(permutations(range(k), n), np.dtype((np.min_scalar_type(k - 1), (n,))), perm(k, n))
    return HypothesisClass.from_labels(words, k)


def seven_labels() -> HypothesisClass:
    """The 42 rows (x, x+a, x+a+b) mod 7, with a ≠ b in {1, 2, 4}.

    The Natarajan dimension is 1 and the DS dimension 3, which fewer labels do not allow.

    Returns
    -------
    HypothesisClass
        It has three coordinates.

    Examples
    --------
    >>> seven_labels()
    <HypothesisClass: 42 rows, 3 coordinates, k = 7>
    """
    steps = list(permutations((1, 2, 4), 2))
    return HypothesisClass.from_labels(
        [(x, (x + a) % 7, (x + a + b) % 7) for x in range(7) for a, b in steps]
    )
