"""The words of a report: the statement, one section for each claim, and the combinatorial arguments."""

from certify.report.document import Document, Paragraph, Section
from certify.report.sections import arguments, cases, density, keys, sauer, witnesses
from certify.report.sections.statement import in_words, statement, title
from certify.report.subject import Claim, Subject
from certify.support.errors import InputError

# For each kind of claim, the heading of its section and what explains its proof.
PROOFS: dict[str, tuple[str, witnesses.Explanation]] = {
    "sauer": ("Peeling and polynomials", sauer.proof),
    "ds-at-least": ("A pseudo-cube", witnesses.pseudo_cube),
    "ds-at-most": ("No larger pseudo-cube", cases.analysis),
    "natarajan-at-least": ("A cube", witnesses.cube),
    "natarajan-at-most": ("No larger cube", cases.analysis),
    "exponential-at-least": ("Enough patterns", witnesses.enough_patterns),
    "exponential-at-most": ("Too few patterns on larger sets", cases.analysis),
    "graph-at-least": ("A pivot", witnesses.pivot),
    "graph-at-most": ("No pivot on more points", cases.analysis),
    "graph-distinct-at-least": ("A pivot on distinct points", witnesses.pivot),
    "graph-distinct-at-most": ("No pivot on more distinct points", cases.analysis),
    "list-ds-at-least": ("A realised pseudo-cube", witnesses.realised_pseudo_cube),
    "list-ds-at-most": ("No larger realised pseudo-cube", cases.analysis),
    "density": ("Density and orientation", density.proof),
}


def document(subject: Subject, digest: str, argument: str | None) -> Document:
    """The whole report, or with `argument` the statement and that argument alone."""
    if (subject.steps is not None or subject.expand) and (argument or not subject.of_kind("sauer")):
        absent = "an argument has none" if argument else "this certificate has no sauer claim"
        raise InputError(f"steps are chosen and expanded among the polynomials of a proof, and {absent}")
    sections = [statement(subject)]
    if argument is not None:
        sections += arguments.asked_for(subject, argument)
    else:
        sections += [_claim(subject, index, claim) for index, claim in enumerate(subject.claims)]
        if not subject.has_lists:
            sections += arguments.that_apply(subject) + density.drawings(subject)
        sections += keys.rows(subject) + keys.names_and_numbers(subject)
    return Document(title(subject), digest, sections)


def _claim(subject: Subject, index: int, claim: Claim) -> Section:
    heading, explain = PROOFS[claim["kind"]]
    says = Paragraph(f"The claim is that {in_words(claim)}.")
    return Section(f"Claim {index}: {heading}", [says, *explain(subject, claim)])
