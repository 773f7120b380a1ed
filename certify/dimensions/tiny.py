"""Dimensions of a tiny class, straight from the definitions. Setting up the search would take far longer."""

from itertools import combinations
from typing import NamedTuple

from certify.dimensions.cells import cube_ceiling
from certify.dimensions.natarajan import find_cube
from certify.model.classes import HypothesisClass
from certify.model.peeling import Pattern

MAX_ROWS, MAX_COORDINATES, MAX_LABELS = 64, 6, 128
Cube = tuple[tuple[int, ...], ...]


class Shattered(NamedTuple):
    coordinates: tuple[int, ...]
    cube: Cube | None = None  # its sides, for "natarajan"
    pivot: Pattern | None = None  # for "graph"


def is_tiny(H: HypothesisClass) -> bool:
    return len(H) <= MAX_ROWS and H.coordinates <= MAX_COORDINATES and H.alphabet_size <= MAX_LABELS


def largest_shattered(H: HypothesisClass, list_size: int, kind: str) -> Shattered:
    """A row is one integer with a byte for each label, so that a projection is a mask."""
    n, ell = H.coordinates, 1 if kind == "graph" else list_size
    words = [int.from_bytes(row, "little") for row in H.rows.tolist()]
    for size in range(min(n, cube_ceiling(len(words), ell)), 0, -1):
        least = (ell + 1) ** size
        for masks in combinations([255 << 8 * j for j in range(n)], size):
            chosen = sum(masks)
            patterns = {word & chosen for word in words}
            if len(patterns) >= least and (found := _shattered(patterns, masks, ell, kind)):
                return found
    return Shattered((), () if kind == "natarajan" else None, () if kind == "graph" else None)


def _shattered(patterns: set[int], masks: tuple[int, ...], ell: int, kind: str) -> Shattered | None:
    """There are at least (ℓ+1)^s patterns on these s coordinates, which is all that "exponential" asks."""
    if kind in ("ds", "natarajan") and not (patterns := _core(patterns, masks, ell, (ell + 1) ** len(masks))):
        return None
    coordinates = tuple(mask.bit_length() // 8 - 1 for mask in masks)
    if kind == "natarajan":
        labels = [_labels(p, coordinates) for p in sorted(patterns)]
        sides, _ = find_cube(labels, len(masks), ell + 1, lambda: None)
        return Shattered(coordinates, cube=tuple(map(tuple, sides))) if sides else None
    if kind == "graph":
        pivot = _pivot(patterns, masks)
        return None if pivot is None else Shattered(coordinates, pivot=_labels(pivot, coordinates))
    return Shattered(coordinates)


def _labels(pattern: int, coordinates: tuple[int, ...]) -> Pattern:
    return tuple(pattern >> 8 * j & 255 for j in coordinates)


def _pivot(patterns: set[int], masks: tuple[int, ...]) -> int | None:
    """A pattern from which the patterns differ on every subset of the coordinates."""
    ones = sum(masks) // 255
    low, high = 127 * ones, 128 * ones  # adding 127 sets the high bit of a byte unless the byte is 0
    pivots = sorted(patterns)
    for direction in masks:  # a pivot has a neighbour in each direction, which rules most patterns out
        lines = [p | direction for p in patterns]
        pivots = [p for p in pivots if lines.count(p | direction) > 1]
    for pivot in pivots:
        if len({((p ^ pivot) + low) & high for p in patterns}) == 2 ** len(masks):
            return pivot
    return None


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
