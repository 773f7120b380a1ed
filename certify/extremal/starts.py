"""Known classes that may answer a question, or give the search for the largest class its start."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from certify import families
from certify.extremal.inequalities import COUNTLESS, ceiling, list_sizes, most_rows, size_bound
from certify.extremal.question import Question
from certify.extremal.space import MAX_CELLS, TooLargeError, words_in
from certify.model.classes import HypothesisClass
from certify.model.spaces import Space


class Start(NamedTuple):
    """A class on the first coordinates and labels of the space. It is built only if its size is of use."""

    rows: int
    build: Callable[[], HypothesisClass]


def starts(question: Question, least: int, largest_first: bool) -> Iterator[HypothesisClass]:
    """Classes in the space with `least` rows or more, and no more than the conditions allow."""
    space, n = question.space, question.space.coordinates
    # Fewer rows keep every upper bound, so a class needs spare rows only to reach a lower one.
    most = most_rows(question) if largest_first or question.lower else least
    room, required = MAX_CELLS // max(n, 1), len(space.required)
    useful = [start for start in _known(question) if least - required <= start.rows <= room]
    for start in sorted(useful, key=lambda start: start.rows, reverse=largest_first):
        rows = start.build().rows
        rows = np.pad(rows, ((0, 0), (0, n - rows.shape[1])))
        if space.alphabets is not None:
            words = dict.fromkeys([*space.required, *words_in(space, map(tuple, rows.tolist()))])
            rows = np.array(list(words), np.int64).reshape(len(words), n)
        if len(rows) >= least:
            yield HypothesisClass.from_labels(rows[:most], space.alphabet_size)


def require_room(question: Question, least: int) -> None:
    """Refuse a question whose answer is known, but is a class with too many cells to certify."""
    space, ell = question.space, question.list_size
    by_theorem = all(b.name in ("ds", "natarajan") and b.list_size == ell for b in question.upper)
    if question.lower or space.allowed or space.required or not by_theorem:
        return
    known = size_bound(space, ell, int(ceiling(question, "natarajan", ell)))
    if least <= known and least * space.coordinates > MAX_CELLS:
        rows = f"{least:,}" if least < COUNTLESS else "2^53 or more"
        raise TooLargeError(
            f"the answer is a class of {rows} rows on {space.coordinates:,} coordinates, as in Example 1 of "
            f"the paper. That is past the limit of {MAX_CELLS:,} cells for a class that find certifies"
        )


def _known(question: Question) -> Iterator[Start]:
    space, n, k = question.space, question.space.coordinates, question.space.alphabet_size
    sizes = range(min(n, MAX_CELLS.bit_length()) + 1)  # a dimension of s takes 2^s rows
    for words in space.required or (space.allowed or [()])[:1], space.allowed:
        if words:
            yield Start(len(words), partial(HypothesisClass.from_labels, words, k))

    for ell in list_sizes(question):
        floor = max((bound.value for bound in question.lower if bound.list_size == ell), default=0)
        if ell < k and floor in sizes[1:]:
            yield Start((ell + 1) ** int(floor), partial(families.cube, int(floor), ell + 1))

        # Example 1 of the paper meets Theorem 2.1, and its Natarajan dimension is its DS dimension.
        needed = max((int(b.value) for b in question.lower if b[:2] == ("ds", ell)), default=0)
        for d in sizes[needed : int(ceiling(question, "natarajan", ell)) + 1] if n else ():
            yield Start(size_bound(space, ell, d), partial(_extremal, space, ell, d))

    # These have Natarajan dimension 1, and are pseudo-cubes on all of their coordinates.
    for H in (families.hexagon(), families.torus()) if question.list_size == 1 else ():
        for exponent in sizes[1 : n // H.coordinates + 1] if H.alphabet_size <= k else ():
            yield Start(len(H) ** exponent, partial(families.power, H, exponent))


def _extremal(space: Space, list_size: int, d: int) -> HypothesisClass:
    """The words of the box with at most d labels ≥ ℓ."""
    if space.alphabets is None:
        k = space.alphabet_size  # a class that is small enough to build uses few labels, whatever k is
        return families.extremal(space.coordinates, k if d else min(k, list_size), min(k, list_size), d)
    sides = space.alphabets
    wide, rows = [j for j, k in enumerate(sides) if k > list_size], []
    for high in (set(S) for size in range(d + 1) for S in combinations(wide, size)):
        labels = (range(list_size, k) if j in high else range(min(list_size, k)) for j, k in enumerate(sides))
        rows += list(product(*labels))
    return HypothesisClass.from_labels(rows, space.alphabet_size)
