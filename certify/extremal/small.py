"""Every class in a small space that obeys some upper bounds, one for each symmetry class."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import numpy as np

from certify.dimensions.prover import Effort
from certify.extremal.question import Question
from certify.extremal.space import space_of
from certify.model.classes import HypothesisClass
from certify.model.peeling import Pattern
from certify.running.runner import Runner
from certify.structure.labelling import Labelling
from certify.support.errors import InputError

MAX_COORDINATES, MAX_WORDS = 12, 4096
MAX_CLASSES = 1_000_000  # of one size, which are held at one time

Rows = tuple[Pattern, ...]


def all_classes(
    n: int, k: int, list_size: int = 1, *, at_most: Mapping[str, Any] | None = None
) -> Iterator[HypothesisClass]:
    """The non-empty classes in [k]^n that obey some bounds, one from each symmetry class.

    Parameters
    ----------
    n
        The number of coordinates.
    k
        The number of labels.
    list_size
        The list size ℓ.
    at_most
        Upper bounds on measures, as for `find`.

    Returns
    -------
    iterator of HypothesisClass
        Canonical forms, by increasing size. Each is yielded as it is found, so a loop may stop early.

    Raises
    ------
    InputError
        If a bound is malformed, or if n is over 12 or k^n over 4,096.

    Examples
    --------
    >>> [len(H) for H in all_classes(2, 2)]
    [1, 2, 2, 3, 4]
    >>> max(map(len, all_classes(2, 3, at_most={"natarajan": 1})))
    6
    """
    question = Question.asked(space_of(n, k), list_size, at_most, None)
    if n > MAX_COORDINATES or int(k) ** int(n) > MAX_WORDS:
        raise InputError(
            f"a loop over all classes is limited to n ≤ {MAX_COORDINATES} and k^n ≤ {MAX_WORDS:,}"
        )
    return _by_size(int(n), int(k), question)


def _by_size(n: int, k: int, question: Question) -> Iterator[HypothesisClass]:
    """Fewer rows keep every upper bound, so each class comes from a smaller one that was yielded."""
    bounds, effort = [bound for bound in question.upper if bound.value < n], Effort(Runner())
    most = k**n if question.most_rows is None else min(k**n, question.most_rows)
    level: list[Rows] = [()]
    for size in range(1, most + 1):
        smaller, level, seen = level, [], set()
        for larger in (larger for rows in smaller for larger in _with_one_more(rows, n, k)):
            rows = Labelling(larger, n, k).canonical_rows()
            table = np.array(rows, np.min_scalar_type(k - 1))
            if (key := table.tobytes()) in seen:
                continue
            seen.add(key)
            table.flags.writeable = False
            H = HypothesisClass(table, k)
            if all(bound.holds(H, effort) for bound in bounds):
                if len(level) == MAX_CLASSES:
                    raise InputError(
                        f"over {MAX_CLASSES:,} classes have {size} rows; lower a bound in at_most"
                    )
                level.append(rows)
                yield H


def _with_one_more(rows: Rows, n: int, k: int) -> Iterator[Rows]:
    """Enough of the ways to add a row to a canonical class, whose unused labels come last and are alike.

    A row's weight is the number of cells in which rows agree with it. Every class has a lightest row, so
    it is enough to add rows that become one.
    """
    counts = [Counter(row[j] for row in rows) for j in range(n)]
    weights = sorted((sum(counts[j][a] for j, a in enumerate(row)), row) for row in rows)
    for word in product(*(range(min(k, len(used) + 1)) for used in counts)):
        weight = sum(map(Counter.__getitem__, counts, word)) + n
        lighter = (old + sum(map(int.__eq__, row, word)) < weight for old, row in weights if old < weight)
        if not any(lighter) and word not in rows:
            yield (*rows, word)
