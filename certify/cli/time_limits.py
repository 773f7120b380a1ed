"""What `certify bound` and `certify curve` share."""

from collections.abc import Sequence

import click

from certify.cli.output import print_notes
from certify.dimensions.kinds import AnyClass, Dimension, dimension
from certify.model.list_classes import ListClass

time_limit_option = click.option(
    "--time-limit",
    type=click.FloatRange(0, min_open=True),
    default=60.0,
    metavar="SECONDS",
    help="Stop each dimension search then, and use its upper bound. Default: 60.",
)


def dimension_within(H: AnyClass, list_size: int, seconds: float, kind: str = "ds") -> Dimension:
    """The dimension, or bounds on it. Every formula grows with d, so the upper one is safe to use."""
    found = dimension(H, list_size, kind=kind, time_limit=seconds)
    if found.lower < found.upper:
        known = f"the {found.name} is from {found.lower} to {found.upper}"
        print_notes(f"{found.stopped}: {known}, and the bounds use {found.upper}.")
    return found


def has_full_lists(H: AnyClass, list_size: int) -> bool:
    """Whether every list has exactly ℓ labels. Theorem 3.4 is false otherwise."""
    return (H.lengths if isinstance(H, ListClass) else {1}) <= {list_size}


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Print our own text in columns aligned to the right. The first row is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)))
