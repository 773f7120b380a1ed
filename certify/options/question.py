"""The flags that state a question about all classes. Their values are keywords of `certify.find`."""

import re
from fractions import Fraction

import click

from certify.extremal.question import measure_names
from certify.options.common import Option, list_size_option
from certify.support.parameters import LARGEST_INTEGER

FILES = ("within", "containing", "start")  # the keywords whose flags name a class's file
_NUMBER = r"[0-9]{1,16}"


def _read_bounds(
    context: click.Context, param: click.Parameter, texts: tuple[str, ...]
) -> dict[str, int | str]:
    bounds = []
    for text in texts:
        value = rf"{_NUMBER}(?:/[1-9][0-9]{{0,15}}|\.{_NUMBER})?"
        found = re.fullmatch(rf"\s*(([a-z-]+)(?:@{_NUMBER})?)\s*=\s*({value})\s*", text.lower())
        if not found or found[2] not in measure_names():
            raise click.BadParameter(
                f"{text!r} is not MEASURE=V or MEASURE@L=V, where V is a number and MEASURE is one of "
                + ", ".join(measure_names())
            )
        bounds.append((found[1], found[3]))
    # Two bounds on one measure both hold, so the stricter one comes last and stays.
    bounds.sort(key=lambda bound: Fraction(bound[1]), reverse=param.name == "at_most")
    return {key: int(value) if value.isdecimal() else value for key, value in bounds}


def _read_alphabets(context: click.Context, param: click.Parameter, text: str | None) -> list[int] | None:
    if text is None:
        return None
    if not re.fullmatch(rf" *{_NUMBER}( *, *{_NUMBER})* *", text):
        raise click.BadParameter(f"{text!r} is not the number of labels at each coordinate, as in 4,7")
    return list(map(int, text.split(",")))


def _bounds(flag: str, side: str) -> Option:
    words = f"{side} bound, such as ds=2, or ds@3=2 at list size 3. Repeatable."
    return click.option(flag, metavar="MEASURE=V", multiple=True, callback=_read_bounds, help=words)


# The command has its own -n, -k and --list-size, which also take the several values of a sweep.
CONDITION_OPTIONS = [
    click.option(
        "--alphabets",
        metavar="K,K,…",
        callback=_read_alphabets,
        help="A box: the labels at each coordinate, in place of -n and -k.",
    ),
    click.option("--within", metavar="FILE", help="Only subclasses of this class."),
    click.option(
        "--weight",
        type=click.IntRange(0, LARGEST_INTEGER),
        metavar="W",
        help="Only words with exactly W labels other than 0.",
    ),
    click.option("--containing", metavar="FILE", help="Only classes that hold these rows."),
    _bounds("--at-most", "An upper"),
    _bounds("--at-least", "A lower"),
    click.option(
        "--largest", is_flag=True, help="Find a class with the most rows, and prove that none has more."
    ),
    click.option("--smallest", is_flag=True, help="The same for the fewest rows."),
    click.option("--start", metavar="FILE", help="Begin from this class, which meets the conditions."),
]
QUESTION_OPTIONS = [
    click.option("-n", type=click.IntRange(0, LARGEST_INTEGER)),
    click.option("-k", type=click.IntRange(1, LARGEST_INTEGER)),
    list_size_option,
    *CONDITION_OPTIONS,
]
CENSUS_OPTIONS: list[Option] = [
    click.option(
        "-n", type=click.IntRange(0, LARGEST_INTEGER), required=True, metavar="N", help="Coordinates."
    ),
    click.option("-k", type=click.IntRange(1, LARGEST_INTEGER), required=True, metavar="K", help="Labels."),
    list_size_option,
    click.option(
        "-d", type=click.IntRange(0, LARGEST_INTEGER), required=True, metavar="D", help="DS dimension."
    ),
]
