"""Shifting (Definition 3.12)."""

import numpy as np

from certify.labels.conversion import ClassLike, as_class
from certify.model.classes import HypothesisClass, Labels, distinct_rows
from certify.support.parameters import require_count


def shift(rows: ClassLike, direction: int) -> HypothesisClass:
    """Push every edge e in one direction down to the labels 0..|e|-1 (Definition 3.12, which counts from 1).

    Names are kept, so an edge takes the first |e| labels of its point.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    direction
        The number of the coordinate.

    Returns
    -------
    HypothesisClass
        It has as many rows.

    Raises
    ------
    InputError
        If `rows` is no class, or lacks the coordinate.

    Examples
    --------
    >>> shift([[0, 2], [1, 1], [1, 2]], direction=1).rows.tolist()
    [[0, 0], [1, 0], [1, 1]]
    """
    H = as_class(rows).table()
    direction = require_count(direction, "the direction", most=H.coordinates - 1)
    return HypothesisClass.from_labels(
        _shifted(H.rows, direction), H.alphabet_size, H.coordinate_names, H.label_names
    )


def shifting_fixed_point(rows: ClassLike) -> HypothesisClass:
    """H*, a class closed downward: shift in the directions 0, 1, ... in turn until nothing moves.

    Another order of directions may end in another fixed point. Lemmas 3.13 and 3.16 hold for each.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.

    Returns
    -------
    HypothesisClass
        It has as many rows.

    Raises
    ------
    InputError
        If `rows` is no class.

    Examples
    --------
    >>> shifting_fixed_point([[0, 2], [1, 1], [2, 0]]).rows.tolist()
    [[0, 0], [0, 1], [0, 2]]
    """
    H = as_class(rows).table()
    table, before = H.rows, None
    while before is None or not np.array_equal(table, before):
        before = table
        for j in range(H.coordinates):
            table = _shifted(table, j) if table[:, j].any() else table
    return HypothesisClass.from_labels(table, H.alphabet_size, H.coordinate_names, H.label_names)


def _shifted(rows: Labels, j: int) -> Labels:
    # With column j last, sorting puts each edge's rows together; each takes its rank as its label.
    table, _ = distinct_rows(np.roll(rows, -1 - j, axis=1))
    opens = np.concatenate(([True], (table[1:, :-1] != table[:-1, :-1]).any(axis=1)))
    table[:, -1] = np.arange(len(table)) - np.flatnonzero(opens)[opens.cumsum() - 1]
    return distinct_rows(np.roll(table, 1 + j, axis=1))[0]
