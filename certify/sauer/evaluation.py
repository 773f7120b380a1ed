"""The proof of a verified `sauer` claim, and the exact values of its polynomials."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from certify.model.classes import HypothesisClass
from certify.model.fields import Element, Field, galois_field


class Factor(NamedTuple):
    """∏ (x_j - a) / (v - a) over the roots a. With none listed, every other label is a root."""

    j: int
    v: int
    roots: tuple[int, ...] = ()


class SauerProof:
    """Steps are numbered from 1, as the paper numbers h_1, ..., h_m."""

    def __init__(self, H: HypothesisClass, claim: dict[str, Any]) -> None:
        self.H, self.steps = H, claim["proof"]["steps"]
        self.list_size: int = claim["list_size"]
        self.characteristic: int = claim["field"]["characteristic"]
        self.modulus: list[int] | None = claim["field"].get("modulus")
        self.order: list[int] = [step["row"] for step in self.steps]

    @cached_property
    def field(self) -> Field:
        if not self.characteristic:
            return Field()
        import galois

        field = galois_field(self.characteristic)
        if self.modulus:
            modulus = galois.Poly(self.modulus, field=field, order="asc")
            field = galois_field(field.order**modulus.degree, irreducible_poly=modulus)
        return Field(field)

    def direction(self, t: int) -> int | None:
        direction: int | None = self.steps[t - 1]["direction"]
        return direction

    def terms(self, t: int) -> list[tuple[str, list[Factor]]]:
        """Q_t: each coefficient as the file spells it, with its factors in the order of the coordinates."""
        return [
            (coefficient, sorted(Factor(j, v, *map(tuple, roots)) for j, v, *roots in factors))
            for coefficient, factors in self.steps[t - 1]["terms"]
        ]

    def degree(self, factor: Factor) -> int:
        return len(factor.roots) or self.H.alphabet_size - 1

    def roots(self, factor: Factor) -> Sequence[int]:
        return factor.roots or [a for a in range(self.H.alphabet_size) if a != factor.v]

    def coefficient(self, text: str) -> Element:
        return self.field.element(int(text)) if self.characteristic else Fraction(text)

    def evaluate(self, steps: Sequence[int]) -> NDArray[Any]:
        """The matrix Q_t(h_u) for t and u among the steps: of integers and fractions, or a galois array."""
        rows = self.H.rows[[self.order[t - 1] for t in steps]]
        finite, element = self.field.galois_field, self.field.element

        @cache
        def support(factor: Factor) -> NDArray[np.bool_]:
            column = rows[:, factor.j].astype(np.int64)
            return ~np.isin(column, factor.roots) if factor.roots else np.equal(column, factor.v)

        @cache
        def values(factor: Factor) -> NDArray[Any]:
            labels, places = np.unique(rows[:, factor.j], return_inverse=True)
            x = finite(labels.tolist()) if finite else labels.astype(object)
            ratios: Any = prod((x - element(a)) / (element(factor.v) - element(a)) for a in factor.roots)
            found: NDArray[Any] = ratios if finite else np.array(list(map(_whole, ratios)), object)
            return found[places]

        shape = len(steps), len(steps)
        matrix: NDArray[Any] = finite.Zeros(shape) if finite else np.zeros(shape, object)
        for i, t in enumerate(steps):
            for coefficient, factors in self.terms(t):
                (at,) = np.nonzero(np.logical_and.reduce([np.ones(len(steps), bool), *map(support, factors)]))
                start = self.coefficient(coefficient)
                low = (values(factor)[at] for factor in factors if factor.roots)
                matrix[i, at] += prod(low, start=start if finite else _whole(start))
        return matrix


def _whole(number: Fraction) -> Fraction | int:
    """Most values are integers, which multiply many times faster than fractions."""
    return number.numerator if number.denominator == 1 else number
