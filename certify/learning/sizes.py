"""Sample sizes as integers that are never too small. docs/guarantees.md derives each formula."""

from fractions import Fraction
from math import ceil, isqrt
from typing import NamedTuple

from certify.learning.reals import (
    MARGIN,
    Probability,
    least,
    ln,
    ln_binomial_sum,
    probability,
    real,
    reals,
    round_up,
)
from certify.support.parameters import require_count, require_list_size


class AmplifiedSize(NamedTuple):
    """The sample of Algorithm 2: `runs` runs of Algorithm 1 on `per_run` examples each, then `validation`."""

    runs: int
    per_run: int
    validation: int

    @property
    def total(self) -> int:
        return self.runs * self.per_run + self.validation


class ThreeStageSize(NamedTuple):
    """`first` examples learn the long list. Of `second` more, the filter leaves enough for `last`."""

    first: int
    second: int
    last: AmplifiedSize

    @property
    def total(self) -> int:
        return self.first + self.second


def expected_error_size(d: int, epsilon: Probability) -> int:
    """The least m with d/(m+1) ≤ ε, at which Algorithm 1 has expected error at most ε (after Lemma 3.22).

    Parameters
    ----------
    d
        The ℓ-DS dimension.
    epsilon
        The error ε, between 0 and 1. It is read as an exact fraction.

    Returns
    -------
    int
        The number of examples.

    Raises
    ------
    InputError
        If a parameter is out of its range.

    Examples
    --------
    >>> expected_error_size(3, 0.1)
    29
    """
    return max(ceil(require_count(d, "d") / probability(epsilon, "ε")) - 1, 0)


def amplified_size(d: int, epsilon: Probability, delta: Probability) -> AmplifiedSize:
    """Enough for Algorithm 2 to have error at most ε with probability 1 - δ (Lemma 3.24, with density ≤ DS).

    Parameters
    ----------
    d
        The ℓ-DS dimension.
    epsilon
        The error ε, between 0 and 1. It is read as an exact fraction.
    delta
        The chance δ of failure, between 0 and 1.

    Returns
    -------
    AmplifiedSize
        The runs, the examples for each and for validation, and their `total`.

    Raises
    ------
    InputError
        If a parameter is out of its range.

    Examples
    --------
    >>> size = amplified_size(3, 0.1, 0.05)
    >>> size, size.total
    (AmplifiedSize(runs=6, per_run=119, validation=658), 1372)
    """
    return amplified_parts(require_count(d, "d"), probability(epsilon, "ε"), probability(delta, "δ"))


def amplified_parts(d: int, epsilon: Fraction, delta: Fraction) -> AmplifiedSize:
    runs = _runs(delta)
    validation = round_up(12 * ln(2 * runs / delta) / real(epsilon))
    return AmplifiedSize(runs, max(ceil(4 * d / epsilon) - 1, 0), validation)


def _runs(delta: Fraction) -> int:
    """⌈log₂(2/δ)⌉."""
    return (ceil(2 / delta) - 1).bit_length()


def paper_amplified_size(
    d: int, list_size: int, k: int, epsilon: Probability, delta: Probability
) -> AmplifiedSize:
    """Algorithm 2 with the constants in the proof of Lemma 3.24, where the long list is all k labels.

    Parameters
    ----------
    d
        The ℓ-DS dimension.
    list_size
        The list size ℓ.
    k
        The number of labels.
    epsilon
        The error ε, between 0 and 1. It is read as an exact fraction.
    delta
        The chance δ of failure, between 0 and 1.

    Returns
    -------
    AmplifiedSize
        The runs, the examples for each and for validation, and their `total`.

    Raises
    ------
    InputError
        If a parameter is out of its range.

    Examples
    --------
    >>> paper_amplified_size(3, 2, 10, 0.1, 0.05).total
    133813
    """
    d, list_size, k = require_count(d, "d"), require_list_size(list_size), require_count(k, "k", 1)
    error, failure = real(probability(epsilon, "ε")), probability(delta, "δ")
    runs = _runs(failure)
    validation = round_up(32 * ln(2 / failure) / error + ln(runs + 1))
    return AmplifiedSize(runs, round_up(160 * list_size * d * ln(k) / error), validation)


def weak_list(d: int) -> tuple[int, Fraction]:
    """The d + t examples behind one list of the first stage, with t = ⌈√d⌉, and the share it must cover."""
    t = isqrt(d - 1) + 1 if d else 0
    return d + t, Fraction(t + 1, 2 * (d + t + 1))


def three_stage_size(d: int, epsilon: Probability, delta: Probability) -> ThreeStageSize:
    """Enough for the three stages of Theorem 3.2, as built here, to have error ε with probability 1 - δ.

    The first and last stages get ε/2 each, and all three get δ/3.

    Parameters
    ----------
    d
        The ℓ-DS dimension.
    epsilon
        The error ε, between 0 and 1. It is read as an exact fraction.
    delta
        The chance δ of failure, between 0 and 1.

    Returns
    -------
    ThreeStageSize
        The examples for each stage, and their `total`.

    Raises
    ------
    InputError
        If a parameter is out of its range.

    Examples
    --------
    >>> size = three_stage_size(3, 0.1, 0.05)
    >>> size.first, size.second, size.last.total
    (47823, 3641, 3290)
    """
    return three_stage_parts(require_count(d, "d"), probability(epsilon, "ε"), probability(delta, "δ"))


