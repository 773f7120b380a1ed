"""`certify curve`."""

import csv
import io
from itertools import groupby
from pathlib import Path

import click

from certify.cli.output import json_option, print_fields, print_json, print_notes, require_writable
from certify.cli.plots import plot_measurements, require_plot_file
from certify.cli.predictors import read_either
from certify.cli.ranges import Integers
from certify.cli.source import Source, reads_class
from certify.cli.time_limits import dimension_within, has_full_lists, print_table, time_limit_option
from certify.dimensions.kinds import class_and_list_size
from certify.learning.experiments import Design, Measurement, convergence_curve, learning_curve
from certify.learning.reals import probability
from certify.learning.sizes import loss_dimension_bound
from certify.model.classes import HypothesisClass
from certify.support.errors import InputError
from certify.support.output import write_atomically
from certify.support.text import counted

QUANTITIES = {"error": "error", "gap": "largest gap between empirical and true loss"}
MAX_LIST_SIZES = 10  # one colour each


@click.command()
@reads_class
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
    help="Default: for error, those of 1, 2 and 3 that are below k.",
)
@click.option("--sizes", type=Integers(0, 10**9), metavar="M,…", help="Sample sizes, as 1,2,4 or 0..50:5.")
@click.option("--trials", type=click.IntRange(2, 10**6), default=100, metavar="N", help="Default: 100.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Default: 0.")
@click.option(
    "--target",
    type=click.IntRange(0),
    metavar="ROW",
    help="An index into the sorted distinct rows. Default: a random row for each trial.",
)
@click.option(
    "--delta", default="0.05", metavar="δ", help="For gap: the bounds' chance to fail. Default: 0.05."
)
@time_limit_option
@click.option("-o", "--output", metavar="PLOT", help="Write a plot: .png, .svg or .pdf.")
@click.option("--csv", "table", metavar="FILE", help="Write the numbers as CSV.")
@json_option
def command(
    source: Source,
    view: str,
    list_sizes: tuple[tuple[int, ...], ...],
    sizes: tuple[int, ...] | None,
    trials: int,
    seed: int,
    target: int | None,
    delta: str,
    time_limit: float,
    output: str | None,
    table: str | None,
    as_json: bool,
) -> None:
    """Measure learning or uniform convergence, beside the bounds.

    Examples are uniformly random points, labelled by a target row. FILE has one row per hypothesis and one
    column per point; - is standard input.
    """
    require_plot_file(output, source.path)
    require_writable(table, source.path)
    if output and table and Path(output).resolve() == Path(table).resolve():
        raise InputError(f"the plot and the CSV cannot both be {output}")
    ells, failure = sorted({ell for given in list_sizes for ell in given}), probability(delta, "δ")
    if len(ells) > (most := MAX_LIST_SIZES if view == "error" else 1):
        raise InputError(f"--view {view} takes at most {counted(most, 'list size')}")
    read, summary = read_either(source)
    H = read.table()
    if view == "error":
        if not isinstance(H, HypothesisClass):
            raise InputError("the learners take a class of single labels; for list predictors use --view gap")
        ells = ells or [ell for ell in (1, 2, 3) if ell < max(H.alphabet_size, 2)]
        doubling = [2**i for i in range(min(H.coordinates.bit_length() + 3, 11))]
        design = Design(sizes or doubling, trials, seed, target).suited_to(H)
        dimensions = {ell: dimension_within(H, ell, time_limit).upper for ell in ells}
        results = learning_curve(H, dimensions, design)
    else:
        _, ell = class_and_list_size(H, ells[0] if ells else None)
        if sizes and sizes[0] == 0:
            raise InputError("--view gap needs samples of at least one example")
        design = Design(sizes or [4**i for i in range(1, 10)], trials, seed, target).suited_to(H)
        dimensions, V = {}, None
        if has_full_lists(H, ell):
            dimensions[ell] = dimension_within(H, ell, time_limit).upper
            V = loss_dimension_bound(dimensions[ell], ell, H.alphabet_size)
        else:
            print_notes(f"there is no VC bound: Theorem 3.4 needs exactly {ell} labels a list.")
        results = convergence_curve(H, ell, V, failure, design)

    used = [f"d = {d} for ℓ = {ell}" for ell, d in dimensions.items()] + [f"δ = {delta}"] * (view == "gap")
    if table is not None:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([Measurement._fields, *results])
        write_atomically(table, text.getvalue().encode())
    if output is not None:
        shape = f"{counted(len(H), 'row')}, {counted(H.coordinates, 'point')}; {trials:,} trials, seed {seed}"
        plot_measurements(
            output, results, f"{shape}\n{', '.join(used[:4])}", QUANTITIES[view], log_scale=view == "gap"
        )
    if as_json:
        settings = {"view": view, "trials": trials, "seed": seed, "target": target, "dimensions": dimensions}
        print_json(settings | {"measurements": [result._asdict() for result in results]})
        return
    fields = {
        "Read": summary,
        "Measured": f"{QUANTITIES[view]}, in {trials:,} trials with seed {seed}",
    }
    fields |= {"Bounds use": ", ".join(used), "Plot": output or "", "CSV": table or ""}
    print_fields((label, value) for label, value in fields.items() if value)
    click.echo()
    _print_results(results, design)


def _print_results(results: list[Measurement], design: Design) -> None:
    columns = [["m", *(f"{m:,}" for m in design.sizes)]]
    measured_first = sorted(results, key=lambda result: result.series.endswith("bound"))
    for (series, ell), points in groupby(measured_first, key=lambda result: result[:2]):
        cells = [
            f"{p.value:.3f}" + ("" if p.low is None else f" [{p.low:.3f}, {p.high:.3f}]") for p in points
        ]
        columns.append([f"{series} ℓ={ell}" if series in ("algorithm-1", "bound") else series, *cells])
    print_table(list(zip(*columns, strict=True)))
