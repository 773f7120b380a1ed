"""The flags that say what to prove about a class, and who searches. Their values are Python's keywords."""

import click

from certify.dimensions.search import BUDGET
from certify.dimensions.sparse import FORMS
from certify.measures.table import kinds
from certify.options.common import any_list_size_option, list_size_option
from certify.running.pools import MAX_WORKERS

PROVE_OPTIONS = [
    list_size_option,
    click.option(
        "--field", default="Q", metavar="F", help="Q (the default), or a prime power such as 7 or 9."
    ),
    click.option("--exact", is_flag=True, help="Search to the end, however many steps it takes."),
    click.option(
        "--budget",
        type=click.IntRange(0),
        default=BUDGET,
        metavar="STEPS",
        help=f"Give up on the upper bound past this much search. Default: {BUDGET}.",
    ),
]
form_option = click.option(
    "--form",
    type=click.Choice(FORMS),
    help="How the certificate holds a graph or a family of sets. Default: as sets if large and sparse.",
)
DIMENSION_OPTIONS = [
    click.option("--kind", type=click.Choice(kinds()), default="ds", help="Which one. Default: ds."),
    any_list_size_option,
    form_option,
    click.option(
        "--budget",
        type=click.IntRange(0),
        metavar="STEPS",
        help="Give up on the upper bound past this much search. Default: no limit.",
    ),
]

time_limit_option = click.option(
    "--time-limit",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="Stop the search then, and give the bounds found.",
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(1, MAX_WORKERS),
    metavar="N",
    help="Cores for the search. Default: every core.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the search on the Dask cluster with this scheduler."
)
