"""`certify profile`."""

from fractions import Fraction
from typing import Any

import click

from certify.cli.output import json_option, print_fields, print_json, print_notes
from certify.cli.predictors import any_list_size_option, read_either
from certify.cli.search_options import workers_option
from certify.cli.source import Source, reads_class
from certify.model.list_classes import ListClass
from certify.support.text import decimal, readable
from certify.workflows.profile import TIME_LIMIT, Number, Profile, Range, profile

SYMBOLS = {"ds": " (DS)", "natarajan": " (Nat)", "exponential": " (E)", "graph": " (G)", "graph-distinct": ""}
VERDICTS = {True: "holds", False: "FAILS", None: "not decided"}


@click.command()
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
@workers_option
@json_option
def command(
    source: Source,
    list_size: int | None,
    time_limit: float,
    field: str | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Give every dimension of a class, and evaluate the paper's inequalities on it.

    FILE has one row per hypothesis and one column per point; - is standard input.
    """
    H, summary = read_either(source)
    found = profile(H, list_size, time_limit=time_limit, field=field, workers=workers)
    print_notes(*found.notes)
    if as_json:
        shape = {"rows": len(H), "coordinates": H.coordinates, "alphabet_size": H.alphabet_size}
        print_json(shape | _as_json(found))
        return
    fields = [("Read", summary)]
    fields += [(d.name + SYMBOLS[d.kind], _shown(Range(d.lower, d.upper))) for d in found.dimensions.values()]
    if found.density is not None:
        fields.append((f"Maximum {found.list_size}-density (MD)", str(found.density)))
    if found.spanning_degree is not None:
        fields.append(("Spanning degree", str(found.spanning_degree)))
    if not isinstance(H, ListClass):
        fields.append(("Maximum class", {True: "yes", False: "no", None: "not decided"}[found.maximum]))
    print_fields(fields)
    click.echo()
    table = [
        (i.source, i.statement, VERDICTS[i.holds], f"{_shown(i.left)} ≤ {_shown(i.right)}")
        for i in found.inequalities
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


def _shown(bounds: Range) -> str:
    low, high = (_number(number, readable) for number in bounds)
    return low if bounds.lower == bounds.upper else f"({low} to {high})"


def _number(number: Number, spell: Any) -> str:
    top, bottom = Fraction(number).as_integer_ratio()
    return f"{spell(top)}/{spell(bottom)}" if bottom > 1 else str(spell(top))


def _as_json(found: Profile) -> dict[str, Any]:
    def side(bounds: Range) -> dict[str, str]:
        return {"lower": _number(bounds.lower, decimal), "upper": _number(bounds.upper, decimal)}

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
