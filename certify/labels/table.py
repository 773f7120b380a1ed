"""A table of text cells, before they are numbered as labels. Each distinct text is stored once."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.labels.cells import clean, shown
from certify.model.classes import require_table_fits
from certify.support.errors import InputError
from certify.support.text import counted

MAX_TEXTS = 2**21  # each is a Python object, and a table with more holds measurements, not labels

Row = tuple[int, Sequence[str]]  # its number in the source, counting from 1, and its cells


@dataclass(frozen=True, eq=False)
class Table:
    """Cell (u, j) holds the text `texts[codes[u, j]]`. `texts` may repeat, and may hold unused entries."""

    codes: NDArray[Any]
    texts: Sequence[str]
    row_numbers: NDArray[Any]  # where each row and each column stood in the source, counting from 1
    column_numbers: NDArray[Any]
    unit: str = "row"  # what a row of the source is called
    names: tuple[str, ...] | None = None
    row_names: tuple[str, ...] | None = None
    transposed: bool = False
    spellings: Sequence[Hashable] = ()  # each of `texts` as the source has it, where that is known

    @cached_property
    def used(self) -> list[int]:
        """The codes that occur."""
        used = np.zeros(len(self.texts), bool)
        used[self.codes] = True
        return [int(code) for code in np.flatnonzero(used)]

    def cells(self, rows: int | None = None) -> list[list[str]]:
        """The texts of the first rows, or of all."""
        return [[self.texts[code] for code in row] for row in self.codes[:rows].tolist()]

    def column(self, j: int) -> list[str]:
        return [self.texts[code] for code in self.codes[:, j].tolist()]

    def where(self, test: Callable[[str], object]) -> NDArray[np.bool_]:
        """For each cell, whether its text passes the test."""
        passes = np.zeros(len(self.texts), bool)
        passes[self.used] = [bool(test(self.texts[code])) for code in self.used]
        return np.asarray(passes[self.codes])

    def place(self, u: int, j: int) -> str:
        """Where a cell stood in the source, such as "line 3, column 2 ('legs')"."""
        row, column = self.row_numbers[u], self.column_numbers[j]
        name = self.names[j] if self.names else ""
        if self.transposed:
            row, column, name = column, row, self.row_names[u] if self.row_names else ""
        return f"{self.unit} {row}, column {column}" + (f" ({shown(name)})" if name else "")

    def holds(self, j: int, text: str) -> str:
        return f"{self.place(self.column(j).index(text), j)} holds {shown(text)}"

    def find(self, codes: Sequence[int]) -> tuple[int, int]:
        """The first cell that holds one of these texts, of which one must occur."""
        return divmod(int(np.isin(self.codes, codes).argmax()), int(self.codes.shape[1]))

    def without(self, columns: Iterable[int]) -> "Table":
        keep = np.ones(self.codes.shape[1], bool)
        keep[list(columns)] = False
        if keep.all():
            return self
        names = self.names and tuple(compress(self.names, keep))
        return replace(self, codes=self.codes[:, keep], column_numbers=self.column_numbers[keep], names=names)

    def turned(self) -> "Table":
        numbers, names = (self.column_numbers, self.row_numbers), (self.row_names, self.names)
        return Table(self.codes.T, self.texts, *numbers, self.unit, *names, not self.transposed)


def from_codes(codes: NDArray[Any], texts: Sequence[str], names: Iterable[str] | None = None) -> Table:
    """A table whose source has no lines, such as an array."""
    m, n = codes.shape
    if m == 0:
        raise InputError("there are no rows, and a class needs at least one")
    named = None if names is None else tuple(map(clean, names))
    return Table(codes, texts, np.arange(1, m + 1), np.arange(1, n + 1), names=named)


def from_rows(
    rows: Iterable[tuple[int, Sequence[Hashable]]],
    unit: str,
    names: Sequence[str] | None = None,
    as_text: Callable[[Any], str] = clean,
) -> Table:
    """Collect numbered rows, which must all be as long as `names`, or else as the first."""
    seen: defaultdict[Hashable, int] = defaultdict(count().__next__)
    codes, numbers = array("I"), array("I")
    width, model = (-1, "") if names is None else (len(names), "the header")
    for number, cells in rows:
        if width < 0:
            width, model = len(cells), f"{unit} {number}"
        if len(cells) != width:
            raise InputError(f"{unit} {number} has {counted(len(cells), 'cell')}, but {model} has {width}")
        codes.fromlist([*map(seen.__getitem__, cells)])
        numbers.append(number)
        require_table_fits(len(numbers), width)
        require_few_texts(len(seen))
    table = np.frombuffer(codes, np.uintc).astype(np.min_scalar_type(len(seen)))
    built = from_codes(table.reshape(len(numbers), max(width, 0)), [as_text(cell) for cell in seen], names)
    return replace(built, row_numbers=np.array(numbers), unit=unit, spellings=[*seen])


def require_few_texts(distinct: int) -> None:
    if distinct > MAX_TEXTS:
        raise InputError(f"this is past the size limit of {MAX_TEXTS:,} different cells or vertices")
