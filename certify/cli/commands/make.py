"""`certify make`."""

from typing import Any

import click

from certify.cli import Group
from certify.cli.output import force_option, print_notes, require_output
from certify.io.writing import class_csv, write_class
from certify.options.common import with_options
from certify.options.families import FAMILIES, Family
from certify.support.text import counted, printable


def _maker(name: str, family: Family) -> click.Command:
    @click.command(name, help=family.summary)
    @with_options(family.options)
    @click.option("-o", "--output", metavar="FILE", help="Default: standard output.")
    @force_option
    def make(output: str | None, force: bool, **values: Any) -> None:
        require_output(output, None, force, *values.get("files", ()), *filter(None, [values.get("points")]))
        H = family.build(**values)
        if output is None:
            click.echo(class_csv(H).encode(), nl=False)  # bytes, so that a table is UTF-8 on any console
            return
        write_class(H, output, force=force)
        shape = f"{counted(len(H), 'row')}, {counted(H.coordinates, 'column')}, k = {H.alphabet_size}"
        click.echo(f"Wrote {printable(output)}: {shape}")
        if "points" in values:
            repeats = "A repeated point counts once, so each column is named for its point's index. "
            scope = "A certificate is about this table: the rule on these points, and not on all points."
            print_notes(repeats + scope if H.coordinate_names else scope)

    return make


command = Group(
    "make",
    [_maker(name, family) for name, family in FAMILIES.items()],
    help="Write a built-in class, as CSV or, if FILE ends in .json, as JSON.",
    examples=[
        "certify make hexagon -o class.csv",
        "certify make stumps --points iris.csv --labels 3 -o stumps.csv",
    ],
)
