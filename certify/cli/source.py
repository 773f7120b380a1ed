"""The FILE argument and the flags of every command that reads a class."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

import click

from certify.cli.output import print_notes
from certify.io.options import BLANK_LINES, FORMATS, ReadOptions
from certify.io.reading import Reading, read_class
from certify.support.parameters import LARGEST_INTEGER

_FLAGS = [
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


@dataclass(frozen=True)
class Source:
    """Where a class comes from, and how to read it. `path` is "-" for standard input."""

    path: str
    flags: dict[str, Any] = field(default_factory=dict)  # the fields of ReadOptions

    def read(self) -> Reading:
        """Read the class, and put any notes about it on standard error."""
        reading = read_class(self.path, **self.flags)
        print_notes(*reading.notes)
        return reading


def reads_class(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE and the reading flags. It receives them as one argument, `source`."""

    @functools.wraps(command)
    def with_source(file: str, **others: Any) -> None:
        flags = {option.name: others.pop(option.name) for option in fields(ReadOptions)}
        command(source=Source(file, flags), **others)

    decorated: Callable[..., None] = with_source
    for flag in reversed(_FLAGS):
        decorated = flag(decorated)
    return click.argument("file")(decorated)
