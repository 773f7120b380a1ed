"""Symmetries of a space: the swaps that the formula breaks, and the cycles that a search may prescribe."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice
from typing import NamedTuple

from certify.model.spaces import Space, Word

FURTHER_PAIRS = 60_000  # of words that the further swaps may exchange. Each pair costs three clauses.
FURTHER_TRIALS = 2_000  # of exchanges that might be swaps


class Symmetry(NamedTuple):
    """As a proof writes it: the word w becomes (labels[0][w[coordinates[0]]], …)."""

    coordinates: tuple[int, ...]
    labels: tuple[tuple[int, ...], ...]

    def image(self, word: Word) -> Word:
        return tuple([renamed[word[j]] for j, renamed in zip(self.coordinates, self.labels, strict=True)])

    def keeps(self, space: Space) -> bool:
        """Whether it maps the box, the allowed words and the required words each onto themselves."""
        sides = space.sides
        if any(sides[j] != k for j, k in zip(self.coordinates, sides, strict=True)):
            return False
        return all(
            set(words).issuperset(map(self.image, words)) for words in (space.required, space.allowed or ())
        )


def _moving_coordinates(space: Space, *cycles: Sequence[int]) -> Symmetry:
    coordinates = list(range(space.coordinates))
    for cycle in cycles:
        for j, source in zip(cycle, [*cycle[1:], cycle[0]], strict=True):
            coordinates[j] = source
    return Symmetry(tuple(coordinates), tuple(tuple(range(k)) for k in space.sides))


def _exchanging_labels(space: Space, j: int, a: int, b: int) -> Symmetry:
    labels = [list(range(k)) for k in space.sides]
    labels[j][a], labels[j][b] = b, a
    return Symmetry(tuple(range(space.coordinates)), tuple(map(tuple, labels)))


def standard_swaps(space: Space) -> Iterator[Symmetry]:
    """The exchanges of neighbouring labels, and then of neighbouring coordinates, that keep the space."""
    labels = (_exchanging_labels(space, j, a, a + 1) for j, k in enumerate(space.sides) for a in range(k - 1))
    coordinates = (_moving_coordinates(space, (j, j + 1)) for j in range(space.coordinates - 1))
    return (swap for swap in chain(labels, coordinates) if swap.keeps(space))


@lru_cache(1)
def further_swaps(space: Space) -> tuple[Symmetry, ...]:
    """The other exchanges of two coordinates, and those of two pairs at once, that keep the space.

    The standard swaps generate these, but leave many copies of a class that these rule out. For sets of
    size 4 on 8 points they make the refutation many times shorter.
    """
    wide = [j for j, k in enumerate(space.sides) if k > 1]
    trials = islice(combinations(wide, 2), FURTHER_TRIALS)
    pairs = [pair for pair in trials if _moving_coordinates(space, pair).keeps(space)]
    single = ([(i, j)] for i, j in pairs if j > i + 1)
    double = ([first, second] for first, second in combinations(pairs, 2) if len({*first, *second}) == 4)
    chosen = islice(chain(single, double), 2 * FURTHER_PAIRS // len(space.words))
    return tuple(_moving_coordinates(space, *cycles) for cycles in chosen)


def cycles(space: Space) -> list[Symmetry]:
    """Cyclic symmetries, as extremal classes often have, from the longest orbits down to the identity."""
    n, sides = space.coordinates, space.sides
    identity = _moving_coordinates(space)
    lengths = [sides, [k - 1 for k in sides], [3] * n, [2] * n]
    found = [identity._replace(labels=tuple(map(_rotation, sides, each))) for each in lengths]
    # Where only some words are allowed, the labels can seldom move, so more is asked of the coordinates.
    for length in [n] if space.allowed is None else [n, n - 1, n - 2, 5, 4, 3, 2]:
        found.append(identity._replace(coordinates=_rotation(n, length)))
    return [cycle for cycle in dict.fromkeys(found) if cycle != identity and cycle.keeps(space)] + [identity]


def _rotation(size: int, length: int) -> tuple[int, ...]:
    """A permutation with as many cycles of this length as fit."""
    moved = size - size % length if length > 1 else 0
    return tuple(i - i % length + (i + 1) % length if i < moved else i for i in range(size))
