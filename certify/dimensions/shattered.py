"""Statement I for one class: the sum over its ℓ-DS-shattered sets, and whether the class meets it."""

from collections.abc import Iterator
from functools import cache
from math import prod
from typing import NamedTuple

from certify.dimensions.cells import cube_ceiling, label_sets
from certify.dimensions.ds import PLAIN_BITS, Cells, refined
from certify.labels.conversion import ClassLike, as_class
from certify.model.bounds import box_bound
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.size_bound import column_sizes
from certify.support.errors import InputError
from certify.support.parameters import require_list_size

AMPLE_STEPS = 2**27  # about a minute
ROWS_IN_A_STEP = 2048  # a step is one intersection of two sets of so many rows


class ShatteredSum(NamedTuple):
    """`total` is the whole sum if `complete`, and otherwise that of the sets that were listed."""

    total: int
    complete: bool


class _OutOfStepsError(Exception):
    pass


def _shattered_sets(
    H: HypothesisClass | SetFamily, ell: int, sizes: list[int], steps: int
) -> Iterator[tuple[int, ...]]:
    """The shattered sets other than the empty one. All subsets of a shattered set are shattered too."""
    wide = [j for j, k in enumerate(sizes) if k > ell]
    yield from ((j,) for j in wide)
    if len(wide) < 2:
        return
    if len(H) * sum(sizes) > PLAIN_BITS:
        raise _OutOfStepsError
    rows, width = H.table().rows, 1 + len(H) // ROWS_IN_A_STEP

    @cache
    def column(j: int) -> dict[int, int]:
        return label_sets(rows[:, j])

    def extensions(chosen: tuple[int, ...], core: Cells, later: list[int]) -> Iterator[tuple[int, ...]]:
        """The shattered sets that add some of `later` to `chosen`, whose largest pseudo-cube is `core`."""
        nonlocal steps
        found: dict[int, Cells] = {}
        for j in later:
            steps -= len(core) * sizes[j] * (width + len(chosen))
            if steps < 0:
                raise _OutOfStepsError
            if larger := refined(core, column(j), len(chosen), 1, ell):
                found[j] = larger
                yield (*chosen, j)
        for j in list(found):
            larger = found.pop(j)
            yield from extensions((*chosen, j), larger, list(found))

    for i, j in enumerate(wide):
        yield from extensions((j,), {(a,): part for a, part in column(j).items()}, wide[i + 1 :])


def shattered_sum(
    H: HypothesisClass | SetFamily, ell: int, steps: int, *, stop_above: int | None = None
) -> ShatteredSum:
    """The sum of statement I, with each column's own number of labels, as far as `steps` steps reach.

    >>> shattered_sum(as_class([[0, 0], [1, 0], [2, 1]]), 1, steps=100)
    ShatteredSum(total=4, complete=True)
    """
    sizes = column_sizes(H)
    # Every term has this factor, which can be very long, since no shattered set exceeds `largest`.
    largest = min(cube_ceiling(len(H), ell), sum(k > ell for k in sizes))
    shared = box_bound(sizes, ell, 0) // ell**largest
    total, enough = ell**largest, None if stop_above is None else stop_above // shared
    try:
        for S in _shattered_sets(H, ell, sizes, steps):
            total += prod(sizes[j] - ell for j in S) * ell ** (largest - len(S))
            if enough is not None and total > enough:
                return ShatteredSum(shared * total, complete=False)
    except _OutOfStepsError:
        return ShatteredSum(shared * total, complete=False)
    return ShatteredSum(shared * total, complete=True)


def is_ample(rows: ClassLike, list_size: int = 1) -> bool:
    """Whether a class has as many rows as its ℓ-DS-shattered sets allow.

    With k_j labels in use at coordinate j, statement I of the results bounds the number of rows by the sum,
    over the shattered sets S, of Π_{j ∈ S} (k_j-ℓ) Π_{j ∉ S} min(k_j, ℓ). A class is ample if it meets that
    sum. For two labels and ℓ = 1 this is the usual notion: it has as many rows as shattered sets.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    list_size
        The list size ℓ.

    Returns
    -------
    bool
        The answer of a search, for which there is no certificate.

    Raises
    ------
    InputError
        If the class or ℓ is not valid, or if listing the shattered sets is past the limit on work.

    Examples
    --------
    A square with a tail is ample, though not maximum. Two opposite corners are not.

    >>> is_ample([[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]])
    True
    >>> is_ample([[0, 0], [1, 1]])
    False
    """
    H = as_class(rows)
    found = shattered_sum(H, require_list_size(list_size), AMPLE_STEPS, stop_above=len(H))
    if found.total <= len(H) and not found.complete:
        shape = f"{len(H):,} rows on {H.coordinates:,} coordinates"
        raise InputError(f"the shattered sets of {shape} take too much work to list")
    return found.total == len(H)
