"""`certify find`."""

import sys
from dataclasses import fields
from typing import Any

import click

from certify.cli import INTERRUPTED
from certify.cli.help import Command
from certify.cli.output import (
    certificate_field,
    force_option,
    json_option,
    print_fields,
    print_json,
    print_notes,
    require_output,
)
from certify.cli.ranges import OneOrSeveral
from certify.cli.source import Source
from certify.io.flags import ReadOptions
from certify.options.common import with_options
from certify.options.question import CONDITION_OPTIONS, FILES
from certify.options.reading import READING_OPTIONS
from certify.options.search import scheduler_option, time_limit_option, workers_option
from certify.workflows.find import find
from certify.workflows.finding import Finding, SearchInterrupted


@click.command(
    cls=Command,
    examples=[
        "certify find -n 3 -k 4 --at-most natarajan=1 --largest",
        "certify find -n 3 -k 6 --at-most natarajan=1 --at-least ds=3",
        "certify find -n 7 -k 2 --weight 3 --at-most vc=2 --largest",
        "certify find -n 2 -k 3..7 --at-most natarajan=1 --largest -o table",
    ],
)
@click.option("-n", type=OneOrSeveral(0), metavar="N", help="Coordinates.")
@click.option("-k", type=OneOrSeveral(1), metavar="K", help="Labels.")
@click.option(
    "--list-size", type=OneOrSeveral(1), default="1", metavar="L", help="The list size ℓ. Default: 1."
)
@with_options(CONDITION_OPTIONS)
@time_limit_option
@workers_option
@scheduler_option
@click.option("-o", "--output", metavar="CERT", help="Write the certificate; for a sweep, into this folder.")
@force_option
@json_option
@with_options(READING_OPTIONS)
def command(as_json: bool, **options: Any) -> None:
    """Find a class that meets some bounds, or prove that there is none.

    The class is a non-empty subset of [K]^N, or of another space. MEASURE is size, density, vc or a kind of
    `certify dimension`. The answer is found, none or unknown. A list or a range for N, K or L, such as 3..6,
    asks for a table of answers.
    """
    flags = {option.name: options.pop(option.name) for option in fields(ReadOptions)}
    files = {name: options[name] for name in FILES if options[name] is not None}
    is_sweep = any(isinstance(options[name], tuple) for name in ("n", "k", "list_size"))
    if not is_sweep:
        # A search may begin from its own earlier output, which the rule for certificates protects.
        inputs = [path for name, path in files.items() if name != "start" or options["force"]]
        require_output(options["output"], "certificate", options["force"], *inputs)
    options |= {name: Source(path, flags).read() for name, path in files.items()}
    if is_sweep:
        _sweep(options, as_json)
        return
    try:
        finding = find(**options)
    except SearchInterrupted as interrupt:
        _report(interrupt.finding, as_json)
        sys.exit(INTERRUPTED)
    _report(finding, as_json)


def _report(finding: Finding, as_json: bool) -> None:
    print_notes(*finding.notes)
    if as_json:
        print_json(finding.to_json())
    elif finding.saved and finding.certificate:
        print_fields([*finding.fields(), certificate_field(finding.saved, finding.certificate.checked_by)])
    else:
        print_fields(finding.fields())


def _sweep(options: dict[str, Any], as_json: bool) -> None:
    from certify.workflows.sweep import sweep

    table = sweep(**options)
    print_notes(
        *(f"at n = {n}, k = {k}, ℓ = {ell}, {found.stopped}." for n, k, ell, found in table if found.stopped)
    )
    if as_json:
        print_json(table.to_json())
    else:
        click.echo(table)
