"""Two learners for true labels, which no row need fit. docs/guarantees.md derives their guarantees."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import partial
from math import lgamma, log
from typing import Any

from certify.learning import naming
from certify.learning.estimator import ListLearner
from certify.learning.guarantees import Guarantee, independent_draws, with_confidence
from certify.learning.intervals import error_bar
from certify.learning.pools import AgnosticPredictor, Fit, Pool, table_and_list_size
from certify.learning.reals import Probability, probability
from certify.learning.samples import ListPredictor, small_cover
from certify.model.classes import HypothesisClass
from certify.support.display import Fields
from certify.support.text import counted


def row_error_bar(mistakes: int, examples: int, rows: int, delta: Fraction) -> tuple[float, float]:
    """With probability 1 - δ, every row's error lies in the bar that its own mistakes give."""
    return error_bar(mistakes, examples, log(2 * rows / delta))


@dataclass(eq=False)
class _NoisyLearner(ListLearner):
    list_size: int | None = None
    _: KW_ONLY
    delta: Probability = 0.05

    @abstractmethod
    def _learn(self, pool: Pool, fit: Fit) -> ListPredictor:
        """The lists, given the best row."""

    def _fit(self, X: Any, y: Any) -> tuple[HypothesisClass, ListPredictor]:
        self._delta = probability(self.delta, "δ")
        self.hypotheses_, ell = table_and_list_size(self.hypotheses, self.list_size)
        pool, labels = Pool(self.hypotheses_), naming.texts(y, "labels")
        sample = naming.number_examples(pool.frame, naming.texts(X, "points"), labels)
        distinct, counts = sample.tally()
        self._pool, self._best = pool, pool.best_fit(distinct, pool.misses(distinct), counts)
        self.best_row_, self.mistakes_ = self._best.row, self._best.mistakes
        self._record(ell, sample, *naming.foreign_notes(pool.frame, labels))
        return pool.frame, self._learn(pool, self._best)

    def history(self) -> Fields:
        share = f", or {self.mistakes_ / self.examples_:.4f}" if self.examples_ else ""
        return [("Best row", f"{counted(self.mistakes_, 'mistake')} in the sample{share}")]

    def _promise(self, statement: str, low: float, high: float) -> Guarantee:
        assumptions = (independent_draws(self._pool.table.coordinates),)
        return Guarantee(f"{statement}, {with_confidence(self._delta)}", assumptions, low, high, self._delta)


@dataclass(eq=False)
class ERMLearner(_NoisyLearner):
    """Empirical risk minimisation: the row, or the list predictor, with the fewest mistakes on the sample.

    The first row wins a tie. Fitting sets `best_row_`, an index into `hypotheses_.rows`, and `mistakes_`.

    Parameters
    ----------
    hypotheses
        The class, in any form that `as_class` takes, or list predictors.
    list_size
        The most labels to predict for a point, ℓ.
    delta
        The chance δ that the guarantee fails.

    Examples
    --------
    >>> learner = ERMLearner([[0, 0, 1], [1, 1, 1]]).fit([0, 1, 2] * 100, [0, 0, 0] * 100)
    >>> learner.predict(), learner.mistakes_
    ([[0], [0], [1]], 100)
    >>> learner.guarantee().statement
    'error from 0.2565 to 0.4166, and at least 0.2565 for every row, with probability at least 0.95'
    """

    def _learn(self, pool: Pool, fit: Fit) -> ListPredictor:
        return partial(_cell, pool, fit.row)

    def guarantee(self) -> Guarantee:
        """An error bar by uniform convergence. It holds the chosen row's error, and the best row's too."""
        self._fitted()
        low, high = row_error_bar(self.mistakes_, self.examples_, len(self.hypotheses_), self._delta)
        statement = f"error from {low:.4f} to {high:.4f}, and at least {low:.4f} for every row"
        return self._promise(statement, low, high)


def _cell(pool: Pool, row: int, x: int) -> Collection[int]:
    return pool.labels(int(pool.table.rows[row, x]))


@dataclass(eq=False)
class AgnosticLearner(_NoisyLearner):
    """Algorithm 1 on a largest part of the sample that some row fits: the part that `ERMLearner`'s row fits.

    If a row fits the whole sample, this is `OneInclusionLearner`. With list predictors, Algorithm 1 takes
    each whole list for one label. Fitting sets the same attributes as for `ERMLearner`.

    Parameters
    ----------
    hypotheses
        The class, in any form that `as_class` takes, or list predictors.
    list_size
        The most labels to predict for a point, ℓ.
    delta
        The chance δ that the guarantee fails.

    Examples
    --------
    >>> rows = [[0, 0, 0], [0, 0, 1], [1, 1, 2]]
    >>> AgnosticLearner(rows, list_size=2).fit([0, 0, 1], [0, 0, 1]).predict()
    [[0], [0], [0, 1]]
    """

    def _learn(self, pool: Pool, fit: Fit) -> ListPredictor:
        return AgnosticPredictor(pool, self.list_size_, fit)

    def guarantee(self) -> Guarantee:
        """An upper bound on the error: the learner is right wherever all rows that fit the part are right."""
        self._fitted()
        part, (N, n) = self._best.part, self._pool.table.rows.shape
        differs = self._pool.table.rows[:, part.points] != part.labels
        others = differs[differs.any(axis=1)]
        # Those rows are named either as a set of v rows, or as the rows that agree with one at s points.
        v, s = N - len(others), len(small_cover(others))
        cost = min(_ln_choose(N, v) + log(v * (v + 1)), _ln_choose(n, s) + log(N * (s + 1) * (s + 2)))
        _, high = error_bar(self.mistakes_, self.examples_, cost + log(2 / self._delta))
        return self._promise(f"error at most {high:.4f}", 0.0, high)


def _ln_choose(n: int, r: int) -> float:
    """Never too small: the last term is more than floats can be off."""
    return lgamma(n + 1) - lgamma(r + 1) - lgamma(n - r + 1) + n * 1e-12
