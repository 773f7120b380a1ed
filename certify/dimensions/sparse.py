"""Certificates that hold a family as its sets, and a tree as its branches: docs/sets.md."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from certify.dimensions.ds import DSRule
from certify.dimensions.prover import Proof
from certify.dimensions.tasks import BRANCHES, Choices
from certify.model.classes import HypothesisClass, SetFamily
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

    def candidates_in_proof(self, size: int) -> list[int]:
        """For a checker of sets, a point that just the other sets hold is no twin."""
        return self.first_of_equals if self.list_size == 1 else []

    @cached_property
    def first_of_equals(self) -> list[int]:
        starts, rows = self.H.columns()
        first: dict[bytes, int] = {}
        for j, (start, stop) in enumerate(pairwise(starts.tolist())):
            first.setdefault(rows[start:stop].tobytes(), j)
        return list(first.values())

    def candidates_for(self, size: int) -> list[int]:
        return self.candidates if self.list_size == 1 else []

    def needs_compiled(self) -> bool:
        return self.list_size == 1 and super().needs_compiled()

    def proof(self, choices: Choices) -> Proof:
        """The first set with each pattern."""
        bit = np.zeros(self.H.coordinates, np.int64)
        bit[list(choices)] = 1 << np.arange(len(choices))
        patterns = np.zeros(len(self.H), np.int64)
        np.add.at(patterns, self.H.owners(), bit[self.H.members])
        return {
            "coordinates": choices,
            "rows": sorted(np.unique(patterns, return_index=True)[1].tolist()),
        }

    def recorded(self, entries: Sequence[int]) -> Sequence[int]:
        return array("q", np.extract(np.asarray(entries, np.int64) & BRANCHES, entries).tobytes())

    def refutation(self, tree: list[Any], size: int) -> Proof:
        return {"method": "branches", "tree": tree}


def ds_rule(H: HypothesisClass | SetFamily, list_size: int) -> DSRule:
    return SetsRule(H, list_size) if isinstance(H, SetFamily) else DSRule(H, list_size)
