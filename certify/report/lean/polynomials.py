"""The steps of a sauer claim, as Sauer/Kernel/Polynomials.lean reads them."""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm, prod
from typing import Any

from certify.model.classes import HypothesisClass
from certify.report.lean.rehearsal import Rehearsal

NUMERAL_STEPS = 8  # what Lean spends on reading one number of the file


def integer_steps(H: HypothesisClass, claim: dict[str, Any], rehearsal: Rehearsal) -> Iterator[str]:
    """Each step's row, packed in base k, and a multiple of its polynomial that has integer coefficients."""
    k, p = H.alphabet_size, claim["field"]["characteristic"]
    for t, step in enumerate(claim["proof"]["steps"]):
        coefficients, products = [], []
        for coefficient, factors in step["terms"]:
            degree = sum(len(roots[0]) if roots else k - 1 for _, _, *roots in factors)
            # On most later rows, one of the first factors is already zero.
            rehearsal.spend((len(H) - t) * (4 + degree // 2) + NUMERAL_STEPS * (1 + len(factors) + degree))
            full = [
                (j, v, roots[0] if roots else [a for a in range(k) if a != v]) for j, v, *roots in factors
            ]
            coefficients.append(Fraction(coefficient) / prod(v - a for _, v, roots in full for a in roots))
            products.append([(j, roots) for j, _, roots in full])
        scale = lcm(*(c.denominator for c in coefficients))  # no multiple of p, since the labels are below p
        integers = [int(c * scale) % p if p else int(c * scale) for c in coefficients]
        terms = ", ".join(f"({c:#x}, {factors})" for c, factors in zip(integers, products, strict=True))
        row = sum(label * k**j for j, label in enumerate(H.rows[step["row"]].tolist()))
        yield f"({row:#x}, [{terms}])"
