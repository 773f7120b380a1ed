"""Conditions on a class in [k]^n, and what follows from them without a search."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import comb
from typing import Any

from certify.measures.table import measures_of_labels
from certify.model.spaces import Space
from certify.support.errors import InputError
from certify.support.parameters import LARGEST_INTEGER, require_count
from certify.support.wording import option

DIMENSIONS = tuple(measures_of_labels())
MEASURES = ("size", *DIMENSIONS)
COUNTLESS = LARGEST_INTEGER + 1  # stands for every number of rows that a certificate cannot name


@dataclass(frozen=True)
class Question:
    """Is there a non-empty class in [k]^n whose measures obey these bounds? Build it with `asked`."""

    n: int
    k: int
    list_size: int
    at_most: Mapping[str, int]
    at_least: Mapping[str, int]

    @classmethod
    def asked(cls, n: int, k: int, list_size: int, at_most: object, at_least: object) -> "Question":
        """In the format's one spelling: no lower bound of 0, and no bound on a dimension above n."""
        n, k = require_count(n, "n"), require_count(k, "k", 1)
        upper = {m: v if m == "size" else min(v, n) for m, v in _bounds(at_most, "at_most").items()}
        lower = {m: v for m, v in _bounds(at_least, "at_least").items() if v > 0}
        return cls(n, k, require_count(list_size, "list_size", 1), upper, lower)

    @property
    def space(self) -> Space:
        return Space(self.k, self.n)

    def statement(self, kind: str) -> dict[str, Any]:
        bounds = {"at_most": dict(self.at_most), "at_least": dict(self.at_least)}
        return {"kind": kind, "list_size": self.list_size} | bounds

    def with_size_at_least(self, size: int) -> "Question":
        return replace(
            self, at_least={"size": size} | {m: v for m, v in self.at_least.items() if m != "size"}
        )

    def floor(self, measure: str) -> int:
        """The least value that the bounds leave to a measure."""
        if measure == "ds":
            return max(self.at_least.get("ds", 0), self.floor("natarajan"))
        return self.at_least.get(measure, int(measure == "size"))

    def ceiling(self, measure: str) -> int:
        """The greatest value that the bounds leave to a measure. For `size` that is Theorem 2.1."""
        if measure == "size":
            return min(self.at_most.get("size", COUNTLESS), self.sauer_bound(self.ceiling("ds")))
        above = [measure]
        if measure == "ds":
            above += ["exponential", "graph"] + ["natarajan"] * (self.k <= self.list_size + 1)
        return min(self.at_most.get(other, self.n) for other in above)

    def is_contradictory(self) -> bool:
        """Whether the method `bounds` proves that there is no such class."""
        return any(self.floor(measure) > self.ceiling(measure) for measure in MEASURES)

    def sauer_bound(self, d: int) -> int:
        """The bound of Theorem 2.1, or COUNTLESS if that is less. It is quick for any n and k."""
        low = min(self.list_size, self.k)
        if low > 1 and self.n >= COUNTLESS.bit_length():
            return COUNTLESS
        total = 0
        for i in range(d + 1 if low < self.k else 1):
            total += comb(self.n, i) * (self.k - low) ** i * low ** (self.n - i)
            if total >= COUNTLESS:
                return COUNTLESS
        return total


def _bounds(given: object, name: str) -> dict[str, int]:
    """In the order of MEASURES, so that the order in which they were given changes no byte."""
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise InputError(f'{name} must map measures to integers, as in {{"ds": 2}}, not {given!r}')
    for measure in given:
        if measure not in MEASURES:
            raise InputError(f"{name} has the unknown measure {measure!r}; choose from {', '.join(MEASURES)}")
    return {m: require_count(given[m], f"{m} in {option(name)}") for m in MEASURES if m in given}
