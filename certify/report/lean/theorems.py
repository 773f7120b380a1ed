"""Each claim as a theorem in the terms of Definitions.lean, proved by a check from Sauer/Kernel."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from certify.model.bounds import bound_digits, ds_bound
from certify.model.classes import HypothesisClass
from certify.report.lean.polynomials import integer_steps
from certify.report.lean.rehearsal import Column, Rehearsal

EXPORTED = ("sauer", "ds-at-least", "ds-at-most", "natarajan-at-least", "natarajan-at-most")
NOTIONS = {"ds": "Dimension", "natarajan": "Natarajan"}  # as Definitions.lean names them
BOUND_DIGITS = 1000  # a longer bound is stated by its formula alone
BY_KERNEL = "(by decide +kernel)"

Bound = tuple[str, int, int]  # the dimension, ℓ and d


def listed(items: Iterable[str]) -> str:
    return "[" + ",".join(f"\n  {item}" for item in items) + "]"


def _name(stem: str, list_size: int) -> str:
    return stem if list_size == 1 else f"{stem}_list{list_size}"


class Theorems:
    """The declarations by name, in an order in which each needs only earlier ones."""

    def __init__(self, H: HypothesisClass) -> None:
        self.H, self.k, self.n = H, H.alphabet_size, H.coordinates
        self.declarations: dict[str, str] = {}
        self._at_least: dict[Bound, str] = {}
        self._at_most: dict[Bound, str] = {}
        self._state("is_class", f"IsClass {self.k} {self.n} H", f"Kernel.isClass {BY_KERNEL}")
        self._state("size", f"H.length = {len(H)}", "by decide +kernel")

    def add(self, claim: dict[str, Any]) -> str | None:
        """State a claim. Return what is missing from it, if anything is."""
        if claim["kind"] not in EXPORTED:
            return f"{claim['kind']}, since that kind of claim has no Lean export"
        if claim["kind"] == "sauer":
            return self._sauer(claim)
        dimension, side = claim["kind"].split("-", 1)
        if side == "at-least":
            self._lower(dimension, claim["list_size"], claim["value"], claim["proof"])
        else:
            self._upper(dimension, claim["list_size"], claim["value"])
        return None

    def add_consequences(self) -> None:
        """The exact dimensions, the size bounds of Theorem 2.1, and that a class is maximum."""
        for (dimension, list_size, d), most in self._at_most.items():
            if least := self._at_least.get((dimension, list_size, d)):
                statement = f"Has{NOTIONS[dimension]} {self.n} {list_size} H {d}"
                self._state(_name(f"{dimension}_dimension", list_size), statement, f"⟨{least}, {most}⟩")
            if dimension == "ds" and self._size_bound(list_size, d, f"size_le_bound is_class {most}"):
                self._state(
                    _name(f"maximum_{d}", list_size),
                    f"IsMaximum {self.k} {self.n} {list_size} {d} H",
                    f"⟨is_class, {most}, size.trans {_name(f'bound_value_{d}', list_size)}.symm⟩",
                )

    def _state(self, name: str, statement: str, proof: str) -> str:
        self.declarations.setdefault(name, f"theorem {name} : {statement} :=\n  {proof}")
        return name

    def _lower(self, dimension: str, list_size: int, d: int, proof: dict[str, Any]) -> None:
        S, name = proof["coordinates"], _name(f"{dimension}_at_least_{d}", list_size)
        rehearsal, notion = Rehearsal(name), NOTIONS[dimension]
        if dimension == "ds":
            rehearsal.long_lines(self.H.rows[proof["rows"]], S)
            witness = hex(sum(1 << row for row in proof["rows"]))
        else:
            rehearsal.read(len(self.H), S, (list_size + 1) * d)
            witness = str(proof["labels"])
        self._at_least[dimension, list_size, d] = self._state(
            name,
            f"{notion}AtLeast {self.n} {list_size} H {d}",
            f"Kernel.{notion.lower()}AtLeast is_class {S} {witness} {BY_KERNEL}",
        )

    @cached_property
    def _candidates(self) -> list[Column]:
        """The distinct columns. The first use writes them into the file."""
        columns = Rehearsal("has_columns").distinct_columns(self.H.rows)
        parts = listed(f"[{', '.join(map(hex, column))}]" for column in columns)
        self.declarations["columns"] = f"def columns : List Kernel.Column := {parts}"
        self._state("has_columns", f"Kernel.HasColumns {self.n} H columns", f"Kernel.hasColumns {BY_KERNEL}")
        return columns

    def _upper(self, dimension: str, list_size: int, d: int) -> None:
        name, notion = _name(f"{dimension}_at_most_{d}", list_size), NOTIONS[dimension]
        rehearsal, rows = Rehearsal(name, list_size), 2 ** len(self.H) - 1
        rehearsal.none_extends(d + 1, [], rows, self._candidates, cubes=dimension == "natarajan")
        self._at_most[dimension, list_size, d] = self._state(
            name,
            f"{notion}AtMost {self.n} {list_size} H {d}",
            f"Kernel.{notion.lower()}AtMost has_columns {BY_KERNEL}",
        )

    def _sauer(self, claim: dict[str, Any]) -> str | None:
        list_size, d, p = claim["list_size"], claim["degree"], claim["field"]["characteristic"]
        field, parameters = "∀ {F : Type} [Lean.Grind.Field F]", f"{self.k} {self.n} {list_size} {d} H"
        if most := self._at_most.get(("ds", list_size, d)):  # Theorem 2.1 then covers every field
            self._state(
                _name(f"spans_{d}", list_size),
                f"{field} {{ι : Nat → F}},\n    DistinctLabels ι {self.k} → Spans ι {parameters}",
                f"fun distinct => monomials_span distinct is_class {most}",
            )
            return None
        self._size_bound(list_size, d, "by rw [Kernel.bound_eq]; decide +kernel")
        if "modulus" in claim["field"]:
            return (
                f"the spanning in sauer at list size {list_size} and degree {d}, "
                f"since over an extension field it needs a claim ds-at-most {d}"
            )
        name = _name(f"spans_{d}_characteristic_{p}", list_size)
        steps = listed(integer_steps(self.H, claim, Rehearsal(name)))
        self.declarations[f"{name}_steps"] = (
            f"noncomputable def {name}_steps : List (Nat × List Kernel.Term) := {steps}"
        )
        self._state(
            name,
            f"{field} [Lean.Grind.IsCharP F {p}],\n    Spans (fun a => (OfNat.ofNat a : F)) {parameters}",
            f"Kernel.spans (p := {p}) is_class {name}_steps {BY_KERNEL}",
        )
        return None

    def _size_bound(self, list_size: int, d: int, proof: str) -> bool:
        """State the bound and its value. Return whether the class meets it."""
        name, bound = _name(f"size_bound_{d}", list_size), f"bound {self.k} {self.n} {list_size} {d}"
        Rehearsal(name).spend(d * d // 2)
        self._state(name, f"H.length ≤ {bound}", proof)
        if bound_digits(self.n, self.k, list_size, d)[0] > BOUND_DIGITS:
            return False
        value = ds_bound(self.n, self.k, list_size, d)
        self._state(
            _name(f"bound_value_{d}", list_size), f"{bound} = {value}", f"Kernel.bound_eq.trans {BY_KERNEL}"
        )
        return value == len(self.H)
