"""Checks on the whole numbers that users give."""

import numpy as np

from certify.support.errors import InputError

LARGEST_INTEGER = 2**53 - 1  # in a certificate


def is_whole(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def require_size(value: int, name: str) -> int:
    """A k or an ℓ that a certificate can hold."""
    if not (is_whole(value) and 1 <= value <= LARGEST_INTEGER):
        raise InputError(f"{name} must be an integer from 1 to 2^53-1, not {value!r}")
    return int(value)


def require_list_size(list_size: int) -> int:
    return require_size(list_size, "the list size")


def require_count(value: int, name: str, least: int = 0, most: int | None = LARGEST_INTEGER) -> int:
    if not (is_whole(value) and least <= value and (most is None or value <= most)):
        limit = "up" if most is None else f"to {most:,}"
        raise InputError(f"{name} must be an integer from {least} {limit}, not {value!r}")
    return int(value)
