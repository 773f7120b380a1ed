"""The refusal of input that could mean several classes, with the options that would say which is meant."""

from collections.abc import Mapping, Sequence
from typing import Any

from certify.support.errors import InputError
from certify.support.wording import option, worded

EITHER = [True, False]

Flags = Mapping[str, Any]  # keywords of `read_class`


class UnclearError(InputError):
    """Each of `readings` would settle the `doubt`. `provided` says when they are the right remedy."""

    doubt: str
    provided: str
    readings: Sequence[Flags]

    def offering(self, choices: Sequence[str], verb: str = "give") -> str:
        """The message, with these choices for its advice."""
        *others, last = choices
        give = f"{verb} {', '.join(others)} or {last}" if others else f"{verb} {last}"
        give = f"if {self.provided}, {give}" if self.provided else give
        names_a_remedy = "; " in self.doubt
        return f"{self.doubt}, or {give}" if names_a_remedy else f"{self.doubt}; {give}"


def unclear(doubt: str, *together: Flags, provided: str = "", **alone: Any) -> UnclearError:
    """The refusal for a doubt. Options that settle it `together` are a dict, and a list means any one value.

    >>> print(unclear("line 1 could be a title, a header or a row", skip=1, header=EITHER))
    line 1 could be a title, a header or a row; give skip=1, header=True or header=False
    """
    error = UnclearError()
    values = {name: value if isinstance(value, list) else [value] for name, value in alone.items()}
    error.doubt, error.provided = doubt, provided
    error.readings = [*together, *({name: value} for name in values for value in values[name])]
    error.args = (error.offering([*map(as_typed, error.readings)]),)
    return error


def as_typed(flags: Flags) -> str:
    """Options that are given together, as the user would type them."""
    words = []
    for name, value in flags.items():
        repeated = " ".join(option(name, item) for item in (value if isinstance(value, list) else [value]))
        words.append(worded(python=option(name, value), command_line=repeated))
    return worded(python=" with ", command_line=" ").join(words)
