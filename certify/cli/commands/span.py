"""`certify span`."""

import click

from certify.cli.help import Command
from certify.cli.output import json_option, print_fields, print_json
from certify.cli.source import Source, reads_class
from certify.dimensions.spanning import spanning_degree
from certify.options.common import list_size_option


@click.command(cls=Command, examples=["certify span class.csv --field 3"])
@reads_class
@list_size_option
@click.option(
    "--field", metavar="Q", help="A prime power such as 7 or 9. Default: the least prime from k on."
)
@json_option
def command(source: Source, list_size: int, field: str | None, as_json: bool) -> None:
    """Compute the spanning degree of a small class over a finite field.

    It is the least d at which the monomials of Theorem 2.1 span all functions on the class.
    FILE has one row per hypothesis and one column per point; - is standard input.
    """
    reading = source.read()
    found = spanning_degree(reading.hypotheses, list_size, field=field)
    if as_json:
        print_json(
            {"list_size": list_size, "field": found.field, "degree": found.degree, "basis": found.basis}
        )
    else:
        print_fields([("Read", reading.summary), *found.fields()])
