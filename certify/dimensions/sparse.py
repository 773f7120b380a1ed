"""Certificates that hold a family as its sets, and a tree as its branches: docs/sets.md."""

from functools import cached_property
from typing import Any

import numpy as np

from certify.dimensions.cells import distinct_lists
from certify.dimensions.ds import DSRule
from certify.dimensions.prover import Proof
from certify.dimensions.tasks import Choices
from certify.model.classes import HypothesisClass, SetFamily
from certify.support.errors import InputError
from certify.support.wording import option

FORMS = ("table", "sets")
HUB = 64  # a set of this many points makes so many pairs survive that it pays to merge it with its equals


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
    may_have_leaves = False
    method = "branches"

    def candidates_in_proof(self, size: int) -> list[int]:
        """For a checker of sets, a point that just the other sets hold is no twin."""
        return self.first_of_equals if self.list_size == 1 else []

    @cached_property
    def first_of_equals(self) -> list[int]:
        return distinct_lists(*self.H.columns())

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

    def for_size(self, size: int) -> "SetsRule":
        """Cut the sets down to the points that survive at the root, if that makes two long ones equal."""
        F, least = self.H, 2 ** (size - 1)
        owners = F.owners()
        if self.list_size > 1 or np.count_nonzero(np.bincount(owners) >= HUB) < 2:
            return self
        holders = np.bincount(F.members, minlength=F.coordinates)
        survives = np.zeros(F.coordinates, bool)
        survives[self.first_of_equals] = True
        kept = (survives & (holders >= least) & (holders <= len(F) - least))[F.members]
        owners, members = owners[kept], F.members[kept]
        starts = np.searchsorted(owners, np.arange(len(F) + 1))
        is_hub = np.diff(starts) >= HUB
        hubs = [members[starts[u] : starts[u + 1]].tobytes() for u in np.flatnonzero(is_hub)]
        if len(set(hubs)) == len(hubs):
            return self
        return MergedSetsRule(SetFamily.from_pairs(owners, members, (len(F), F.coordinates)), 1)

    def refutation(self, tree: list[Any], size: int, has_leaves: bool) -> Proof:
        return {"method": self.method, "tree": tree}


class MergedSetsRule(SetsRule):
    method = "merged-branches"


def ds_rule(H: HypothesisClass | SetFamily, list_size: int) -> DSRule:
    return SetsRule(H, list_size) if isinstance(H, SetFamily) else DSRule(H, list_size)
