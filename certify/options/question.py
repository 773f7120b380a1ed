"""The flags that state a question about all classes. Their values are keywords of `certify.find`."""

import re

import click

from certify.extremal.question import MEASURES
from certify.options.common import Option, list_size_option
from certify.support.parameters import LARGEST_INTEGER


def _read_bounds(context: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, int]:
    bounds = []
    for text in texts:
        found = re.fullmatch(r"\s*([a-z]+)\s*=\s*([0-9]{1,16})\s*", text.lower())
        if not found or found[1] not in MEASURES:
            measures = ", ".join(MEASURES)
            raise click.BadParameter(f"{text!r} is not MEASURE=V, with one of {measures} and a whole number")
        bounds.append((found[1], int(found[2])))
    # Two bounds on one measure both hold, so the stricter one comes last and stays.
    return dict(sorted(bounds, reverse=param.name == "at_most"))


def _bounds(flag: str, side: str) -> Option:
    words = f"{side} bound. Repeatable."
    return click.option(flag, metavar="MEASURE=V", multiple=True, callback=_read_bounds, help=words)


QUESTION_OPTIONS = [
    click.option(
        "-n", type=click.IntRange(0, LARGEST_INTEGER), required=True, metavar="N", help="Coordinates."
    ),
    click.option("-k", type=click.IntRange(1, LARGEST_INTEGER), required=True, metavar="K", help="Labels."),
    list_size_option,
    _bounds("--at-most", "An upper"),
    _bounds("--at-least", "A lower"),
    click.option(
        "--largest", is_flag=True, help="Find a class with the most rows, and prove that none has more."
    ),
]
