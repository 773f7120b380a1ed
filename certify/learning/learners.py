"""The paper's three learners, for labels that some row fits."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from math import ceil
from typing import Any

import numpy as np

from certify.learning import naming
from certify.learning.estimator import ListLearner
from certify.learning.guarantees import (
    PRIOR_HOLDS,
    SOME_ROW_FITS,
    Guarantee,
    independent_draws,
    stated,
    with_confidence,
)
from certify.learning.intervals import STEPS
from certify.learning.one_inclusion import OneInclusionPredictor
from certify.learning.pools import table_and_list_size
from certify.learning.reals import Probability, probability, written
from certify.learning.samples import ListPredictor, Sample
from certify.learning.sizes import amplified_size, three_stage_size
from certify.learning.stages import amplify, long_list, partition
from certify.measures.measuring import timed
from certify.model.classes import HypothesisClass
from certify.support.display import Fields
from certify.support.errors import InputError
from certify.support.parameters import require_count, require_list_size
from certify.support.text import counted, readable
from certify.support.wording import option

Prior = Mapping[Any, Iterable[Any]]
TIME_LIMIT = 1.0  # seconds to look for d. The guarantee holds with its upper bound, which is known at once.


@dataclass(eq=False)
class _RealisableLearner(ListLearner):
    """If no row fits the sample, `fit` raises `ConflictError`, which names a few examples that conflict."""

    list_size: int = 1

    @abstractmethod
    def _learn(self, H: HypothesisClass, sample: Sample, prior: ListPredictor | None) -> ListPredictor:
        """The lists, from a sample that a row and the prior fit."""

    def _fit(self, X: Any, y: Any) -> tuple[HypothesisClass, ListPredictor]:
        H, _ = table_and_list_size(self.hypotheses, None)
        if not isinstance(H, HypothesisClass):
            raise InputError(
                f"this learner takes single labels. For list predictors, {naming.noisy_advice()}"
            )
        ell = require_list_size(self.list_size)
        prior = naming.number_prior(H, getattr(self, "prior", None))
        sample = naming.realizable_sample(H, X, y, prior)
        self.hypotheses_ = H
        self._record(ell, sample)
        self._assumptions = (SOME_ROW_FITS, independent_draws(H.coordinates), *[PRIOR_HOLDS] * bool(prior))
        # One run of Algorithm 2 has not seen every example. Their labels can only lower its error.
        self._known = sample.known()
        return H, self._learn(H, sample, prior)


@dataclass(eq=False)
class OneInclusionLearner(_RealisableLearner):
    """Algorithm 1. On m examples its expected error is at most d/(m+1), with d the ℓ-DS dimension.

    Parameters
    ----------
    hypotheses
        The class, in any form that `as_class` takes.
    list_size
        The most labels to predict for a point, ℓ.
    prior
        The list μ, as a mapping from some or all points to their possible labels.

    Examples
    --------
    >>> thresholds = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]
    >>> OneInclusionLearner(thresholds, list_size=2).fit([1], [1]).predict([0, 1, 2])
    [[1], [1], [0, 1]]
    >>> OneInclusionLearner(thresholds).fit([1, 1, 2], [1, 1, 0]).guarantee().statement
    'expected error at most d/(m+1) = 1/4, where the 1-DS dimension d is 1'
    """

    _: KW_ONLY
    prior: Prior | None = None

    def _learn(self, H: HypothesisClass, sample: Sample, prior: ListPredictor | None) -> ListPredictor:
        return OneInclusionPredictor(H, self.list_size_, sample, prior)

    def guarantee(self, time_limit: float | None = TIME_LIMIT) -> Guarantee:
        """The bound on the expected error. After `time_limit` seconds, an upper bound stands in for d."""
        d, m = timed("ds", self._fitted(), self.list_size_, time_limit), self.examples_
        relation = "=" if d.lower == d.upper else "≤"
        statement = f"expected error at most d/(m+1) {relation} {d.upper}/{m + 1}, where {stated(d)}"
        high = min(ceil(Fraction(d.upper, m + 1) * STEPS) / STEPS, 1.0)
        return Guarantee(statement, self._assumptions, 0.0, high, None, (d.lower, d.upper))


@dataclass(eq=False)
class _PACLearner(_RealisableLearner):
    _: KW_ONLY
    epsilon: Probability = 0.1
    delta: Probability = 0.05
    random_state: "int | np.random.Generator | None" = 0  # quoted, to leave numpy.random unloaded

    def _start(self, sample: Sample) -> tuple[Sample, "np.random.Generator"]:
        """Fix ε and δ, and shuffle: the parts of a sample must be alike, and people sort their files."""
        self._accuracy = probability(self.epsilon, "ε"), probability(self.delta, "δ")
        seed = self.random_state
        if isinstance(seed, np.random.RandomState):  # which NumPy takes as a seed only from 2.2 on
            seed = int(seed.randint(2**31))
        if not isinstance(seed, np.random.Generator | None):
            seed = require_count(seed, "the seed", most=None)
        random = np.random.default_rng(seed)
        return sample[random.permutation(len(sample))], random

    def _amplify(
        self, H: HypothesisClass, sample: Sample, epsilon: Fraction, delta: Fraction, mu: ListPredictor | None
    ) -> ListPredictor:
        self.parts_ = partition(len(sample), epsilon, delta)
        best, self.mistakes_ = amplify(H, self.list_size_, sample, self.parts_, mu)
        return best

    def history(self) -> Fields:
        runs, per_run, validation = self.parts_
        best = f"the best made {counted(min(self.mistakes_), 'mistake')} on {validation:,} more"
        return [("Runs", f"{runs} of {counted(per_run, 'example')} each; {best}")]

    def _promise(self, needed: int, d: tuple[int, int], about_d: str) -> Guarantee:
        epsilon, delta = self._accuracy
        goal = f"error at most {written(epsilon)} {with_confidence(delta)}, where {about_d}"
        if self.examples_ < needed:
            statement = f"none: it takes {readable(needed)} examples for {goal}"
            note = "the sample is too small for a guarantee. Algorithm 1 makes more of it."
            return Guarantee(statement, self._assumptions, 0.0, 1.0, delta, d, (note,))
        return Guarantee(goal, self._assumptions, 0.0, float(epsilon), delta, d)


@dataclass(eq=False)
class AmplifiedLearner(_PACLearner):
    """Algorithm 2: several runs of Algorithm 1, and the best of them on a validation sample (Lemma 3.24).

    With `amplified_size(d, epsilon, delta).total` examples, its error is at most ε with probability 1 - δ.
    Fitting sets `parts_`, how the sample was divided, and `mistakes_`, each run's count in validation.

    Parameters
    ----------
    hypotheses
        The class, in any form that `as_class` takes.
    list_size
        The most labels to predict for a point, ℓ.
    epsilon, delta
        The error ε that is aimed at, and the chance δ of missing it.
    random_state
        The seed, or the generator, that shuffles the sample before it is divided.
    prior
        The list μ, as a mapping from some or all points to their possible labels.

    Examples
    --------
    >>> learner = AmplifiedLearner([[0, 0], [0, 1], [1, 1]], epsilon=0.2, delta=0.25)
    >>> learner.fit([0] * 250, [1] * 250).parts_, learner.predict([1])
    (AmplifiedSize(runs=3, per_run=19, validation=193), [[1]])
    """

    _: KW_ONLY
    prior: Prior | None = None

    def _learn(self, H: HypothesisClass, sample: Sample, prior: ListPredictor | None) -> ListPredictor:
        shuffled, _ = self._start(sample)
        return self._amplify(H, shuffled, *self._accuracy, prior)

    def guarantee(self, time_limit: float | None = TIME_LIMIT) -> Guarantee:
        """ε and δ, if the sample was large enough. After `time_limit` seconds, a bound stands in for d."""
        d = timed("ds", self._fitted(), self.list_size_, time_limit)
        return self._promise(amplified_size(d.upper, *self._accuracy).total, (d.lower, d.upper), stated(d))


@dataclass(eq=False)
class ThreeStageLearner(_PACLearner):
    """Theorem 3.2: learn a long list, keep the further examples that are on it, and run Algorithm 2.

    With `three_stage_size(d, epsilon, delta).total` examples, its error is at most ε with probability 1 - δ.
    Fitting sets `dimension_`, `first_stage_` (its number of examples), `long_list_`, and Algorithm 2's
    `parts_` and `mistakes_`.

    Parameters
    ----------
    hypotheses
        The class, in any form that `as_class` takes.
    list_size
        The most labels to predict for a point, ℓ.
    epsilon, delta
        The error ε that is aimed at, and the chance δ of missing it.
    random_state
        The seed, or the generator, that shuffles the sample before it is divided.
    dimension
        The ℓ-DS dimension d or more. By default it is computed.

    Examples
    --------
    >>> learner = ThreeStageLearner([[0, 0], [0, 1], [1, 2]]).fit([0] * 40, [1] * 40)
    >>> learner.long_list_, learner.predict()
    ([[1], [2]], [[1], [2]])
    """

    _: KW_ONLY
    dimension: int | None = None

    def _learn(self, H: HypothesisClass, sample: Sample, prior: ListPredictor | None) -> ListPredictor:
        sample, random = self._start(sample)
        (epsilon, delta), ell = self._accuracy, self.list_size_
        if self.dimension is None:
            found = timed("ds", H, ell, None)
            d, self._least, self._about_d = found.upper, found.lower, stated(found)
        else:
            d, self._least = require_count(self.dimension, option("dimension")), 0
            self._about_d = f"the {ell}-DS dimension d is taken to be at most {d}"
            self._assumptions += (f"d is at most the {d} that was given",)
        size = three_stage_size(d, epsilon, delta)
        first = size.first if len(sample) >= size.total else min(size.first, len(sample) // 2)
        lists = long_list(H, ell, d, sample[:first], random)
        passed = sample[first:][sample[first:].hits(lists.__getitem__)]
        self.dimension_, self.first_stage_ = d, first
        self.long_list_ = [naming.label_values(H, x, sorted(labels)) for x, labels in enumerate(lists)]
        return self._amplify(H, passed, epsilon / 2, delta / 3, lists.__getitem__)

    def history(self) -> Fields:
        longest, first = max(map(len, self.long_list_), default=0), self.first_stage_
        return [
            ("Long list", f"at most {counted(longest, 'label')} a point, from {counted(first, 'example')}"),
            ("Filter", f"kept {self.parts_.total:,} of the other {self.examples_ - first:,}"),
            *super().history(),
        ]

    def guarantee(self) -> Guarantee:
        """ε and δ, if the sample was large enough."""
        self._fitted()
        needed = three_stage_size(self.dimension_, *self._accuracy).total
        return self._promise(needed, (self._least, self.dimension_), self._about_d)
