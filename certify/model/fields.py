"""The field of the polynomials: the rationals, or a finite field through galois."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from certify.support.errors import InputError

Element = Any  # a Fraction or a galois scalar; both have the arithmetic operators

_borrowed: ContextVar[dict[Any, str] | None] = ContextVar("borrowed", default=None)


@contextmanager
def uncompiled_fields() -> Iterator[None]:
    """Within this, `galois_field` skips compiling, which takes seconds and does not pay for a proof.

    galois has one class for each field, which the caller may use too. So each gets its mode back afterwards.
    """
    modes: dict[Any, str] = {}
    token = _borrowed.set(modes)
    try:
        yield
    finally:
        _borrowed.reset(token)
        for field, mode in modes.items():
            field.compile(mode)


def galois_field(order: int, **options: Any) -> Any:
    import galois

    if (modes := _borrowed.get()) is None:
        return galois.GF(order, **options)
    before = {field: field.ufunc_mode for field in galois.FieldArray.__subclasses__()}
    field = galois.GF(order, compile="python-calculate", **options)
    modes.setdefault(field, before.get(field, "auto"))
    return field


def field_order(name: str | int, alphabet_size: int) -> int | None:
    """The number of elements of the field that a user names, and None for `Q`. It must be at least k."""
    text = str(name).strip().upper()
    if text == "Q":
        return None
    match = re.fullmatch(r"([0-9]{1,10})|GF\(([0-9]{1,10})\)", text)
    order = int(match[1] or match[2]) if match else 0
    import galois

    if order < 2 or not galois.is_prime_power(order):
        raise InputError(f"the field must be Q or a prime power such as 7 or 9, not {name}")
    if order > (2**31 if galois.is_prime(order) else 2**16):
        raise InputError(f"GF({order}) is past the limit: primes below 2^31, prime powers up to 2^16")
    if order < alphabet_size:
        raise InputError(f"GF({order}) has fewer elements than the class has labels, k = {alphabet_size}")
    return order


@dataclass(frozen=True)
class Field:
    """The rationals, or the galois field class given."""

    galois_field: Any = None

    @classmethod
    def named(cls, name: str | int, alphabet_size: int) -> "Field":
        """The field `Q`, or the one with a given prime power of elements."""
        order = field_order(name, alphabet_size)
        return cls() if order is None else cls(galois_field(order))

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
