"""`certify dimension`."""

import click

from certify.cli.output import (
    force_option,
    json_option,
    print_fields,
    print_json,
    print_notes,
    require_output,
)
from certify.cli.predictors import any_list_size_option, read_either
from certify.cli.search_options import scheduler_option, workers_option
from certify.cli.source import Source, reads_class
from certify.dimensions.kinds import NAMES, AnyClass, Dimension, dimension
from certify.model.classes import SetFamily
from certify.model.list_classes import ListClass


@click.command()
@reads_class
@click.option("--kind", type=click.Choice(list(NAMES)), default="ds", help="Which dimension. Default: ds.")
@any_list_size_option
@click.option(
    "--time-limit",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="Stop the search then, and give the bounds found.",
)
@workers_option
@scheduler_option
@click.option("-o", "--output", metavar="CERT", help="Also write a certificate.")
@force_option
@json_option
def command(
    source: Source,
    kind: str,
    list_size: int | None,
    time_limit: float | None,
    workers: int | None,
    scheduler: str | None,
    output: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Compute one dimension of a class, exactly.

    FILE has one row per hypothesis and one column per point; - is standard input. With --lists its cells are
    lists of labels, and the kinds are ds, graph and graph-distinct.
    """
    require_output(output, "certificate", force, source.path)
    H, summary = read_either(source)
    found = dimension(
        H,
        list_size,
        kind=kind,
        certificate=output is not None,
        time_limit=time_limit,
        workers=workers,
        scheduler=scheduler,
    )
    value = str(found.lower)
    if found.lower < found.upper:
        value = f"at least {found.lower} and at most {found.upper}"
        print_notes(f"the dimension is not exact: {found.stopped}.")
    if kind.startswith("graph") and found.list_size > 1 and not isinstance(H, ListClass):
        print_notes("the graph dimension is the same for every list size.")
    fields = [("Read", summary), (found.name, value), *_witness(H, found)]
    if output is not None and found.certificate is not None:
        found.certificate.save(output, force=force)
        fields.append(("Certificate", f"{output} (checked)"))
        if len(found.certificate.statements) == 1:
            print_notes("the certificate proves the lower bound only.")
    if as_json:
        bounds = {"lower": found.lower, "upper": found.upper, "coordinates": found.coordinates}
        labels = {key: getattr(found, key) for key in ("cube", "pivot") if getattr(found, key) is not None}
        print_json({"kind": kind, "list_size": found.list_size} | bounds | labels)
    else:
        print_fields(fields)


def _witness(H: AnyClass, found: Dimension) -> list[tuple[str, str]]:
    def named(j: int, label: int) -> str:
        return str(label) if isinstance(H, SetFamily) else H.label_name(j, label)

    points = found.coordinates
    fields = [("Shattered", ", ".join(map(H.coordinate_name, points)) or "only the empty set")]
    if found.cube:
        sides = (", ".join(named(j, a) for a in side) for j, side in zip(points, found.cube, strict=True))
        fields.append(("Cube", " × ".join(f"{{{side}}}" for side in sides)))
    if found.pivot:
        fields.append(("Pivot", ", ".join(map(named, points, found.pivot))))
    return fields
