"""Each kind of claim, described once: what it is called, what it states, and what explains its proof."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pkgutil import resolve_name

from certify.measures.record import Measure
from certify.measures.table import MEASURES
from certify.report.document import Block, Paragraph, sentence
from certify.report.explained import Explained, Explanation
from certify.report.sections import density, sauer, spaces, terms
from certify.report.subject import Claim, Subject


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


def _bounds(measure: Measure) -> dict[str, Kind]:
    shown: Explained = resolve_name(measure.report)
    wording = f"the {measure.title}{shown.qualifier}"
    dimension = Dimension(measure.family, wording, shown.terms, shown.repeats_points)

    def kind(side: str, name: str, explain: Explanation) -> Kind:
        def statement(claim: Claim) -> str:
            return f"{dimension.name(claim.get('list_size'))} is at {side} {claim['value']}"

        return Kind(name, statement, explain, lambda _: dimension.terms, dimension)

    return {
        f"{dimension.family}-at-least": kind("least", *shown.least),
        f"{dimension.family}-at-most": kind("most", *shown.most),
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
    **{name: kind for measure in MEASURES for name, kind in _bounds(measure).items()},
}
