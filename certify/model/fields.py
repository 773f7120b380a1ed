"""The field of the polynomials: the rationals, or a finite field through galois."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from certify.support.errors import InputError

Element = Any  # a Fraction or a galois scalar; both have the arithmetic operators


@dataclass(frozen=True)
class Field:
    """The rationals, or the galois field class given."""

    galois_field: Any = None

    @classmethod
    def named(cls, name: str | int, alphabet_size: int) -> "Field":
        """The field `Q`, or the one with a given prime power of elements, which must be at least k."""
        text = str(name).strip().upper()
        if text == "Q":
            return cls()
        match = re.fullmatch(r"([0-9]{1,10})|GF\(([0-9]{1,10})\)", text)
        order = int(match[1] or match[2]) if match else 0
        import galois

        if order < 2 or not galois.is_prime_power(order):
            raise InputError(f"the field must be Q or a prime power such as 7 or 9, not {name}")
        if order > (2**31 if galois.is_prime(order) else 2**16):
            raise InputError(f"GF({order}) is past the limit: primes below 2^31, prime powers up to 2^16")
        if order < alphabet_size:
            raise InputError(f"GF({order}) has fewer elements than the class has labels, k = {alphabet_size}")
        return cls(galois.GF(order, compile="python-calculate"))  # few operations: compiling would not pay

    def element(self, label: int) -> Element:
        return Fraction(label) if self.galois_field is None else self.galois_field(label)

    def spell(self, element: Element) -> str:
        """A coefficient as a certificate writes it."""
        return str(element if self.galois_field is None else int(element))

    def to_json(self) -> dict[str, Any]:
        field = self.galois_field
        if field is None:
            return {"characteristic": 0}
        part: dict[str, Any] = {"characteristic": int(field.characteristic)}
        if field.degree > 1:
            part["modulus"] = [int(c) for c in field.irreducible_poly.coeffs[::-1]]
        return part
