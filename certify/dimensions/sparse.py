"""Certificates that hold a family as its sets, and a tree as its branches: docs/sets.md."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.dimensions.ds import DSRule
from certify.dimensions.tasks import BRANCHES
from certify.model.classes import SetFamily
from certify.support.errors import InputError
from certify.support.wording import option

FORMS = ("table", "sets")


def written_as_sets(H: object, form: str | None) -> bool:
    """Whether a certificate is to hold H as sets. With no `form`, it does where a table is wasteful."""
    if form is None:
        return isinstance(H, SetFamily) and H.is_sparse
    if form not in FORMS:
        raise InputError(f"{option('form')} is {' or '.join(FORMS)}, not {form!r}")
    if form == "sets" and not isinstance(H, SetFamily):
        raise InputError(f"{option('form', 'sets')} is for a graph or a family of sets, with two labels")
    return form == "sets"


class SetsRule(DSRule):
    """The search of `DSRule`, with the candidates and the proofs of the kind of class `sets`."""

    H: SetFamily

    def __init__(self, H: SetFamily, list_size: int) -> None:
        super().__init__(H, list_size)
        starts, rows = H.columns()
        first: dict[bytes, int] = {}
        for j, (start, stop) in enumerate(pairwise(starts.tolist())):
            first.setdefault(rows[start:stop].tobytes(), j)
        self.candidates = list(first.values()) if list_size == 1 else []

    def needs_compiled(self) -> bool:
        return bool(self.candidates) and super().needs_compiled()

    def witness(self, coordinates: tuple[int, ...]) -> dict[str, Any]:
        """The first set with each pattern."""
        bit = np.zeros(self.H.coordinates, np.int64)
        bit[list(coordinates)] = 1 << np.arange(len(coordinates))
        patterns = np.zeros(len(self.H), np.int64)
        np.add.at(patterns, self.H.owners(), bit[self.H.members])
        return {
            "coordinates": coordinates,
            "rows": sorted(np.unique(patterns, return_index=True)[1].tolist()),
        }

    def recorded(self, entries: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.extract(entries & BRANCHES, entries)

    def refutation(self, tree: list[Any]) -> dict[str, Any]:
        return {"method": "branches", "tree": tree}
