"""The two ways in which a check stops short of VERIFIED."""

import reprlib
from decimal import Decimal
from fractions import Fraction


class Rejected(Exception):
    """The file is malformed, or a proof breaks a rule."""


class Undecided(Exception):
    """Something is unknown to this checker, or past one of its limits."""


def require(condition: bool, message: str, *values: object) -> None:
    """One obligation. The values go into the message's braces, and only if it fails."""
    if not condition:
        raise rejection(message, *values)


def rejection(message: str, *values: object) -> Rejected:
    """The error, with its values escaped, cut short, and written as a person would.

    >>> print(rejection("{}, {} and {}", Fraction(-1), Fraction(2, 3), [None, True]))
    -1, 2/3 and [null, true]
    """
    return Rejected(message.format(*map(_Spelling().repr, values)))


class _Spelling(reprlib.Repr):
    def repr_int(self, number: int, level: int) -> str:
        digits = str(Decimal(number))  # `str` alone refuses over 4,300 digits
        return digits if len(digits) <= 40 else f"{digits[:18]}...{digits[-18:]}"

    def repr_Fraction(self, number: Fraction, level: int) -> str:
        above, below = (self.repr_int(part, level) for part in number.as_integer_ratio())
        return above if below == "1" else f"{above}/{below}"

    def repr_bool(self, value: bool, level: int) -> str:
        return "true" if value else "false"

    def repr_NoneType(self, value: None, level: int) -> str:
        return "null"
