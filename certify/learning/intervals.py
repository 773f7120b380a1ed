"""Intervals around a measured error. docs/guarantees.md derives `error_bar`."""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf, log, sqrt

import numpy as np

STEPS = 10_000  # an error bar's ends are rounded outward to four decimals
LEVEL = 0.95


def error_bar(mistakes: int, examples: int, surprise: float) -> tuple[float, float]:
    """The errors p with m·kl(mistakes/m ‖ p) ≤ surprise. Each end fails with chance at most e^-surprise.

    >>> error_bar(0, 100, log(20))  # the upper end is 1 - 0.05^(1/100)
    (0.0, 0.0296)
    """

    def too_far(step: int) -> bool:
        shares = (mistakes, step / STEPS), (examples - mistakes, (STEPS - step) / STEPS)
        distance = sum(count * log(count / examples / p) if p else inf for count, p in shares if count)
        return distance > surprise * (1 + 1e-12) + examples * 1e-12  # more than floats can be off

    middle = mistakes * STEPS // max(examples, 1)
    below, above = range(middle, 0, -1), range(min(middle + 1, STEPS), STEPS)
    low = below.start - bisect_left(below, True, key=too_far)
    high = above.start + bisect_left(above, True, key=too_far)
    return low / STEPS, high / STEPS


def mean_with_interval(values: Sequence[float]) -> tuple[float, float, float]:
    """The mean of two or more values in [0, 1], with Student's 95% interval."""
    from scipy.special import stdtrit

    mean, trials = float(np.mean(values)), len(values)
    radius = float(stdtrit(trials - 1, (1 + LEVEL) / 2) * np.std(values, ddof=1) / sqrt(trials))
    return mean, max(mean - radius, 0.0), min(mean + radius, 1.0)


def error_with_interval(errors: Sequence[float]) -> tuple[float, float, float]:
    """Likewise, but leaving room above for bad samples too rare to have been drawn, which Student ignores.

    >>> [round(x, 3) for x in error_with_interval([0.0] * 100)]
    [0.0, 0.0, 0.036]
    """
    (mean, low, high), unseen = mean_with_interval(errors), 1 - ((1 - LEVEL) / 2) ** (1 / len(errors))
    return mean, low, max(high, mean + unseen * (1 - mean))
