"""What every section of a report reads: the verified claims, their class, and how much to show."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from certify.model.classes import HypothesisClass, Labels, SetFamily
from certify.model.list_classes import ListClass
from certify.model.spaces import Space
from certify.report.document import Block, Line, Paragraph, Table, joined
from certify.report.limits import WIDE, Limits, Steps
from certify.report.names import Names
from certify.support.errors import InputError
from certify.support.wording import option

Claim = dict[str, Any]
Cells = Sequence[Line | str]
Item = TypeVar("Item")


def listed(items: Sequence[Item], write: Callable[[Item], Line], separator: str = ", ") -> Line:
    """Items one after another. Of a long list only the first are written, and the rest counted."""
    more: list[Line] = [(f"… {len(items) - WIDE:,} more",)] if len(items) > WIDE else []
    return joined([*map(write, items[:WIDE]), *more], separator)


def table_advice() -> str:
    return f"make it with {option('form', 'table')}, if the class is small enough"


@dataclass(frozen=True)
class Subject:
    about: HypothesisClass | SetFamily | ListClass | Space
    claims: Mapping[int, Claim]  # those that are shown, by their indices in the certificate
    names: Names
    limits: Limits
    chosen: bool = False  # whether the author picked them
    steps: Steps = None
    expand: bool = False

    @property
    def hypotheses(self) -> HypothesisClass | SetFamily | ListClass:
        """The class, for the parts of a report that need rows."""
        if isinstance(self.about, Space):
            raise InputError("this needs a class, and the certificate is about all the classes of a space")
        return self.about

    @property
    def H(self) -> HypothesisClass:
        """The class, for the parts of a report that need one label in each cell."""
        if isinstance(H := self.hypotheses, ListClass):
            raise InputError("this needs a class of single labels, and the certificate has list predictors")
        if isinstance(H, SetFamily):
            raise InputError(f"this needs a table, and the certificate holds sets: {table_advice()}")
        return H

    @property
    def has_lists(self) -> bool:
        return isinstance(self.about, ListClass)

    @property
    def has_sets(self) -> bool:
        return isinstance(self.about, SetFamily)

    def list_sizes(self) -> list[int]:
        return sorted({claim["list_size"] for claim in self.claims.values() if "list_size" in claim})

    def of_kind(self, kind: str, list_size: int | None = None) -> list[Claim]:
        return self._index.get((kind, list_size), [])

    @cached_property
    def _index(self) -> dict[tuple[str, int | None], list[Claim]]:
        """The claims by kind and list size. Under the list size None are all those of the kind."""
        index: dict[tuple[str, int | None], list[Claim]] = {}
        for claim in self.claims.values():
            for list_size in {None, claim.get("list_size")}:
                index.setdefault((claim["kind"], list_size), []).append(claim)
        return index

    def interval(self, family: str, list_size: int | None) -> tuple[Any, Any]:
        """The best lower and upper bounds that are claimed for a measure. One that is absent is None."""

        def values(side: str) -> list[int | Fraction]:
            written = (claim["value"] for claim in self.of_kind(f"{family}-{side}", list_size))
            return [Fraction(value) if isinstance(value, str) else value for value in written]

        return max(values("at-least"), default=None), min(values("at-most"), default=None)

    def holds(self, u: int, j: int) -> Sequence[int]:
        """The labels of a cell. A single label counts as a list of one."""
        if isinstance(H := self.hypotheses, SetFamily):
            return (int(j in H.members[H.starts[u] : H.starts[u + 1]]),)
        cell = H.rows[u][j]
        return cell if isinstance(cell, tuple) else (int(cell),)

    def patterns(self, rows: Sequence[int], coordinates: Sequence[int]) -> Labels:
        """Some rows of single labels, cut down to some coordinates."""
        if self.has_sets:
            return np.array([[self.holds(u, j)[0] for j in coordinates] for u in rows], np.uint8)
        return self.H.rows[np.ix_(rows, coordinates)]

    def cell(self, u: int, j: int) -> Line:
        labels = self.labels(j, self.holds(u, j))
        return ("{", *labels, "}") if self.has_lists else labels

    def labels(self, j: int, labels: Sequence[int]) -> Line:
        return listed(labels, lambda v: (self.names.label(j, v),))

    def row(self, u: int, coordinates: Sequence[int]) -> Line:
        """A row's projection, as a tuple."""
        return "(", *listed(coordinates, lambda j: self.cell(u, j)), ")"

    def table(self, header: Cells, rows: Iterable[Cells], total: int) -> list[Block]:
        """A table, cut to the format's length with a note that says so."""
        shown = list(islice(rows, self.limits.table_rows))
        note = Paragraph(
            f"The table shows the first {len(shown):,} of {total:,} lines, and leaves out the rest.",
            aside=True,
        )
        return [Table(header, shown), note] if len(shown) < total else [Table(header, shown)]
