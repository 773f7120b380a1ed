"""The `sauer` claim: split the rows, and rewrite the few products with too many high factors."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.model.classes import HypothesisClass
from certify.model.fields import Field
from certify.model.peeling import Departure, Pattern, peel
from certify.sauer.polynomials import Product, PseudoCubeFound, high_coordinates
from certify.sauer.rewriting import Rewriter, leaving
from certify.sauer.separators import split
from certify.support.errors import InputError
from certify.support.progress import progress
from checker.core.syntax.limits import FILE_BYTES

MAX_FACTORS = FILE_BYTES // len("[0,0],")


def sauer_claim(H: HypothesisClass, list_size: int, degree: int, field: Field) -> dict[str, Any]:
    """Prove that the allowed monomials of this degree span, or raise `PseudoCubeFound`."""
    n, steps, factors = H.coordinates, [], 0
    rewriter = Rewriter(H, list_size, degree, field)
    remaining = np.ones(len(H), bool)
    with progress("Building the polynomials", len(H)) as advance:
        for row, product in _products(H, list_size, degree, remaining):
            high = high_coordinates(product)
            # Rewriting never makes a factor high, so a direction for the product is one for Q.
            direction = None if degree == n else next(j for j in range(n) if j not in high)
            terms = [("1", product)]
            if len(high) > degree:
                Q = rewriter.rewrite(product, remaining)
                terms = [(field.spell(coefficient), term) for term, coefficient in Q.items()]
            steps.append({"row": row, "direction": direction, "terms": terms})
            remaining[row] = False
            factors += len(terms) * len(product)
            if factors > MAX_FACTORS:
                raise InputError(f"the polynomials would pass the size limit of {FILE_BYTES:,} bytes")
            advance(1)
    statement = {"kind": "sauer", "list_size": list_size, "degree": degree, "field": field.to_json()}
    return statement | {"proof": {"steps": steps}}


def _products(
    H: HypothesisClass, list_size: int, degree: int, remaining: NDArray[np.bool_]
) -> Iterator[tuple[int, Product]]:
    """The order of `split`, changed where a product is high everywhere and so leaves no direction."""
    departures: dict[Pattern, Departure] = {}
    index: dict[Pattern, int] = {}
    for row, product in split(H, list_size, degree):
        if not remaining[row]:
            continue
        if degree == H.coordinates or len(high_coordinates(product)) < H.coordinates:
            yield row, product
            continue
        # Peel as the paper does: this row, after the rows that it has to wait for.
        if not index:
            index = {tuple(h): u for u, h in enumerate(H.rows.tolist())}
            departures = peel(index, list_size)
            if len(departures) < len(H):
                raise PseudoCubeFound(list(range(H.coordinates)))
        due: dict[Pattern, Product] = {}
        waiting = [tuple(H.rows[row].tolist())]
        while waiting:
            if (h := waiting.pop()) not in due and remaining[index[h]]:
                due[h], _, earlier = leaving(h, departures, list_size)
                waiting += earlier
        for h in sorted(due, key=lambda h: departures[h].time):
            yield index[h], due[h]
