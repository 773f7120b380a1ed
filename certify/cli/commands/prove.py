"""`certify prove`."""

from dataclasses import asdict
from pathlib import Path

import click

from certify.cli.output import (
    force_option,
    json_option,
    list_size_option,
    print_fields,
    print_json,
    print_notes,
    require_output,
)
from certify.cli.search_options import scheduler_option, workers_option
from certify.cli.source import Source, reads_class
from certify.support.text import decimal
from certify.workflows.prove import BUDGET, prove


@click.command()
@reads_class
@list_size_option
@click.option("--field", default="Q", metavar="F", help="Q (the default), or a prime power such as 7 or 9.")
@click.option("--exact", is_flag=True, help="Search to the end, however long it takes.")
@click.option(
    "--budget",
    type=click.IntRange(0),
    default=BUDGET,
    metavar="STEPS",
    help=f"Give up on the upper bound past this much search. Default: {BUDGET}.",
)
@workers_option
@scheduler_option
@click.option("-o", "--output", metavar="CERT", help="Default: a new file here, named after FILE.")
@force_option
@json_option
def command(
    source: Source,
    list_size: int,
    field: str,
    exact: bool,
    budget: int,
    workers: int | None,
    scheduler: str | None,
    output: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Certify the Sauer bound and the ℓ-DS dimension of a class.

    FILE has one row per hypothesis and one column per point; - is standard input.
    """
    require_output(output, "certificate", force, source.path)
    reading = source.read()
    certificate = prove(
        reading.hypotheses,
        list_size,
        field=field,
        exact=exact,
        budget=budget,
        workers=workers,
        scheduler=scheduler,
    )
    if output is None:
        output = str(certificate.save_fresh("class" if source.path == "-" else Path(source.path).stem))
    else:
        certificate.save(output, force=force)

    found = certificate.size_bound()
    if found.upper is None:
        print_notes(
            "the upper bound on the dimension is not certified: its search passed the work budget. "
            "The Sauer bound is certified all the same. Use --exact to search to the end."
        )
    if as_json:
        derived = {"bound": decimal(found.bound), "maximum": found.maximum, "certificate": output}
        print_json(asdict(found) | derived)
    else:
        print_fields([("Read", reading.summary), *found.fields(), ("Certificate", f"{output} (checked)")])
