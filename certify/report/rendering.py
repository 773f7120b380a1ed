"""From a certificate to its report. Every way in leads through the checker."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from certify.model.spaces import Space
from certify.report import latex, text
from certify.report.choice import Choice, chosen_claims
from certify.report.contents import described, sections
from certify.report.document import Document
from certify.report.limits import LIMITS, NOTEBOOK, Limits, Steps
from certify.report.marks import with_checksum
from certify.report.names import Names, as_typed
from certify.report.subject import Subject
from certify.support.errors import InputError

if TYPE_CHECKING:
    from certify.model.certificate import Certificate

_NOT_IN_A_LABEL = re.compile(r"[^A-Za-z0-9:._-]+")


def render(
    certificate: "Certificate",
    format: str = "text",
    *,
    title: str | None = None,
    name: str | None = None,
    claims: Choice = None,
    steps: Steps = None,
    expand: bool = False,
    argument: str | None = None,
    fragment: bool = False,
    label: str | None = None,
    native: bool = False,
) -> str:
    """The report as "text", "latex" or "html", or the claims as "lean" theorems.

    The keywords are the options of `certify show`. `name` is what the default title calls the class, and by
    default the start of its digest.
    """
    if format not in (*LIMITS, "lean"):
        raise InputError(f"the format must be one of {', '.join(LIMITS)}, lean, not {format!r}")
    if fragment and format != "latex":
        raise InputError(f"only LaTeX comes as a fragment, and the format is {format}")
    if label is not None and format != "latex":
        raise InputError(f"only LaTeX has labels, and the format is {format}")
    if label is not None and (not label or _NOT_IN_A_LABEL.search(label)):
        raise InputError(f"a label is made of ASCII letters, digits and any of : . _ -, unlike {label!r}")
    if native and format != "lean":
        raise InputError(f"only a Lean file can be native, and the format is {format}")
    if format == "lean":
        if title is not None or steps is not None or expand or argument is not None:
            raise InputError("a Lean file has no title, steps, expansion or argument to choose")
        return with_checksum(_lean(certificate, claims, native))
    if isinstance(steps, Iterator):
        steps = list(steps)  # each sauer claim reads them
    subject = replace(_subject(certificate, LIMITS[format], claims), steps=steps, expand=expand)
    report = _document(certificate, subject, argument, title, name)
    if format == "html":
        from certify.report import html

        return with_checksum(html.render(report))
    if format == "text":
        return with_checksum(text.render(report))
    label = label or _NOT_IN_A_LABEL.sub("-", name or "").strip("-") or report.digest[:8]
    return with_checksum(latex.render(report, label, fragment=fragment))


def _lean(certificate: "Certificate", choice: Choice, by_compiled_code: bool) -> str:
    from certify.report.lean import native, writing

    chosen, digest = chosen_claims(certificate._checked_claims, choice), str(certificate.verdict.class_sha256)
    if by_compiled_code:
        return native.export(certificate.data, chosen, digest)
    try:
        return writing.export(certificate.hypotheses, list(chosen.values()), digest)
    except InputError as error:
        raise InputError(f"{error}. {writing.native_advice()}") from None


def notebook(certificate: "Certificate") -> str:
    from certify.report import html

    if not certificate.verdict:
        return html.refusal(f"{certificate.verdict.status}: {certificate.verdict.reason}")
    return html.embed(_document(certificate, _subject(certificate, NOTEBOOK, None)))


def _subject(certificate: "Certificate", limits: Limits, choice: Choice) -> Subject:
    H, claims = certificate.hypotheses, certificate._checked_claims
    names = Names(None, None) if isinstance(H, Space) else Names(H.coordinate_names, H.label_names)
    return Subject(H, chosen_claims(claims, choice), names, limits, chosen=choice is not None)


def _document(
    certificate: "Certificate",
    subject: Subject,
    argument: str | None = None,
    title: str | None = None,
    name: str | None = None,
) -> Document:
    digest = str(certificate.verdict.class_sha256)
    what = described(subject, as_typed(name or digest[:8]))
    return Document(as_typed(title or "").strip(), what, digest, sections(subject, argument))
