"""Symmetries of [k]^n, and what they tell of classes: canonical form, isomorphism and automorphisms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from certify.labels.conversion import ClassLike, as_class
from certify.model.classes import HypothesisClass, SetFamily
from certify.structure.labelling import Cell, Labelling, symmetries
from certify.support.display import Displayed, Fields
from certify.support.errors import InputError
from certify.support.parameters import is_whole
from certify.support.text import readable

MAX_LABELS = 20_000  # of all coordinates together. A symmetry lists the image of each.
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

    def apply(self, rows: ClassLike) -> HypothesisClass:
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


def canonical_form(rows: ClassLike, *, alphabet_size: int | None = None) -> HypothesisClass:
    """One fixed image of a class under the symmetries of [k]^n.

    A symmetry permutes the coordinates, and the labels of each coordinate. Two classes with the same k have
    the same canonical form exactly when a symmetry maps one onto the other.

    Parameters
    ----------
    rows : class or table
        The class.
    alphabet_size : int, optional
        The number k of labels. The default is that of the class.

    Returns
    -------
    HypothesisClass
        The image, with the names of its coordinates and labels. Another release may choose another image.

    Raises
    ------
    InputError
        If the class is past the limits for symmetries.

    Examples
    --------
    >>> canonical_form([[0, 0], [0, 1], [1, 0]]) == canonical_form([[0, 1], [1, 0], [1, 1]])
    True
    """
    H = as_class(rows, alphabet_size)
    return to_canonical(H).apply(H)


def to_canonical(H: HypothesisClass | SetFamily) -> Symmetry:
    """A symmetry that maps a class onto its canonical form."""
    return _to_canonical(_labelling(H))


def isomorphism(first: ClassLike, second: ClassLike) -> Symmetry | None:
    """A symmetry of [k]^n that maps one class onto another, if there is one.

    Parameters
    ----------
    first, second : class or table
        The classes. They are compared in the larger of their two alphabets.

    Returns
    -------
    Symmetry or None
        A symmetry g with `g.apply(first) == second`, or None if the classes are not isomorphic.

    Raises
    ------
    InputError
        If the classes are past the limits for symmetries.

    Examples
    --------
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


def automorphisms(rows: ClassLike, *, alphabet_size: int | None = None) -> Automorphisms:
    """The group of the symmetries of [k]^n that map a class onto itself.

    It includes those that move only labels that no row uses.

    Parameters
    ----------
    rows : class or table
        The class.
    alphabet_size : int, optional
        The number k of labels. The default is that of the class.

    Returns
    -------
    Automorphisms
        The group's exact `order`, its `generators`, and the number of `labelled` copies of the class.

    Raises
    ------
    InputError
        If the class, or the list of generators, is past the limits for symmetries.

    Examples
    --------
    >>> hexagon = automorphisms([(1, 2), (3, 2), (3, 4), (5, 4), (5, 6), (1, 6)])
    >>> hexagon.order, hexagon.labelled
    (12, 6)
    >>> automorphisms([(0, 0, 1), (0, 1, 0), (1, 0, 1), (1, 1, 0)]).order
    8
    """
    found = _labelling(as_class(rows, alphabet_size))
    n, k = found.n, found.k
    most = 4 * MAX_CELLS // max(n * k, 1)
    moves = list(islice(found.generators(), most + 1))
    if len(moves) > most:
        raise InputError(f"the group's generators would be past the limit of {4 * MAX_CELLS:,} labels in all")
    generators = tuple(_extended(cells, n, k) for cells in moves)
    return Automorphisms(found.automorphisms, symmetries(n, k) // found.automorphisms, generators)


def _labelling(H: HypothesisClass | SetFamily) -> Labelling:
    m, n, k = H.shape()
    if n * k > MAX_LABELS or m * n > MAX_CELLS:
        raise InputError(
            f"a class with m = {m:,} rows, n = {n:,} and k = {k:,} is past the limits for symmetries: "
            f"nk ≤ {MAX_LABELS:,} and mn ≤ {MAX_CELLS:,}"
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
