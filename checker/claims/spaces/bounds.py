"""The method `bounds`: the conditions leave some measure no value."""

from math import comb

from checker.claims.spaces.conditions import DIMENSIONS, Conditions
from checker.core.syntax.errors import require

BITS = 53  # no floor reaches 2^53, so a higher ceiling need not be told from that


def check_bounds(conditions: Conditions) -> None:
    """The floor of some measure is above its ceiling."""
    floor = dict.fromkeys(DIMENSIONS, 0) | {"size": 1} | conditions.at_least
    ceiling = dict.fromkeys(DIMENSIONS, conditions.n) | {"size": 2**BITS} | conditions.at_most

    floor["ds"] = max(floor["ds"], floor["natarajan"])
    ceiling["ds"] = min(ceiling["ds"], ceiling["exponential"], ceiling["graph"])
    if conditions.k <= conditions.ell + 1:
        ceiling["ds"] = min(ceiling["ds"], ceiling["natarajan"])
    ceiling["size"] = min(ceiling["size"], sauer_bound(conditions, ceiling["ds"]))

    crossed = any(floor[measure] > ceiling[measure] for measure in floor)
    require(crossed, "no floor is above its ceiling: the bounds leave room for {} rows", floor["size"])


def sauer_bound(conditions: Conditions, d: int) -> int:
    """B of Theorem 2.1.

    Shortcut: from 2^BITS on, it may be given as a smaller number that is 2^BITS or more too.
    """
    n, k, low = conditions.n, conditions.k, min(conditions.ell, conditions.k)
    return sum(comb(n, i) * (k - low) ** i * low ** min(n - i, BITS) for i in range(min(d, BITS) + 1))
