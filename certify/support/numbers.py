"""Numbers as they are written, with no rounding."""

import re
from fractions import Fraction

# A short exponent keeps the exact value short.
NUMBER = re.compile(r"[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?|[0-9]+/0*[1-9][0-9]*)")
LONGEST_NUMBER = 100


def exact(value: object) -> Fraction | None:
    """The number as it is written, so that the float 0.1 is one tenth. None if it is no finite number.

    >>> exact(0.1), exact("2/6"), exact(float("nan"))
    (Fraction(1, 10), Fraction(1, 3), None)
    """
    text = str(value).strip()
    return Fraction(text) if len(text) <= LONGEST_NUMBER and NUMBER.fullmatch(text) else None
