"""The one table of the measures. A new measure is a module with its search, and a record here."""

from certify.dimensions.prover import AnyClass
from certify.measures import density, shattering, teaching
from certify.measures.record import AtMost, Measure
from certify.model.list_classes import ListClass

# `profile` searches in this order, and each search starts from the upper bounds of those before it.
MEASURES: list[Measure] = [
    shattering.DS,
    shattering.NATARAJAN,
    shattering.EXPONENTIAL,
    shattering.GRAPH,
    teaching.TEACHING,
    teaching.RECURSIVE_TEACHING,
    teaching.LITTLESTONE,
    density.DENSITY,
    shattering.LIST_DS,
    shattering.LIST_GRAPH,
    shattering.GRAPH_DISTINCT,
]


def measures_of_labels() -> dict[str, Measure]:
    """The measures of a class of single labels, by name. These are what `find` can bound."""
    return {measure.name: measure for measure in MEASURES if not measure.for_lists}


def dimensions_of(H: AnyClass) -> dict[str, Measure]:
    """The kinds that `dimension` offers for this class, by name."""
    lists = isinstance(H, ListClass)
    return {m.name: m for m in MEASURES if m.is_dimension and m.for_lists == lists}


def kinds() -> list[str]:
    """Every value of `--kind`."""
    return list(dict.fromkeys(measure.name for measure in MEASURES if measure.is_dimension))


def order_among(measures: dict[str, Measure], alphabet_size: int, list_size: int) -> list[AtMost]:
    """The comparisons that the records state between these measures, and that apply at this k and ℓ."""
    return [
        pair
        for measure in measures.values()
        for pair in measure.order
        if {pair.smaller, pair.larger} <= measures.keys() and pair.applies(alphabet_size, list_size)
    ]


def never_below(name: str, order: list[AtMost]) -> list[str]:
    """The measures that are at least as large as this one, by any chain of comparisons, itself first.

    >>> never_below("natarajan", order_among(measures_of_labels(), 3, 1))[:4]
    ['natarajan', 'ds', 'exponential', 'graph']
    """
    found = [name]
    for smaller in found:  # grows as larger ones are met
        found += [pair.larger for pair in order if pair.smaller == smaller and pair.larger not in found]
    return found
