"""`certify.curve`: measured errors against the sample size, beside their bounds."""

from collections.abc import Iterable, Mapping
from typing import Any

from certify.labels.conversion import ClassLike
from certify.learning import naming
from certify.learning.curves import QUANTITIES, Curve
from certify.learning.examples import Examples
from certify.learning.experiments import Design, convergence_curve, learning_curve, true_label_curve
from certify.learning.pools import Pool, table_and_list_size
from certify.learning.reals import Probability, probability
from certify.learning.samples import Sample
from certify.learning.settings import TIME_LIMIT, Search, counts
from certify.model.classes import HypothesisClass
from certify.support.errors import InputError
from certify.support.parameters import require_count
from certify.support.text import counted
from certify.support.wording import option

MAX_LIST_SIZES = 10  # one colour each
MAX_EXAMPLES, MAX_TRIALS = 10**9, 10**6


def curve(
    rows: ClassLike,
    list_size: int | Iterable[int] | None = None,
    *,
    labels: Any = None,
    view: str = "error",
    sizes: int | Iterable[int] | None = None,
    trials: int = 100,
    seed: int = 0,
    target: int | None = None,
    delta: Probability = 0.05,
    time_limit: float | None = TIME_LIMIT,
) -> Curve:
    """Measure the learners' error, or uniform convergence, against the number of examples.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    list_size
        One list size ℓ, or several.
    labels
        True labels to draw examples from: one for each point in order, a mapping from points to labels, or
        what `read_examples` gives. ERM and the agnostic learner are then measured beside the best row.
        Without them, a row labels random points and Algorithm 1 is measured.
    view
        "error", or "gap" for the largest gap between empirical and true loss.
    sizes
        The numbers of examples.
    trials
        How many samples to draw at each size.
    seed
        The same seed gives the same measurements.
    target
        The row that labels the points. By default each trial draws one.
    delta
        The chance δ of failure, between 0 and 1.
    time_limit
        Seconds for each search for a dimension. After that its upper bound is used, with a note.

    Returns
    -------
    Curve
        The `measurements`, which it can plot or write as CSV.

    Raises
    ------
    InputError
        If a parameter is not valid, or the experiment is past a limit.

    Examples
    --------
    >>> found = curve([[0, 0, 0, 1], [1, 1, 0, 0]], labels=[0, 0, 0, 0], sizes=[200], trials=5)
    >>> {point.series: point.value for point in found.measurements if point.series != "erm-bound"}
    {'agnostic': 0.25, 'best-row': 0.25, 'erm': 0.25}
    """
    if view not in QUANTITIES:
        raise InputError(f"{option('view')} must be {' or '.join(QUANTITIES)}, not {view!r}")
    if labels is not None and target is not None:
        raise InputError(f"give {option('labels')} or {option('target')}, not both")
    ells, failure = counts(list_size, option("list_size"), 1), probability(delta, "δ")
    if len(ells) > (most := MAX_LIST_SIZES if view == "error" else 1):
        raise InputError(f"{option('view', view)} takes at most {counted(most, 'list size')}")
    H, ell = table_and_list_size(rows, min(ells, default=None))
    if H.coordinates == 0:
        raise InputError("a class with no points has no examples to draw")
    design = _design(len(H), H.coordinates, view, sizes, trials, seed, target)
    pool, search, dimensions, V = Pool(H), Search(time_limit), {}, None
    truth = None if labels is None else _truth(pool.frame, labels, search.notes)

    if view == "gap":
        V = search.upper(H, ell, "graph")
        results = convergence_curve(H, ell, V, failure, design, truth)
    elif truth is not None:
        results = true_label_curve(pool, ells or [ell], truth, failure, design)
    elif isinstance(H, HypothesisClass):
        ells = ells or [ell for ell in (1, 2, 3) if ell < max(H.alphabet_size, 2)]
        dimensions = {ell: search.upper(H, ell) for ell in ells}
        results = learning_curve(H, dimensions, design)
    else:
        advice = f"give true labels with {option('labels')}, or use {option('view', 'gap')}"
        raise InputError(f"a list predictor is no target for Algorithm 1; {advice}")
    return Curve(
        view,
        design,
        (len(H), H.coordinates),
        None if truth is None else len(truth),
        tuple(results),
        dimensions,
        V,
        None if dimensions else failure,
        search.take_notes(),
    )


def _design(
    rows: int, points: int, view: str, sizes: Any, trials: int, seed: int, target: int | None
) -> Design:
    given = counts(sizes, option("sizes"), 0, MAX_EXAMPLES)
    if view == "gap" and 0 in given:
        raise InputError(f"{option('view', view)} needs samples of at least one example")
    if target is not None and require_count(target, option("target")) >= rows:
        raise InputError(f"{option('target')} must be a row from 0 to {rows - 1}, not {target}")
    doubling = [2**i for i in range(min(points.bit_length() + 3, 11))]
    return Design(
        tuple(given or (doubling if view == "error" else [4**i for i in range(1, 10)])),
        require_count(trials, option("trials"), 2, MAX_TRIALS),
        require_count(seed, option("seed"), most=None),
        None if target is None else int(target),
    )


def _truth(H: HypothesisClass, labels: Any, notes: list[str]) -> Sample:
    if isinstance(labels, Examples):
        with labels.blamed():
            given, sample = labels.labels, naming.number_examples(H, labels.points, labels.labels)
    else:
        keyed = isinstance(labels, Mapping)
        points = naming.texts(labels, "points") if keyed else [*map(H.coordinate_name, range(H.coordinates))]
        given = naming.texts(labels.values() if keyed else labels, "labels")
        sample = naming.number_examples(H, points, given)
    if len(sample) == 0:
        raise InputError(f"{option('labels')} has no examples to draw")
    notes += naming.foreign_notes(H, given)
    return sample
