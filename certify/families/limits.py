"""Parameters are checked before anything is built, since a few digits can ask for more rows than atoms."""

from certify.model.classes import MAX_CELLS
from certify.support.errors import InputError
from certify.support.parameters import require_count

MAX_PARAMETER = 2**20


def parameter(value: int, name: str, least: int = 1) -> int:
    """The value as a Python integer. NumPy's overflow without a word, and would give another class."""
    return require_count(value, name, least, MAX_PARAMETER)


def capped_power(base: int, exponent: int) -> int:
    """The power where it is within the size limit, and otherwise some number past the limit."""
    return int(base ** min(exponent, MAX_CELLS.bit_length()))


def require_room(rows: int, coordinates: int) -> None:
    if rows * max(coordinates, 1) > MAX_CELLS:
        raise InputError(f"this class would be past the size limit of {MAX_CELLS:,} cells")
