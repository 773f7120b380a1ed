"""`certify.dimension`: one dimension of a class, with its certificate if wanted."""

from math import inf

from certify.dimensions.prover import Effort
from certify.labels.conversion import ClassLike
from certify.measures.measuring import class_and_list_size, measure_named, measured
from certify.measures.results import Dimension
from certify.running.clock import Clock, require_amount
from certify.running.runner import Runner


def dimension(
    rows: ClassLike,
    list_size: int | None = None,
    *,
    kind: str = "ds",
    certificate: bool = False,
    form: str | None = None,
    alphabet_size: int | None = None,
    budget: int | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Dimension:
    """One dimension of a class. Four kinds are the size of a largest shattered set of coordinates, where:

    - "ds": the projection contains an (ℓ+1)-pseudo-cube (section 2);
    - "natarajan": it contains a product of sets of ℓ+1 labels (section 1);
    - "exponential": it has (ℓ+1)^d patterns or more, d being the size of the set (Definition 3.5);
    - "graph": for some pivot, each subset is where some row agrees with the pivot (section 3.3.2).

    A teaching set for a row is a set of coordinates on which no other row agrees with it. The other kinds:

    - "teaching": the most coordinates that any row needs in a teaching set;
    - "recursive-teaching": the most, over the non-empty subclasses, that the easiest row needs within it;
    - "littlestone": the greatest depth of a full tree of coordinates, with ℓ+1 labels leaving each node, in
      which some row shows each path.

    Parameters
    ----------
    rows
        The class, or a `ListClass`. That has the kinds "ds" and "graph", in which a point may be repeated,
        and "graph-distinct", in which it may not.
    list_size
        The list size ℓ: by default 1, or for a `ListClass` the length of its longest list.
    kind
        One of the above.
    certificate
        Whether to prove both bounds. After a stopped search only the lower one is proved.
    form
        How the certificate holds a family of sets: as a "table" or, for the kind "ds", as "sets". By default
        it holds sets if the family is large and sparse.
    alphabet_size
        The number of labels k, if the rows do not use them all. Integer labels below k keep their values.
    budget, time_limit
        Stop the search after so many steps, or seconds.
    workers
        How many cores search, by default all. This does not change the result.
    scheduler
        The address of a Dask cluster that is to search in their place.

    Returns
    -------
    Dimension
        Its `lower` and `upper` are equal unless the search `stopped`, and its `witness` shows the lower.

    Raises
    ------
    InputError
        If `rows` is no class, a parameter is not valid, or the search is past a limit of size.

    Examples
    --------
    >>> hexagon = [(1, 2), (3, 2), (3, 4), (5, 4), (5, 6), (1, 6)]
    >>> [dimension(hexagon, kind=kind).lower for kind in ("natarajan", "ds", "exponential", "graph")]
    [1, 2, 2, 2]
    >>> thresholds = [[int(j < t) for j in range(7)] for t in range(8)]
    >>> [dimension(thresholds, kind=kind).lower for kind in ("teaching", "recursive-teaching", "littlestone")]
    [2, 1, 3]
    """
    H, list_size = class_and_list_size(rows, list_size, alphabet_size)
    measure = measure_named(kind, H)
    steps = inf if budget is None else require_amount(budget, "the budget")
    with Runner(workers, scheduler, Clock(time_limit)) as runner:
        return measured(measure, H, list_size, Effort(runner, steps), certificate=certificate, form=form)
