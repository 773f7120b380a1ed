"""From a certificate to its report. Every way in leads through the checker."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from certify.report import latex, text
from certify.report.document import Document
from certify.report.limits import LIMITS, NOTEBOOK, Limits, Steps
from certify.report.names import Names
from certify.report.sections import document
from certify.report.subject import Subject
from certify.support.errors import InputError

if TYPE_CHECKING:
    from certify.model.certificate import Certificate


def render(
    certificate: "Certificate", format: str, steps: Steps, expand: bool, argument: str | None, fragment: bool
) -> str:
    if format not in LIMITS:
        raise InputError(f"the format must be one of {', '.join(LIMITS)}, not {format!r}")
    if fragment and format != "latex":
        raise InputError(f"only LaTeX comes as a fragment, and the format is {format}")
    report = _document(certificate, LIMITS[format], steps, expand, argument)
    if format == "html":
        from certify.report import html

        return html.render(report)
    return latex.render(report, fragment=fragment) if format == "latex" else text.render(report)


def notebook(certificate: "Certificate") -> str:
    from certify.report import html

    if not certificate.verdict:
        return html.refusal(f"{certificate.verdict.status}: {certificate.verdict.reason}")
    return html.embed(_document(certificate, NOTEBOOK, None, False, None))


def _document(
    certificate: "Certificate", limits: Limits, steps: Steps, expand: bool, argument: str | None
) -> Document:
    H, claims = certificate.hypotheses, certificate._checked_claims
    if isinstance(steps, Iterator):
        steps = list(steps)  # each sauer claim reads them
    subject = Subject(H, claims, Names(H.coordinate_names, H.label_names), limits, steps, expand)
    return document(subject, str(certificate.verdict.class_sha256), argument)
