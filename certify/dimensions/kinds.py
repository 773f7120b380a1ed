"""`certify.dimension`: one dimension of a class, with its certificate if wanted."""

from collections.abc import Callable
from typing import Any, NamedTuple

from certify.dimensions import tiny
from certify.dimensions.ds import DSRule
from certify.dimensions.exponential import exponential_rule
from certify.dimensions.graph import DistinctGraphRule, GraphRule
from certify.dimensions.list_ds import ListDSRule
from certify.dimensions.natarajan import natarajan_rule
from certify.dimensions.results import AnyClass, Dimension
from certify.dimensions.rule import Rule
from certify.dimensions.search import search
from certify.dimensions.sparse import SetsRule, written_as_sets
from certify.labels.conversion import as_class
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.list_classes import ListClass
from certify.support.errors import InputError
from certify.support.parameters import require_list_size

__all__ = ["KINDS", "AnyClass", "Dimension", "class_and_list_size", "dimension", "rules_for"]

RuleMaker = Callable[[Any, int], Rule[Any]]


class Kind(NamedTuple):
    """A dimension: its name, which may take ℓ, and its rules for single labels and for list predictors."""

    name: str
    symbol: str | None
    for_labels: RuleMaker | None
    for_lists: RuleMaker | None


KINDS = {
    "ds": Kind("{}-DS dimension", "DS", DSRule, ListDSRule),
    "natarajan": Kind("{}-Natarajan dimension", "Nat", natarajan_rule, None),
    "exponential": Kind("{}-exponential dimension", "E", exponential_rule, None),
    "graph": Kind("Graph dimension", "G", GraphRule, GraphRule),
    "graph-distinct": Kind("Graph dimension on distinct points", None, None, DistinctGraphRule),
}
RULES = {key: kind.for_labels for key, kind in KINDS.items() if kind.for_labels}
LIST_RULES = {key: kind.for_lists for key, kind in KINDS.items() if kind.for_lists}


def class_and_list_size(
    rows: Any, list_size: int | None, alphabet_size: int | None = None
) -> tuple[AnyClass, int]:
    """The list size is 1 unless it is given, or the class has longer lists."""
    if isinstance(C := getattr(rows, "hypotheses", rows), ListClass):
        if alphabet_size not in (None, C.alphabet_size):
            raise InputError("give the alphabet size of list predictors to as_list_class or read_list_class")
        return C, C.list_size(list_size)
    return as_class(rows, alphabet_size), 1 if list_size is None else require_list_size(list_size)


def rules_for(H: AnyClass) -> dict[str, RuleMaker]:
    return LIST_RULES if isinstance(H, ListClass) else RULES


def dimension(
    rows: Any,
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
    """The size of the largest shattered set of coordinates. The `kind` says when a set is shattered:

    - "ds": the projection contains an (ℓ+1)-pseudo-cube (section 2);
    - "natarajan": it contains a product of sets of ℓ+1 labels (section 1);
    - "exponential": it has (ℓ+1)^d patterns or more, d being the size of the set (Definition 3.5);
    - "graph": for some pivot, each subset is where some row agrees with the pivot (section 3.3.2).

    A `ListClass` has the kinds "ds" and "graph", in which a point may be repeated, and "graph-distinct", in
    which it may not. `list_size` is 1 by default, or for a `ListClass` the length of its longest list.

    With `certificate`, the result also holds a verified certificate of both bounds, or of the lower one alone
    if the search stopped at `budget` steps or `time_limit` seconds. It holds a family of sets in the `form`
    "table" or, for the kind "ds", "sets"; by default as sets if it is large and sparse. The other options are
    those of `prove`.

    >>> hexagon = [(1, 2), (3, 2), (3, 4), (5, 4), (5, 6), (1, 6)]
    >>> [dimension(hexagon, kind=kind).lower for kind in ("natarajan", "ds", "exponential", "graph")]
    [1, 2, 2, 2]
    """
    H, list_size = class_and_list_size(rows, list_size, alphabet_size)
    rules = rules_for(H)
    if kind not in rules:
        cells = "list predictors" if isinstance(H, ListClass) else "single labels"
        raise InputError(f"the dimensions of a class of {cells} are {', '.join(rules)}, not {kind}")
    name = KINDS[kind].name.format(list_size)
    as_sets = written_as_sets(H, form)
    if form == "sets" and kind != "ds":
        raise InputError(f"a certificate that holds sets has the kind ds, not {kind}")
    plain = not certificate and (budget, time_limit, workers, scheduler) == (None, None, None, None)
    if plain and isinstance(H, HypothesisClass) and tiny.is_tiny(H):
        points, cube, pivot = tiny.largest_shattered(H, list_size, kind)
        return Dimension(kind, list_size, len(points), len(points), points, None, cube, pivot, None, name, H)
    held = _held(H, kind, as_sets) if certificate else None
    make: RuleMaker = SetsRule if isinstance(held, SetFamily) else rules[kind]
    rule = make(H if held is None else held, list_size)
    bounds = search(
        rule, record=certificate, budget=budget, time_limit=time_limit, workers=workers, scheduler=scheduler
    )
    with bounds.reported_on_interrupt():
        if held is None:
            proof, witness = None, {} if kind == "ds" else rule.witness(bounds.shattered)
        else:
            claims = bounds.claims(rule)
            proof, witness = Certificate(held, claims).verified(), claims[0]["proof"]
    return Dimension(
        kind,
        list_size,
        bounds.lower,
        bounds.upper,
        tuple(witness.get("coordinates", bounds.shattered)),
        proof,
        tuple(map(tuple, witness["labels"])) if "labels" in witness else None,
        tuple(witness["pivot"]) if "pivot" in witness else None,
        bounds.stopped,
        name,
        H,
    )


def _held(H: AnyClass, kind: str, as_sets: bool) -> AnyClass:
    """The class as its certificate will hold it. A table that is too large is refused before the search."""
    if as_sets and kind == "ds":
        return H
    try:
        return H.table()
    except InputError as error:
        raise InputError(
            f"{error} as a table, but one of the DS dimension can hold sets. With two labels and ℓ = 1, all "
            "the dimensions are equal"
        ) from None
