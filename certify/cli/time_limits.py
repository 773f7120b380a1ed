"""The option `--time-limit` of the commands whose bounds rest on a dimension."""

from collections.abc import Callable

import click

Command = Callable[..., None]


def time_limit_option(seconds: float, *, unset: bool = False) -> Callable[[Command], Command]:
    """With `unset`, the command gets None unless the option is given, and leaves the default to Python."""
    return click.option(
        "--time-limit",
        type=click.FloatRange(0, min_open=True),
        default=None if unset else seconds,
        metavar="SECONDS",
        help=f"Stop each dimension search then, and use its upper bound. Default: {seconds:g}.",
    )
