"""`certify curve`."""

from pathlib import Path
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
from certify.learning.curves import QUANTITIES
from certify.learning.examples import read_examples
from certify.learning.settings import TIME_LIMIT
from certify.support.errors import InputError
from certify.workflows.curve import MAX_EXAMPLES, curve


@click.command(cls=Command, examples=["certify curve class.csv --sizes 5,10,20 -o curve.svg"])
@reads_class
@click.option(
    "--labels", "--sample", metavar="CSV", help="True labels to draw examples from, headed point,label."
)
@click.option(
    "--view",
    type=click.Choice(list(QUANTITIES)),
    default="error",
    help="error (the default): the learning curve. gap: uniform convergence.",
)
@click.option(
    "--list-size",
    "list_sizes",
    type=Integers(1),
    multiple=True,
    metavar="L,…",
    help="Default: for error without --labels, those of 1, 2 and 3 that are below k.",
)
@click.option(
    "--sizes", type=Integers(0, MAX_EXAMPLES), metavar="M,…", help="Sample sizes, as 1,2,4 or 0..50:5."
)
@click.option("--trials", type=int, default=100, metavar="N", help="Default: 100.")
@click.option("--seed", type=int, default=0, metavar="N", help="Default: 0.")
@click.option(
    "--target",
    type=int,
    metavar="ROW",
    help="An index into the sorted distinct rows. Default: a random row for each trial.",
)
@click.option("--delta", default="0.05", metavar="δ", help="The bounds' chance to fail. Default: 0.05.")
@time_limit_option(TIME_LIMIT)
@click.option("-o", "--output", metavar="PLOT", help="Write a plot: .png, .svg or .pdf.")
@click.option("--csv", "table", metavar="FILE", help="Write the numbers as CSV.")
@force_option
@json_option
def command(
    source: Source,
    labels: str | None,
    list_sizes: tuple[tuple[int, ...], ...],
    output: str | None,
    table: str | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Measure learning or uniform convergence, beside the bounds.

    Examples are drawn from --labels, or else are random points with the labels of a target row. FILE has one
    row per hypothesis and one column per point; - is standard input.
    """
    inputs = [source.path] if labels is None else [source.path, labels]
    if inputs.count("-") > 1:
        raise InputError("only one of the files can be standard input")
    require_output(table, "curve table", force, *inputs)
    if output is not None:
        require_output(output, plots.KIND, force, *inputs)
        plots.plot_format(output)
    if output and table and Path(output).resolve() == Path(table).resolve():
        raise InputError(f"the plot and the CSV cannot both be {output}")
    truth = None if labels is None else read_examples(labels)
    H, summary = read_either(source)
    found = curve(H, [ell for given in list_sizes for ell in given] or None, labels=truth, **options)
    print_notes(*found.notes)
    if table is not None:
        found.to_csv(table, force=force)
    if output is not None:
        found.plot(output, force=force)
    if as_json:
        print_json(found.to_json())
        return
    written = [(label, path) for label, path in (("Plot", output), ("CSV", table)) if path]
    print_fields([("Read", summary), *found.fields(), *written])
    click.echo(f"\n{found.table()}")
