"""`certify dimension`."""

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
from certify.cli.predictors import read_either
from certify.cli.source import Source, reads_class
from certify.measures.measuring import measure_named
from certify.model.list_classes import ListClass
from certify.options.common import with_options
from certify.options.search import DIMENSION_OPTIONS, scheduler_option, time_limit_option, workers_option
from certify.workflows.dimension import dimension


@click.command(cls=Command, examples=["certify dimension class.csv --kind natarajan -o natarajan.json"])
@reads_class
@with_options([*DIMENSION_OPTIONS, time_limit_option, workers_option, scheduler_option])
@click.option("-o", "--output", metavar="CERT", help="Also write a certificate.")
@force_option
@json_option
def command(source: Source, output: str | None, force: bool, as_json: bool, **options: Any) -> None:
    """Compute one dimension of a class, exactly.

    FILE has one row per hypothesis and one column per point; - is standard input. With --lists its cells are
    lists of labels, and the kinds are ds, graph and graph-distinct.
    """
    require_output(output, "certificate", force, source.path)
    H, summary = read_either(source)
    found = dimension(H, certificate=output is not None, **options)
    measure = measure_named(found.kind, H)
    if found.lower < found.upper:
        print_notes(f"the dimension is not exact: {found.stopped}.")
    if not measure.takes_list_size and found.list_size > 1 and not isinstance(H, ListClass):
        print_notes(f"the {measure.title} is the same for every list size.")
    fields = [("Read", summary), *found.fields()]
    if output is not None and found.certificate is not None:
        written = save_certificate(found.certificate, output, force)
        fields.append(certificate_field(output, found.certificate.checked_by))
        if written and len(found.certificate.statements) == 1:
            print_notes("the certificate proves the lower bound only.")
    if as_json:
        bounds = {"lower": found.lower, "upper": found.upper, "coordinates": found.coordinates}
        print_json({"kind": found.kind, "list_size": found.list_size} | bounds | found.witness.as_json())
    else:
        print_fields(fields)
