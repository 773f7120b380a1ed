"""Hypothesis classes H ⊆ [k]^n: as a table, or as a family of sets where a table would be too large."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from certify.support.errors import InputError
from certify.support.parameters import LARGEST_INTEGER

Labels = NDArray[Any]  # of any integer type
MAX_CELLS = 2**27  # at two bytes a cell, the class alone is half of what a checker reads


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


@dataclass(frozen=True, eq=False)
class HypothesisClass:
    """A class H ⊆ [k]^n with one row per hypothesis. Build it with `from_labels` or `certify.as_class`.

    The rows are distinct and in lexicographic order, as in a certificate. They are stored in the smallest
    unsigned type that holds them, so convert before doing arithmetic on them.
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


@dataclass(frozen=True, eq=False)
class SetFamily:
    """A binary class kept sparse: row u has label 1 at `members[starts[u]:starts[u + 1]]`, and 0 elsewhere.

    The sets are distinct, and each is in increasing order. Build it with `from_pairs`.
    """

    starts: NDArray[np.int64]
    members: NDArray[np.int32]
    coordinates: int
    coordinate_names: tuple[str, ...] | None = None
    alphabet_size = 2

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
        data, ends = member.astype(np.int32).tobytes(), (4 * np.searchsorted(row, np.arange(m + 1))).tolist()
        sets = dict.fromkeys(data[ends[u] : ends[u + 1]] for u in range(m))
        starts = np.cumsum([0, *(len(members) // 4 for members in sets)], dtype=np.int64)
        names = None if coordinate_names is None else tuple(coordinate_names)
        return cls(starts, np.frombuffer(b"".join(sets), np.int32).copy(), n, names)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def coordinate_name(self, j: int) -> str:
        return self.coordinate_names[j] if self.coordinate_names else str(j)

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
        return HypothesisClass.from_labels(cells, 2, self.coordinate_names)
