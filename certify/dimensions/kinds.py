"""`certify.dimension`: one dimension of a class, with its certificate if wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from certify.dimensions.ds import DSRule
from certify.dimensions.exponential import exponential_rule
from certify.dimensions.graph import DistinctGraphRule, GraphRule
from certify.dimensions.list_ds import ListDSRule
from certify.dimensions.natarajan import natarajan_rule
from certify.dimensions.rule import Rule
from certify.dimensions.search import search
from certify.labels.conversion import as_class
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.list_classes import ListClass
from certify.support.errors import InputError
from certify.support.parameters import require_list_size

AnyClass = HypothesisClass | SetFamily | ListClass
Rules = dict[str, Callable[[Any, int], Rule[Any]]]

RULES: Rules = {
    "ds": DSRule,
    "natarajan": natarajan_rule,
    "exponential": exponential_rule,
    "graph": GraphRule,
}
LIST_RULES: Rules = {"ds": ListDSRule, "graph": GraphRule, "graph-distinct": DistinctGraphRule}
NAMES = {
    "ds": "{}-DS dimension",
    "natarajan": "{}-Natarajan dimension",
    "exponential": "{}-exponential dimension",
    "graph": "Graph dimension",
    "graph-distinct": "Graph dimension on distinct points",
}


@dataclass(frozen=True)
class Dimension:
    """`coordinates` is a shattered set of size `lower`. `upper` equals it unless the search `stopped` early.

    For each of those coordinates, `cube` has the labels of a Natarajan cube and `pivot` a pivot's label.
    """

    kind: str
    list_size: int
    lower: int
    upper: int
    coordinates: tuple[int, ...]
    certificate: Certificate | None
    cube: tuple[tuple[int, ...], ...] | None = None
    pivot: tuple[int, ...] | None = None
    stopped: str | None = None

    @property
    def name(self) -> str:
        return NAMES[self.kind].format(self.list_size)


def class_and_list_size(rows: Any, list_size: int | None) -> tuple[AnyClass, int]:
    """The list size is 1 unless it is given, or the class has longer lists."""
    if isinstance(C := getattr(rows, "hypotheses", rows), ListClass):
        return C, C.list_size(list_size)
    return as_class(rows), 1 if list_size is None else require_list_size(list_size)


def rules_for(H: AnyClass) -> Rules:
    return LIST_RULES if isinstance(H, ListClass) else RULES


def dimension(
    rows: Any,
    list_size: int | None = None,
    *,
    kind: str = "ds",
    certificate: bool = False,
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
    if the search stopped at `time_limit` seconds.

    >>> hexagon = [(1, 2), (3, 2), (3, 4), (5, 4), (5, 6), (1, 6)]
    >>> [dimension(hexagon, kind=kind).lower for kind in ("natarajan", "ds", "exponential", "graph")]
    [1, 2, 2, 2]
    """
    H, list_size = class_and_list_size(rows, list_size)
    rules = rules_for(H)
    if kind not in rules:
        cells = "list predictors" if isinstance(H, ListClass) else "single labels"
        raise InputError(f"the dimensions of a class of {cells} are {', '.join(rules)}, not {kind}")
    table = H.table() if certificate else None  # refused here, before the search, if it is too large
    rule = rules[kind](H if table is None else table, list_size)
    bounds = search(rule, record=certificate, time_limit=time_limit, workers=workers, scheduler=scheduler)
    with bounds.reported_on_interrupt():
        if table is None:
            proof, witness = None, {} if kind == "ds" else rule.witness(bounds.shattered)
        else:
            claims = bounds.claims(rule)
            proof, witness = Certificate(table, claims).verified(), claims[0]["proof"]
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
    )
