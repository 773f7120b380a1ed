"""Dimensions of a tiny class, straight from the definitions. Setting up the search would take far longer."""

from itertools import combinations

from certify.dimensions.cells import cube_ceiling
from certify.dimensions.natarajan import find_cube
from certify.model.classes import HypothesisClass

KINDS = ("ds", "natarajan", "exponential")
MAX_ROWS, MAX_COORDINATES = 64, 6
Cube = tuple[tuple[int, ...], ...]


def is_tiny(H: HypothesisClass) -> bool:
    return len(H) <= MAX_ROWS and H.coordinates <= MAX_COORDINATES and H.alphabet_size <= 256


def largest_shattered(H: HypothesisClass, list_size: int, kind: str) -> tuple[tuple[int, ...], Cube | None]:
    """A largest shattered set, and for "natarajan" the sides of its cube.

    A row is one integer with a byte for each label, so that a projection is a mask.
    """
    n = H.coordinates
    words = [int.from_bytes(row, "little") for row in H.rows.tolist()]
    for size in range(min(n, cube_ceiling(len(words), list_size)), 0, -1):
        least = (list_size + 1) ** size
        for masks in combinations([255 << 8 * j for j in range(n)], size):
            chosen = sum(masks)
            patterns = {word & chosen for word in words}
            if len(patterns) < least:
                continue
            if kind != "exponential" and not (patterns := _core(patterns, masks, list_size, least)):
                continue
            coordinates = tuple(mask.bit_length() // 8 - 1 for mask in masks)
            if kind != "natarajan":
                return coordinates, None
            labels = [tuple(p >> 8 * j & 255 for j in coordinates) for p in sorted(patterns)]
            if sides := find_cube(labels, size, list_size + 1, lambda: None)[0]:
                return coordinates, tuple(map(tuple, sides))
    return (), () if kind == "natarajan" else None


def _core(patterns: set[int], directions: tuple[int, ...], list_size: int, least: int) -> set[int]:
    """The largest pseudo-cube among the patterns. One that is not empty has `least` members or more."""
    while True:
        before = len(patterns)
        for direction in directions:
            lines = [p | direction for p in patterns]
            patterns = {p for p in patterns if lines.count(p | direction) > list_size}
            if len(patterns) < least:
                return set()
        if len(patterns) == before:
            return patterns
