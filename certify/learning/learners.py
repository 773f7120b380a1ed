"""The paper's three learners, with scikit-learn's habits and no need for it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, Self

import numpy as np

from certify.dimensions.kinds import dimension
from certify.labels.conversion import as_class
from certify.learning import naming
from certify.learning.one_inclusion import OneInclusionPredictor
from certify.learning.reals import Probability, probability
from certify.learning.samples import ListPredictor, Sample
from certify.learning.sizes import three_stage_size
from certify.learning.stages import amplify, long_list, partition
from certify.model.classes import HypothesisClass
from certify.support.errors import InputError
from certify.support.parameters import require_count, require_list_size
from certify.support.progress import progress

Prior = Mapping[Any, Iterable[Any]]


@dataclass(eq=False)
class ListLearner(ABC):
    """`X` holds points of the class: their names, or their indices if it has no names. `y` holds labels."""

    hypotheses: Any = field(repr=False)
    list_size: int = 1

    @abstractmethod
    def _learn(
        self, H: HypothesisClass, ell: int, sample: Sample, prior: ListPredictor | None
    ) -> ListPredictor:
        """The lists, from a sample that a row and the prior fit."""

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from examples. If no row fits them, `ConflictError` names a few that conflict."""
        H, ell = as_class(self.hypotheses).table(), require_list_size(self.list_size)
        prior = naming.number_prior(H, getattr(self, "prior", None))
        sample = naming.realizable_sample(H, X, y, prior)
        self._predictor, self._known = self._learn(H, ell, sample, prior), sample.known()
        self.hypotheses_ = H
        return self

    def predict(self, X: Any = None) -> list[list[Any]]:
        """A list of at most ℓ labels for each point of `X`, or for every point of the class."""
        H = self._fitted()
        points = np.arange(H.coordinates) if X is None else naming.number_points(H, naming.texts(X, "points"))
        lists = {x: naming.label_values(H, x, labels) for x, labels in self._lists(points.tolist()).items()}
        return [list(lists[x]) for x in points.tolist()]

    def score(self, X: Any, y: Any) -> float:
        """The share of the examples whose label is on its point's list: one minus the empirical loss."""
        sample = naming.number_examples(self._fitted(), naming.texts(X, "points"), naming.texts(y, "labels"))
        if len(sample) == 0:
            raise InputError("a score needs at least one example")
        points, labels = sample.points.tolist(), sample.labels.tolist()
        lists = self._lists(points)
        return sum(label in lists[x] for x, label in zip(points, labels, strict=True)) / len(sample)

    def _lists(self, points: list[int]) -> dict[int, Collection[int]]:
        lists, distinct = {}, set(points)
        with progress("Predicting", len(distinct)) as tick:
            for x in distinct:
                # One run of Algorithm 2 has not seen every example. Their labels can only lower its error.
                lists[x] = (self._known[x],) if x in self._known else self._predictor(x)
                tick(1)
        return lists

    def _fitted(self) -> HypothesisClass:
        if not hasattr(self, "hypotheses_"):
            raise InputError(f"this {type(self).__name__} is not fitted yet; call fit first")
        return self.hypotheses_

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {parameter.name: getattr(self, parameter.name) for parameter in fields(self)}

    def set_params(self, **parameters: Any) -> Self:
        if unknown := parameters.keys() - self.get_params().keys():
            raise InputError(f"{type(self).__name__} has no parameter {min(unknown)}")
        vars(self).update(parameters)
        return self

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, as in `cross_val_score`. Lists are not its idea of a classifier."""
        from sklearn.utils import Tags, TargetTags  # type: ignore[import-untyped, unused-ignore]

        return Tags(estimator_type=None, target_tags=TargetTags(required=True))


@dataclass(eq=False)
class OneInclusionLearner(ListLearner):
    """Algorithm 1. On m examples its expected error is at most d/(m+1), with d the ℓ-DS dimension.

    `prior` is the list μ, as a mapping from some or all points to their labels. Nothing here is random.

    >>> thresholds = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]
    >>> OneInclusionLearner(thresholds, list_size=2).fit([1], [1]).predict([0, 1, 2])
    [[1], [1], [0, 1]]
    """

    _: KW_ONLY
    prior: Prior | None = None

    def _learn(
        self, H: HypothesisClass, ell: int, sample: Sample, prior: ListPredictor | None
    ) -> ListPredictor:
        return OneInclusionPredictor(H, ell, sample, prior)


@dataclass(eq=False)
class _PACLearner(ListLearner):
    _: KW_ONLY
    epsilon: Probability = 0.1
    delta: Probability = 0.05
    random_state: "int | np.random.Generator | None" = 0  # quoted, to leave numpy.random unloaded

    def _shuffled(self, sample: Sample) -> tuple[Sample, "np.random.Generator"]:
        """The parts of a sample must be alike, and people sort their files."""
        seed = self.random_state
        if not isinstance(seed, np.random.Generator | np.random.RandomState | None):
            seed = require_count(seed, "the seed", most=None)
        random = np.random.default_rng(seed)
        return sample[random.permutation(len(sample))], random


@dataclass(eq=False)
class AmplifiedLearner(_PACLearner):
    """Algorithm 2: several runs of Algorithm 1, and the best of them on a validation sample (Lemma 3.24).

    With `amplified_size(d, epsilon, delta).total` examples, its error is at most ε with probability 1 - δ.
    Fitting sets `parts_`, how the sample was divided, and `mistakes_`, each run's count in validation.

    >>> learner = AmplifiedLearner([[0, 0], [0, 1], [1, 1]], epsilon=0.2, delta=0.25)
    >>> learner.fit([0] * 250, [1] * 250).parts_, learner.predict([1])
    (AmplifiedSize(runs=3, per_run=19, validation=193), [[1]])
    """

    _: KW_ONLY
    prior: Prior | None = None

    def _learn(
        self, H: HypothesisClass, ell: int, sample: Sample, prior: ListPredictor | None
    ) -> ListPredictor:
        self.parts_ = partition(len(sample), probability(self.epsilon, "ε"), probability(self.delta, "δ"))
        best, self.mistakes_ = amplify(H, ell, self._shuffled(sample)[0], self.parts_, prior)
        return best


@dataclass(eq=False)
class ThreeStageLearner(_PACLearner):
    """Theorem 3.2: learn a long list, keep the further examples that are on it, and run Algorithm 2.

    With `three_stage_size(d, epsilon, delta).total` examples, its error is at most ε with probability 1 - δ.
    `dimension` is the ℓ-DS dimension d or more, and is computed if absent. Fitting sets `dimension_`,
    `first_stage_` (its number of examples), `long_list_`, and Algorithm 2's `parts_` and `mistakes_`.

    >>> learner = ThreeStageLearner([[0, 0], [0, 1], [1, 2]]).fit([0] * 40, [1] * 40)
    >>> learner.long_list_, learner.predict()
    ([[1], [2]], [[1], [2]])
    """

    _: KW_ONLY
    dimension: int | None = None

    def _learn(
        self, H: HypothesisClass, ell: int, sample: Sample, prior: ListPredictor | None
    ) -> ListPredictor:
        epsilon, delta = probability(self.epsilon, "ε"), probability(self.delta, "δ")
        sample, random = self._shuffled(sample)
        d = (
            dimension(H, ell).upper
            if self.dimension is None
            else require_count(self.dimension, "the dimension")
        )
        size = three_stage_size(d, epsilon, delta)
        first = size.first if len(sample) >= size.total else min(size.first, len(sample) // 2)
        lists = long_list(H, ell, d, sample[:first], random)
        passed = sample[first:][sample[first:].hits(lists.__getitem__)]
        self.dimension_, self.first_stage_ = d, first
        self.long_list_ = [naming.label_values(H, x, sorted(labels)) for x, labels in enumerate(lists)]
        self.parts_ = partition(len(passed), epsilon / 2, delta / 3)
        best, self.mistakes_ = amplify(H, ell, passed, self.parts_, lists.__getitem__)
        return best
