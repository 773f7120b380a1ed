"""Products of classes. The ℓ-DS dimension of a product is the sum of its factors'."""

from math import prod

import numpy as np

from certify.families.limits import capped_power, parameter, require_room
from certify.labels.conversion import ClassLike, as_class
from certify.model.classes import HypothesisClass, Labels


def all_words(n: int, k: int) -> Labels:
    """Every word of [k]^n, in lexicographic order."""
    require_room(capped_power(k, n), n)
    words = np.zeros((k**n, n), np.min_scalar_type(k - 1))
    for j in range(n if k > 1 else 0):
        words[:, j] = np.arange(k**n) // k ** (n - 1 - j) % k
    return words


def cube(n: int, k: int = 2) -> HypothesisClass:
    """All of [k]^n.

    Parameters
    ----------
    n
        The number of coordinates.
    k
        The number of labels.

    Returns
    -------
    HypothesisClass
        It has k^n rows.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> len(cube(3))
    8
    """
    n, k = parameter(n, "n"), parameter(k, "k")
    return HypothesisClass.from_labels(all_words(n, k), k)


def product(first: ClassLike, *others: ClassLike) -> HypothesisClass:
    """Every row of the first class followed by every row of the next. Names are not kept.

    Parameters
    ----------
    first, *others
        The classes, in any form that `as_class` takes.

    Returns
    -------
    HypothesisClass
        Its k is the largest of theirs.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> product(cube(1), cube(1, 3)).rows.tolist()
    [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]]
    """
    factors = [as_class(H).table() for H in (first, *others)]
    m = prod(map(len, factors))
    require_room(m, sum(H.coordinates for H in factors))
    blocks, period = [], m
    for H in factors:
        period //= len(H)
        blocks.append(H.rows[np.arange(m) // period % len(H)])
    return HypothesisClass.from_labels(np.hstack(blocks), max(H.alphabet_size for H in factors))


def power(rows: ClassLike, exponent: int) -> HypothesisClass:
    """The product of `exponent` copies of a class.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    exponent
        The number of copies.

    Returns
    -------
    HypothesisClass
        Names are not kept, unless the exponent is 1.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> power([[0], [1]], 3).shape()
    (8, 3, 2)
    """
    H, exponent = as_class(rows).table(), parameter(exponent, "the power")
    require_room(capped_power(len(H), exponent), H.coordinates * exponent)
    return H if exponent == 1 else product(*[H] * exponent)
