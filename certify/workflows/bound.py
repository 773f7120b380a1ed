"""`certify.bound` and `certify.bound_table`: size bounds and sample sizes, from a class or parameters."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import prod
from typing import Any

from certify.labels.conversion import ClassLike
from certify.learning.bound_tables import BoundTable
from certify.learning.bounds import Bound
from certify.learning.pools import any_class_and_list_size
from certify.learning.reals import Probability, probability
from certify.learning.settings import MAX_VALUES, TIME_LIMIT, Search, counts, has_full_lists
from certify.model.list_classes import ListClass
from certify.support.errors import InputError
from certify.support.parameters import require_count
from certify.support.progress import progress
from certify.support.wording import option, worded

Values = int | Iterable[int] | None
EPSILON, DELTA = "0.1", "0.05"


def bound(
    rows: ClassLike | None = None,
    list_size: int | None = None,
    *,
    n: int | None = None,
    k: int | None = None,
    d: int | None = None,
    epsilon: Probability | None = None,
    delta: Probability | None = None,
    examples: int | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Bound:
    """The most rows that a class can have, and enough examples for error ε with confidence 1 - δ.

    Parameters
    ----------
    rows
        A class of labels or of lists. It gives n, k and the dimensions.
    list_size
        The list size ℓ.
    n
        Without a class: the number of coordinates, for the bounds on the size.
    k
        Without a class: the number of labels.
    d
        Without a class: the ℓ-DS dimension.
    epsilon
        The error ε, by default 0.1.
    delta
        The chance δ of failure, by default 0.05.
    examples
        In place of ε, a number of examples. The result then has the ε that they guarantee.
    time_limit
        Seconds for each search for a dimension. After that its upper bound is used, with a note.

    Returns
    -------
    Bound
        The two bounds on the size, and each sample size with what it assumes.

    Raises
    ------
    InputError
        If both a class and its parameters are given, or a parameter is out of its range.

    Examples
    --------
    >>> bound(n=5, k=2, d=2).ds_bound
    16
    >>> pool = [[0, 0, 1], [0, 1, 1], [1, 1, 1], [1, 1, 0]]
    >>> bound(pool, epsilon=0.05).sample_sizes["finite_class"]  # ln(4/δ)/ε, if some row fits the labels
    88
    >>> float(bound(pool, examples=1000).epsilons["erm"])  # above the best row's error, for any labels
    0.101
    """
    if any(isinstance(value, Iterable) for value in (list_size, n, k, d)):
        raise InputError("each parameter is one integer; for several values, use certify.bound_table")
    (result,) = bound_table(
        rows, list_size, n=n, k=k, d=d, epsilon=epsilon, delta=delta, examples=examples, time_limit=time_limit
    )
    return result


def bound_table(
    rows: ClassLike | None = None,
    list_size: Values = None,
    *,
    n: Values = None,
    k: Values = None,
    d: Values = None,
    epsilon: Probability | None = None,
    delta: Probability | None = None,
    examples: int | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> BoundTable:
    """`bound` for each choice among several values of ℓ, n, k and d.

    Parameters
    ----------
    rows, time_limit
        As for `bound`.
    list_size, n, k, d
        Each is one value or several.
    epsilon, delta, examples
        As for `bound`. A table of size bounds has sample sizes only if one of these is given.

    Returns
    -------
    BoundTable
        A sequence of `Bound`, which displays as a table and can be plotted.

    Raises
    ------
    InputError
        As for `bound`, or if the table would have over 1,000 rows.

    Examples
    --------
    >>> bound_table(n=4, k=3, d=range(3))
    n  k  ℓ  d  DS bound  Natarajan bound  Ratio
    4  3  1  0         1                1   1.00
    4  3  1  1         9               13   1.44
    4  3  1  2        33               67   2.03
    """
    if epsilon is not None and examples is not None:
        raise InputError(
            f"give {option('epsilon')} for a sample size or {option('examples')} for ε, not both"
        )
    ns, ks, ds = counts(n, "n", 0), counts(k, "k", 1), counts(d, "d", 0)
    ells = counts(list_size, option("list_size"), 1)
    if (count := prod(len(values) or 1 for values in (ns, ks, ds, ells))) > MAX_VALUES:
        raise InputError(f"the table would have {count:,} rows, past the limit of {MAX_VALUES:,}")
    sized = count == 1 or (rows is None and not ns) or (epsilon, delta) != (None, None)
    accuracy: dict[str, Any] = {"epsilon": None, "delta": probability(DELTA if delta is None else delta, "δ")}
    if examples is not None:
        accuracy["examples"] = require_count(examples, option("examples"))
    elif sized:
        accuracy["epsilon"] = probability(EPSILON if epsilon is None else epsilon, "ε")

    if rows is None:
        results = _given(ns, ks, ells, ds, accuracy)
    elif ns or ks or ds:
        either = worded(python="a class or n, k and d", command_line="FILE or -n, -k and -d")
        raise InputError(f"give either {either}, which the class determines")
    else:
        results = list(_measured(rows, ells, accuracy, Search(time_limit)))
    with progress("Computing", len(results)) as tick:
        for result in results:
            result.to_json()  # computes and keeps every figure
            tick(1)
    return BoundTable(tuple(results))


def _given(
    ns: list[int], ks: list[int], ells: list[int], ds: list[int], accuracy: dict[str, Any]
) -> list[Bound]:
    if not (ks and ds):
        raise InputError(
            worded(
                python="give a class, or k and d, as in certify.bound(n=20, k=10, d=3)",
                command_line="give a class as FILE, or -k and -d, as in: certify bound -n 20 -k 10 -d 3",
            )
        )
    choices: list[Any] = [ns or [None], ks, ells or [1], ds]
    return [Bound(n, k, ell, d, d, ell <= k, **accuracy) for n, k, ell, d in product(*choices)]


def _measured(
    rows: ClassLike, list_sizes: list[int], accuracy: dict[str, Any], search: Search
) -> Iterator[Bound]:
    H, least = any_class_and_list_size(rows, min(list_sizes, default=None))
    sized = accuracy["epsilon"] or "examples" in accuracy
    graph = search.upper(H, least, "graph") if sized else None  # the same for every list size
    for ell in list_sizes or [least]:
        d = search.upper(H, ell)
        natarajan = None if isinstance(H, ListClass) else min(search.upper(H, ell, "natarajan"), d)
        parameters = H.coordinates, H.alphabet_size, ell, d, natarajan, has_full_lists(H, ell), len(H), graph
        yield Bound(*parameters, **accuracy, notes=search.take_notes())
