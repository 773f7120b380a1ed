"""`certify profile`."""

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
from certify.measures.inequalities import Range, spelled
from certify.options.common import any_list_size_option
from certify.options.search import form_option, workers_option
from certify.support.text import decimal
from certify.workflows.profile import TIME_LIMIT, Profile, profile

VERDICTS = {True: "holds", False: "FAILS", None: "not decided"}


@click.command(cls=Command, examples=["certify profile class.csv"])
@reads_class
@any_list_size_option
@click.option(
    "--time-limit",
    type=click.FloatRange(0, min_open=True),
    default=TIME_LIMIT,
    metavar="SECONDS",
    help=f"For each dimension; then its bounds are given. Default: {TIME_LIMIT:g}.",
)
@click.option("--field", metavar="Q", help="Also give the spanning degree over the field of this order.")
@form_option
@workers_option
@click.option("-o", "--output", metavar="CERT", help="Also write one certificate of all that has a proof.")
@force_option
@json_option
def command(
    source: Source,
    list_size: int | None,
    time_limit: float,
    field: str | None,
    form: str | None,
    workers: int | None,
    output: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Give every dimension of a class, and evaluate the paper's inequalities on it.

    FILE has one row per hypothesis and one column per point; - is standard input.
    """
    require_output(output, "certificate", force, source.path)
    H, summary = read_either(source)
    certified = output is not None
    found = profile(
        H, list_size, time_limit=time_limit, field=field, certificate=certified, form=form, workers=workers
    )
    print_notes(*found.notes)
    fields = [("Read", summary), *found.fields()]
    if output is not None and found.certificate is not None:
        save_certificate(found.certificate, output, force)
        fields.append(certificate_field(output, found.certificate.checked_by))
    if as_json:
        shape = {"rows": len(H), "coordinates": H.coordinates, "alphabet_size": H.alphabet_size}
        print_json(shape | _as_json(found) | {"certificate": output})
        return
    print_fields(fields)
    click.echo()
    table = [(i.source, i.statement, VERDICTS[i.holds], f"{i.left} ≤ {i.right}") for i in found.inequalities]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


def _as_json(found: Profile) -> dict[str, Any]:
    def side(bounds: Range) -> dict[str, str]:
        return {"lower": spelled(bounds.lower, decimal), "upper": spelled(bounds.upper, decimal)}

    return {
        "list_size": found.list_size,
        "dimensions": {
            kind: {"lower": d.lower, "upper": d.upper, "coordinates": d.coordinates}
            for kind, d in found.dimensions.items()
        },
        "density": None if found.density is None else str(found.density),
        "max_outdegree": found.max_outdegree,
        "spanning_degree": found.spanning_degree,
        "maximum": found.maximum,
        "inequalities": [
            {"source": i.source, "statement": i.statement}
            | {"left": side(i.left), "right": side(i.right), "holds": i.holds}
            for i in found.inequalities
        ],
        "notes": found.notes,
    }
