"""Theorem 2.1 for one class: its ℓ-DS dimension, and the polynomials at that degree."""

from math import inf
from typing import Any

from certify.dimensions.prover import Bounds, Effort
from certify.dimensions.search import BUDGET
from certify.labels.conversion import as_class
from certify.measures.shattering import DS
from certify.model.certificate import Certificate
from certify.model.fields import Field, uncompiled_fields
from certify.running.clock import Clock, require_amount
from certify.running.runner import Runner
from certify.sauer.construction import sauer_claim
from certify.sauer.polynomials import PseudoCubeFound
from certify.support.parameters import require_list_size


@uncompiled_fields()
def prove(
    rows: Any,
    list_size: int | None = None,
    *,
    field: str | int = "Q",
    exact: bool = False,
    alphabet_size: int | None = None,
    budget: int | None = BUDGET,
    time_limit: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Certificate:
    """Certify Theorem 2.1 for a class: |H| ≤ Σ_{i ≤ d} C(n,i) (k-ℓ)^i ℓ^(n-i), with d its ℓ-DS dimension.

    The certificate, which the checker has verified, holds the claims `sauer`, `ds-at-least` and `ds-at-most`.
    The last is left out if its search takes more than `budget` steps, unless `exact` is set, or more than
    `time_limit` seconds. The other two still prove the theorem for this class. `field` is "Q" or a prime
    power. `workers` threads, or the Dask cluster at `scheduler`, run the search; neither changes the result.

    >>> certificate = prove([[0, 0], [0, 1], [1, 0]])
    >>> certificate.claim("ds-at-most")["value"], bool(certificate.verdict)
    (1, True)
    """
    H = as_class(rows, alphabet_size).table()
    list_size = 1 if list_size is None else require_list_size(list_size)
    numbers = Field.named(field, H.alphabet_size)
    steps = inf if exact or budget is None else require_amount(budget, "the budget")
    prover, known = DS.prover(H, list_size), None
    while True:
        with Runner(workers, scheduler, Clock(time_limit)) as runner:
            bounds = prover.settle(Effort(runner, steps), proving=True, known=known)
        try:
            with bounds.reported_on_interrupt():
                sauer = sauer_claim(H, list_size, bounds.lower, numbers)
                return Certificate(H, [sauer, *DS.claims(prover, list_size, bounds)]).verified()
        except PseudoCubeFound as found:  # only where the search gave up short of the dimension
            known = Bounds(len(found.coordinates), bounds.upper, found.coordinates)
