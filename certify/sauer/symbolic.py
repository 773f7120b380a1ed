"""The polynomials and the evaluation matrix of a proof, for sympy and galois."""

import keyword
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import prod
from typing import Any

import numpy as np
import sympy

from certify.model.fields import Element
from certify.sauer.evaluation import Factor, SauerProof
from certify.support.errors import InputError

MAX_DEGREE = 256  # of one factor: the indicator of a label is a product of k - 1 others
MAX_MONOMIALS, MAX_MONOMIALS_IN_ALL = 10_000, 200_000  # in one polynomial, and in one call
MAX_MATRIX = 2000

ALPHA = sympy.Symbol("α")  # a root of the modulus of GF(p^r)
Monomial = tuple[tuple[int, int], ...]  # each coordinate with its exponent


def variables(names: Sequence[str]) -> tuple[Any, ...]:
    """One symbol for each coordinate: its name made into an identifier, or else x0, x1, ..."""
    wanted = [re.sub(r"\W+", "_", name).strip("_") for name in names]
    counts = Counter(wanted)

    def usable(name: str) -> bool:
        reserved = keyword.iskeyword(name) or name == ALPHA.name or re.fullmatch("x[0-9]+", name)
        return name.isidentifier() and counts[name] == 1 and not reserved

    if all(re.fullmatch("x[0-9]+", name) for name in wanted) and len(counts) == len(wanted):
        return tuple(map(sympy.Symbol, wanted))  # x1, x2, ... are the user's own, and clash with nothing
    return tuple(sympy.Symbol(name if usable(name) else f"x{j}") for j, name in enumerate(wanted))


def factored(proof: SauerProof, steps: Sequence[int]) -> list[Any]:
    """Each Q_t as a sum of products of linear factors."""
    x, scale = _variables(proof), cache(lambda factor: _scale(proof, factor))

    @cache
    def linear(factor: Factor) -> list[Any]:
        return [x[factor.j] - _embed(proof, proof.field.element(a), ALPHA) for a in _roots(proof, factor)]

    def term(coefficient: str, factors: list[Factor]) -> Any:
        parts = [part for factor in factors for part in linear(factor)]
        constant = prod(map(scale, factors), start=proof.coefficient(coefficient))
        return sympy.Mul(_embed(proof, constant, ALPHA), *parts)

    return [sympy.Add(*(term(*parts) for parts in proof.terms(t))) for t in steps]


def expanded(proof: SauerProof, steps: Sequence[int]) -> list[Any]:
    """Each Q_t as a sum of monomials."""
    x = _variables(proof)
    return [
        sympy.Add(*(sympy.Mul(_embed(proof, c, ALPHA), *(x[j] ** e for j, e in powers)) for powers, c in Q))
        for Q in monomials(proof, steps)
    ]


def monomials(proof: SauerProof, steps: Sequence[int]) -> list[list[tuple[Monomial, Element]]]:
    """Each Q_t as its monomials with their coefficients, highest degree first. A huge result is refused."""
    total = 0
    for t in steps:
        count = sum(prod(_monomial_count(proof, f) for f in factors) for _, factors in proof.terms(t))
        total += count
        if count > MAX_MONOMIALS or total > MAX_MONOMIALS_IN_ALL:
            what, limit = (f"Q_{t}", MAX_MONOMIALS)
            if count <= MAX_MONOMIALS:
                what, limit = f"the chosen steps up to {t}", MAX_MONOMIALS_IN_ALL
            raise InputError(
                f"expanding {what} would pass the limit of {limit:,} monomials; "
                "choose other steps, or keep the factored form"
            )
    return [_expand(proof, t) for t in steps]


def matrix(proof: SauerProof, steps: Sequence[int]) -> Any:
    if len(steps) > MAX_MATRIX:
        raise InputError(
            f"a matrix on {len(steps):,} steps is past the limit of {MAX_MATRIX:,}; choose steps"
        )
    values = proof.evaluate(steps)
    if proof.characteristic:
        return values
    entries = {(t, u): sympy.Rational(values[t, u]) for t, u in np.argwhere(values).tolist()}
    return sympy.Matrix(sympy.SparseMatrix(len(steps), len(steps), entries))


def _variables(proof: SauerProof) -> tuple[Any, ...]:
    return variables(proof.H.coordinate_names or [""] * proof.H.coordinates)


def _expand(proof: SauerProof, t: int) -> list[tuple[Monomial, Element]]:
    p, terms = proof.characteristic, proof.terms(t)
    used = sorted({factor.j for _, factors in terms for factor in factors})
    ring, alpha, *symbols = sympy.ring(["a", *(f"x{j}" for j in used)], sympy.GF(p) if p else sympy.QQ)
    x = dict(zip(used, symbols, strict=True))
    modulus = sum(c * alpha**i for i, c in enumerate(proof.modulus or [0, 1]))

    def times(left: Any, right: Any) -> Any:
        return (left * right).rem(modulus) if proof.modulus else left * right

    Q = ring.zero
    for coefficient, factors in terms:
        constant = prod((_scale(proof, f) for f in factors), start=proof.coefficient(coefficient))
        term = ring(_embed(proof, constant, alpha))
        for factor in factors:
            univariate = ring.one
            for a in _roots(proof, factor):
                univariate = times(
                    univariate, x[factor.j] - ring(_embed(proof, proof.field.element(a), alpha))
                )
            term = times(term, univariate)
        Q += term
    found: dict[Monomial, Any] = {}
    for (power, *exponents), c in Q.terms():
        powers = tuple((j, e) for j, e in zip(used, exponents, strict=True) if e)
        found[powers] = found.get(powers, 0) + (int(c) % p * p**power if p else c)
    elements = {
        powers: proof.field.element(c) if p else proof.field.element(int(c.numerator)) / int(c.denominator)
        for powers, c in found.items()
    }
    return sorted(elements.items(), key=lambda item: (-sum(e for _, e in item[0]), item[0]))


def _roots(proof: SauerProof, factor: Factor) -> Sequence[int]:
    if (degree := proof.degree(factor)) > MAX_DEGREE:
        raise InputError(f"a factor has degree {degree:,}, past the limit of {MAX_DEGREE} for writing it out")
    return proof.roots(factor)


def _monomial_count(proof: SauerProof, factor: Factor) -> int:
    """An upper bound. A root at 0 leaves no constant term."""
    roots = _roots(proof, factor)
    return len(roots) + (0 not in roots)


def _scale(proof: SauerProof, factor: Factor) -> Element:
    element = proof.field.element
    below = prod((element(factor.v) - element(a) for a in _roots(proof, factor)), start=element(1))
    return element(1) / below


def _embed(proof: SauerProof, element: Element, alpha: Any) -> Any:
    """A field element as a number, or in GF(p^r) as the polynomial in α that its digits spell."""
    if not proof.characteristic:
        return sympy.Rational(element)
    if not proof.modulus:
        return int(element)
    p = proof.characteristic
    return sum(int(element) // p**i % p * alpha**i for i in range(len(proof.modulus) - 1))
