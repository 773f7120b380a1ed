"""Numbers and users' names as text for a terminal."""

from decimal import Decimal


def printable(text: str) -> str:
    r"""Spell out control characters, so that a name cannot drive the terminal or forge a line.

    >>> printable("größe\x1b[2J\n")
    'größe\\x1b[2J\\n'
    """
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def decimal(number: int) -> str:
    """Every digit of an integer; `str` refuses past 4,300 of them."""
    return f"{Decimal(number):f}"


def readable(number: int) -> str:
    """An integer with thousands separators, or rounded where it would fill the line.

    >>> readable(8124), readable(3 * 10**5000)
    ('8,124', 'about 3.000e+5000')
    """
    return f"{number:,}" if number < 10**30 else f"about {Decimal(number):.3e}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def in_bytes(number: int) -> str:
    """A size on disk, rounded.

    >>> in_bytes(1_200), in_bytes(223_000_000)
    ('1 kB', '223 MB')
    """
    return f"{number / 10**3:.0f} kB" if number < 10**6 else f"{number / 10**6:,.0f} MB"


def duration(seconds: float) -> str:
    """A rough length of time, in its largest unit of which there are two or more.

    >>> duration(0.2), duration(100), duration(5000), duration(1e12)
    ('1 second', '100 seconds', '83 minutes', '31,688 years')
    """
    units = {"year": 31_557_600, "day": 86_400, "hour": 3600, "minute": 60}
    unit = next((name for name, length in units.items() if seconds >= 2 * length), "second")
    return counted(max(1, round(seconds / units.get(unit, 1))), unit)
