"""What every learner shares: scikit-learn's habits, with no need for it."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, field, fields
from typing import Any, Self

import numpy as np

from certify.labels.conversion import ClassLike
from certify.learning import naming
from certify.learning.guarantees import Guarantee
from certify.learning.samples import ListPredictor, Sample
from certify.model.classes import HypothesisClass
from certify.support.display import Fields
from certify.support.errors import InputError
from certify.support.progress import progress


@dataclass(eq=False)
class ListLearner(ABC):
    """`X` holds points of the class: their names, or their indices if it has no names. `y` holds labels.

    Fitting sets `list_size_`, `points_` (the indices of the sample's points), `examples_` (their number with
    repeats) and `notes_` (anything odd about the sample).
    """

    hypotheses: ClassLike = field(repr=False)

    def _record(self, list_size: int, sample: Sample, *notes: str) -> None:
        self.list_size_, self.examples_, self.notes_ = list_size, len(sample), notes
        self.points_ = frozenset(sample.points.tolist())

    @abstractmethod
    def _fit(self, X: Any, y: Any) -> tuple[HypothesisClass, ListPredictor]:
        """A class that names the points and labels, and the lists that were learned."""

    @abstractmethod
    def guarantee(self) -> Guarantee:
        """What is proved about the error of the lists that were learned, and what that assumes."""

    def history(self) -> Fields:
        """How the fitting went, as labelled lines."""
        return []

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from examples."""
        vars(self).pop("_frame", None)  # a fit that fails must not leave half of an earlier one in use
        self._known: dict[int, int] = {}  # labels that are taken on trust
        self._frame, self._predictor = self._fit(X, y)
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
                lists[x] = (self._known[x],) if x in self._known else self._predictor(x)
                tick(1)
        return lists

    def _fitted(self) -> HypothesisClass:
        if not hasattr(self, "_frame"):
            raise InputError(f"this {type(self).__name__} is not fitted yet; call fit first")
        return self._frame

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {parameter.name: getattr(self, parameter.name) for parameter in fields(self)}

    def set_params(self, **parameters: Any) -> Self:
        """Change some parameters. The learner must then be fitted again, for its guarantee to be true."""
        if unknown := parameters.keys() - self.get_params().keys():
            raise InputError(f"{type(self).__name__} has no parameter {min(unknown)}")
        vars(self).update(parameters)
        vars(self).pop("_frame", None)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_frame")

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, as in `cross_val_score`. Lists are not its idea of a classifier."""
        from sklearn.utils import Tags, TargetTags  # type: ignore[import-untyped, unused-ignore]

        return Tags(estimator_type=None, target_tags=TargetTags(required=True))
