"""Classes made from a class. Each keeps k and the names. No class is empty, so None stands for no rows."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb

import numpy as np

from certify.labels.conversion import ClassLike, as_class
from certify.labels.lookup import find_label, find_point
from certify.model.classes import MAX_CELLS, HypothesisClass, Labels, SetFamily, distinct_rows
from certify.support.errors import InputError
from certify.support.parameters import is_whole, require_count, require_list_size

MAX_GROWTH_WORK = 2**28  # rows sorted, which takes about a minute
_SET_UP = 100  # what it costs to start on a projection, in rows

Name = int | str  # a number as in the rows of a class, or a name


def projection(rows: ClassLike, coordinates: Iterable[Name]) -> HypothesisClass:
    """The patterns that a class shows on some coordinates.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    coordinates
        Their numbers or names, in the order that the result is to have.

    Returns
    -------
    HypothesisClass
        It keeps k and the names.

    Raises
    ------
    InputError
        If `rows` is no class, or lacks one of the coordinates.

    Examples
    --------
    >>> list(projection([[0, 0, 1], [0, 1, 1], [1, 2, 0]], [2, 0]))
    [(0, 1), (1, 0)]
    """
    H = as_class(rows).table()
    if isinstance(coordinates, str) or not isinstance(coordinates, Iterable):
        raise InputError(f"coordinates must be a list, such as [{coordinates!r}]")
    return _on(H, H.rows, [_coordinate(H, j) for j in coordinates])


def slice_at(rows: ClassLike, coordinate: Name, label: Name) -> HypothesisClass | None:
    """The rows with one label at one coordinate, which is then dropped.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    coordinate
        A coordinate, by its number or its name.
    label
        An integer is a label's number, as in the rows of the class, and a string is its name.

    Returns
    -------
    HypothesisClass or None
        None if no row has the label.

    Raises
    ------
    InputError
        If `rows` is no class, or lacks the coordinate or the label.

    Examples
    --------
    >>> list(slice_at([[0, 0], [0, 1], [1, 2]], 0, 0))
    [(0,), (1,)]
    """
    H = as_class(rows).table()
    j = _coordinate(H, coordinate)
    return _without(H, H.rows[H.rows[:, j] == _label(H, j, label)], j)


def reduction(rows: ClassLike, coordinate: Name, list_size: int = 1) -> HypothesisClass | None:
    """The patterns on the other coordinates that go on in more than ℓ ways at this one.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    coordinate
        A coordinate, by its number or its name.
    list_size
        The list size ℓ.

    Returns
    -------
    HypothesisClass or None
        None if there is no such pattern.

    Raises
    ------
    InputError
        If `rows` is no class, or lacks the coordinate.

    Examples
    --------
    >>> list(reduction([[0, 0], [0, 1], [1, 2]], 1))
    [(0,)]
    """
    H = as_class(rows).table()
    j = _coordinate(H, coordinate)
    _, first, ways = np.unique(np.delete(H.rows, j, axis=1), axis=0, return_index=True, return_counts=True)
    return _without(H, H.rows[first[ways > require_list_size(list_size)]], j)


def complement(rows: ClassLike, *, alphabet_size: int | None = None) -> HypothesisClass | None:
    """The words of [k]^n that are not in the class.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    alphabet_size
        The number of labels k, if the rows do not use them all. Integer labels below k keep their values.

    Returns
    -------
    HypothesisClass or None
        None if the class holds every word.

    Raises
    ------
    InputError
        If `rows` is no class, or [k]^n is past the size limit.

    Examples
    --------
    >>> list(complement([[0, 0], [0, 1], [1, 0]]))
    [(1, 1)]
    """
    H = as_class(rows, alphabet_size).table()
    _, n, k = H.shape()
    if k ** min(n, MAX_CELLS.bit_length()) * n > MAX_CELLS:
        raise InputError(f"a complement in [{k:,}]^{n:,} is past the size limit of {MAX_CELLS:,} cells")
    if len(H) == k**n:
        return None
    absent = np.ones((k,) * n, bool)
    absent[tuple(H.rows.T)] = False
    labels = np.arange(k, dtype=np.min_scalar_type(k))
    columns = [np.broadcast_to(axis, absent.shape)[absent] for axis in np.ix_(*[labels] * n)]
    return _on(H, np.stack(columns, axis=1), range(n))


def dual(rows: ClassLike) -> HypothesisClass:
    """The transpose: a row for each distinct column, and a coordinate for each row, in the class's order.

    Labels are compared by name, so k grows if the columns have more than k names among them.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.

    Returns
    -------
    HypothesisClass
        Its coordinates have no names, since rows have none.

    Raises
    ------
    InputError
        If `rows` is no class, or has no coordinates.

    Examples
    --------
    >>> list(dual([[0, 0, 1], [1, 1, 2]]))
    [(0, 1), (1, 2)]
    """
    H = as_class(rows).table()
    if H.coordinates == 0:
        raise InputError("a class on no coordinates has no dual")
    if H.label_names is None:
        return HypothesisClass.from_labels(H.rows.T, H.alphabet_size)
    number: dict[str, int] = {}
    table = np.empty(H.rows.T.shape, np.int64)
    for j, column in enumerate(H.rows.T):
        labels = np.union1d(np.arange(len(H.label_names[j])), column.astype(np.int64))
        shared = [number.setdefault(H.label_name(j, a), len(number)) for a in labels.tolist()]
        table[j] = np.array(shared)[np.searchsorted(labels, column)]
    k = max(H.alphabet_size, len(number))
    return HypothesisClass.from_labels(table, k, None, [tuple(number)] * len(H))


def growth_function(rows: ClassLike, up_to: int | None = None) -> list[int]:
    """The most patterns that a class shows on 0, 1, … coordinates.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    up_to
        The most coordinates, by default all.

    Returns
    -------
    list of int
        Item s is for s coordinates.

    Raises
    ------
    InputError
        If (m + 100) times the number of sets to try is over 2^28, for a class of m rows.

    Examples
    --------
    >>> growth_function([[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]])
    [1, 2, 3, 4]
    """
    H = as_class(rows).table()
    m, n, k = H.shape()
    last = n if up_to is None else min(n, require_count(up_to, "up_to"))
    work = 0
    for size in range(1, last + 1):
        if (work := work + comb(n, size) * (m + _SET_UP)) > MAX_GROWTH_WORK:
            raise InputError(
                f"{m:,} rows on {n:,} coordinates have too many projections; give up_to={size - 1} or less"
            )
    values = [1]
    for size in range(1, last + 1):
        most, ceiling = values[-1], min(m, k * values[-1])
        for chosen in combinations(range(n), size):
            if most == ceiling:
                break
            most = max(most, len(distinct_rows(H.rows[:, chosen])[0]))
        values.append(most)
    return values


def _on(H: HypothesisClass, table: Labels, coordinates: Sequence[int]) -> HypothesisClass:
    """The class of some words of H's space, on some of its coordinates."""
    points = H.coordinate_names and [H.coordinate_names[j] for j in coordinates]
    names = H.label_names and [H.label_names[j] for j in coordinates]
    return HypothesisClass.from_labels(table[:, list(coordinates)], H.alphabet_size, points, names)


def _without(H: HypothesisClass, table: Labels, j: int) -> HypothesisClass | None:
    return _on(H, table, [i for i in range(H.coordinates) if i != j]) if len(table) else None


def _coordinate(H: HypothesisClass | SetFamily, given: Name) -> int:
    if not isinstance(given, str):
        return require_count(given, "a coordinate", 0, H.coordinates - 1)
    if (j := find_point(H, given)) is None:
        raise InputError(f"the class has no coordinate named {given!r}")
    return j


def _label(H: HypothesisClass, j: int, given: Name) -> int:
    if isinstance(given, str):
        if (label := find_label(H, j, given)) is None:
            raise InputError(f"coordinate {H.coordinate_name(j)!r} has no label named {given!r}")
        return label
    if is_whole(given) and find_label(H, j, str(given)) not in (None, given):
        raise InputError(
            f"at coordinate {H.coordinate_name(j)!r} the label named {given} is not number {given}; "
            f"give its name as a string, {str(given)!r}"
        )
    return require_count(given, "a label", 0, H.alphabet_size - 1)
