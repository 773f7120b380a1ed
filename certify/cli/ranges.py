"""Options that take several integers, such as `1,2,4` or `10..50:5`."""

import re
from typing import Any

import click

from certify.learning.settings import MAX_VALUES
from certify.support.parameters import LARGEST_INTEGER


class Integers(click.ParamType[tuple[int, ...]]):
    name = "integers"

    def __init__(self, least: int, most: int = LARGEST_INTEGER) -> None:
        self.least, self.most = least, most

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, ...]:
        numbers: set[int] = set()
        # 1,500 may be one number or two. 100,200,300 is a list unless a part starts with 0.
        if re.search(r",0\d", value) or re.fullmatch(r"\d{1,3},\d{3}", value):
            problem = f"the comma in {value!r} may be a thousands separator"
            self.fail(f"{problem}; drop it, or end a list with a comma", param, ctx)
        # A space between digits stays, and is refused: "3 4" is not 34.
        for part in re.sub(r" *([,.:]) *", r"\1", value.strip()).removesuffix(",").split(","):
            match = re.fullmatch(r"(\d{1,99})(?:\.\.(\d{1,99})(?::([1-9]\d{0,98}))?)?", part, re.ASCII)
            if match is None:
                self.fail(
                    f"{value!r} is not a whole number, a list such as 1,2,4 or a range such as 1..9",
                    param,
                    ctx,
                )
            first, last, step = int(match[1]), int(match[2] or match[1]), int(match[3] or 1)
            if not self.least <= first <= last <= self.most:
                rising = " and rise" if match[2] else ""
                self.fail(f"{part} must be from {self.least} to {self.most:,}{rising}", param, ctx)
            numbers.update(range(first, last + 1, step)[: MAX_VALUES + 1])
            if len(numbers) > MAX_VALUES:
                self.fail(f"that is over {MAX_VALUES:,} values; give a step, as in 0..5000:100", param, ctx)
        return tuple(sorted(numbers))


class OneOrSeveral(click.ParamType[int | tuple[int, ...]]):
    """A number by itself stays one. A list or a range is a tuple, even if it has a single member."""

    name = "integers"

    def __init__(self, least: int) -> None:
        self.integers = Integers(least)

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> int | tuple[int, ...]:
        numbers = self.integers.convert(value, param, ctx)
        return numbers[0] if value.strip().isdecimal() else numbers
