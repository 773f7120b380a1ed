"""The FILE argument and the flags of every command that reads a class."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

import click

from certify.cli.output import print_notes, remember_for_json
from certify.io.flags import ReadOptions
from certify.io.reading import Reading, read_class
from certify.options.common import with_options
from certify.options.reading import READING_OPTIONS

AnyReading = TypeVar("AnyReading", bound=Reading)


@dataclass(frozen=True)
class Source:
    """Where a class comes from, and how to read it. `path` is "-" for standard input."""

    path: str
    flags: dict[str, Any] = field(default_factory=dict)  # the fields of ReadOptions

    def read(self) -> Reading:
        return announced(read_class(self.path, **self.flags))


def announced(reading: AnyReading) -> AnyReading:
    """Put the notes of a reading on standard error, and its shape and summary in the command's JSON."""
    print_notes(*reading.notes)
    remember_for_json(read=reading.to_json())
    return reading


def reads_class(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE and the reading flags. It receives them as one argument, `source`."""

    @functools.wraps(command)
    def with_source(file: str, **others: Any) -> None:
        flags = {option.name: others.pop(option.name) for option in fields(ReadOptions)}
        command(source=Source(file, flags), **others)

    decorated: Callable[..., None] = with_options(READING_OPTIONS)(with_source)
    return click.argument("file")(decorated)
