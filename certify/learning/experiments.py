"""Seeded experiments that put measurements beside the guarantees.

Each trial draws its examples from given true labels, or else at uniformly random points with the labels of a
target row. Its random numbers depend on the seed, the trial and the sample size alone, so asking for more
changes nothing else.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import log, sqrt
from typing import Any, NamedTuple

import numpy as np

from certify.inclusion.edges import Indices, Mask
from certify.learning.agnostic import row_error_bar
from certify.learning.intervals import error_with_interval, mean_with_interval
from certify.learning.one_inclusion import OneInclusionPredictor
from certify.learning.pools import AgnosticPredictor, Pool
from certify.learning.reals import ln_binomial_sum
from certify.learning.samples import Sample
from certify.model.classes import HypothesisClass, Labels
from certify.model.list_classes import ListClass
from certify.support.progress import progress

TEST_POINTS = 8  # that one trial orients; more trials narrow an interval faster than more points do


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

    def draws(self, rows: int, shares: Any, m: int) -> Iterator[tuple[int, Indices, np.random.Generator]]:
        """Each trial's target, how often m draws by these shares hit each example, and a generator."""
        for trial in range(self.trials):
            drawn = int(np.random.default_rng([self.seed, trial]).integers(rows))
            random = np.random.default_rng([self.seed, trial, m + 1])
            yield drawn if self.target is None else self.target, random.multinomial(m, shares), random


def learning_curve(H: HypothesisClass, dimensions: Mapping[int, int], design: Design) -> list[Measurement]:
    """The error of Algorithm 1 for each list size in `dimensions`, which holds the ℓ-DS dimension d of each.

    Beside it go the bound d/(m+1), and the error of a random row among those that fit the sample.
    """
    results = []
    with progress("Measuring", len(design.sizes) * design.trials) as tick:
        for m in design.sizes:
            guesses: list[float] = []
            errors: dict[int, list[float]] = {ell: [] for ell in dimensions}
            for u, counts, random in design.draws(len(H), [1 / H.coordinates] * H.coordinates, m):
                points, target = np.flatnonzero(counts), H.rows[u]
                sample = Sample(points, target[points].astype(np.intp))
                fitting = H.rows[(H.rows[:, points] == target[points]).all(axis=1)]
                guesses.append(float(np.mean(fitting[random.integers(len(fitting))] != target)))
                labels = _label_counts(fitting)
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


def _label_counts(rows: Labels) -> Indices:
    """How many labels each column has."""
    return np.asarray(1 + np.count_nonzero(np.diff(np.sort(rows, axis=0, kind="stable"), axis=0), axis=0))


def true_label_curve(
    pool: Pool, list_sizes: Sequence[int], truth: Sample, delta: Fraction, design: Design
) -> list[Measurement]:
    """The error of ERM, and of the agnostic learner for each list size, on examples drawn from `truth`.

    Beside them go the best row's error, and the mean upper end of ERM's error bar.
    """
    distinct, repeats = truth.tally()
    misses, shares, rows = pool.misses(distinct), repeats / len(truth), len(pool.table)
    row_errors = np.einsum("ux,x->u", misses, repeats) / len(truth)
    own, results = 1 if pool.lists is None else max(1, *map(len, pool.lists)), []
    with progress("Measuring", len(design.sizes) * design.trials) as tick:
        for m in design.sizes:
            fits, errors = [], dict[int, list[float]]((ell, []) for ell in list_sizes)
            for _, counts, random in design.draws(rows, shares, m):
                fits.append(pool.best_fit(distinct, misses, counts))
                seed = random.integers(2**63)
                for ell, found in errors.items():
                    predictor = AgnosticPredictor(pool, ell, fits[-1])
                    found.append(_error(predictor, distinct, misses, repeats, np.random.default_rng(seed)))
                tick(1)
            tops = [row_error_bar(fit.mistakes, m, rows, delta)[1] for fit in fits]
            results += [
                Measurement("best-row", own, m, float(row_errors.min())),
                Measurement("erm", own, m, *error_with_interval([row_errors[fit.row] for fit in fits])),
                Measurement("erm-bound", own, m, float(np.mean(tops))),
                *(Measurement("agnostic", ell, m, *error_with_interval(errors[ell])) for ell in list_sizes),
            ]
    return sorted(results)


def _error(
    predictor: AgnosticPredictor,
    distinct: Sample,
    misses: Mask,
    repeats: Indices,
    random: np.random.Generator,
) -> float:
    """Exact wherever nothing has to be oriented. A few of the other examples stand for all of them."""
    cells = predictor.cells
    lost = misses[cells.fitting].all(axis=0)
    unsure = np.flatnonzero(
        ~lost & (_label_counts(cells.table[cells.fitting]) > cells.list_size)[distinct.points]
    )
    weights = repeats[unsure]
    if len(unsure) > TEST_POINTS:
        unsure = random.choice(unsure, TEST_POINTS, p=weights / weights.sum())
        weights = np.full(TEST_POINTS, weights.sum() / TEST_POINTS)
    tested = zip(distinct.points[unsure].tolist(), distinct.labels[unsure].tolist(), weights, strict=True)
    wrong = sum(weight for x, y, weight in tested if y not in predictor(x))
    return float((repeats[lost].sum() + wrong) / repeats.sum())


def convergence_curve(
    H: HypothesisClass | ListClass,
    list_size: int,
    vc_dimension: int,
    delta: Fraction,
    design: Design,
    truth: Sample | None = None,
) -> list[Measurement]:
    """The largest gap between a row's empirical and true loss (Definition 3.3): its mean and 1 - δ quantile.

    Beside it go the gaps that Hoeffding's inequality allows with probability δ, and likewise the VC
    inequality for losses of at most this VC dimension.
    """
    results, shares, misses = [], np.full(H.coordinates, 1 / H.coordinates), None
    if truth is not None:
        distinct, repeats = truth.tally()
        shares, misses = repeats / len(truth), Pool(H).misses(distinct)
    with progress("Measuring", len(design.sizes) * design.trials) as tick:
        for m in design.sizes:
            gaps = []
            for u, counts, random in design.draws(len(H), shares, m):
                losses = _losses(H, u, random) if misses is None else misses
                gaps.append(float(np.abs(np.einsum("ux,x->u", losses, counts / m - shares)).max()))
                tick(1)
            values = {
                "quantile": float(np.quantile(gaps, float(1 - delta), method="inverted_cdf")),
                "hoeffding-bound": sqrt(log(2 * len(H) / delta) / (2 * m)),
                "vc-bound": _vc_gap(m, vc_dimension, delta),
            }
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
