"""`certify bound`."""

from typing import Any

import click

from certify.cli.help import Command
from certify.cli.output import (
    force_option,
    json_option,
    print_fields,
    print_json,
    print_notes,
    require_output,
)
from certify.cli.predictors import read_either
from certify.cli.ranges import Integers
from certify.cli.source import Source, reads_class
from certify.cli.time_limits import time_limit_option
from certify.learning import plots
from certify.learning.settings import TIME_LIMIT
from certify.support.errors import InputError
from certify.support.parameters import LARGEST_INTEGER
from certify.workflows.bound import bound_table


@click.command(
    cls=Command, examples=["certify bound -n 20 -k 10 -d 3", "certify bound class.csv --epsilon 0.05"]
)
@reads_class
@click.option(
    "-n", "--coordinates", "n", type=Integers(0), metavar="N", help="Points. Sample sizes need none."
)
@click.option("-k", "--labels", "k", type=Integers(1), metavar="K", help="Labels.")
@click.option("--list-size", type=Integers(1), metavar="L", help="The list size ℓ. Default: 1.")
@click.option("-d", "--dimension", "d", type=Integers(0), metavar="D", help="The dimension.")
@click.option("--epsilon", metavar="ε", help="The error. Default: 0.1.")
@click.option("--delta", metavar="δ", help="The chance of a larger one. Default: 0.05.")
@click.option(
    "-m",
    "--examples",
    type=click.IntRange(0, LARGEST_INTEGER),
    metavar="M",
    help="In place of --epsilon: find the ε that M examples guarantee.",
)
@time_limit_option(TIME_LIMIT)
@click.option("-o", "--output", "--plot", metavar="PLOT", help="Plot the size bounds: .png, .svg or .pdf.")
@force_option
@json_option
def command(
    source: Source, k: tuple[int, ...] | None, output: str | None, force: bool, as_json: bool, **options: Any
) -> None:
    """Bound the size of a class, and the samples that it needs.

    Give a class as FILE, or else -k and -d, and -n for the size bounds. A list such as 1,2,4 or a range such
    as 2..20 or 10..90:5 makes a table, which has sample sizes if --epsilon or --delta is given.
    """
    if output is not None:
        require_output(output, plots.KIND, force, *filter(None, [source.path]))
        plots.plot_format(output)
    H, summary = None, []
    if source.path is not None:
        H, described = read_either(source)
        summary.append(("Read", described))
    elif alphabet_size := source.flags["alphabet_size"]:  # the name that k has in the other commands
        if k:
            raise InputError("give k once, as -k or as --alphabet-size")
        k = (alphabet_size,)
    table = bound_table(H, k=k, **options)
    if output is not None:
        table.plot(output, force=force)
        summary.append(("Plot", output))
    if as_json:
        print_notes(*(note for result in table for note in result.notes))
        print_json(table.to_json())
        return
    if summary:
        print_fields(summary)
        click.echo()
    click.echo(table[0] if len(table) == 1 else table)


# Alone among the commands that read a class, this one can do without.
next(parameter for parameter in command.params if parameter.name == "file").required = False
