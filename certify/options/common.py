"""The flags that many commands share, and how a list of flags joins a command."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

import click

from certify.support.parameters import LARGEST_INTEGER

Option = Callable[[Any], Any]  # as click.option gives it


def with_options(options: Sequence[Option]) -> Option:
    return lambda command: reduce(lambda f, add: add(f), reversed(options), command)


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """Of the values of the command that is running, those that the user typed."""
    source = click.get_current_context().get_parameter_source
    return {name: v for name, v in values.items() if source(name) is click.core.ParameterSource.COMMANDLINE}


list_size_option = click.option(
    "--list-size",
    type=click.IntRange(1, LARGEST_INTEGER),
    default=1,
    metavar="L",
    help="The list size ℓ. Default: 1.",
)
any_list_size_option = click.option(
    "--list-size",
    type=click.IntRange(1, LARGEST_INTEGER),
    metavar="L",
    help="The list size ℓ. Default: 1, or with --lists the length of the longest list.",
)
