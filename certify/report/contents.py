"""The sections of a report, in order: the statement, each claim, the combinatorial arguments and the keys."""

from collections.abc import Iterator
from dataclasses import replace

from certify.model.spaces import Space
from certify.report.document import Paragraph, Section, sentence
from certify.report.kinds import KINDS, stated
from certify.report.sections import arguments, density, keys, sauer
from certify.report.statement import statement
from certify.report.subject import Claim, Subject
from certify.support.errors import InputError
from certify.support.text import counted


def described(subject: Subject, name: str) -> str:
    """The default title, as plain text."""
    if isinstance(space := subject.about, Space):
        return f"The classes in {space}"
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
        left_out = (
            "Only this argument was asked for. "
            "The proofs of the claims are left out, and are in the certificate."
        )
        found[0] = replace(found[0], blocks=[*found[0].blocks, Paragraph(left_out, aside=True)])
    else:
        found += [_claim(subject, index, claim) for index, claim in subject.claims.items()]
        found += [] if isinstance(subject.about, Space) else _about_the_rows(subject)
    return found + keys.names_in_full(subject)  # last, when every name has been used


def _about_the_rows(subject: Subject) -> Iterator[Section]:
    if not (subject.has_lists or subject.has_sets or subject.chosen):
        yield from arguments.that_apply(subject) + density.drawings(subject)
    if not subject.limits.brief and (rows := keys.rows(subject)):  # an appendix has them in its statement
        yield Section("The rows", rows)
    elif not (subject.limits.brief or subject.of_kind("sauer")):  # a peeling shows the rows in its steps
        count = f"The {len(subject.hypotheses):,} rows are too many to show, and are left out."
        yield Section("The rows", [Paragraph(f"{count} certify-check --table prints them all.", aside=True)])
    yield from keys.names_and_numbers(subject)


def _claim(subject: Subject, index: int, claim: Claim) -> Section:
    kind = KINDS[claim["kind"]]
    blocks = kind.explain(subject, claim)
    title = f"Claim {index}: {kind.name}"
    if claim["kind"] == "sauer" and len(subject.of_kind("sauer")) > 1:
        title += f", for $ℓ = {claim['list_size']}$ over {sauer.field_name(claim)}"
    return Section(title, blocks, index, sentence(stated(subject, claim)))
