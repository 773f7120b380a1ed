"""What the commands that also take classes of list predictors share."""

import click

from certify.cli.output import print_notes
from certify.cli.source import Source
from certify.dimensions.kinds import AnyClass
from certify.io.predictors import ListReading, read_list_class
from certify.support.parameters import LARGEST_INTEGER

any_list_size_option = click.option(
    "--list-size",
    type=click.IntRange(1, LARGEST_INTEGER),
    metavar="L",
    help="The list size ℓ. Default: 1, or with --lists the length of the longest list.",
)


def read_lists(source: Source) -> ListReading:
    reading = read_list_class(source.path, **source.flags)
    print_notes(*reading.notes)
    return reading


def read_either(source: Source) -> tuple[AnyClass, str]:
    """The class, of list predictors if --lists was given, and the summary of its reading."""
    reading = read_lists(source) if source.flags["lists"] else source.read()
    return reading.hypotheses, reading.summary
