"""The class of a Python object."""

import os
from collections.abc import Iterable, Iterator, Set
from itertools import chain
from typing import Any, Protocol, TypeAlias

import numpy as np

from certify.labels.incidences import neighbourhoods, of_sets
from certify.labels.numbering import merged_spellings, numbered, with_alphabet
from certify.labels.objects import cell_text, named, object_table, point_rows
from certify.labels.predictors import numbered_lists, require_no_lists
from certify.labels.unclear import UnclearError
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.list_classes import ListClass
from certify.support.errors import InputError

_SMALL = 2**12  # cells; up to here, plain Python is faster than setting NumPy to work


class HoldsClass(Protocol):
    """A result that is about a class, such as a reading or a certificate."""

    @property
    def hypotheses(self) -> object: ...


# What stands for a class. Rows, arrays, DataFrames, collections of sets and graphs are all iterable.
ClassLike: TypeAlias = HypothesisClass | SetFamily | ListClass | Iterable[Any] | HoldsClass


def as_class(
    rows: ClassLike, alphabet_size: int | None = None, *, literal: bool = False
) -> HypothesisClass | SetFamily:
    """The class of a sequence of rows, an array, a DataFrame, a collection of sets or a NetworkX graph.

    Labels that are exactly 0..k-1 stand for themselves. Otherwise each column's labels are numbered in sorted
    order. Repeated rows count once.

    Parameters
    ----------
    rows
        Any of those, or a result that has a class as its `hypotheses`. A graph gives its closed
        neighbourhoods.
    alphabet_size
        The number of labels k, if the rows do not use them all. Integer labels below k keep their values.
    literal
        Whether every cell is a label as it is spelled, even 0.5 or "NA".

    Returns
    -------
    HypothesisClass or SetFamily
        The second for sets and graphs, which stay sparse.

    Raises
    ------
    InputError
        If the rows are ragged, a cell is no label, or the table is past the size limit.

    Examples
    --------
    >>> H = as_class([["cat", 10], ["dog", 9], ["cat", 10]])
    >>> H.rows.tolist(), H.label_names
    ([[0, 1], [1, 0]], (('cat', 'dog'), ('9', '10')))
    """
    if (H := _of_small_integers(rows, alphabet_size)) is not None:
        return H
    rows = _unwrapped(rows, "read_class")
    if isinstance(rows, ListClass):
        raise InputError("this takes a class of single labels; use the .patterns() of the list predictors")
    if hasattr(type(rows), "is_directed"):
        rows = neighbourhoods(rows)
    if isinstance(rows, HypothesisClass | SetFamily):
        return with_alphabet(rows, alphabet_size)
    if isinstance(rows, Iterator):
        rows = list(rows)
    try:
        if isinstance(rows, list | tuple | Set) and rows and all(isinstance(row, Set) for row in rows):
            return with_alphabet(of_sets(point_rows(rows), "row", literal).family(), alphabet_size)
        table = object_table(rows, literal)
        if literal:
            merged_spellings(table, literal)
        else:
            require_no_lists(table)
        return numbered(table, alphabet_size, literal)
    except UnclearError as error:  # the caller may be `prove`, which has no reading options
        lists = " or certify.as_list_class(rows)" if {"lists": True} in error.readings else ""
        raise InputError(error.offering([f"certify.as_class(rows, literal=True){lists}"], "use")) from None


def as_list_class(rows: ClassLike, alphabet_size: int | None = None, *, literal: bool = False) -> ListClass:
    """The class of list predictors whose cells are these collections of labels.

    Parameters
    ----------
    rows
        Sequences, a DataFrame, or an array with three axes: predictors, points and places in a list.
    alphabet_size
        The number of labels k, if the rows do not use them all. Integer labels below k keep their values.
    literal
        Whether every cell is a label as it is spelled, even 0.5 or "NA".

    Returns
    -------
    ListClass
        Its labels are numbered as by `as_class`.

    Raises
    ------
    InputError
        If a cell is no collection of labels, or the rows are ragged.

    Examples
    --------
    >>> C = as_list_class([[{"cat", "dog"}, {"cat"}], [{"fox"}, set()]])
    >>> C.rows, C.label_names
    ((((0, 1), (0,)), ((2,), ())), (('cat', 'dog', 'fox'), ('cat',)))
    """
    if isinstance(rows := _unwrapped(rows, "read_list_class"), ListClass):
        return rows
    frame = rows if hasattr(rows, "columns") and hasattr(rows, "to_numpy") else None
    try:
        cells = [
            [cell_text(list(cell) if isinstance(cell, range) else cell) for cell in row]
            for row in (rows if frame is None else frame.to_numpy())
        ]
    except TypeError:
        raise InputError("list predictors are a collection of rows, each a sequence of lists") from None
    table = object_table(cells)
    return numbered_lists(table if frame is None else named(table, frame.columns), alphabet_size, literal)


def _unwrapped(rows: Any, reader: str) -> Any:
    """The class in what a reader returned, and anything else as it is."""
    if isinstance(rows, str | bytes | os.PathLike):
        raise InputError(f"a class is a collection of rows; to read a file, use certify.{reader}(path)")
    inner = getattr(rows, "hypotheses", None)
    return inner if isinstance(inner, HypothesisClass | SetFamily | ListClass) else rows


def _of_small_integers(rows: Any, k: int | None) -> HypothesisClass | None:
    """What `numbered` gives for a few plain rows of the labels 0..k-1, in a tenth of its time."""
    if type(rows) not in (list, tuple, set) or not rows or not {*map(type, rows)} <= {list, tuple}:
        return None
    n, *other_lengths = {*map(len, rows)}
    if other_lengths or len(rows) * n > _SMALL or {*map(type, chain.from_iterable(rows))} != {int}:
        return None
    distinct = sorted({*map(tuple, rows)})
    labels = {*chain.from_iterable(distinct)}
    k = len(labels) if k is None else k
    if type(k) is not int or not 0 <= min(labels) <= max(labels) < k <= 256:
        return None
    table = np.frombuffer(bytes(chain.from_iterable(distinct)), np.uint8).reshape(-1, n)
    return HypothesisClass(table, k, None, None)
