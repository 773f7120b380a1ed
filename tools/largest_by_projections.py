"""The most rows in [k]^n with Natarajan dimension at most n - 2, by a search that leaves no certificate.

Run as `python -m tools.largest_by_projections N K`. It reaches [3]^4, whose refutation is too long to check.

No projection along a direction may hold a cube. So a largest class is what is left of [k]^n when, in each
direction, the lines through some **blocker** are removed: a minimal set of patterns that meets every cube.
By symmetry direction 0 has the blocker of the latest orbit, in one chosen form. Direction 1 tries every
blocker up to that orbit, and the other directions branch on a cube that is still whole.
"""

# mypy: allow-untyped-decorators

import argparse
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

import certify

MAX_PATTERNS = 27  # every set of patterns is tried as a blocker
Integers = NDArray[np.int64]


class Geometry(NamedTuple):
    """Words and patterns are known by their places in lexicographic order, and sets of patterns as bits."""

    lines: Integers  # by direction and pattern: the words on that line
    patterns: Integers  # by word and direction: its projection
    cubes: Integers


def geometry(n: int, k: int) -> Geometry:
    words = np.arange(k**n).reshape([k] * n)
    lines = np.array([np.moveaxis(words, j, -1).reshape(-1, k) for j in range(n)])
    patterns = np.array([np.argsort(direction.ravel()) // k for direction in lines]).T.copy()
    bits = 1 << np.arange(k ** (n - 1)).reshape([k] * (n - 1))
    cubes = [bits[np.ix_(*sides)].sum() for sides in product(combinations(range(k), 2), repeat=n - 1)]
    return Geometry(lines, patterns, np.array(cubes))


@njit
def blockers(space: Geometry) -> list[int]:
    """A set that meets every cube is minimal if each of its patterns is alone in some cube."""
    found = []
    for chosen in range(1 << space.lines.shape[1]):
        alone = 0
        for cube in space.cubes:
            met = chosen & cube
            if met == 0:
                break
            if met & (met - 1) == 0:
                alone |= met
        else:
            if alone == chosen:
                found.append(chosen)
    return found


@njit
def remove_lines(space: Geometry, j: int, chosen: int, times: Integers, left: Integers, step: int) -> int:
    """Remove the lines in direction j, or with a step of -1 put them back. Returns the change in the rows.

    `times` counts how often each word is removed, and `left` the words that remain on each line.
    """
    change = 0
    for p in range(space.lines.shape[1]):
        if chosen >> p & 1:
            for word in space.lines[j, p]:
                times[word] += step
                if times[word] == max(step, 0):
                    change -= step
                    for i in range(len(left)):
                        left[i, space.patterns[word, i]] -= step
    return change


@njit
def branch(space: Geometry, rows: int, best: int, times: Integers, left: Integers, tried: Integers) -> int:
    """The larger of `best` and the most rows that can stay, if no line in `tried` is chosen again."""
    if rows <= best:
        return best
    direction, choices, fewest = -1, 0, 64
    for j in range(2, len(left)):
        empty = affordable = 0
        for p in range(left.shape[1]):
            empty |= (left[j, p] == 0) << p
            affordable |= (rows - left[j, p] > best) << p
        for cube in space.cubes:
            if not cube & empty:
                count, rest = 0, cube & affordable & ~tried[j]
                while rest:
                    count, rest = count + 1, rest & (rest - 1)
                if count < fewest:
                    direction, choices, fewest = j, cube & affordable & ~tried[j], count
    if direction < 0:
        return rows
    before = tried[direction]
    while choices:
        line = choices & -choices
        fewer = rows + remove_lines(space, direction, line, times, left, 1)
        best = branch(space, fewer, best, times, left, tried)
        remove_lines(space, direction, line, times, left, -1)
        choices, tried[direction] = choices ^ line, tried[direction] | line
    tried[direction] = before
    return best


def most_rows(n: int, k: int) -> int:
    space, patterns = geometry(n, k), list(product(range(k), repeat=n - 1))
    orbits: dict[certify.HypothesisClass, list[int]] = {}
    for blocker in sorted(blockers(space), key=int.bit_count):
        members = [pattern for p, pattern in enumerate(patterns) if blocker >> p & 1]
        orbits.setdefault(certify.canonical_form(certify.as_class(members, k)), []).append(blocker)
    times, left, tried = np.zeros(k**n, np.int64), np.full((n, len(patterns)), k), np.zeros(n, np.int64)
    best, seconds = 0, []
    for orbit in orbits.values():
        seconds += orbit
        rows = k**n + remove_lines(space, 0, orbit[0], times, left, 1)
        for second in seconds:
            fewer = rows + remove_lines(space, 1, second, times, left, 1)
            best = branch(space, fewer, best, times, left, tried)
            remove_lines(space, 1, second, times, left, -1)
        remove_lines(space, 0, orbit[0], times, left, -1)
    return best


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("n", type=int, choices=range(3, 6))
    parser.add_argument("k", type=int, choices=range(2, 6))
    arguments = parser.parse_args()
    if arguments.k ** (arguments.n - 1) > MAX_PATTERNS:
        parser.error(f"k^(n-1) may be at most {MAX_PATTERNS}")
    print(most_rows(arguments.n, arguments.k))
