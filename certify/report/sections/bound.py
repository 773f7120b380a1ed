"""The size of the class against the DS bound."""

import re
from collections.abc import Iterator
from decimal import Decimal
from math import log10

from certify.report.document import Bars
from certify.report.subject import Subject
from checker.reports.monomials import bound_in_words


class Bound:
    """The DS bound for one degree. Past 10^30 it is rounded, so it is quick however long it would be."""

    def __init__(self, subject: Subject, list_size: int, degree: int) -> None:
        H = subject.hypotheses
        words = bound_in_words(H.coordinates, H.alphabet_size, list_size, degree)
        self.value = Decimal(words.removeprefix("about ").replace(",", ""))
        self.words = re.sub(r"([0-9.]+)e\+([0-9]+)", r"$\1 × 10^{\2}$", words)


def consequences(subject: Subject, ell: int) -> Iterator[str]:
    """What the claims for one list size prove about the size."""
    m, degree, (lower, upper) = len(subject.hypotheses), _degree(subject, ell), subject.interval("ds", ell)
    if degree is not None:
        bound = Bound(subject, ell, degree).words
        yield f"The size, {m:,}, is at most the DS bound for $ℓ = {ell}$ and $d = {degree}$: {bound}."
        if (lower or 0) >= degree:
            yield (
                f"The optimal Sauer lemma holds for this class at $ℓ = {ell}$, since the {ell}-DS dimension "
                f"is at least {degree} and the bound grows with $d$."
            )
    if upper == (lower or 0) or lower == subject.hypotheses.coordinates:
        if Bound(subject, ell, lower or 0).value == m:
            yield f"The class is maximum for $ℓ = {ell}$: its size equals the bound for its dimension."
        else:
            yield f"The class is not maximum for $ℓ = {ell}$: its size is not the bound for its dimension."


def gaps(subject: Subject, ell: int) -> Iterator[str]:
    """What a reader might take them to prove, and they do not."""
    degree, (lower, upper) = _degree(subject, ell), subject.interval("ds", ell)
    if degree is None:
        if (lower, upper) != (None, None):
            yield f"There is no sauer claim here for $ℓ = {ell}$, so no polynomials prove the DS bound."
        return
    if (lower, upper) == (None, None):
        yield f"A sauer claim alone does not bound the {ell}-DS dimension, and no other claim here does."
    if (lower or 0) < degree:
        yield (
            "The polynomials do not prove the optimal Sauer lemma for this class: no claim here shows that "
            f"the {ell}-DS dimension is at least {degree}."
        )


def bars(subject: Subject, ell: int) -> Iterator[Bars]:
    H, degree = subject.hypotheses, _degree(subject, ell)
    d = subject.interval("ds", ell)[1] if degree is None else degree
    if d is None or not subject.limits.draws:
        return
    bound, cube = Bound(subject, ell, d), Bound(subject, H.alphabet_size, 0)
    labels = "The class, $|H|$", f"DS bound, $ℓ = {ell}$, $d = {d}$", "All patterns, $k^{n}$"
    sizes, linear = (Decimal(len(H)), bound.value, cube.value), cube.value <= 100 * len(H)
    lengths = [float(size) if linear else float(size.log10()) + log10(2) for size in sizes]
    shares = [length / lengths[-1] for length in lengths]
    caption = f"The size against the bound, on a {'linear' if linear else 'logarithmic'} scale."
    yield Bars(list(zip(labels, (f"{len(H):,}", bound.words, cube.words), shares, strict=True)), caption)


def _degree(subject: Subject, ell: int) -> int | None:
    return min((claim["degree"] for claim in subject.of_kind("sauer", ell)), default=None)
