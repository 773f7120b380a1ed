"""The options that say who runs a dimension search."""

import click

from certify.dimensions.workers import MAX_WORKERS

workers_option = click.option(
    "--workers",
    type=click.IntRange(1, MAX_WORKERS),
    metavar="N",
    help="Threads for the search. Default: every core.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the search on the Dask cluster with this scheduler."
)