def three_stage_parts(
    d: int, epsilon: Fraction, delta: Fraction, against: int | None = None
) -> ThreeStageSize:
    """With `against`, the total is only on the right side of that number."""
    error, failure = epsilon / 2, delta / 3
    (block, share), confidence = weak_list(d), ln(1 / failure)

    def compresses(m: int) -> bool:
        kept = block * (ln(m) / real(share) + 1)
        return bool(real(error) * (m - kept) >= kept * ln(m) + confidence + MARGIN)

    last = amplified_parts(d, error, failure)
    passing = last.total + confidence + reals().sqrt(confidence * (confidence + 2 * last.total))
    second = round_up(passing / real(1 - error))
    return ThreeStageSize(least(compresses, 3, None if against is None else against - second), second, last)


def finite_class_size(predictors: int, epsilon: Probability, delta: Probability) -> int:
    """⌈ln(N/δ) / ε⌉. If one of N predictors fits every label, then with probability 1 - δ each that fits so
    many examples has error at most ε.

    Parameters
    ----------
    predictors
        The number of predictors.
    epsilon
        The error ε, between 0 and 1. It is read as an exact fraction.
    delta
        The chance δ of failure, between 0 and 1.

    Returns
    -------
    int
        The number of examples.

    Raises
    ------
    InputError
        If a parameter is out of its range.

    Examples
    --------
    >>> finite_class_size(200, 0.05, 0.05)
    166
    """
    predictors = require_count(predictors, "the number of predictors", 1, most=None)
    return round_up(ln(predictors / probability(delta, "δ")) / real(probability(epsilon, "ε")))


def hoeffding_size(predictors: int, epsilon: Probability, delta: Probability) -> int:
    """⌈ln(2|C|/δ) / (2ε²)⌉, enough for uniform convergence (Definition 3.3) of |C| list predictors.

    Parameters
    ----------
    predictors
        The number of predictors.
    epsilon
        The error ε, between 0 and 1. It is read as an exact fraction.
    delta
        The chance δ of failure, between 0 and 1.

    Returns
    -------
    int
        The number of examples.

    Raises
    ------
    InputError
        If a parameter is out of its range.

    Examples
    --------
    >>> hoeffding_size(958, 0.1, 0.05)
    528
    """
    predictors = require_count(predictors, "the number of predictors", 1, most=None)
    return hoeffding_examples(predictors, probability(epsilon, "ε"), probability(delta, "δ"))


def hoeffding_examples(predictors: int, epsilon: Fraction, delta: Fraction) -> int:
    return round_up(ln(2 * predictors / delta) / real(2 * epsilon**2))


def graph_dimension_bound(d: int, k: int) -> int:
    """The largest T with 2^T ≤ Σ_{i ≤ d} C(T,i) (k-1)^i, which bounds the graph dimension of single labels.

    >>> graph_dimension_bound(3, 2), graph_dimension_bound(3, 10)
    (3, 19)
    """
    if d == 0 or k <= 2:
        return d if k == 2 else 0
    # The inequality holds at 2d, and from there on the terms halve.
    return least(lambda T: T * ln(2) > ln_binomial_sum(T, d, Fraction(k - 1)) + MARGIN, 2 * d + 1) - 1


def loss_dimension_bound(d: int, list_size: int, k: int) -> int:
    """A bound on the VC dimension of the losses of predictors whose lists have exactly ℓ of k labels.

    It is the largest T with (4ℓ/(4ℓ-1))^T ≤ Σ_{i ≤ d} C(T,i) ((k-ℓ)/ℓ)^i, where d is their ℓ-DS dimension:
    the explicit form of equation (2) in the proof of Theorem 3.4. It is false for shorter lists.

    Parameters
    ----------
    d
        The ℓ-DS dimension.
    list_size
        The list size ℓ.
    k
        The number of labels.

    Returns
    -------
    int
        The bound T.

    Raises
    ------
    InputError
        If a parameter is out of its range.

    Examples
    --------
    >>> loss_dimension_bound(d=1, list_size=1, k=2)
    7
    """
    d, ell, k = require_count(d, "d"), require_list_size(list_size), require_count(k, "k", 1)
    if d == 0 or k <= ell:
        return 0
    weight, growth = Fraction(k - ell, ell), ln(Fraction(4 * ell, 4 * ell - 1))
    halving = ceil(d + 2 * d / weight)  # the inequality holds here, and from here on the terms halve
    return least(lambda T: T * growth > ln_binomial_sum(T, d, weight) + MARGIN, halving + 1) - 1


def vc_size(vc_dimension: int, epsilon: Probability, delta: Probability) -> int:
    """The least m with 4 Σ_{i ≤ V} C(2m,i) exp(-mε²/8) ≤ δ, enough for uniform convergence of losses whose
    VC dimension is V (the inequality of Vapnik and Chervonenkis, which makes Lemma 3.26 explicit).

    Parameters
    ----------
    vc_dimension
        The VC dimension V of the losses.
    epsilon
        The error ε, between 0 and 1. It is read as an exact fraction.
    delta
        The chance δ of failure, between 0 and 1.

    Returns
    -------
    int
        The number of examples.

    Raises
    ------
    InputError
        If a parameter is out of its range.

    Examples
    --------
    >>> vc_size(3, 0.1, 0.05)
    28341
    """
    V = require_count(vc_dimension, "the VC dimension", most=2**128)
    return vc_examples(V, probability(epsilon, "ε"), probability(delta, "δ"))


def vc_examples(V: int, epsilon: Fraction, delta: Fraction, against: int | None = None) -> int:
    rate, confidence = real(epsilon**2 / 8), ln(4 / delta)

    def enough(m: int) -> bool:
        return bool(m * rate >= ln_binomial_sum(2 * m, V, Fraction(1)) + confidence + MARGIN)

    return least(enough, 2 * V + 1, against)  # 2V examples are too few, and past them the terms halve
