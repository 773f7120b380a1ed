"""The conditions of a claim about a space, in words."""

from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, record

NAMES = {
    "size": "size",
    "ds": "DS dimension",
    "natarajan": "Natarajan dimension",
    "exponential": "exponential dimension",
    "graph": "graph dimension",
}


def bounds_in_words(opening: str, side: str, bounds: Json) -> str:
    """Words that follow "class", or none if there is no bound.

    >>> bounds_in_words("of", "at most", {"natarajan": 1, "size": 9})
    ' of size at most 9 and Natarajan dimension at most 1'
    """
    record(bounds, "the bounds", set(), tuple(NAMES))
    parts = [f"{name} {side} {integer(bounds[key], key)}" for key, name in NAMES.items() if key in bounds]
    return f" {opening} {' and '.join(parts)}" if parts else ""
