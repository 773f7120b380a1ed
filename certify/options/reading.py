"""The flags of every command that reads a class. Their values are the keywords of `read_class`."""

import click

from certify.io.options import BLANK_LINES, FORMATS
from certify.support.parameters import LARGEST_INTEGER

READING_OPTIONS = [
    click.option(
        "--input-format",
        type=click.Choice(FORMATS),
        help="csv is any delimited text; strings, a label a character; sets, a set a line; "
        "edges, a graph's neighbourhoods. Default: as the file shows.",
    ),
    click.option("--header/--no-header", default=None, help="Whether the first line holds names."),
    click.option("--index/--no-index", default=None, help="Whether the first column holds names."),
    click.option("--transpose", is_flag=True, help="FILE has one column per hypothesis."),
    click.option(
        "--drop",
        multiple=True,
        metavar="COLUMN",
        help="Leave out a column of FILE, by name or by index from 0. Repeatable.",
    ),
    click.option(
        "--alphabet-size",
        type=click.IntRange(1, LARGEST_INTEGER),
        metavar="K",
        help="Take k = K, and keep integer labels below K as they are.",
    ),
    click.option("--literal", is_flag=True, help="Take cells such as 0.5 and NA for labels."),
    click.option(
        "--lists/--no-lists", default=None, help="Whether a cell such as {a,b} is a list of labels."
    ),
    click.option("--delimiter", metavar="CHAR", help="One character, or tab or space."),
    click.option("--encoding", metavar="NAME", help="For text not in UTF-8, UTF-16 or Windows-1252."),
    click.option("--open-neighbourhoods", is_flag=True, help="With edges: N(v) rather than N[v]."),
    click.option("--blank-lines", type=click.Choice(BLANK_LINES), help="With sets: what a blank line is."),
]
