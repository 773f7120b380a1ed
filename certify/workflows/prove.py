"""Theorem 2.1 for one class: its ℓ-DS dimension, and the polynomials at that degree."""

from math import inf
from typing import Any

from certify.dimensions.ds import DSRule
from certify.dimensions.search import search
from certify.labels.conversion import as_class
from certify.model.certificate import Certificate
from certify.model.fields import Field
from certify.sauer.construction import sauer_claim
from certify.sauer.polynomials import PseudoCubeFound
from certify.support.parameters import require_list_size

BUDGET = 60_000_000  # steps for one size of shattered set: about a minute of the checker's time


def prove(
    rows: Any,
    list_size: int = 1,
    *,
    field: str | int = "Q",
    exact: bool = False,
    alphabet_size: int | None = None,
    budget: int = BUDGET,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Certificate:
    """Certify Theorem 2.1 for a class: |H| ≤ Σ_{i ≤ d} C(n,i) (k-ℓ)^i ℓ^(n-i), with d its ℓ-DS dimension.

    The certificate, which the checker has verified, holds the claims `sauer`, `ds-at-least` and `ds-at-most`.
    The last is left out if its search takes more than `budget` steps, unless `exact` is set. The other two
    still prove the theorem for this class. `field` is "Q" or a prime power. `workers` threads, or the Dask
    cluster at `scheduler`, run the search; neither changes the result.

    >>> certificate = prove([[0, 0], [0, 1], [1, 0]])
    >>> certificate.claim("ds-at-most")["value"], bool(certificate.verdict)
    (1, True)
    """
    H, list_size = as_class(rows, alphabet_size).table(), require_list_size(list_size)
    numbers = Field.named(field, H.alphabet_size)
    rule = DSRule(H, list_size)
    shattered: tuple[int, ...] = ()
    while True:
        bounds = search(
            rule, budget=inf if exact else budget, shattered=shattered, workers=workers, scheduler=scheduler
        )
        try:
            with bounds.reported_on_interrupt():
                sauer = sauer_claim(H, list_size, bounds.lower, numbers)
                return Certificate(H, [sauer, *bounds.claims(rule)]).verified()
        except PseudoCubeFound as found:  # only where the search gave up short of the dimension
            shattered = found.coordinates
