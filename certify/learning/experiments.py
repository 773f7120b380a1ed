"""Seeded experiments that put measurements beside the guarantees.

Each trial draws a target row, and examples at uniformly random points with the target's labels. Its random
numbers depend on the seed, the trial and the sample size alone, so asking for more changes nothing else.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from certify.inclusion.edges import Indices, Mask
from certify.learning.one_inclusion import OneInclusionPredictor
from certify.learning.reals import ln_binomial_sum
from certify.learning.samples import Sample
from certify.model.classes import HypothesisClass
from certify.model.list_classes import ListClass
from certify.support.errors import InputError
from certify.support.progress import progress

TEST_POINTS = 8  # that one trial orients; more trials narrow an interval faster than more points do
LEVEL = 0.95


class Measurement(NamedTuple):
    """One point of one line. Only a measured mean has a confidence interval."""

    series: str
    list_size: int
    examples: int
    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Design:
    sizes: Sequence[int]
    trials: int
    seed: int
    target: int | None  # a row, or None to draw one for each trial

    def suited_to(self, H: HypothesisClass | ListClass) -> "Design":
        if H.coordinates == 0:
            raise InputError("a class with no points has no examples to draw")
        if self.target is not None and self.target >= len(H):
            raise InputError(f"the target must be a row from 0 to {len(H) - 1}, not {self.target}")
        return self

    def draws(
        self, H: HypothesisClass | ListClass, m: int
    ) -> Iterator[tuple[int, Indices, np.random.Generator]]:
        """For each trial: the target, how often each point occurs among m examples, and a generator."""
        n = H.coordinates
        for trial in range(self.trials):
            drawn = int(np.random.default_rng([self.seed, trial]).integers(len(H)))
            random = np.random.default_rng([self.seed, trial, m + 1])
            yield drawn if self.target is None else self.target, random.multinomial(m, [1 / n] * n), random


def learning_curve(H: HypothesisClass, dimensions: Mapping[int, int], design: Design) -> list[Measurement]:
    """The error of Algorithm 1 for each list size in `dimensions`, which holds the ℓ-DS dimension d of each.

    Beside it go the bound d/(m+1), and the error of a random row among those that fit the sample.
    """
    results = []
    with progress("Measuring", len(design.sizes) * design.trials) as tick:
        for m in design.sizes:
            guesses: list[float] = []
            errors: dict[int, list[float]] = {ell: [] for ell in dimensions}
            for u, counts, random in design.draws(H, m):
                points, target = np.flatnonzero(counts), H.rows[u]
                sample = Sample(points, target[points].astype(np.intp))
                fitting = H.rows[(H.rows[:, points] == target[points]).all(axis=1)]
                guesses.append(float(np.mean(fitting[random.integers(len(fitting))] != target)))
                labels = 1 + np.count_nonzero(
                    np.diff(np.sort(fitting, axis=0, kind="stable"), axis=0), axis=0
                )
                order = random.permutation(H.coordinates)
                for ell, found in errors.items():
                    # With at most ℓ labels left a list is right. A few of the other points stand for all.
                    unsure, predictor = order[labels[order] > ell], OneInclusionPredictor(H, ell, sample)
                    wrong = [target[x] not in predictor(x) for x in unsure[:TEST_POINTS].tolist()]
                    found.append(sum(wrong) / max(len(wrong), 1) * len(unsure) / H.coordinates)
                tick(1)
            results.append(Measurement("consistent-row", 1, m, *error_with_interval(guesses)))
            for ell, d in dimensions.items():
                results.append(Measurement("algorithm-1", ell, m, *error_with_interval(errors[ell])))
                results.append(Measurement("bound", ell, m, min(d / (m + 1), 1.0)))
    return sorted(results)


def convergence_curve(
    H: HypothesisClass | ListClass, list_size: int, vc_dimension: int | None, delta: Fraction, design: Design
) -> list[Measurement]:
    """The largest gap between a row's empirical and true loss (Definition 3.3): its mean and 1 - δ quantile.

    Beside it go the gaps that Hoeffding's inequality allows with probability δ, and likewise the VC
    inequality if there is a bound on the VC dimension of the losses.
    """
    results = []
    with progress("Measuring", len(design.sizes) * design.trials) as tick:
        for m in design.sizes:
            gaps = []
            for u, counts, random in design.draws(H, m):
                excess = counts / m - 1 / H.coordinates
                gaps.append(float(np.abs(np.einsum("ux,x->u", _losses(H, u, random), excess)).max()))
                tick(1)
            values = {
                "quantile": float(np.quantile(gaps, float(1 - delta), method="inverted_cdf")),
                "hoeffding-bound": sqrt(log(2 * len(H) / delta) / (2 * m)),
            }
            if vc_dimension is not None:
                values["vc-bound"] = _vc_gap(m, vc_dimension, delta)
            results.append(Measurement("mean", list_size, m, *mean_with_interval(gaps)))
            results += [Measurement(name, list_size, m, min(value, 1.0)) for name, value in values.items()]
    return sorted(results)


def _losses(H: HypothesisClass | ListClass, target: int, random: np.random.Generator) -> Mask:
    """Where each row misses the target's label. A target's list gives one label at random, or 0 if empty."""
    if isinstance(H, HypothesisClass):
        return np.asarray(H.rows != H.rows[target])
    labels = [cell[random.integers(len(cell))] if cell else 0 for cell in H.rows[target]]
    return np.array([[y not in cell for y, cell in zip(labels, row, strict=True)] for row in H.rows])


def _vc_gap(m: int, V: int, delta: Fraction) -> float:
    if m <= 2 * V:  # the inequality says nothing yet
        return 1.0
    return sqrt(8 * (float(ln_binomial_sum(2 * m, V, Fraction(1))) + log(4 / delta)) / m)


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
