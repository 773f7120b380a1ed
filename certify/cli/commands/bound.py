"""`certify bound`."""

from itertools import product
from math import prod
from typing import Any

import click

from certify.cli.bound_tables import SYMBOLS, Answer, as_object, plot, print_many, print_one
from certify.cli.output import json_option, print_json
from certify.cli.plots import require_plot_file
from certify.cli.predictors import read_either
from certify.cli.ranges import MAX_VALUES, Integers
from certify.cli.source import Source, reads_class
from certify.cli.time_limits import dimension_within, has_full_lists, time_limit_option
from certify.dimensions.kinds import AnyClass, class_and_list_size
from certify.learning.guarantees import RATES, Setting
from certify.learning.reals import probability
from certify.model.list_classes import ListClass
from certify.support.errors import InputError
from certify.support.progress import progress

Values = tuple[int, ...]


@click.command()
@reads_class
@click.option(
    "-n", "--coordinates", "n", type=Integers(0), metavar="N", help="Points. Sample sizes need none."
)
@click.option("-k", "--labels", "k", type=Integers(1), metavar="K", help="Labels.")
@click.option("--list-size", type=Integers(1), metavar="L", help="The list size ℓ. Default: 1.")
@click.option("-d", "--dimension", "d", type=Integers(0), metavar="D", help="The dimension.")
@click.option("--epsilon", metavar="ε", help="The error. Default: 0.1.")
@click.option("--delta", metavar="δ", help="The chance of a larger one. Default: 0.05.")
@time_limit_option
@click.option("-o", "--output", "--plot", metavar="PLOT", help="Plot the size bounds: .png, .svg or .pdf.")
@json_option
def command(
    source: Source,
    n: Values | None,
    k: Values | None,
    list_size: Values | None,
    d: Values | None,
    epsilon: str | None,
    delta: str | None,
    time_limit: float,
    output: str | None,
    as_json: bool,
) -> None:
    """Bound the size of a class, and the samples that it needs.

    Give a class as FILE, or else -k and -d, and -n for the size bounds. A list such as 1,2,4 or a range such
    as 2..20 or 10..90:5 makes a table, which has sample sizes if --epsilon or --delta is given.
    """
    accuracy = {"ε": "0.1" if epsilon is None else epsilon, "δ": "0.05" if delta is None else delta}
    error, failure = (probability(value, name) for name, value in accuracy.items())
    require_plot_file(output, *filter(None, [source.path]))
    summary = []
    if source.path is None:
        alphabet_size = source.flags["alphabet_size"]  # the name that k has in the other commands
        if k and alphabet_size:
            raise InputError("give k once, as -k or as --alphabet-size")
        settings = _given(n, (alphabet_size,) if alphabet_size else k, list_size, d)
    elif n or k or d:
        raise InputError("give either FILE or -n, -k and -d, which FILE determines")
    else:
        H, described = read_either(source)
        summary = [("Read", described)]
        settings = [_measured(H, ell, time_limit) for ell in list_size or [None]]
    with_sizes = len(settings) == 1 or settings[0].n is None or (epsilon, delta) != (None, None)
    answers = []
    with progress("Computing", len(settings)) as tick:
        for setting in settings:
            sizes = setting.sample_sizes(error, failure) if with_sizes else {}
            answers.append(Answer(setting, setting.ds_bound(), setting.natarajan_bound(), sizes))
            tick(1)
    if output is not None:
        plot(output, answers, ["list_size"] if summary else list(SYMBOLS))
    if as_json:
        results = list(map(as_object, answers))
        common = {"epsilon": str(error), "delta": str(failure), "rates": RATES, "results": results}
        print_json((results[0] if len(results) == 1 else {}) | common)
        return
    if with_sizes:
        summary.append(("Accuracy", ", ".join(f"{name} = {value}" for name, value in accuracy.items())))
    summary += [] if output is None else [("Plot", output)]
    if len(answers) == 1:
        print_one(answers[0], summary, error, failure)
    else:
        print_many(answers, summary)


# Alone among the commands that read a class, this one can do without.
next(parameter for parameter in command.params if parameter.name == "file").required = False


def _given(n: Values | None, k: Values | None, list_sizes: Values | None, d: Values | None) -> list[Setting]:
    if k is None or d is None:
        raise InputError("give a class as FILE, or -k and -d, as in: certify bound -n 20 -k 10 -d 3")
    choices: list[Any] = [n or [None], k, list_sizes or [1], d]
    if (rows := prod(map(len, choices))) > MAX_VALUES:
        raise InputError(f"the table would have {rows:,} rows, past the limit of {MAX_VALUES:,}")
    return [Setting(n, k, ell, d, d, full_lists=ell <= k) for n, k, ell, d in product(*choices)]


def _measured(H: AnyClass, list_size: int | None, seconds: float) -> Setting:
    H, ell = class_and_list_size(H, list_size)
    d, natarajan = dimension_within(H, ell, seconds).upper, None
    if not isinstance(H, ListClass):
        natarajan = min(dimension_within(H, ell, seconds, "natarajan").upper, d)
    return Setting(H.coordinates, H.alphabet_size, ell, d, natarajan, has_full_lists(H, ell), len(H))
