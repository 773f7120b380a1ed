"""Each kind of claim, described once: what it is called, what it states, and what explains its proof."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name

from certify.measures.record import Measure
from certify.measures.table import MEASURES
from certify.model.spaces import Space
from certify.report.document import Block, Paragraph, sentence
from certify.report.explained import Explained, Explanation
from certify.report.sections import density, sauer, spaces, terms
from certify.report.subject import Claim, Subject

SPACE = "the space"  # the key under which `stated` gives a claim the words for its space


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
    return [term for _, bound in spaces.bounds(claim) for term in KINDS[bound["kind"]].terms(bound)]


def _question(name: str, words: str, explain: Explanation) -> Kind:
    """`words` has the `{class}` with its space and conditions, and may have the claim's `{value}`."""

    def statement(claim: Claim) -> str:
        described = f"class {claim[SPACE]}{spaces.conditions(claim, _statement)}"
        return words.format_map(claim | {"class": described}).rstrip(",")

    return Kind(name, statement, explain, _terms_of_conditions)


def stated(subject: Subject, claim: Claim) -> str:
    """The statement of a claim, which is whole only with its space, if it has one."""
    about = subject.about
    words = _statement(claim | {SPACE: spaces.where(about)} if isinstance(about, Space) else claim)
    return words.replace("the 1-DS dimension", "the VC dimension") if subject.has_sets else words


KINDS: dict[str, Kind] = {
    "sauer": Kind(
        "Peeling and polynomials", sauer.statement, sauer.proof, lambda _: (terms.PSEUDO_CUBE, terms.DS)
    ),
    "density": Kind("Density and orientation", density.statement, density.proof, lambda _: (terms.DENSITY,)),
    "none": _question("No such class", "there is no {class}", spaces.no_class),
    "some": _question(
        "Such a class", "there is a {class}", partial(spaces.some_class, explain=_stated_and_proved)
    ),
    **{
        goal: _question(
            f"The {goal} class",
            f"the {goal} {{class}} has size {{value:,}}",
            partial(spaces.best_class, explain=_stated_and_proved),
        )
        for goal in ("largest", "smallest")
    },
    "census": Kind(
        "The census",
        lambda claim: spaces.census_statement(claim, claim[SPACE]),
        spaces.census,
        lambda _: (terms.PSEUDO_CUBE, terms.DS, terms.BOUND, terms.MAXIMUM),
    ),
    **{name: kind for measure in MEASURES for name, kind in _bounds(measure).items()},
}
