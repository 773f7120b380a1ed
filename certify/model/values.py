"""What every kind of class has in common: it is a value, and a collection of rows."""

from abc import abstractmethod
from collections.abc import Collection, Hashable, Mapping
from copy import copy
from html import escape
from itertools import islice
from typing import Any, Self

from certify.model.frozen import frozen
from certify.support.display import TABLE
from certify.support.text import counted, printable

SHOWN_ROWS, SHOWN_COLUMNS = 20, 24  # in a notebook


class ClassValue(Collection[tuple[Any, ...]]):
    """Two classes are equal if they have the same rows and the same k. Names play no part, as in a digest.

    Iteration gives the rows as tuples, in lexicographic order.
    """

    reading_flags: Mapping[str, Any] = frozen({})  # how its file was read, for a certificate's note

    @property
    @abstractmethod
    def _identity(self) -> Hashable:
        """Equal exactly for equal classes."""

    @abstractmethod
    def shape(self) -> tuple[int, int, int]:
        """The numbers of rows, coordinates and labels: m, n and k."""

    @abstractmethod
    def coordinate_name(self, j: int) -> str: ...

    @abstractmethod
    def label_name(self, j: int, label: int) -> str: ...

    def read_with(self, flags: Mapping[str, Any]) -> Self:
        """This class, remembering the keywords with which `read_class` read it."""
        twin = copy(self)
        object.__setattr__(twin, "reading_flags", frozen(dict(flags)))
        return twin

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ClassValue):
            return NotImplemented
        return self.shape() == other.shape() and self._identity == other._identity

    def __hash__(self) -> int:
        return hash((self.shape(), self._identity))

    def __repr__(self) -> str:
        m, n, k = self.shape()
        return f"<{type(self).__name__}: {counted(m, 'row')}, {counted(n, 'coordinate')}, k = {k}>"

    def _repr_html_(self) -> str:
        def cell(j: int, value: Any) -> str:
            if isinstance(value, tuple):
                return "{" + ", ".join(cell(j, label) for label in value) + "}"
            return self.label_name(j, value)

        def line(tag: str, texts: list[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(printable(text))}</{tag}>" for text in texts) + "</tr>"

        m, n, _ = self.shape()
        columns = range(min(n, SHOWN_COLUMNS))
        lines = [line("th", [self.coordinate_name(j) for j in columns])]
        lines += [line("td", [cell(j, row[j]) for j in columns]) for row in islice(self, SHOWN_ROWS)]
        caption = escape(repr(self)[1:-1])
        if m > SHOWN_ROWS or n > SHOWN_COLUMNS:
            caption += f". Shown: the first {len(lines) - 1} × {len(columns)}"
        return f"{TABLE}<caption>{caption}</caption>{''.join(lines)}</table>"
