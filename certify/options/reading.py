"""The flags of every command that reads a class. Their values are the keywords of `read_class`."""

import click

from certify.io.flags import BLANK_LINES, FORMATS
from certify.support.parameters import LARGEST_INTEGER

READING_OPTIONS = [
    click.option(
        "--input-format",
        type=click.Choice(FORMATS),
        help="csv is any delimited text; strings, a label a character; sets, a set a line; "
        "edges, a graph's neighbourhoods. Default: as the file's start or suffix shows.",
    ),
    click.option("--header/--no-header", default=None, help="Whether the first line holds names."),
    click.option(
        "--index/--no-index",
        default=None,
        help="Whether the first column holds names. With --no-index none does.",
    ),
    click.option("--transpose", is_flag=True, help="FILE has one column per hypothesis."),
    click.option(
        "--drop",
        multiple=True,
        metavar="COLUMN",
        help="Leave out a column of FILE, by name or by index from 0. Repeatable.",
    ),
    click.option(
        "--long",
        metavar="HYPOTHESIS,POINT,LABEL",
        help="FILE has one line for each cell, and these are its three columns.",
    ),
    click.option("--wide", is_flag=True, help="FILE is not in long form, though it looks it."),
    click.option(
        "--skip", type=click.IntRange(0), default=0, metavar="N", help="Pass over the first N lines."
    ),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    click.option("--blank", metavar="LABEL", help="What an empty cell stands for."),
    click.option(
        "--comments/--no-comments",
        default=None,
        help="Whether a line that starts with #, % or // is a comment.",
    ),
    click.option(
        "--alphabet-size",
        type=click.IntRange(1, LARGEST_INTEGER),
        metavar="K",
        help="Take k = K, and keep integer labels below K as they are.",
    ),
    click.option("--literal", is_flag=True, help="Every cell is a label as it is spelled, even 0.5 or NA."),
    click.option(
        "--lists/--no-lists", default=None, help="Whether a cell such as {a,b} is a list of labels."
    ),
    click.option("--delimiter", metavar="CHAR", help="One character, or tab or space."),
    click.option("--encoding", metavar="NAME", help="For text not in UTF-8, UTF-16 or Windows-1252."),
    click.option("--open-neighbourhoods", is_flag=True, help="Of a graph: N(v) rather than N[v]."),
    click.option(
        "--blank-lines", type=click.Choice(BLANK_LINES), help="With sets or --blank: what an empty row is."
    ),
]
