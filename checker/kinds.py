"""The one table of every kind of class and of claim that this checker knows.

A new kind is a module with its check, and a record here. checker/records.py explains the fields. The claims
that bound a measure come from its record in checker/claims/measures.py.
"""

from functools import cache, partial
from typing import Any

from checker.claims.density import check_density
from checker.claims.lists import ListClass
from checker.claims.measures import MEASURES, MEASURES_OF_LISTS, MEASURES_OF_SETS
from checker.claims.sets import SetClass
from checker.claims.spaces.census import census
from checker.claims.spaces.claims import Refutations, check_some, check_with, largest, none, smallest
from checker.claims.spaces.space import Box, Space
from checker.core.rules.sauer import check_sauer
from checker.core.syntax.classes import HypothesisClass
from checker.opinions.smtlib import ds_at_most_query
from checker.opinions.spaces import no_class_query
from checker.records import ClaimKind, ClassKind, bounds_on
from checker.reports.classes import label_table, list_table, rows_in_words, set_table
from checker.reports.conditions import bounds_in_words, box_in_words, box_table, classes_in_words
from checker.reports.monomials import field_in_words, sauer_consequences

SAUER = ClaimKind(
    "sauer",
    check_sauer,
    "over {field}, the monomials whose exponents are all below k, with at most {degree} of them "
    "at {list_size} or above, span all functions on the class",
    spell={"field": field_in_words},
    consequences=sauer_consequences,
)
DENSITY = ClaimKind(
    "density",
    check_density,
    "the maximum {list_size}-density is exactly {value}, and the least maximum out-degree of a "
    "list orientation is exactly {max_outdegree}",
)
BOUNDS = {
    "at_most": partial(bounds_in_words, "of", "at most"),
    "at_least": partial(bounds_in_words, "with", "at least"),
}


def _by_refutations(name: str, refutations: Refutations, words: str, **fields: Any) -> ClaimKind:
    check = partial(check_with, refutations)
    return ClaimKind(name, check, words, refutations=refutations, **fields)


QUESTIONS = [
    ClaimKind(
        "some", check_some, "at list size {list_size}, the space has a class{at_most}{at_least}", spell=BOUNDS
    ),
    _by_refutations(
        "none",
        none,
        "at list size {list_size}, the space has no class{at_most}{at_least}",
        spell=BOUNDS,
        query=no_class_query,
    ),
    _by_refutations(
        "largest",
        largest,
        "at list size {list_size}, the largest class{at_most}{at_least} has size {value}",
        spell=BOUNDS,
        query=no_class_query,
    ),
    _by_refutations(
        "smallest",
        smallest,
        "at list size {list_size}, the smallest class{at_most}{at_least} has size {value}",
        spell=BOUNDS,
        query=no_class_query,
    ),
]
CENSUS = _by_refutations(
    "census",
    census,
    "up to symmetry, the maximum classes of {list_size}-DS dimension at most {degree} are exactly the "
    "{classes} that the claim lists, no two of which are isomorphic",
    spell={"classes": classes_in_words},
)

# By the `kind` of the class.
KINDS: dict[str | None, ClassKind] = {
    None: ClassKind(
        HypothesisClass,
        [SAUER, DENSITY, *bounds_on(MEASURES, {"ds-at-most": ds_at_most_query})],
        words=rows_in_words,
        table=label_table,
    ),
    "list-predictors": ClassKind(
        ListClass,
        bounds_on(MEASURES_OF_LISTS, {}),
        words=lambda C: f"{rows_in_words(C)} of list-predictors",
        table=list_table,
    ),
    "sets": ClassKind(
        SetClass,
        bounds_on(MEASURES_OF_SETS, {}),
        words=lambda F: f"{rows_in_words(F)} written as sets",
        table=set_table,
    ),
    "space": ClassKind(Space, [*QUESTIONS, CENSUS], words=lambda space: f"the space [{space.k}]^{space.n}"),
    "box": ClassKind(Box, QUESTIONS, words=box_in_words, table=box_table),
}


@cache
def claim_kinds() -> dict[str, ClaimKind]:
    """Each kind of claim by its name, which means the same about every kind of class.

    >>> kind = claim_kinds()["natarajan-at-most"]
    >>> kind.measure.name, kind.side
    ('natarajan', 'at-most')
    """
    found: dict[str, ClaimKind] = {}
    for class_kind in KINDS.values():
        for kind in class_kind.claims:
            found.setdefault(kind.name, kind)
    return found
