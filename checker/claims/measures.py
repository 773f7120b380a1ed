"""The one description of each measure of a class. A new measure is a module of rules, and a record here."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from checker.claims.density import check_density_at_least, check_density_at_most
from checker.claims.exponential import check_exponential_at_least, check_exponential_at_most
from checker.claims.graph import check_graph_at_least, check_graph_at_most
from checker.claims.list_ds import check_list_ds_at_least, check_list_ds_at_most
from checker.claims.littlestone import check_littlestone_at_least, check_littlestone_at_most
from checker.claims.natarajan import check_natarajan_at_least, check_natarajan_at_most
from checker.claims.sets import check_sets_at_least, check_sets_at_most
from checker.claims.spaces import encodings
from checker.claims.teaching import (
    check_recursive_teaching_at_least,
    check_recursive_teaching_at_most,
    check_teaching_at_least,
    check_teaching_at_most,
)
from checker.core.rules.ds_at_least import check_ds_at_least
from checker.core.rules.ds_at_most import check_ds_at_most
from checker.core.rules.verdict import Check
from checker.core.syntax.parsing import Json

SIDES = ("at-least", "at-most")


@dataclass(frozen=True)
class Measure:
    """A number that describes a class, with the claims `NAME-at-least` and `NAME-at-most` that bound it.

    Each check reads the whole claim, so it alone says what a `value` may be and which methods prove it.
    """

    name: str
    # The subject of a sentence about the measure. It has `{list_size}-` if the measure takes a list size.
    words: str
    check_at_least: Check
    check_at_most: Check
    has_list_size: bool = True
    # The measures that never exceed this one, on any table and at any list size. Verdicts rest on this.
    above: tuple[str, ...] = ()
    # The clauses that a bound on it adds to the formula of a claim about a space.
    encoding: encodings.Encoding = encodings.NO_CLAUSES
    is_fraction: bool = False  # whether a value is written as a string such as "3/2"

    @property
    def title(self) -> str:
        """The words for a sentence that gives the list size elsewhere.

        >>> MEASURES["natarajan"].title
        'Natarajan dimension'
        """
        return self.words.removeprefix("the ").replace("{list_size}-", "")

    def check(self, side: str) -> Check:
        """The check of the claim that bounds the measure from one of the `SIDES`."""
        return {"at-least": self.check_at_least, "at-most": self.check_at_most}[side]

    def claim(self, side: str, list_size: int, value: Json, proof: Json) -> Json:
        """The claim that bounds the measure from one of the `SIDES`, as a file would hold it.

        >>> MEASURES["graph"].claim("at-most", 1, 2, {"tree": []})
        {'kind': 'graph-at-most', 'value': 2, 'proof': {'tree': []}}
        """
        parameters = {"list_size": list_size} if self.has_list_size else {}
        return {"kind": f"{self.name}-{side}", **parameters, "value": value, "proof": proof}


def _by_name(*measures: Measure) -> dict[str, Measure]:
    return {measure.name: measure for measure in measures}


# The measures of a table of labels.
MEASURES = _by_name(
    Measure(
        "ds",
        "the {list_size}-DS dimension",
        check_ds_at_least,
        check_ds_at_most,
        above=("natarajan",),
        encoding=encodings.DS,
    ),
    Measure(
        "natarajan",
        "the {list_size}-Natarajan dimension",
        check_natarajan_at_least,
        check_natarajan_at_most,
        encoding=encodings.NATARAJAN,
    ),
    Measure(
        "exponential",
        "the {list_size}-exponential dimension",
        check_exponential_at_least,
        check_exponential_at_most,
        above=("ds",),
        encoding=encodings.EXPONENTIAL,
    ),
    Measure(
        "graph",
        "the graph dimension",
        check_graph_at_least,
        check_graph_at_most,
        has_list_size=False,
        above=("ds",),
        encoding=encodings.GRAPH,
    ),
    Measure(
        "teaching",
        "the teaching dimension",
        check_teaching_at_least,
        check_teaching_at_most,
        has_list_size=False,
        encoding=encodings.TEACHING,
    ),
    Measure(
        "recursive-teaching",
        "the recursive teaching dimension",
        check_recursive_teaching_at_least,
        check_recursive_teaching_at_most,
        has_list_size=False,
        encoding=encodings.RECURSIVE_TEACHING,
    ),
    Measure(
        "littlestone",
        "the {list_size}-Littlestone dimension",
        check_littlestone_at_least,
        check_littlestone_at_most,
        above=("ds",),
    ),
    Measure(
        "density",
        "the maximum {list_size}-density",
        check_density_at_least,
        check_density_at_most,
        is_fraction=True,
    ),
)

MEASURES_OF_LISTS = _by_name(
    Measure(
        "list-ds",
        "the {list_size}-DS dimension of the list predictors",
        check_list_ds_at_least,
        check_list_ds_at_most,
    ),
    MEASURES["graph"],
    Measure(
        "graph-distinct",
        "the graph dimension on distinct points",
        partial(check_graph_at_least, distinct=True),
        partial(check_graph_at_most, distinct=True),
        has_list_size=False,
    ),
)

MEASURES_OF_SETS = _by_name(
    replace(MEASURES["ds"], check_at_least=check_sets_at_least, check_at_most=check_sets_at_most)
)


def inequalities() -> Iterator[tuple[str, str]]:
    """Each pair of names (lower, upper) that the records give, with lower ≤ upper on every table.

    >>> ("natarajan", "ds") in inequalities()
    True
    """
    return ((lower, measure.name) for measure in MEASURES.values() for lower in measure.above)
