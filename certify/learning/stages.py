"""Algorithm 2, and the first stage of Theorem 3.2. Samples come in random order, and a row fits them."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from math import ceil

import numpy as np

from certify.learning.one_inclusion import OneInclusionPredictor
from certify.learning.samples import ListPredictor, Sample
from certify.learning.sizes import AmplifiedSize, amplified_parts, weak_list
from certify.model.classes import HypothesisClass
from certify.support.errors import InputError
from certify.support.progress import progress

MAX_DIMENSION = 16  # one list of the first stage then takes C(20, 4) = 4,845 runs of Algorithm 1


def partition(examples: int, epsilon: Fraction, delta: Fraction) -> AmplifiedSize:
    """How Algorithm 2 divides a sample. It needs no dimension: the runs share what validation leaves.

    A sample too small even for dimension 1 is divided in the same proportions as one that is just enough.
    """
    enough = amplified_parts(1, epsilon, delta)
    per_run = (examples - min(enough.validation, enough.validation * examples // enough.total)) // enough.runs
    return AmplifiedSize(enough.runs, per_run, examples - enough.runs * per_run)


def amplify(
    H: HypothesisClass, list_size: int, sample: Sample, parts: AmplifiedSize, prior: ListPredictor | None
) -> tuple[ListPredictor, list[int]]:
    """Algorithm 2: the first run with the fewest mistakes on the validation sample, and each run's count."""
    validation, n = sample[parts.runs * parts.per_run :], parts.per_run
    runs, mistakes = [], []
    with progress("Validating", parts.runs) as tick:
        for i in range(parts.runs):
            runs.append(OneInclusionPredictor(H, list_size, sample[i * n : (i + 1) * n], prior))
            mistakes.append(int((~validation.hits(runs[-1])).sum()))
            tick(1)
    return runs[mistakes.index(min(mistakes))], mistakes


def long_list(
    H: HypothesisClass, list_size: int, d: int, sample: Sample, random: "np.random.Generator"
) -> list[set[int]]:
    """The first stage (Lemma 3.23): for each point a long list, which together hold the whole sample.

    Each round adds a weak list that is built on a few of the examples still missed, and covers a fixed
    share of them. So the result is determined by O(d^1.5 log m) examples, which is why it generalises.
    """
    if d > MAX_DIMENSION:
        raise InputError(
            f"the first stage takes dimensions up to {MAX_DIMENSION}, not {d}; Algorithm 2 has no such limit"
        )
    block, share = weak_list(d)
    lists: list[set[int]] = [set() for _ in range(H.coordinates)]
    missed, failures = sample, 0
    with progress("Learning the long list") as tick:
        while len(missed):
            weak = _weak_list(H, list_size, d, missed[random.integers(len(missed), size=block)])
            tick(1)
            hits = missed.hits(weak.__getitem__)
            if int(hits.sum()) >= share * len(missed):
                lists = [labels | weak[x] for x, labels in enumerate(lists)]
                missed, failures = missed[~hits], 0
            elif (failures := failures + 1) > ceil(50 / share):  # a chance of e^-50 if d is large enough
                raise InputError(f"the {list_size}-DS dimension of the class is above the {d} that was given")
    return lists


def _weak_list(H: HypothesisClass, list_size: int, d: int, block: Sample) -> dict[int, set[int]]:
    """The union of Algorithm 1's lists, over every d examples of the block."""
    lists: dict[int, set[int]] = defaultdict(set)
    # A list that has every label of its column cannot grow, and most soon do.
    room = {x: len(np.unique(column)) for x, column in enumerate(H.rows.T)}
    for points in {frozenset(points) for points in combinations(block.points.tolist(), d)}:
        predictor = OneInclusionPredictor(H, list_size, block[np.isin(block.points, list(points))])
        for x in room:
            lists[x].update(predictor(x))
        room = {x: labels for x, labels in room.items() if len(lists[x]) < labels}
    return lists
