"""Between users' own points and labels, and the numbers that the class gives them."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache, partial
from typing import Any

import numpy as np

from certify.inclusion.edges import Indices
from certify.labels.cells import shown
from certify.labels.lookup import find_label, find_point
from certify.labels.objects import cell_text
from certify.learning.samples import UNKNOWN, ConflictError, ListPredictor, Sample, SampleError, conflict
from certify.model.classes import HypothesisClass
from certify.support.errors import InputError
from certify.support.text import counted
from certify.support.wording import option, worded


def texts(values: Any, what: str) -> list[str]:
    """A sequence, or a table of one column as scikit-learn passes, spelt as in a file."""
    array = np.asarray(
        values if hasattr(values, "shape") or not _is_collection(values) else list(values), object
    )
    if array.ndim != 1 and array.shape[1:] != (1,):
        raise InputError(f"the {what} must be a sequence or a single column, not of shape {array.shape}")
    return list(map(cell_text, array.ravel()))


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def number_points(H: HypothesisClass, names: list[str]) -> Indices:
    find = cache(partial(find_point, H))
    points = list(map(find, names))
    if None in points:
        position = points.index(None)
        hint = f"they are numbered from 0, and there are {H.coordinates:,}"
        if H.coordinate_names:
            close = get_close_matches(names[position], H.coordinate_names, 1) or H.coordinate_names
            hint = f"points go by name, such as {shown(close[0])}"
        raise SampleError(f"the class has no point {shown(names[position])}; {hint}", [position])
    return np.array(points, np.intp)


def number_examples(H: HypothesisClass, points: list[str], labels: list[str]) -> Sample:
    if len(points) != len(labels):
        raise InputError(f"each point needs one label, but there are {len(points):,} and {len(labels):,}")
    numbers, find = number_points(H, points), cache(partial(find_label, H))
    found = (find(x, text) for x, text in zip(numbers.tolist(), labels, strict=True))
    return Sample(numbers, np.array([UNKNOWN if y is None else y for y in found], np.intp))


def realizable_sample(H: HypothesisClass, X: Any, y: Any, prior: ListPredictor | None) -> Sample:
    """The examples as numbers, if a row of the class fits them, and the prior too (Definition 3.11)."""
    points, labels = texts(X, "points"), texts(y, "labels")
    sample = number_examples(H, points, labels)

    def example(i: int) -> str:
        return f"label {shown(labels[i])} at point {shown(points[i])}"

    if positions := conflict(H, sample):
        together = " and ".join(map(example, positions))
        problem = f"no row of the class fits the sample: none has {together}"
        raise ConflictError(f"{problem}. For such labels, {noisy_advice()}", positions)
    if prior is not None and not (hits := sample.hits(prior)).all():
        position = int(hits.argmin())
        raise SampleError(f"the sample has {example(position)}, which the prior list leaves out", [position])
    return sample


def noisy_advice() -> str:
    return worded(
        python="use certify.ERMLearner or certify.AgnosticLearner",
        command_line=f"use {option('algorithm', 'erm')} or {option('algorithm', 'agnostic')}",
    )


def foreign_labels(H: HypothesisClass, labels: Iterable[str]) -> list[str]:
    """Those that the class has at no point. Each may be a slip, or a label that no row ever predicts."""
    return [
        text
        for text in dict.fromkeys(labels)
        if all(find_label(H, x, text) is None for x in range(H.coordinates))
    ]


def foreign_notes(H: HypothesisClass, labels: Iterable[str]) -> list[str]:
    if not (foreign := foreign_labels(H, labels)):
        return []
    found = f"{counted(len(foreign), 'label')} that the class has nowhere, such as {shown(foreign[0])}"
    return [f"the examples have {found}. Every row counts as wrong there."]


def number_prior(H: HypothesisClass, prior: Mapping[Any, Iterable[Any]] | None) -> ListPredictor | None:
    """The list μ. A point that it does not mention may have any label."""
    if prior is None:
        return None
    if not (isinstance(prior, Mapping) and all(map(_is_collection, prior.values()))):
        raise InputError("the prior must map each of its points to a collection of labels")
    try:
        points = number_points(H, list(map(cell_text, prior))).tolist()
    except SampleError as error:
        raise InputError(f"in the prior list, {error}") from None
    lists: dict[int, set[int]] = {x: set() for x in points}
    absent = []
    for x, given in zip(points, prior.values(), strict=True):
        for text in map(cell_text, given):
            if (label := find_label(H, x, text)) is None:
                absent.append(text)
            else:
                lists[x].add(label)
    # One list for all points is natural, so only a label that no point has is taken for a slip.
    if foreign := foreign_labels(H, absent):
        raise InputError(f"the prior list has the label {shown(foreign[0])}, which the class has nowhere")
    return [lists[x] if x in lists else set(H.rows[:, x].tolist()) for x in range(H.coordinates)].__getitem__


def label_values(H: HypothesisClass, x: int, labels: Iterable[int]) -> list[Any]:
    """Labels as the user knows them: integers where the point has only integers, and otherwise strings."""
    names = H.label_names[x] if H.label_names else ()
    kind = int if all(re.fullmatch("0|-?[1-9][0-9]{0,30}", name) for name in names) else str
    return [kind(H.label_name(x, label)) for label in labels]
