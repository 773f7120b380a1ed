"""Theorem 2.1 for one class: its ℓ-DS dimension, and the polynomials at that degree."""

from math import inf

from certify.dimensions.prover import Bounds, Effort
from certify.dimensions.search import BUDGET
from certify.labels.conversion import ClassLike, as_class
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
    rows: ClassLike,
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

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    list_size
        The list size ℓ, by default 1.
    field
        "Q", or the order of a finite field with k elements or more.
    exact
        Whether to search for the upper bound to the end, whatever the budget.
    alphabet_size
        The number of labels k, if the rows do not use them all. Integer labels below k keep their values.
    budget, time_limit
        Give up on the upper bound after so many steps, or seconds.
    workers
        How many cores search, by default all. This does not change the result.
    scheduler
        The address of a Dask cluster that is to search in their place.

    Returns
    -------
    Certificate
        It holds the claims `sauer`, `ds-at-least` and `ds-at-most`, which the checker has verified. If the
        search gave up, the last is left out. The other two still prove the theorem for this class.

    Raises
    ------
    InputError
        If `rows` is no class, or a parameter is not valid.

    Examples
    --------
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
                certificate = Certificate(H, [sauer, *DS.claims(prover, list_size, bounds)])
                certificate.seconds_left = bounds.seconds_left
                return certificate.verified()
        except PseudoCubeFound as found:  # only where the search gave up short of the dimension
            known = Bounds(len(found.coordinates), bounds.upper, found.coordinates)
