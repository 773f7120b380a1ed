"""Random classes. They use NumPy's `RandomState`, whose stream is frozen, so a seed names one class."""

from itertools import combinations
from math import comb

import numpy as np

from certify.families.limits import capped_power, parameter, require_room
from certify.families.products import all_words
from certify.labels.conversion import ClassLike, as_class
from certify.model.classes import HypothesisClass, distinct_rows
from certify.model.peeling import Pattern, peel
from certify.support.errors import InputError
from certify.support.parameters import require_count
from certify.support.progress import progress

MAX_MAXIMAL_WORK = 10**8  # under a minute


def _generator(seed: int) -> np.random.RandomState:
    return np.random.RandomState(require_count(seed, "the seed", most=2**32 - 1))


def random_class(rows: int, n: int, k: int = 2, seed: int = 0) -> HypothesisClass:
    """`rows` distinct words of [k]^n, drawn uniformly.

    Parameters
    ----------
    rows
        The number of rows.
    n
        The number of coordinates.
    k
        The number of labels.
    seed
        The same seed gives the same class in every release.

    Returns
    -------
    HypothesisClass
        It has exactly so many rows.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> len(random_class(rows=20, n=3, k=3, seed=1))
    20
    """
    rows, n, k = require_count(rows, "the number of rows", 1), parameter(n, "n"), parameter(k, "k")
    require_room(rows, n)
    random, words = _generator(seed), capped_power(k, n)
    if rows > words:
        raise InputError(f"there must be from 1 to k^n = {k}^{n} distinct rows, not {rows}")
    if words <= 2 * rows:
        return HypothesisClass.from_labels(all_words(n, k)[random.permutation(words)[:rows]], k)
    table = np.empty((0, n), np.min_scalar_type(k - 1))
    while len(table) < rows:
        drawn = random.randint(k, size=(rows - len(table), n), dtype=np.int32).astype(table.dtype)
        table, _ = distinct_rows(np.vstack([table, drawn]))
    return HypothesisClass.from_labels(table, k)


def random_maximal(n: int, k: int, list_size: int, d: int, seed: int = 0) -> HypothesisClass:
    """A class to which no row can be added without raising the ℓ-DS dimension above d.

    It takes the words of [k]^n in random order, and keeps each one that it can.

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
    seed
        The same seed gives the same class in every release.

    Returns
    -------
    HypothesisClass
        It need not be maximum.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> len(random_maximal(n=2, k=4, list_size=1, d=1))  # a spanning tree of the bipartite graph
    7
    """
    n, k, list_size, d = parameter(n, "n"), parameter(k, "k"), parameter(list_size, "ℓ"), parameter(d, "d", 0)
    random, size = _generator(seed), d + 1
    require_room(capped_power(k, n), n)
    if size > n or list_size >= k:
        return HypothesisClass.from_labels(all_words(n, k), k)
    # Each word meets each projection, and each pattern may need that projection peeled.
    if comb(n, size) * size * (k**n + k ** (2 * size)) > MAX_MAXIMAL_WORK:
        raise InputError(
            f"C(n,d+1) (d+1) (k^n + k^(2d+2)) is past the limit of {MAX_MAXIMAL_WORK:,} for a maximal class"
        )
    shown: dict[tuple[int, ...], set[Pattern]] = {T: set() for T in combinations(range(n), size)}
    barred: set[tuple[tuple[int, ...], Pattern]] = set()  # a projection only grows, so these stay barred
    rows = []
    with progress("Adding rows", k**n) as advance:
        for word in random.permutation(all_words(n, k)).tolist():
            advance(1)
            new = [(T, p) for T in shown if (p := tuple(word[j] for j in T)) not in shown[T]]
            if barred.isdisjoint(new):
                closing = next(((T, p) for T, p in new if p not in peel({p, *shown[T]}, list_size)), None)
                if closing:
                    barred.add(closing)
                    continue
                rows.append(word)
                for T, p in new:
                    shown[T].add(p)
    return HypothesisClass.from_labels(rows, k)


def shuffle_labels(rows: ClassLike, seed: int = 0) -> HypothesisClass:
    """The class with the labels of each column permuted at random, which changes no dimension.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    seed
        The same seed gives the same class in every release.

    Returns
    -------
    HypothesisClass
        The names of the labels are not kept.

    Raises
    ------
    InputError
        If a parameter is not valid, or the class would be past the size limit.

    Examples
    --------
    >>> len(shuffle_labels([[0, 1], [1, 1], [2, 0]], seed=3))
    3
    """
    H = as_class(rows).table()
    require_room(H.alphabet_size, H.coordinates)
    random, k = _generator(seed), H.alphabet_size
    table = np.empty(H.rows.shape, np.min_scalar_type(k - 1))
    for j in range(H.coordinates):
        table[:, j] = random.permutation(k)[H.rows[:, j]]
    return HypothesisClass.from_labels(table, k, H.coordinate_names)
