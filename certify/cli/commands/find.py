"""`certify find`."""

import sys
from typing import Any

import click

from certify.cli import INTERRUPTED
from certify.cli.output import (
    certificate_field,
    force_option,
    json_option,
    print_fields,
    print_json,
    print_notes,
    require_output,
    save_certificate,
)
from certify.options.common import with_options
from certify.options.question import QUESTION_OPTIONS
from certify.options.search import scheduler_option, time_limit_option, workers_option
from certify.workflows.find import Finding, SearchInterrupted, find


@click.command()
@with_options(QUESTION_OPTIONS)
@time_limit_option
@workers_option
@scheduler_option
@click.option("-o", "--output", metavar="CERT", help="Write the certificate of the answer.")
@force_option
@json_option
def command(output: str | None, force: bool, as_json: bool, **options: Any) -> None:
    """Find a class that meets some bounds, or prove that there is none.

    The class is a non-empty subset of [K]^N. MEASURE is size, ds, natarajan, exponential or graph. The answer
    is found, none or unknown.

    \b
    certify find -n 3 -k 4 --at-most natarajan=1 --largest
    certify find -n 3 -k 6 --at-most natarajan=1 --at-least ds=3
    """
    require_output(output, "certificate", force)
    try:
        finding = find(**options)
    except SearchInterrupted as interrupt:
        _report(interrupt.finding, output, force, as_json)
        sys.exit(INTERRUPTED)
    _report(finding, output, force, as_json)


def _report(finding: Finding, output: str | None, force: bool, as_json: bool) -> None:
    certificate, rows = finding.certificate, finding.hypotheses.rows.tolist() if finding.hypotheses else None
    if output is not None and certificate is not None:
        if save_certificate(certificate, output, force) and finding.stopped:
            print_notes("the certificate shows only that this class meets the conditions.")
    elif output is not None:
        print_notes(f"nothing is proved, so {output} was not written.")
    written = output if certificate else None
    if as_json:
        sizes = {} if finding.upper is None else {"lower": finding.lower, "upper": finding.upper}
        result = {"answer": finding.answer, "class": rows, "certificate": written, "stopped": finding.stopped}
        print_json(result | sizes)
        return
    saved = [certificate_field(written, certificate.checked_by)] if written and certificate else []
    print_fields(finding.fields() + saved)
