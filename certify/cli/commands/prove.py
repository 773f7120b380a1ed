"""`certify prove`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from certify.cli.help import Command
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
from certify.cli.source import Source, reads_class
from certify.options.common import with_options
from certify.options.search import PROVE_OPTIONS, scheduler_option, time_limit_option, workers_option
from certify.support.text import decimal, duration
from certify.workflows.prove import prove


@click.command(cls=Command, examples=["certify prove class.csv -o class.json"])
@reads_class
@with_options([*PROVE_OPTIONS, time_limit_option, workers_option, scheduler_option])
@click.option("-o", "--output", metavar="CERT", help="Default: a new file here, named after FILE.")
@force_option
@json_option
def command(source: Source, output: str | None, force: bool, as_json: bool, **options: Any) -> None:
    """Certify the Sauer bound and the ℓ-DS dimension of a class.

    FILE has one row per hypothesis and one column per point; - is standard input.
    """
    require_output(output, "certificate", force, source.path)
    reading = source.read()
    certificate = prove(reading.hypotheses, **options)
    if output is None:
        output = str(certificate.save_fresh("class" if source.path == "-" else Path(source.path).stem))
    else:
        save_certificate(certificate, output, force)

    found = certificate.size_bound()
    if found.upper is None:
        left = certificate.seconds_left
        estimate = f", which would take roughly {duration(left)} more, and longer to check" if left else ""
        print_notes(
            "the upper bound on the dimension is not certified: its search ran out of budget or time. "
            f"The Sauer bound is certified all the same. Use --exact to search to the end{estimate}."
        )
    if as_json:
        bounds = {"bound": decimal(found.bound), "column_bound": decimal(found.column_bound)}
        print_json(asdict(found) | bounds | {"maximum": found.maximum, "certificate": output})
    else:
        print_fields(
            [("Read", reading.summary), *found.fields(), certificate_field(output, certificate.checked_by)]
        )
