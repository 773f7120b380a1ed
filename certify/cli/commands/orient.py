"""`certify orient`."""

from collections import Counter
from fractions import Fraction

import click

from certify.cli.help import Command
from certify.cli.output import (
    certificate_field,
    force_option,
    json_option,
    print_fields,
    print_json,
    require_output,
    save_certificate,
)
from certify.cli.source import Source, reads_class
from certify.inclusion.orientation import orient
from certify.options.common import list_size_option
from certify.support.text import counted, printable


@click.command(cls=Command, examples=["certify orient class.csv -o density.json"])
@reads_class
@list_size_option
@click.option(
    "--edges", is_flag=True, help="Also list each edge of more than ℓ rows, with the labels it keeps."
)
@click.option("-o", "--output", metavar="CERT", help="Also write a certificate.")
@force_option
@json_option
def command(
    source: Source, list_size: int, edges: bool, output: str | None, force: bool, as_json: bool
) -> None:
    """Find the maximum ℓ-density and an optimal list orientation.

    FILE has one row per hypothesis and one column per point; - is standard input.
    """
    require_output(output, "certificate", force, source.path)
    reading = source.read()
    found = orient(reading.hypotheses, list_size)
    if output is not None:
        save_certificate(found.certificate, output, force)
    outdegrees = sorted(Counter(found.outdegrees).items())
    if as_json:
        result = {
            "list_size": list_size,
            "density": str(found.density),
            "max_outdegree": found.max_outdegree,
            "densest_size": len(found.densest),
            "certificate": output,
        }
        print_json(result | ({"edges": found.named_edges()} if edges else {}))
        return
    fields = [
        ("Read", reading.summary),
        ("Edges", f"{found.edge_count:,} with more than {counted(list_size, 'row')}"),
        (f"Maximum {list_size}-density", _fraction(found.density)),
        ("Densest subclass", f"{len(found.densest):,} of {counted(len(found.hypotheses), 'row')}"),
        ("Maximum out-degree", f"{found.max_outdegree}, the least of any orientation"),
        ("Out-degrees", ", ".join(f"{degree} for {counted(rows, 'row')}" for degree, rows in outdegrees)),
    ]
    if output is not None:
        fields.append(certificate_field(output, found.certificate.checked_by))
    print_fields(fields)
    for edge in found.named_edges() if edges else []:
        pattern = ", ".join("*" if label is None else label for label in edge["pattern"])
        choice = f"keeps {', '.join(edge['kept'])}; leaves out {', '.join(edge['left_out'])}"
        click.echo(printable(f"({pattern}) at {edge['point']} {choice}"))


def _fraction(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{value}, about {float(value):.4f}"
