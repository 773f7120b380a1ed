"""The class of a Python object."""

import os
import re
from collections.abc import Iterator, Set
from typing import Any

from certify.io.formats import point_rows
from certify.io.graphs import neighbourhoods
from certify.io.options import ReadOptions
from certify.io.remarks import Reading
from certify.io.sets import set_reading
from certify.labels.numbering import numbered, require_no_lists, with_alphabet
from certify.labels.objects import object_table
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.list_classes import ListClass
from certify.support.errors import InputError


def as_class(
    rows: Any, alphabet_size: int | None = None, *, literal: bool = False
) -> HypothesisClass | SetFamily:
    """The class of a sequence of rows, an array, a DataFrame, a collection of sets or a NetworkX graph.

    Labels that are exactly 0..k-1 stand for themselves, as do integers below a given `alphabet_size`.
    Otherwise each column's labels are numbered in sorted order. Repeated rows count once.

    >>> H = as_class([["cat", 10], ["dog", 9], ["cat", 10]])
    >>> H.rows.tolist(), H.label_names
    ([[0, 1], [1, 0]], (('cat', 'dog'), ('9', '10')))
    """
    if isinstance(rows, str | bytes | os.PathLike):
        raise InputError("a class is a collection of rows; to read a file, use certify.read_class(path)")
    if isinstance(getattr(rows, "hypotheses", rows), ListClass):
        raise InputError("this takes a class of single labels; use the .patterns() of the list predictors")
    if isinstance(rows, Reading):
        rows = rows.hypotheses
    if hasattr(type(rows), "is_directed"):
        rows = neighbourhoods(rows)
    if isinstance(rows, Iterator):
        rows = list(rows)
    if isinstance(rows, list | tuple | Set) and rows and all(isinstance(row, Set) for row in rows):
        rows = set_reading(point_rows(rows), ReadOptions(literal=literal), "row").hypotheses
    if isinstance(rows, HypothesisClass | SetFamily):
        return with_alphabet(rows, alphabet_size)
    try:
        table = object_table(rows)
        if not literal:
            require_no_lists(table)
        return numbered(table, alphabet_size, literal)
    except InputError as error:
        advice = re.sub(
            "give --(literal|no-lists) if", "use certify.as_class(rows, literal=True) if", str(error)
        )
        raise InputError(advice) from None
