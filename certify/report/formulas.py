"""A polynomial Q as lines of a report, one for each term."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from certify.model.fields import Element
from certify.report.document import Line, Math, Name, Ratio, Span, joined
from certify.report.names import Names
from certify.sauer.evaluation import Factor, SauerProof
from certify.support.text import decimal

MAX_PIECES = 2000  # the brackets and ratios written out for one Q
MAX_DIGITS = 30


class Formulas:
    def __init__(self, proof: SauerProof, names: Names) -> None:
        self.proof, self.names = proof, names
        self.factor = cache(self._factor)

    def factored(self, t: int) -> list[Line]:
        lines: list[Line] = []
        room = MAX_PIECES
        for coefficient, factors in self.proof.terms(t):
            parts = [part for factor in factors for part in self.factor(factor)]
            lines.append(_term(Fraction(coefficient), parts[:room], first=not lines))
            room -= len(parts) + 1
            if room < 0:
                return [*lines, (f"… (cut after {MAX_PIECES:,} factors; the certificate has the rest)",)]
        return lines

    def expanded(self, monomials: Sequence[tuple[Sequence[tuple[int, int]], Element]]) -> list[Line]:
        lines: list[Line] = []
        for powers, c in monomials:
            parts = [self._power(j, e) for j, e in powers]
            lines.append(_term(Fraction(int(c)) if self.proof.characteristic else c, parts, first=not lines))
        return lines

    def _power(self, j: int, exponent: int) -> Math:
        return Math((self.names.variable(j), f"^{{{exponent}}}" if exponent > 1 else ""))

    def _factor(self, factor: Factor) -> list[Math]:
        j, v, roots = factor
        x, high = self.names.variable(j), self.proof.degree(factor) >= self.proof.list_size
        if not roots:
            return [Math(("[", x, " = ", self.names.label(j, v), "]"), high)]

        def minus(left: str | Name, a: int) -> tuple[str | Name, ...]:
            return left, " - ", self.names.number(j, a)

        return [Math((Ratio(minus(x, a), minus(self.names.number(j, v), a)),), high) for a in roots]


def _term(coefficient: Fraction, factors: Sequence[Math], first: bool) -> Line:
    sign: Line = ("$-$ ",) if coefficient < 0 else () if first else ("$+$ ",)
    above, below = _digits(abs(coefficient.numerator)), _digits(coefficient.denominator)
    number = Math((above,) if below == "1" else (Ratio((above,), (below,)),))
    parts: Sequence[Span] = factors if factors and abs(coefficient) == 1 else [number, *factors]
    return *sign, *joined([(part,) for part in parts], " $·$ ")


def _digits(number: int) -> str:
    """A number, with the middle of a very long one left out and counted.

    >>> _digits(10**40)
    '100000…_{(29)}…000000'
    """
    text = decimal(number)
    return text if len(text) <= MAX_DIGITS else f"{text[:6]}…_{{({len(text) - 12})}}…{text[-6:]}"
