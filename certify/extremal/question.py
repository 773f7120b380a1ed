"""The conditions on a class in a space."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Rational
from typing import Any, NamedTuple, cast

from certify.dimensions.prover import Effort
from certify.extremal.space import as_box
from certify.measures.record import Measure
from certify.measures.table import measures_of_labels
from certify.model.certificate import Claim
from certify.model.classes import HypothesisClass
from certify.model.spaces import Space
from certify.support.errors import InputError
from certify.support.parameters import LARGEST_INTEGER, require_count
from certify.support.wording import option

AT_MOST, AT_LEAST = "at-most", "at-least"
# Release 0.2.0 knows the kind `space`, with these measures at one list size. It would reject any other.
_IN_THE_KIND_SPACE = ("ds", "natarajan", "exponential", "graph")

Value = int | Fraction


class Bound(NamedTuple):
    """A condition on a measure. One that takes no list size has the list size of its question."""

    name: str
    list_size: int
    side: str
    value: Value

    @property
    def measure(self) -> Measure:
        return measures_of_labels()[self.name]

    def claim(self, H: HypothesisClass, effort: Effort) -> Claim | None:
        """The claim that a class obeys this bound, with its proof, or None if it does not."""
        measure = self.measure
        prove = measure.at_most if self.side == AT_MOST else measure.at_least
        # Only a measure whose values are fractions is ever given one.
        return prove(H, self.list_size, cast(int, self.value), effort)

    def holds(self, H: HypothesisClass, effort: Effort) -> bool:
        """Whether a class obeys this bound. That is quicker to tell than to prove."""
        if self.measure.is_fractional:
            return self.claim(H, effort) is not None
        passed = self.measure.prover(H, self.list_size).reach(
            int(self.value) + (self.side == AT_MOST), effort
        )
        return (passed is None) == (self.side == AT_MOST)

    def __str__(self) -> str:
        title = self.measure.title.format(list_size=self.list_size)
        return f"the {title} is {self.side.replace('-', ' ')} {self.value}"


@dataclass(frozen=True)
class Question:
    """Is there a class in the space that obeys these bounds? Build it with `asked`.

    The bounds on measures are in the order that the format gives them. Those on the size are apart.
    """

    space: Space
    list_size: int
    upper: tuple[Bound, ...] = ()
    lower: tuple[Bound, ...] = ()
    least_rows: int | None = None
    most_rows: int | None = None

    @classmethod
    def asked(cls, space: Space, list_size: int, at_most: object, at_least: object) -> "Question":
        """In the format's one spelling: no lower bound of 0, and no upper bound on a dimension above n."""
        list_size = require_count(list_size, "list_size", 1)
        most_rows, upper = _bounds(at_most, AT_MOST, space, list_size)
        least_rows, lower = _bounds(at_least, AT_LEAST, space, list_size)
        n = space.coordinates
        upper = [b if b.measure.is_fractional else b._replace(value=min(b.value, n)) for b in upper]
        lower = [b for b in lower if b.value > 0]
        if any(b.name not in _IN_THE_KIND_SPACE or b.list_size != list_size for b in upper + lower):
            space = as_box(space)
        return cls(space, list_size, tuple(upper), tuple(lower), least_rows or None, most_rows)

    @property
    def bounds(self) -> tuple[Bound, ...]:
        return self.lower + self.upper

    def key(self, bound: Bound) -> str:
        """How `at_most` or `at_least` names a bound."""
        return bound.name if bound.list_size == self.list_size else f"{bound.name}@{bound.list_size}"

    def statement(self, kind: str) -> dict[str, Any]:
        def side(rows: int | None, bounds: tuple[Bound, ...]) -> dict[str, Any]:
            size = {} if rows is None else {"size": rows}
            return size | {self.key(b): str(b.value) if b.measure.is_fractional else b.value for b in bounds}

        sides = {"at_most": side(self.most_rows, self.upper), "at_least": side(self.least_rows, self.lower)}
        return {"kind": kind, "list_size": self.list_size} | sides

    def with_size_at_least(self, rows: int) -> "Question":
        return replace(self, least_rows=rows)

    def with_size_at_most(self, rows: int) -> "Question":
        return replace(self, most_rows=rows)


def measure_names() -> list[str]:
    """What a bound may name."""
    return ["size", *measures_of_labels(), "vc"]


def _bounds(given: object, side: str, space: Space, list_size: int) -> tuple[int | None, list[Bound]]:
    """The bound on the size, and the others in order, so that the order of giving them changes no byte."""
    name = side.replace("-", "_")
    if given is None:
        return None, []
    if not isinstance(given, Mapping):
        raise InputError(f'{name} must map measures to their bounds, as in {{"ds": 2}}, not {given!r}')
    size = require_count(given["size"], f"size in {option(name)}") if "size" in given else None
    bounds = [_bound(key, given[key], side, space, list_size) for key in given if key != "size"]
    return size, list(_strictest(bounds, side))


def _strictest(bounds: list[Bound], side: str) -> Iterator[Bound]:
    """Two keys can name one measure, as `vc` and `natarajan` do. Both bounds hold, so the stricter stays."""
    for name in dict.fromkeys([*_IN_THE_KIND_SPACE, "teaching", *measures_of_labels()]):  # the format's order
        for list_size in sorted({bound.list_size for bound in bounds if bound.name == name}):
            alike = [bound for bound in bounds if bound[:2] == (name, list_size)]
            yield min(alike) if side == AT_MOST else max(alike)


def _bound(key: object, value: Any, side: str, space: Space, list_size: int) -> Bound:
    where = option(side.replace("-", "_"))
    found = re.fullmatch(r"([^@]*)(?:@([0-9]{1,16}))?", key) if isinstance(key, str) else None
    if found is None or found[1] not in measure_names():
        raise InputError(f"{where} has the unknown measure {key!r}; choose from {', '.join(measure_names())}")
    name, measure = found[1], measures_of_labels().get(found[1])
    if found[2] is not None:
        if measure is None or not measure.takes_list_size:
            raise InputError(f"{where} has {key}, but {name} does not depend on a list size")
        list_size = require_count(int(found[2]), f"the list size of {key} in {where}", 1)
    if name == "vc":
        if space.alphabet_size > 2:
            raise InputError(
                f"vc is for two labels, and this space has {space.alphabet_size:,}; "
                "bound natarajan, ds, exponential or graph, each of which is vc for two labels"
            )
        name, list_size = "natarajan", 1
    read = _fraction if measures_of_labels()[name].is_fractional else require_count
    return Bound(name, list_size, side, read(value, f"{key} in {where}"))


def _fraction(value: Any, name: str) -> Fraction:
    """A float is refused: 0.1 is not a tenth, and the answer may depend on the difference."""
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,16}(/[1-9][0-9]{0,15}|\.[0-9]{1,15})?", value):
        value = Fraction(value)
    if isinstance(value, Rational) and not isinstance(value, bool):
        fraction = Fraction(int(value.numerator), int(value.denominator))
        if fraction >= 0 and max(fraction.as_integer_ratio()) <= LARGEST_INTEGER:
            return fraction
    raise InputError(f'{name} must be an integer from 0 up, or a fraction such as "3/2", not {value!r}')
