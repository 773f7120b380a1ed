"""Hypothesis classes H ⊆ [k]^n: as a table, or as a family of sets where a table would be too large."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from certify.model.values import ClassValue
from certify.support.errors import InputError
from certify.support.parameters import LARGEST_INTEGER

Labels = NDArray[Any]  # of any integer type
MAX_CELLS = 2**27  # at two bytes a cell, the class alone is half of what a checker reads
MAX_POINTS = 2**31 - 1  # of a family of sets, which keeps them in 32 bits
TABLE_CELLS = 2**22  # a family of sets up to this size is certified as a table, of 8 MB at most
SPARSE_SHARE = 16  # with under one cell in so many filled, sets take a fraction of a table's bytes


def require_table_fits(rows: int, coordinates: int) -> None:
    if rows * coordinates > MAX_CELLS:
        raise InputError(
            f"a table of {rows:,} rows and {coordinates:,} coordinates is past the size limit of "
            f"{MAX_CELLS:,} cells, so no certificate can hold it"
        )


def distinct_rows(table: Labels) -> tuple[Labels, NDArray[np.intp]]:
    """The distinct rows of a table of labels in lexicographic order, and where each first occurs."""
    if table.shape[1] == 0:
        return table[:1], np.zeros(1, np.intp)
    # Big-endian bytes sort as the rows do, many times faster than numpy.unique(axis=0).
    packed = np.ascontiguousarray(table, dtype=table.dtype.newbyteorder(">"))
    _, first = np.unique(packed.view(f"V{packed.itemsize * table.shape[1]}").ravel(), return_index=True)
    return table[first], first


def _as_word(row: Any) -> list[Any] | None:
    """A sequence of numbers as a list, and None for anything else, which no class holds."""
    items = row.tolist() if isinstance(row, np.ndarray) else row
    is_word = isinstance(items, Sequence) and all(isinstance(item, Real | np.bool_) for item in items)
    return list(items) if is_word else None


@dataclass(frozen=True, eq=False, repr=False)
class HypothesisClass(ClassValue):
    """A class H ⊆ [k]^n with one row per hypothesis. Build it with `from_labels` or `certify.as_class`.

    The rows are distinct and in lexicographic order, as in a certificate. They are stored in the smallest
    unsigned type that holds them, so convert before doing arithmetic on them.

    >>> H = HypothesisClass.from_labels([[1, 0], [0, 1]])
    >>> list(H), (1, 0) in H, H == HypothesisClass.from_labels([[0, 1], [1, 0]])
    ([(0, 1), (1, 0)], True, True)
    """

    rows: Labels
    alphabet_size: int
    coordinate_names: tuple[str, ...] | None = None
    label_names: tuple[tuple[str, ...], ...] | None = None

    @classmethod
    def from_labels(
        cls,
        table: ArrayLike,
        alphabet_size: int | None = None,
        coordinate_names: Sequence[str] | None = None,
        label_names: Sequence[Sequence[str]] | None = None,
    ) -> "HypothesisClass":
        """The class of a table of integers below `alphabet_size`, which stand for themselves.

        >>> H = HypothesisClass.from_labels([[2, 0], [0, 1], [2, 0]])
        >>> H.rows.tolist(), H.alphabet_size
        ([[0, 1], [2, 0]], 3)
        """
        try:
            labels = np.asarray(table)
        except ValueError:
            raise InputError("a class needs `rows` of one length") from None
        if labels.ndim != 2 or len(labels) == 0 or (labels.size and labels.dtype.kind not in "biu"):
            raise InputError("a class is a table of integers with at least one row")
        require_table_fits(*labels.shape)
        least, most = int(labels.min(initial=0)), int(labels.max(initial=0))
        if not isinstance(alphabet_size, int | np.integer | None):
            raise InputError(f"the alphabet size must be an integer, not {alphabet_size!r}")
        if any(
            len(names) != labels.shape[1] for names in (coordinate_names, label_names) if names is not None
        ):
            raise InputError(f"names must be given for all {labels.shape[1]:,} coordinates, or for none")
        k = most + 1 if alphabet_size is None else int(alphabet_size)
        if least < 0 or not most < k <= LARGEST_INTEGER:
            raise InputError(f"labels must be from 0 to k-1 with k = {k} below 2^53, not {least} to {most}")
        rows, _ = distinct_rows(labels.astype(np.min_scalar_type(most), copy=False))
        rows.flags.writeable = False
        return cls(
            rows,
            k,
            None if coordinate_names is None else tuple(coordinate_names),
            None if label_names is None else tuple(map(tuple, label_names)),
        )

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return (tuple(row.tolist()) for row in self.rows)

    def __contains__(self, row: Any) -> bool:
        word = _as_word(row)
        if word is None:
            return False
        place = bisect_left(self.rows, word, key=np.ndarray.tolist)
        return place < len(self) and self.rows[place].tolist() == word

    def shape(self) -> tuple[int, int, int]:
        return len(self), self.coordinates, self.alphabet_size

    @cached_property
    def _identity(self) -> Hashable:
        return self.rows.astype(np.min_scalar_type(self.rows.max(initial=0)), copy=False).tobytes()

    @property
    def coordinates(self) -> int:
        return int(self.rows.shape[1])

    def table(self) -> "HypothesisClass":
        return self

    def coordinate_name(self, j: int) -> str:
        return self.coordinate_names[j] if self.coordinate_names else str(j)

    def label_name(self, j: int, label: int) -> str:
        names = self.label_names[j] if self.label_names else ()
        return names[label] if label < len(names) else str(label)

    def to_json(self) -> dict[str, Any]:
        """The `class` part of a certificate."""
        part: dict[str, Any] = {"alphabet_size": self.alphabet_size, "coordinates": self.coordinates}
        names = {"coordinates": self.coordinate_names, "labels": self.label_names}
        if given := {key: value for key, value in names.items() if value is not None}:
            part["names"] = given
        return part | {"rows": self.rows}


@dataclass(frozen=True, eq=False, repr=False)
class SetFamily(ClassValue):
    """A binary class kept sparse: row u has label 1 at `members[starts[u]:starts[u + 1]]`, and 0 elsewhere.

    Each set is in increasing order, and lexicographically greater than the one before, as in a certificate.
    Build it with `from_pairs`. It is equal to its `table()`, and has the same rows.
    """

    starts: NDArray[np.int64]
    members: NDArray[np.int32]
    coordinates: int
    coordinate_names: tuple[str, ...] | None = None
    alphabet_size = 2
    label_names = None

    @classmethod
    def from_pairs(
        cls,
        rows: ArrayLike,
        coordinates: ArrayLike,
        shape: tuple[int, int],
        coordinate_names: Sequence[str] | None = None,
    ) -> "SetFamily":
        """The family in which set `rows[i]` holds the point `coordinates[i]`. Repeats count once.

        >>> SetFamily.from_pairs([0, 0, 1, 1], [1, 0, 0, 1], (3, 2)).table().rows.tolist()
        [[0, 0], [1, 1]]
        """
        m, n = shape
        pairs = np.sort(np.asarray(rows, np.int64) * n + np.asarray(coordinates, np.int64))
        row, member = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], max(n, 1))
        data, ends = member.astype(">i4").tobytes(), (4 * np.searchsorted(row, np.arange(m + 1))).tolist()
        sets = sorted({data[ends[u] : ends[u + 1]] for u in range(m)})  # big-endian bytes sort as lists do
        starts = np.cumsum([0, *(len(members) // 4 for members in sets)], dtype=np.int64)
        names = None if coordinate_names is None else tuple(coordinate_names)
        members = np.frombuffer(b"".join(sets), ">i4").astype(np.int32)
        starts.flags.writeable = members.flags.writeable = False
        return cls(starts, members, n, names)

    @classmethod
    def from_lists(
        cls, sets: Sequence[Sequence[int]], coordinates: int, coordinate_names: Sequence[str] | None = None
    ) -> "SetFamily":
        """The family of these sets of points, which are numbered below `coordinates`.

        >>> SetFamily.from_lists([[2, 0], [], [0, 2]], 3).listed()
        [[], [0, 2]]
        """
        if coordinates > MAX_POINTS:
            raise InputError(f"{coordinates:,} points are past the size limit of {MAX_POINTS:,}")
        rows = np.repeat(np.arange(len(sets)), [len(points) for points in sets])
        points = list(chain.from_iterable(sets))
        return cls.from_pairs(rows, points, (len(sets), coordinates), coordinate_names)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        # Of two rows, the later is the one that holds the first point at which they differ.
        for points in sorted(self.sets, key=lambda points: [-j for j in points]):
            row = [0] * self.coordinates
            for j in points:
                row[j] = 1
            yield tuple(row)

    def __contains__(self, row: Any) -> bool:
        word = _as_word(row)
        if word is None or len(word) != self.coordinates or not set(word) <= {0, 1}:
            return False
        return tuple(j for j, label in enumerate(word) if label) in self.sets

    def shape(self) -> tuple[int, int, int]:
        return len(self), self.coordinates, self.alphabet_size

    def __eq__(self, other: object) -> bool:
        if isinstance(other, SetFamily):  # with no table
            return self.coordinates == other.coordinates and self.sets == other.sets
        return super().__eq__(other)

    __hash__ = ClassValue.__hash__

    @property
    def is_sparse(self) -> bool:
        """Whether its table would be large and almost empty, or too large altogether."""
        cells = len(self) * self.coordinates
        return cells > MAX_CELLS or cells > max(TABLE_CELLS, SPARSE_SHARE * len(self.members))

    def listed(self) -> list[list[int]]:
        """The points of each set, in the order of a certificate that holds sets."""
        members = self.members.tolist()
        return [members[start:stop] for start, stop in pairwise(self.starts.tolist())]

    @cached_property
    def sets(self) -> frozenset[tuple[int, ...]]:
        """The points of each set, in increasing order."""
        return frozenset(map(tuple, self.listed()))

    @cached_property
    def _identity(self) -> Hashable:
        """Past the size limit there is no table that it could be equal to."""
        return self.sets if len(self) * self.coordinates > MAX_CELLS else self.table()._identity

    @property
    def rows(self) -> Labels:
        return self.table().rows

    def coordinate_name(self, j: int) -> str:
        return self.coordinate_names[j] if self.coordinate_names else str(j)

    def label_name(self, j: int, label: int) -> str:
        return str(label)

    def owners(self) -> NDArray[np.int32]:
        """The row of each entry of `members`."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    def columns(self) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """The transpose, in the same form: the rows that hold point j are `rows[starts[j]:starts[j + 1]]`."""
        sizes = np.bincount(self.members, minlength=self.coordinates)
        return np.concatenate(([0], sizes.cumsum())), self.owners()[self.members.argsort(kind="stable")]

    def table(self) -> HypothesisClass:
        """The same class with every cell written out, which is refused past the size limit."""
        require_table_fits(len(self), self.coordinates)
        cells = np.zeros((len(self), self.coordinates), np.uint8)
        cells[self.owners(), self.members] = 1
        table = HypothesisClass.from_labels(cells, 2, self.coordinate_names)
        return table.read_with(self.reading_flags)

    def to_json(self) -> dict[str, Any]:
        """The `class` part of a certificate that holds sets."""
        names = {} if self.coordinate_names is None else {"names": {"coordinates": self.coordinate_names}}
        return {"kind": "sets", "coordinates": self.coordinates} | names | {"sets": self.listed()}
