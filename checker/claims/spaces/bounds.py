"""The method `bounds`: known inequalities leave the size, or some measure, no value."""

from collections.abc import Mapping
from math import comb

from checker.claims.measures import MEASURES, inequalities
from checker.claims.spaces.conditions import Bound, Conditions, Value
from checker.core.compute.work import Work
from checker.core.syntax.errors import require

BITS = 53  # no floor reaches 2^53, so a higher ceiling need not be told from that


def check_bounds(conditions: Conditions, work: Work) -> None:
    """Some floor is above its ceiling."""
    space = conditions.space
    least_rows = max(conditions.least_rows or 1, len(space.required))
    limits = [conditions.most_rows, len(space.allowed) if space.allowed else None]
    crossed = any(limit is not None and least_rows > limit for limit in limits)
    for ell in {conditions.ell} | {bound.ell for bound in conditions.upper + conditions.lower}:
        work.spend(100 + len(conditions.upper) + len(conditions.lower))
        ceiling = ceilings(conditions, ell)
        crossed |= any(floor > ceiling[name] for name, floor in values_at(conditions.lower, ell).items())
        crossed |= least_rows > size_bound(space.shape, ell, int(ceiling["ds"]), work)
    require(crossed, "no floor is above its ceiling: the bounds leave room for {} rows", least_rows)


def values_at(bounds: tuple[Bound, ...], ell: int) -> dict[str, Value]:
    """The bounds that speak of the list size ℓ, by the names of their measures."""
    return {b.measure.name: b.value for b in bounds if b.ell == ell or not b.measure.has_list_size}


def ceilings(conditions: Conditions, ell: int) -> dict[str, Value]:
    """What each measure is at most, at the list size ℓ."""
    ceiling: dict[str, Value] = dict.fromkeys(MEASURES, conditions.space.n) | values_at(conditions.upper, ell)
    ceiling["ds"] = min(ceiling["ds"], ds_given_natarajan(ell, conditions.space.k, int(ceiling["natarajan"])))
    for _ in MEASURES:  # no chain of inequalities is longer than this
        for lower, upper in inequalities():
            ceiling[lower] = min(ceiling[lower], ceiling[upper])
    return ceiling


def ds_given_natarajan(ell: int, k: int, d: int) -> int:
    """The most that the ℓ-DS dimension can be with k labels and ℓ-Natarajan dimension at most d."""
    by_statement_g = gap_factor(ell, k) * d
    by_statement_b = max(k - ell, 0)
    return min(by_statement_g, by_statement_b) if d <= 1 else by_statement_g


def gap_factor(ell: int, k: int) -> int:
    """The factor f(ℓ, k) of statement G."""
    if ell == 1:
        return 6 * lg(lg(k)) + 1
    K = min(k, 3 * ell + 2)
    return 1 + (ell + 1) * (3 * lg(lg(k // (ell + 1) + 1)) + 2 * lg(K) * lg(K - ell))


def lg(x: int) -> int:
    """The logarithm to base 2, rounded up. It is 0 for every x up to 1."""
    return max(x - 1, 0).bit_length()


def size_bound(shape: Mapping[int, int], ell: int, d: int, work: Work) -> int:
    """The most rows with ℓ-DS dimension at most d, in a box that has shape[k] coordinates with k labels.

    Shortcut: from 2^BITS on, it may be given as a smaller number that is 2^BITS or more too.
    """
    terms = range(min(d, BITS) + 1)
    sums = [1] + [0] * terms[-1]  # entry i sums over the sets of i coordinates, among those taken so far
    for k, n in shape.items():
        work.spend(10 * len(terms) ** 2)
        low = min(ell, k)
        own = [comb(n, i) * (k - low) ** i * low ** min(n - i, BITS) if i <= n else 0 for i in terms]
        sums = [min(sum(sums[j] * own[i - j] for j in range(i + 1)), 2**BITS) for i in terms]
    return sum(sums)
