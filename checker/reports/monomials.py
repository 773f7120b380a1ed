"""The words for a `sauer` claim: its field, its number of monomials, and what follows from it."""

from collections.abc import Iterator
from decimal import MAX_EMAX, Context, Decimal, localcontext

from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, record


def field_in_words(field: Json) -> str:
    """The name of a field, with its modulus where it has one.

    >>> field_in_words({"characteristic": 3, "modulus": [2, 2, 1]})
    'GF(3^2) with modulus x^2 + 2x + 2'
    """
    p = integer(record(field, "the field", {"characteristic"}, ("modulus",))["characteristic"], "p")
    if "modulus" not in field:
        return f"GF({p})" if p else "the rationals"
    modulus = [integer(c, "a modulus entry") for c in items(field["modulus"], "modulus", 3)]
    require(len(modulus) <= 17, "no field of the format has so long a modulus")
    powers = ["", "x", *(f"x^{i}" for i in range(2, len(modulus)))]
    terms = [f"{'' if c == 1 and x else c}{x}" for c, x in zip(modulus, powers, strict=True) if c]
    return f"GF({p}^{len(modulus) - 1}) with modulus {' + '.join(reversed(terms))}"


def bound_in_words(n: int, k: int, list_size: int, degree: int) -> str:
    """The number of monomials of a `sauer` claim: exact below 10^30, and rounded from there on.

    >>> bound_in_words(30, 4, 1, 3), bound_in_words(10_000, 4, 3, 1)
    ('113,626', 'about 5.439e+4774')
    """
    low = min(list_size, k)
    with localcontext(Context(prec=80, Emax=MAX_EMAX)):  # 80 digits hold every product that leads to 30
        total = term = Decimal(low) ** n
        for i in range(degree):
            term = term * (n - i) * (k - low) / ((i + 1) * low)
            total += term
        return f"{int(total):,}" if total < 10**30 else f"about {total:.3e}"


def sauer_consequences(H: HypothesisClass, claim: Json, claims: list[Json]) -> Iterator[str]:
    ell, degree = claim["list_size"], claim["degree"]
    bound = bound_in_words(H.n, H.k, ell, degree)
    yield f"the number of rows, {H.m:,}, is at most the number of monomials, {bound}"
    if any(c["kind"] == "ds-at-least" and c["list_size"] == ell and c["value"] >= degree for c in claims):
        yield f"Theorem 2.1 holds for this class at list size {ell}"
