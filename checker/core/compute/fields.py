"""Exact arithmetic in the rationals, GF(p) and GF(p^r). In each, zero and one are written 0 and 1."""

from fractions import Fraction
from itertools import product
from math import isqrt
from typing import Any

from checker.core.compute.work import Work
from checker.core.syntax.limits import NUMBER_BITS, within

Element = Any  # an int, or in the rationals also a Fraction
Polynomial = list[int]  # over GF(p), with the constant term first


class Rationals:
    """Python's own integers and fractions, kept within the limit on their size."""

    def __init__(self, work: Work) -> None:
        self.work = work

    def add(self, a: Element, b: Element) -> Element:
        return self._bounded(a + b)

    def subtract(self, a: Element, b: Element) -> Element:
        return self._bounded(a - b)

    def multiply(self, a: Element, b: Element) -> Element:
        return self._bounded(a * b)

    def invert(self, a: Element) -> Element:
        return 1 / Fraction(a)

    def _bounded(self, value: Element) -> Element:
        bits = value.numerator.bit_length() + value.denominator.bit_length()
        within(bits, NUMBER_BITS, "the bits of a number")
        self.work.spend(30 + (bits >> 8) ** 2)
        return value


class FiniteField:
    """Polynomials over GF(p) modulo an irreducible one. GF(p) itself has the modulus x.

    An element is an integer whose digits in base p are the coefficients. Modulo p, `a // place` is the
    digit of a at that place, so the higher digits are left in until the last step.
    """

    def __init__(self, p: int, modulus: Polynomial, work: Work) -> None:
        self.p, self.modulus, self.work = p, modulus, work
        self.places = [p**i for i in range(len(modulus) - 1)]
        self.size: int = p * self.places[-1]

    def add(self, a: Element, b: Element) -> Element:
        self.work.spend(5 + 2 * len(self.places))
        return sum((a // place + b // place) % self.p * place for place in self.places)

    def subtract(self, a: Element, b: Element) -> Element:
        self.work.spend(5 + 2 * len(self.places))
        return sum((a // place - b // place) % self.p * place for place in self.places)

    def multiply(self, a: Element, b: Element) -> Element:
        self.work.spend(20 + 4 * len(self.places) ** 2)
        digits = [0] * (2 * len(self.places) - 1)
        for (i, place_a), (j, place_b) in product(enumerate(self.places), repeat=2):
            digits[i + j] += (a // place_a) * (b // place_b)
        return sum(digit * self.p**i for i, digit in enumerate(_remainder(digits, self.modulus, self.p)))

    def invert(self, a: Element) -> Element:
        """a^(size-2), by repeated squaring, since a^(size-1) = 1."""
        result = 1
        for bit in f"{self.size - 2:b}":
            result = self.multiply(self.multiply(result, result), a if bit == "1" else 1)
        return result


Field = Rationals | FiniteField


def is_prime(p: int, work: Work) -> bool:
    """By trial division: a composite number has a factor no larger than its square root."""
    work.spend(isqrt(p))
    return p > 1 and all(p % q for q in range(2, isqrt(p) + 1))


def proper_divisor(monic: Polynomial, p: int, work: Work) -> Polynomial | None:
    """By trial division: a reducible polynomial has a monic factor of at most half its degree."""
    for degree in range(1, (len(monic) - 1) // 2 + 1):
        work.spend(p**degree * len(monic) * degree)
        for lower in product(range(p), repeat=degree):
            if not any(_remainder(monic, [*lower, 1], p)):
                return [*lower, 1]
    return None


def _remainder(dividend: Polynomial, monic: Polynomial, p: int) -> Polynomial:
    """Long division, from the leading term down."""
    rest = dividend.copy()
    while len(rest) >= len(monic):
        top = rest.pop()
        for i in range(1, len(monic)):
            rest[-i] -= top * monic[-i - 1]
    return [digit % p for digit in rest]
