"""Known classes that may answer a question, or give the search for the largest class its start."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from certify import families
from certify.extremal.question import DIMENSIONS, Question
from certify.model.classes import HypothesisClass

MAX_CELLS = 2**22  # of a start, which is certified like any other class


class Start(NamedTuple):
    """A class on the first coordinates and labels of the space. It is built only if its size is of use."""

    rows: int
    build: Callable[[], HypothesisClass]


def starts(question: Question, least: int, largest_first: bool) -> Iterator[HypothesisClass]:
    """Classes in the space with `least` rows or more, and no more than the conditions allow."""
    # Fewer rows keep every upper bound, so a class needs spare rows only to reach a dimension.
    frugal = not largest_first and question.at_least.keys() <= {"size"}
    most = least if frugal else question.ceiling("size")
    useful = [s for s in _known(question) if least <= s.rows <= MAX_CELLS // max(question.n, 1)]
    for start in sorted(useful, key=lambda start: start.rows, reverse=largest_first):
        rows = start.build().rows[:most]
        padded = np.pad(rows, ((0, 0), (0, question.n - rows.shape[1])))
        yield HypothesisClass.from_labels(padded, question.k)


def _known(question: Question) -> Iterator[Start]:
    n, k, ell = question.n, question.k, question.list_size
    sizes = range(min(n, MAX_CELLS.bit_length()) + 1)  # a dimension of s takes 2^s rows
    yield Start(1, partial(HypothesisClass.from_labels, [[]], 1))

    if ell < k and (s := max(map(question.floor, DIMENSIONS))) in sizes[1:]:
        yield Start((ell + 1) ** s, partial(families.cube, s, ell + 1))

    # Example 1 of the paper meets Theorem 2.1, and its Natarajan dimension is its DS dimension.
    most = min(question.ceiling("ds"), question.ceiling("natarajan"))
    for d in sizes[question.floor("ds") : most + 1] if n else ():
        yield Start(question.sauer_bound(d), partial(families.extremal, n, k, ell, d))

    # These have Natarajan dimension 1, and are pseudo-cubes on all of their coordinates.
    for H in (families.hexagon(), families.torus()) if ell == 1 else ():
        for exponent in sizes[1 : n // H.coordinates + 1] if H.alphabet_size <= k else ():
            yield Start(len(H) ** exponent, partial(families.power, H, exponent))
