"""Every bound and sample size for one choice of the parameters."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice

from certify.dimensions.prover import AnyClass
from certify.learning import sizes
from certify.measures.measuring import timed
from certify.model.bounds import bound_digits, ds_bound, natarajan_bound
from certify.model.list_classes import ListClass
from certify.support.errors import InputError
from certify.support.parameters import LARGEST_INTEGER, require_count

MAX_DIGITS = 20_000  # a bound of this size takes up to a second
MAX_VALUES = 1000  # of one parameter, and rows in a table
TIME_LIMIT = 60.0  # seconds for one dimension
Formula = Callable[[Fraction], int]  # from ε to a number of examples


def counts(
    given: int | Iterable[int] | None, name: str, least: int, most: int = LARGEST_INTEGER
) -> list[int]:
    """The distinct values of a parameter that takes one integer or several, in order."""
    if given is None:
        return []
    values = list(islice(given, MAX_VALUES + 1)) if isinstance(given, Iterable) else [given]
    if not 1 <= len(values) <= MAX_VALUES:
        raise InputError(f"{name} must have from 1 to {MAX_VALUES:,} values")
    return sorted({require_count(value, name, least, most) for value in values})


def has_full_lists(H: AnyClass, list_size: int) -> bool:
    """Whether every list has exactly ℓ labels. Theorem 3.4 is false otherwise."""
    return (H.lengths if isinstance(H, ListClass) else {1}) <= {list_size}


class Search:
    """Upper bounds on dimensions, which are exact unless a search stops. Every formula grows with them."""

    def __init__(self, time_limit: float | None) -> None:
        self.time_limit = time_limit
        self.notes: list[str] = []

    def upper(self, H: AnyClass, list_size: int, kind: str = "ds") -> int:
        found = timed(kind, H, list_size, self.time_limit)
        if found.lower < found.upper:
            known = f"{found.name} from {found.lower} to {found.upper}"
            self.notes.append(f"{found.stopped}: {known}, so the bounds use {found.upper}.")
        return found.upper

    def take_notes(self) -> tuple[str, ...]:
        notes, self.notes = tuple(self.notes), []
        return notes


@dataclass(frozen=True)
class Setting:
    """Parameters, given or measured. A class that is known adds its `rows` and its `graph_dimension`."""

    coordinates: int | None
    alphabet_size: int
    list_size: int
    dimension: int
    natarajan_dimension: int | None
    full_lists: bool
    rows: int | None = None
    graph_dimension: int | None = None

    @cached_property
    def ds_bound(self) -> int | None:
        """None without n, or past MAX_DIGITS."""
        if self.coordinates is None:
            return None
        parameters = self.coordinates, self.alphabet_size, self.list_size, self.dimension
        return None if bound_digits(*parameters)[0] > MAX_DIGITS else ds_bound(*parameters)

    @cached_property
    def natarajan_bound(self) -> int | None:
        if self.coordinates is None or self.natarajan_dimension is None:
            return None
        parameters = self.coordinates, self.alphabet_size, self.list_size, self.natarajan_dimension
        return None if bound_digits(*parameters)[1] > MAX_DIGITS else natarajan_bound(*parameters)

    @property
    def predictors(self) -> int | None:
        """N or more. The DS bound counts rows of single labels, and so counts predictors only for ℓ = 1."""
        return self.rows or (self.ds_bound if self.list_size == 1 else None)

    @cached_property
    def loss_dimensions(self) -> dict[str, int]:
        """Each bound that applies to the VC dimension of the losses, by where it comes from."""
        d, ell, k, found = self.dimension, self.list_size, self.alphabet_size, {}
        if self.graph_dimension is not None:
            found["the graph dimension"] = self.graph_dimension
        if self.predictors is not None:
            found["log₂ of the number of rows"] = self.predictors.bit_length() - 1
        if self.coordinates is not None:
            found["n·ℓ"] = self.coordinates * ell
        if self.full_lists and ell == 1:
            found["Theorem 2.1"] = sizes.graph_dimension_bound(d, k)
        elif self.full_lists:
            found["Theorem 3.4"] = sizes.loss_dimension_bound(d, ell, k)
        return found

    @property
    def loss_dimension(self) -> int | None:
        return min(self.loss_dimensions.values(), default=None)

    def formulas(self, delta: Fraction, against: int | None = None) -> dict[str, Formula | None]:
        """For each sample size, its formula; or None where it does not apply.

        With `against`, a formula need only give a size on the right side of that number, which is quicker.
        """
        d, ell, k, N, V = (
            self.dimension,
            self.list_size,
            self.alphabet_size,
            self.predictors,
            self.loss_dimension,
        )
        hoeffding = None if N is None else partial(sizes.hoeffding_examples, N, delta=delta)
        vc = None if V is None else partial(sizes.vc_examples, V, delta=delta, against=against)
        uniform = [formula for formula in (hoeffding, vc) if formula]
        return {
            "finite_class": None if N is None else partial(sizes.finite_class_size, N, delta=delta),
            "algorithm_1": partial(sizes.expected_error_size, d),
            "algorithm_2": lambda epsilon: sizes.amplified_size(d, epsilon, delta).total,
            "algorithm_2_paper": lambda epsilon: sizes.paper_amplified_size(d, ell, k, epsilon, delta).total,
            "three_stages": lambda epsilon: sizes.three_stage_parts(d, epsilon, delta, against).total,
            "erm": (lambda epsilon: min(size(epsilon / 2) for size in uniform)) if uniform else None,
            "hoeffding": hoeffding,
            "vc": vc,
        }
