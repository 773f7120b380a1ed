"""Symmetries of [k]^n, and what they tell of classes: canonical form, isomorphism and automorphisms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from certify.labels.conversion import as_class
from certify.model.classes import HypothesisClass, SetFamily
from certify.structure.labelling import Cell, Labelling, symmetries
from certify.support.display import Displayed, Fields
from certify.support.errors import InputError
from certify.support.parameters import is_whole
from certify.support.text import readable

MAX_VERTICES = 20_000  # nauty works on the adjacency matrix, in one call that Ctrl-C cannot end
MAX_CELLS = 2**22  # each is an edge, and a Python object


@dataclass(frozen=True)
class Symmetry:
    """A symmetry of [k]^n: the label a at coordinate j becomes `labels[j][a]` at `coordinates[j]`.

    Labels are numbers, as in the rows of a class. A symmetry keeps the size of a class and every dimension.

    >>> swap = Symmetry(coordinates=(1, 0), labels=((0, 1, 2), (2, 1, 0)))
    >>> swap((1, 0)), swap.inverse()((2, 1)), list(swap.apply([(0, 0), (1, 2)]))
    ((2, 1), (1, 0), [(0, 1), (2, 0)])
    """

    coordinates: tuple[int, ...]
    labels: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "coordinates", _permutation(self.coordinates, len(self.labels)))
        object.__setattr__(self, "labels", tuple(_permutation(p, self._k) for p in self.labels))

    @property
    def _k(self) -> int:
        return len(self.labels[0])

    def __call__(self, row: Sequence[int]) -> tuple[int, ...]:
        """The image of one word."""
        if len(row) != len(self.labels) or not all(is_whole(a) and 0 <= a < self._k for a in row):
            raise InputError(f"{row!r} is no word of this symmetry's space; for a class, use .apply")
        return tuple(self.labels[j][row[j]] for j in _inverse(self.coordinates))

    def apply(self, rows: Any) -> HypothesisClass:
        """The image of a class. Names go along with their coordinates and labels."""
        H = as_class(rows, self._k if self.labels else None).table()
        if H.coordinates != len(self.labels):
            raise InputError(f"the class has {H.coordinates} coordinates and the symmetry {len(self.labels)}")
        sources = _inverse(self.coordinates)
        table = np.empty(H.rows.shape, np.min_scalar_type(H.alphabet_size))
        for place, j in enumerate(sources):
            table[:, place] = np.array(self.labels[j])[H.rows[:, j]]
        points = H.coordinate_names and [H.coordinate_names[j] for j in sources]
        names = H.label_names and [self._moved_names(H, j) for j in sources]
        return HypothesisClass.from_labels(table, H.alphabet_size, points, names)

    def _moved_names(self, H: HypothesisClass, j: int) -> list[str]:
        """They end with the last label that had a name or a row, so that none is made up without need."""
        assert H.label_names is not None
        known = [*range(len(H.label_names[j])), *np.unique(H.rows[:, j]).tolist()]
        last = max(self.labels[j][a] for a in known)
        return [H.label_name(j, a) for a in _inverse(self.labels[j])[: last + 1]]

    def inverse(self) -> "Symmetry":
        sources = _inverse(self.coordinates)
        return Symmetry(sources, tuple(_inverse(self.labels[j]) for j in sources))

    def then(self, other: "Symmetry") -> "Symmetry":
        """This symmetry followed by another."""
        if [*map(len, self.labels)] != [*map(len, other.labels)]:
            raise InputError("these symmetries are of different spaces")
        moves = zip(self.coordinates, self.labels, strict=True)
        labels = tuple(tuple(other.labels[i][a] for a in images) for i, images in moves)
        return Symmetry(tuple(other.coordinates[i] for i in self.coordinates), labels)


@dataclass(frozen=True, repr=False)
class Automorphisms(Displayed):
    """The group of the symmetries that map a class onto itself. `labelled` counts its isomorphic copies."""

    order: int
    labelled: int
    generators: tuple[Symmetry, ...]

    def fields(self) -> Fields:
        counts = [("Order", self.order), ("Copies", self.labelled), ("Generators", len(self.generators))]
        return [(label, readable(count)) for label, count in counts]

    def __repr__(self) -> str:
        return f"<Automorphisms: order {readable(self.order)}>"


def canonical_form(rows: Any, *, alphabet_size: int | None = None) -> HypothesisClass:
    """One fixed image of a class under the symmetries of [k]^n, the same for all that are isomorphic to it.

    >>> canonical_form([[0, 0], [0, 1], [1, 0]]) == canonical_form([[0, 1], [1, 0], [1, 1]])
    True
    """
    H = as_class(rows, alphabet_size)
    return _to_canonical(_labelling(H)).apply(H)


def isomorphism(first: Any, second: Any) -> Symmetry | None:
    """A symmetry that maps the first class onto the second, or None. Their space has the larger k.

    >>> isomorphism([[0, 0], [0, 1]], [[0, 1], [1, 1]]).coordinates
    (1, 0)
    >>> isomorphism([[0, 0], [0, 1]], [[0, 0], [1, 1]]) is None
    True
    """
    classes = as_class(first), as_class(second)
    if classes[0].shape()[:2] != classes[1].shape()[:2]:
        return None
    k = max(H.alphabet_size for H in classes)
    source, target = (_labelling(as_class(H, k)) for H in classes)
    if source.canonical_rows() != target.canonical_rows():
        return None
    return _to_canonical(source).then(_to_canonical(target).inverse())


def automorphisms(rows: Any, *, alphabet_size: int | None = None) -> Automorphisms:
    """The symmetries of [k]^n that map a class onto itself, those that move only unused labels included.

    >>> hexagon = automorphisms([(1, 2), (3, 2), (3, 4), (5, 4), (5, 6), (1, 6)])
    >>> hexagon.order, hexagon.labelled
    (12, 6)
    """
    found = _labelling(as_class(rows, alphabet_size))
    n, k = found.n, found.k
    moves = found.generators()
    for j, used in enumerate(found.labels):
        spare = [a for a in range(k) if a not in used]
        # A swap and a full cycle generate all permutations.
        for length in sorted({2, len(spare)}) if len(spare) > 1 else ():
            moves.append({(j, spare[i]): (j, spare[(i + 1) % length]) for i in range(length)})
    if len(moves) * n * k > 4 * MAX_CELLS:
        raise InputError(f"the group's generators would be past the limit of {4 * MAX_CELLS:,} labels in all")
    generators = tuple(_extended(cells, n, k) for cells in moves)
    return Automorphisms(found.automorphisms, symmetries(n, k) // found.automorphisms, generators)


def _labelling(H: HypothesisClass | SetFamily) -> Labelling:
    m, n, k = H.shape()
    if m + n * (k + 1) > MAX_VERTICES or m * n > MAX_CELLS:
        raise InputError(
            f"a class with m = {m:,} rows, n = {n:,} and k = {k:,} is past the limits for symmetries: "
            f"m + n(k+1) ≤ {MAX_VERTICES:,} and mn ≤ {MAX_CELLS:,}"
        )
    return Labelling(list(H), n, k)


def _to_canonical(found: Labelling) -> Symmetry:
    return Symmetry(_inverse(found.coordinates), tuple(_completed(new, found.k) for new in found.labels))


def _extended(cells: Mapping[Cell, Cell], n: int, k: int) -> Symmetry:
    """A symmetry that moves these cells so."""
    coordinates, labels = list(range(n)), [dict[int, int]() for _ in range(n)]
    for (j, a), (i, b) in cells.items():
        coordinates[j], labels[j][a] = i, b
    return Symmetry(tuple(coordinates), tuple(_completed(images, k) for images in labels))


def _completed(images: Mapping[int, int], k: int) -> tuple[int, ...]:
    """The permutation of [k] with these images, which keeps the other labels in order."""
    free = iter(sorted(set(range(k)).difference(images.values())))
    return tuple(images[a] if a in images else next(free) for a in range(k))


def _inverse(permutation: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(range(len(permutation)), key=permutation.__getitem__))


def _permutation(images: Sequence[int], size: int) -> tuple[int, ...]:
    if sorted(images) != list(range(size)):
        raise InputError(f"a symmetry needs a permutation of 0 to {size - 1}, not {images!r}")
    return tuple(map(int, images))
