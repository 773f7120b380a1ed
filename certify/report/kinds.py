"""Each kind of claim, described once: what it is called, what it states, and what explains its proof."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from certify.report.document import Block, Paragraph, sentence
from certify.report.sections import cases, cubes, density, sauer, spaces, terms, witnesses
from certify.report.subject import Claim, Subject

Explanation = Callable[[Subject, Claim], list[Block]]


@dataclass(frozen=True)
class Dimension:
    """The claims `family-at-least` and `family-at-most` bound it. `wording` may hold {list_size}."""

    family: str
    wording: str
    terms: tuple[str, ...]
    repeats_points: bool = False  # in a class of list predictors, where it can then pass n

    def name(self, list_size: int | None) -> str:
        return self.wording.format(list_size=list_size)


@dataclass(frozen=True)
class Kind:
    """`statement` is a sentence without its capital and full stop, and `terms` define its words."""

    name: str
    statement: Callable[[Claim], str]
    explain: Explanation
    terms: Callable[[Claim], Iterable[str]]
    dimension: Dimension | None = None


def _bounds(
    dimension: Dimension, least: tuple[str, Explanation], most: tuple[str, Explanation]
) -> dict[str, Kind]:
    def kind(side: str, name: str, explain: Explanation) -> Kind:
        def statement(claim: Claim) -> str:
            return f"{dimension.name(claim.get('list_size'))} is at {side} {claim['value']}"

        return Kind(name, statement, explain, lambda _: dimension.terms, dimension)

    return {
        f"{dimension.family}-at-least": kind("least", *least),
        f"{dimension.family}-at-most": kind("most", *most),
    }


def _statement(claim: Claim) -> str:
    return KINDS[claim["kind"]].statement(claim)


def _stated_and_proved(subject: Subject, claim: Claim) -> list[Block]:
    return [
        Paragraph(sentence(f"for $H$, {_statement(claim)}")),
        *KINDS[claim["kind"]].explain(subject, claim),
    ]


def _terms_of_conditions(claim: Claim) -> list[str]:
    return [term for bound in spaces.bounds(claim) for term in KINDS[bound["kind"]].terms(bound)]


KINDS: dict[str, Kind] = {
    "sauer": Kind(
        "Peeling and polynomials", sauer.statement, sauer.proof, lambda _: (terms.PSEUDO_CUBE, terms.DS)
    ),
    "density": Kind("Density and orientation", density.statement, density.proof, lambda _: (terms.DENSITY,)),
    "none": Kind(
        "No such class",
        lambda claim: f"there is no class{spaces.conditions(claim, _statement)}",
        spaces.no_class,
        _terms_of_conditions,
    ),
    "largest": Kind(
        "The largest class",
        lambda claim: f"the largest class{spaces.conditions(claim, _statement)} has size {claim['value']:,}",
        lambda subject, claim: spaces.largest(subject, claim, _stated_and_proved),
        _terms_of_conditions,
    ),
    **_bounds(
        Dimension("ds", "the {list_size}-DS dimension", (terms.PSEUDO_CUBE, terms.DS)),
        ("A pseudo-cube", witnesses.pseudo_cube),
        ("No larger pseudo-cube", cases.no_pseudo_cube),
    ),
    **_bounds(
        Dimension("natarajan", "the {list_size}-Natarajan dimension", (terms.NATARAJAN,)),
        ("A cube", witnesses.cube),
        ("No larger cube", cubes.no_cube),
    ),
    **_bounds(
        Dimension("exponential", "the {list_size}-exponential dimension", (terms.EXPONENTIAL,)),
        ("Enough patterns", witnesses.enough_patterns),
        ("Too few patterns on larger sets", cases.too_few_patterns),
    ),
    **_bounds(
        Dimension("graph", "the graph dimension", (terms.GRAPH,), repeats_points=True),
        ("A pivot", witnesses.pivot),
        ("No pivot on more points", cases.no_pivot),
    ),
    **_bounds(
        Dimension("graph-distinct", "the graph dimension on distinct points", (terms.GRAPH, terms.DISTINCT)),
        ("A pivot on distinct points", witnesses.pivot),
        ("No pivot on more distinct points", cases.no_pivot_on_distinct_points),
    ),
    **_bounds(
        Dimension(
            "list-ds",
            "the {list_size}-DS dimension of the list predictors",
            (terms.PSEUDO_CUBE, terms.LIST_DS),
        ),
        ("A realised pseudo-cube", witnesses.realised_pseudo_cube),
        ("No larger realised pseudo-cube", cases.no_realised_pseudo_cube),
    ),
}
