"""The reading flags as options of a command. `certify.io.flags` declares them, and checks their values."""

from dataclasses import Field, fields
from typing import Any, get_args

import click

from certify.io.flags import FLAGS, ReadOptions
from certify.options.common import Option


class ReadingOption(click.Option):
    """An option that says how to read a class. `--help` lists these apart."""


def _option(field: Field[Any]) -> Option:
    flag, name = FLAGS[field.name], field.name.replace("_", "-")
    settings: dict[str, Any] = {"cls": ReadingOption, "help": flag.help, "default": field.default}
    if flag.metavar is None:
        names = f"--{name}/--no-{name}" if field.default is None else f"--{name}"
        return click.option(names, is_flag=True, **settings)
    if flag.choices:
        settings |= {"type": click.Choice(flag.choices), "help": f"{flag.help} [{', '.join(flag.choices)}]"}
    elif int in (field.type, *get_args(field.type)):
        settings["type"] = int
    else:
        del settings["default"]
    return click.option(f"--{name}", metavar=flag.metavar, multiple=flag.repeatable, **settings)


READING_OPTIONS = [*map(_option, fields(ReadOptions))]
