"""The sections of a report, in order: the statement, each claim, the combinatorial arguments and the keys."""

from collections.abc import Iterator

from certify.model.spaces import Space
from certify.report.document import Section, sentence
from certify.report.kinds import KINDS
from certify.report.sections import arguments, density, keys
from certify.report.statement import statement
from certify.report.subject import Claim, Subject
from certify.support.errors import InputError
from certify.support.text import counted


def described(subject: Subject, name: str) -> str:
    """The default title, as plain text."""
    if isinstance(space := subject.about, Space):
        labels = counted(space.alphabet_size, "label")
        return f"The classes on {counted(space.coordinates, 'coordinate')} with {labels}"
    H, noun = subject.hypotheses, "list predictor" if subject.has_lists else "row"
    return f"The class {name}: {counted(len(H), noun)} on {counted(H.coordinates, 'coordinate')}"


def sections(subject: Subject, argument: str | None) -> list[Section]:
    """The whole report, or with `argument` the statement and that argument alone."""
    if (subject.steps is not None or subject.expand) and (argument or not subject.of_kind("sauer")):
        absent = "an argument has none" if argument else "no sauer claim is shown"
        raise InputError(f"steps are chosen and expanded among the polynomials of a proof, and {absent}")
    found = [statement(subject)]
    if argument is not None:
        found += arguments.asked_for(subject, argument)
    else:
        found += [_claim(subject, index, claim) for index, claim in subject.claims.items()]
        found += [] if isinstance(subject.about, Space) else _about_the_rows(subject)
    return found + keys.names_in_full(subject)  # last, when every name has been used


def _about_the_rows(subject: Subject) -> Iterator[Section]:
    if not (subject.has_lists or subject.has_sets or subject.chosen):
        yield from arguments.that_apply(subject) + density.drawings(subject)
    if not subject.limits.brief and (rows := keys.rows(subject)):  # an appendix has them in its statement
        yield Section("The rows", rows)
    yield from keys.names_and_numbers(subject)


def _claim(subject: Subject, index: int, claim: Claim) -> Section:
    kind = KINDS[claim["kind"]]
    blocks = kind.explain(subject, claim)
    return Section(f"Claim {index}: {kind.name}", blocks, index, sentence(kind.statement(claim)))
