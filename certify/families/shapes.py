"""Classes given by a condition on each row."""

from itertools import combinations

import numpy as np

from certify.families.limits import capped_power, parameter, require_room
from certify.families.products import all_words
from certify.model.bounds import ds_bound
from certify.model.classes import MAX_CELLS, HypothesisClass


def extremal(n: int, k: int, list_size: int, d: int) -> HypothesisClass:
    """The words of [k]^n with at most d labels ≥ ℓ. It meets the bound of Theorem 2.1 (Example 1).

    Parameters
    ----------
    n
        The number of coordinates.
    k
        The number of labels.
    list_size
        The list size ℓ.
    d
        The ℓ-DS dimension.

    Returns
    -------
    HypothesisClass
        A maximum class.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> extremal(n=2, k=3, list_size=1, d=1).rows.tolist()
    [[0, 0], [0, 1], [0, 2], [1, 0], [2, 0]]
    """
    n, k, list_size, d = parameter(n, "n"), parameter(k, "k"), parameter(list_size, "ℓ"), parameter(d, "d", 0)
    low = min(list_size, k)
    d = min(d, n) if k > low else 0
    require_room(capped_power(low, n), n)
    require_room(ds_bound(n, k, list_size, min(d, MAX_CELLS.bit_length())), n)  # it is at least 2^d
    blocks = []
    for size in range(d + 1):
        highs = all_words(size, max(k - low, 1)).astype(np.int64) + low
        lows = all_words(n - size, low)
        word = np.hstack([highs.repeat(len(lows), axis=0), np.tile(lows, (len(highs), 1))])
        for T in combinations(range(n), size):
            is_high = np.zeros(n, bool)
            is_high[list(T)] = True
            block = np.empty(word.shape, np.min_scalar_type(k - 1))
            block[:, is_high], block[:, ~is_high] = word[:, :size], word[:, size:]
            blocks.append(block)
    return HypothesisClass.from_labels(np.vstack(blocks), k)


def cycle(k: int) -> HypothesisClass:
    """The 2k edges of a cycle in the bipartite graph on [k] and [k]: a pseudo-cube, and a cube only if k = 2.

    Parameters
    ----------
    k
        The number of labels.

    Returns
    -------
    HypothesisClass
        It has two coordinates.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> cycle(3).rows.tolist()
    [[0, 0], [0, 2], [1, 0], [1, 1], [2, 1], [2, 2]]
    """
    k = parameter(k, "k", 2)
    return HypothesisClass.from_labels([(a, (a - step) % k) for a in range(k) for step in (0, 1)], k)


def thresholds(n: int) -> HypothesisClass:
    """The sets {t, …, n-1} of n points on a line, the empty one included: a maximum class of dimension 1.

    Parameters
    ----------
    n
        The number of coordinates.

    Returns
    -------
    HypothesisClass
        It has n + 1 rows.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> list(thresholds(2))
    [(0, 0), (0, 1), (1, 1)]
    """
    n = parameter(n, "n")
    require_room(n + 1, n)
    return HypothesisClass.from_labels(np.arange(n) >= np.arange(n + 1)[:, None], 2)


def intervals(n: int) -> HypothesisClass:
    """The intervals of n points on a line, the empty one included: a maximum class of dimension 2.

    Parameters
    ----------
    n
        The number of coordinates.

    Returns
    -------
    HypothesisClass
        A row has the label 1 inside its interval.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> len(intervals(4))
    11
    """
    n = parameter(n, "n")
    require_room(n * (n + 1) // 2 + 1, n)
    start, stop = (np.append(ends, 0)[:, None] for ends in np.triu_indices(n + 1, 1))
    return HypothesisClass.from_labels((start <= np.arange(n)) & (np.arange(n) < stop), 2)
