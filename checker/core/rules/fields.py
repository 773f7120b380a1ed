"""The field of a `sauer` claim, and its coefficients."""

import re
from fractions import Fraction

from checker.core.compute.counting import power
from checker.core.compute.fields import Element, Field, FiniteField, Rationals, is_prime, proper_divisor
from checker.core.compute.work import Work
from checker.core.syntax.errors import require
from checker.core.syntax.limits import COEFFICIENT_DIGITS, within
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, record


def read_field(part: Json, k: int, work: Work) -> Field:
    """The rationals, or a finite field of k or more elements whose characteristic is a prime below 2^31."""
    record(part, "the field", {"characteristic"}, ("modulus",))
    p = integer(part["characteristic"], "characteristic", 0, 2**31 - 1)
    if p == 0 and "modulus" not in part:
        return Rationals(work)
    require(is_prime(p, work), "the characteristic {} is not prime", p)
    field = FiniteField(p, read_modulus(part["modulus"], p, work) if "modulus" in part else [0, 1], work)
    require(field.size >= k, "the field has {} elements, fewer than the {} labels", field.size, k)
    return field


def read_modulus(part: Json, p: int, work: Work) -> list[int]:
    """A modulus has degree r ≥ 2, p^r ≤ 2^16 and every entry below p. It is monic and irreducible."""
    modulus = [integer(c, "a modulus entry", 0, p - 1) for c in items(part, "modulus", least=3)]
    r = len(modulus) - 1
    require(power(p, r, 2**16) <= 2**16, "the field has {}^{} elements, which is over 2^16", p, r)
    require(modulus[-1] == 1, "the modulus {} is not monic", modulus)
    divisor = proper_divisor(modulus, p, work)
    require(divisor is None, "the modulus is reducible: {} divides it", divisor)
    return modulus


def read_coefficient(field: Field, text: str) -> Element:
    """An element other than 0, in its one spelling."""
    if isinstance(field, FiniteField):
        require(bool(re.fullmatch("[1-9][0-9]{0,9}", text)), "bad coefficient {}", text)
        return integer(int(text), "a coefficient", 1, field.size - 1)
    require(bool(re.fullmatch("-?[1-9][0-9]*(/[1-9][0-9]*)?", text)), "bad coefficient {}", text)
    within(max(map(len, text.lstrip("-").split("/"))), COEFFICIENT_DIGITS, "coefficient digits")
    value = Fraction(text) if "/" in text else int(text)
    require(str(value) == text, "the coefficient {} is not in lowest terms", text)
    return value
