"""ε and δ as exact fractions, and real arithmetic precise enough to round a sample size safely."""

from bisect import bisect_left
from collections.abc import Callable
from decimal import Context, Decimal, InvalidOperation
from fractions import Fraction
from functools import cache
from typing import Any

from certify.support.errors import InputError

Probability = float | str | Fraction | Decimal
Real = Any  # a number of mpmath's

# With counts below 2^53 and probabilities from 10^-50, every number here is below 2^500, so 1,024 bits leave
# errors far below MARGIN. It is always added on the side that makes a sample larger.
SMALLEST, BITS, MARGIN = Fraction(1, 10**50), 1024, 2.0**-400


def probability(value: Probability, name: str) -> Fraction:
    """A number strictly between 0 and 1, as it was written: the float 0.1 is exactly one tenth.

    >>> probability(0.1, "ε"), probability("1/3", "ε"), probability("5%", "δ")
    (Fraction(1, 10), Fraction(1, 3), Fraction(1, 20))
    """
    top, slash, bottom = str(value).strip().replace("%", "/100").partition("/")
    try:
        parts = [Decimal(top), Decimal(bottom if slash else 1)]
        if all(abs(part.adjusted()) < 1000 for part in parts):  # else the fraction itself would be huge
            number = Fraction(parts[0]) / Fraction(parts[1])
            if SMALLEST <= number < 1:
                return number
    except (InvalidOperation, ValueError, ArithmeticError):
        pass
    raise InputError(
        f"{name} must be a number such as 0.05 or 1/20, below 1 and at least 1e-50, not {value!r}"
    )


def written(number: Fraction) -> str:
    """Exactly, and as a decimal if it is one.

    >>> [written(Fraction(n, 60)) for n in (3, 20)], written(Fraction(1, 10**9))
    (['0.05', '1/3'], '1e-9')
    """
    decimal = Context(prec=60).divide(number.numerator, number.denominator)
    return f"{decimal:g}" if decimal == number else str(number)


@cache
def reals() -> Any:
    """A context of our own, which leaves the caller's mpmath settings alone."""
    import mpmath  # type: ignore[import-untyped, unused-ignore]

    context = mpmath.MPContext()
    context.prec = BITS
    return context


def real(number: int | Fraction) -> Real:
    return reals().mpf(number.numerator) / number.denominator


def ln(number: int | Fraction) -> Real:
    return reals().log(real(number))


def round_up(number: Real) -> int:
    return int(reals().ceil(number + MARGIN)) if number else 0


def least(holds: Callable[[int], bool], start: int, against: int | None = None) -> int:
    """The least integer from `start` on with a property that, once it holds, goes on holding.

    A caller that only compares it with the number `against` gets, after one test, some integer on the same
    side.

    >>> least(lambda m: m * m >= 10**40, 1)
    100000000000000000000
    """
    if against is not None:
        return against if against >= start and holds(against) else against + 1
    low, high = start - 1, start
    while not holds(high):
        low, high = high, max(high, 2) ** 2 if high < 2**32 else high << 32
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


def least_error(size: Callable[[Fraction], int], examples: int) -> Fraction | None:
    """The least ε below 1, to three digits, whose sample size is at most `examples`. It is 0 if all are.

    >>> float(least_error(lambda epsilon: -(-1 // epsilon), 30))
    0.0334
    """

    for decade in range(3, 21):  # down to 10^-18, where a size that grows as 1/ε is past 2^53
        if size(Fraction(100, 10**decade)) > examples:
            digits = bisect_left(
                range(1000), True, 101, key=lambda x: size(Fraction(x, 10**decade)) <= examples
            )
            found = Fraction(digits, 10**decade)
            return found if found < 1 else None
    return Fraction(0)


def ln_binomial_sum(n: int, d: int, weight: Fraction) -> Real:
    """ln Σ_{i ≤ d} C(n,i) weight^i, for terms that at least halve from i = d downward."""
    top = d * ln(weight) + reals().loggamma(n + 1) - reals().loggamma(d + 1) - reals().loggamma(n - d + 1)
    total, term = 0, 1 << BITS  # the terms over the top one, in fixed point
    for i in range(d, max(d - BITS, -1), -1):
        total += term
        term = term * i * weight.denominator // ((n - i + 1) * weight.numerator)
    return top + ln(Fraction(total, 1 << BITS))
