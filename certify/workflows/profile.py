"""A class at a glance: its dimensions and density, and both sides of each of the paper's inequalities."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Any, NamedTuple

from certify.dimensions.kinds import KINDS, AnyClass, Dimension, class_and_list_size, dimension, rules_for
from certify.dimensions.spanning import spanning_degree
from certify.dimensions.sparse import written_as_sets
from certify.inclusion.graph import one_inclusion_graph
from certify.inclusion.orientation import orient
from certify.inclusion.shifting import shifting_fixed_point
from certify.model.bounds import ds_bound, natarajan_bound
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.fields import Field
from certify.model.list_classes import ListClass
from certify.model.size_bound import is_maximum, maximum_in_words
from certify.sauer.construction import sauer_claim
from certify.sauer.polynomials import PseudoCubeFound
from certify.support.display import Displayed, Fields
from certify.support.errors import InputError
from certify.support.text import readable
from certify.support.wording import worded
from certify.workflows.merge import merge

TIME_LIMIT = 10.0  # seconds, for each dimension
DENSITY_CELLS = 2**21  # the flows cannot be stopped, so they are started only on a table of this size
SHIFTING_WORK = 2**27  # rows × coordinates²: a round of shifting sorts the table once for each direction
Number = int | Fraction


def spelled(number: Number, spell: Callable[[int], str]) -> str:
    top, bottom = Fraction(number).as_integer_ratio()
    return f"{spell(top)}/{spell(bottom)}" if bottom > 1 else spell(top)


class Range(NamedTuple):
    """Bounds on a number. They differ only where a search stopped early."""

    lower: Number
    upper: Number

    def through(self, increasing: Callable[[Any], Number]) -> "Range":
        low = increasing(self.lower)
        return Range(low, low if self.lower == self.upper else increasing(self.upper))

    def __str__(self) -> str:
        low, high = (spelled(number, readable) for number in self)
        return low if self.lower == self.upper else f"({low} to {high})"


class Inequality(NamedTuple):
    source: str
    statement: str
    left: Range
    right: Range

    @property
    def holds(self) -> bool | None:
        """Whether left ≤ right, or None if the bounds that were found in time do not tell."""
        if self.left.upper <= self.right.lower:
            return True
        return False if self.left.lower > self.right.upper else None


@dataclass(frozen=True)
class Profile(Displayed):
    """`dimensions` is by kind. What does not apply, or is past a limit, is None, and `notes` says why."""

    list_size: int
    dimensions: dict[str, Dimension]
    inequalities: list[Inequality]
    notes: list[str]
    maximum: bool | None = None
    density: Fraction | None = None
    max_outdegree: int | None = None
    spanning_degree: int | None = None
    certificate: Certificate | None = None

    def fields(self) -> Fields:
        fields = [(_title(d), str(_range(d))) for d in self.dimensions.values()]
        if self.density is not None:
            fields.append((f"Maximum {self.list_size}-density (MD)", str(self.density)))
        if self.spanning_degree is not None:
            fields.append(("Spanning degree", str(self.spanning_degree)))
        if not isinstance(H := self.dimensions["ds"].hypotheses, ListClass):
            fields.append(("Maximum class", maximum_in_words(self.maximum, H.alphabet_size)))
        return fields


def profile(
    rows: Any,
    list_size: int | None = None,
    *,
    time_limit: float | None = TIME_LIMIT,
    field: str | int | None = None,
    certificate: bool = False,
    form: str | None = None,
    workers: int | None = None,
) -> Profile:
    """Every dimension of a class, its maximum density, whether it is maximum, and the paper's inequalities.

    Each search for a dimension stops after `time_limit` seconds, with bounds. Given the order of a finite
    `field`, the profile has the spanning degree too. With `certificate` it has one certificate of all that
    can be certified: the dimensions, the density and Theorem 2.1. One that holds sets, which `form`
    settles as in `dimension`, has the DS dimension alone.

    >>> found = profile([(1, 2), (3, 2), (3, 4), (5, 4), (5, 6), (1, 6)])
    >>> found.dimensions["ds"].lower, found.density, found.maximum
    (2, Fraction(1, 1), False)
    >>> all(inequality.holds for inequality in found.inequalities)
    True
    """
    H, ell = class_and_list_size(rows, list_size)
    if field is not None and isinstance(H, ListClass):
        raise InputError("list predictors have no spanning degree; the class of their patterns has one")
    spanning = None if field is None else spanning_degree(H, ell, field=field).degree  # a refusal comes first

    find = partial(dimension, list_size=ell, time_limit=time_limit, workers=workers)
    as_sets = written_as_sets(H, form)
    in_full = certificate and not as_sets
    found = {"ds": find(H, certificate=certificate, form=form)}
    found |= {kind: find(H, kind=kind, certificate=in_full) for kind in rules_for(H) if kind != "ds"}
    proofs = [d.certificate for d in found.values() if d.certificate]
    if in_full and not isinstance(H, ListClass):
        proofs.insert(0, _theorem(H.table(), ell, found["ds"].lower))

    def merged() -> Certificate | None:
        if not certificate:
            return None
        whole = merge(*proofs)
        whole.origin = None  # it is saved as the result of a search, not as a merge of the user's files
        return whole

    notes = [f"{d.name} is not exact: {d.stopped}" for d in found.values() if d.lower < d.upper]
    if certificate and as_sets:
        notes.append("the certificate holds the family as sets, and so proves the DS dimension alone")
    if isinstance(H, ListClass):
        inequalities = list(_for_lists(H, ell, found, notes))
        return Profile(ell, found, inequalities, notes, certificate=merged())

    ds, exponential = _range(found["ds"]), _range(found["exponential"])
    inequalities = list(_between_dimensions(H, ell, found))
    maximum = is_maximum(*H.shape(), ell, found["ds"].lower, found["ds"].upper)
    if ell == 1 and isinstance(H, HypothesisClass):
        shattered = set(map(tuple, H.rows[:, list(found["graph"].coordinates)].tolist()))
        inequalities += _on_a_graph_shattered_set(len(shattered), H, ell, found["graph"].lower, ds)
    if spanning is not None:
        inequalities.append(
            Inequality("Proof of Theorem 2.1", "spanning degree ≤ DS", _exactly(spanning), ds)
        )
    if len(H) * H.coordinates > DENSITY_CELLS:
        command = worded(python="certify.orient", command_line="`certify orient`")
        notes.append(f"the density is left out past {DENSITY_CELLS:,} cells; {command} computes it")
        return Profile(
            ell, found, inequalities, notes, maximum, spanning_degree=spanning, certificate=merged()
        )

    H = H.table()
    best, savd = orient(H, ell), _exactly(one_inclusion_graph(H).shifting_average_degree(ell))
    if in_full:
        proofs.append(best.certificate)
    density, rounded = _exactly(best.density), _exactly(ceil(best.density))
    if len(H) * H.coordinates**2 > SHIFTING_WORK:
        notes.append("Lemmas 3.13 and 3.16 are left out: the class is past the limit for shifting")
    else:
        fixed = shifting_fixed_point(H)
        shifted = _exactly(one_inclusion_graph(fixed).shifting_average_degree(ell))
        inequalities += [
            Inequality("Lemma 3.13", "E(H*) ≤ E", _range(find(fixed, kind="exponential")), exponential),
            Inequality("Lemma 3.16", "savd ≤ savd(H*)", savd, shifted),
        ]
    inequalities += [
        Inequality("Lemma 3.17", "savd ≤ E", savd, exponential),
        Inequality("Corollary 3.18", "MD ≤ E", density, exponential),
        Inequality("Lemma 3.20", "least out-degree ≤ ⌈MD⌉", _exactly(best.max_outdegree), rounded),
        Inequality("From Theorem 2.1", "MD ≤ DS", density, ds),
    ]
    if spanning is not None:
        inequalities.append(
            Inequality("From Theorem 2.1", "MD ≤ spanning degree", density, _exactly(spanning))
        )
    return Profile(
        ell, found, inequalities, notes, maximum, best.density, best.max_outdegree, spanning, merged()
    )


def _theorem(H: HypothesisClass, ell: int, degree: int) -> Certificate:
    """The `sauer` claim. Its degree is higher where the search stopped short of the dimension."""
    while True:
        try:
            return Certificate(H, [sauer_claim(H, ell, degree, Field())])
        except PseudoCubeFound as found:
            degree = len(found.coordinates)


def _title(found: Dimension) -> str:
    symbol = KINDS[found.kind].symbol
    return f"{found.name} ({symbol})" if symbol else found.name


def _exactly(number: Number) -> Range:
    return Range(number, number)


def _range(found: Dimension) -> Range:
    return Range(found.lower, found.upper)


def _between_dimensions(
    H: HypothesisClass | SetFamily, ell: int, found: dict[str, Dimension]
) -> Iterator[Inequality]:
    n, k, size = H.coordinates, H.alphabet_size, _exactly(len(H))
    ds, nat, exponential, graph = (
        _range(found[kind]) for kind in ("ds", "natarajan", "exponential", "graph")
    )
    yield Inequality("Theorem 2.1", "|H| ≤ DS bound", size, ds.through(lambda d: ds_bound(n, k, ell, d)))
    bound = nat.through(lambda d: natarajan_bound(n, k, ell, d))
    yield Inequality("Section 1, corrected", "|H| ≤ Natarajan bound", size, bound)
    yield Inequality("Section 2.2", "Nat ≤ DS", nat, ds)
    yield Inequality(
        "Section 2.2, corrected",
        "(ℓ+1)^DS ≤ Natarajan bound for n = DS",
        ds.through(lambda d: (ell + 1) ** d),
        Range(*(natarajan_bound(int(s), k, ell, int(d)) for s, d in zip(ds, nat, strict=True))),
    )
    yield Inequality("Section 2.2, corrected", "DS ≤ E", ds, exponential)
    yield Inequality("Section 2.2", "DS ≤ G", ds, graph)
    # E is an integer, so rounding down loses nothing. The factor is below 2^65, and ln k has 60 digits.
    ln_k = Fraction(Context(prec=60).ln(k))
    yield Inequality(
        "Corollary 3.21", "E ≤ ⌊40 ℓ DS ln k⌋", exponential, ds.through(lambda d: int(40 * ell * d * ln_k))
    )


def _on_a_graph_shattered_set(patterns: int, H: AnyClass, ell: int, g: int, ds: Range) -> list[Inequality]:
    """The two counts in the proof of Theorem 3.4, for g distinct points S and lists of exactly ℓ labels."""
    least, count = Fraction((2 * ell * ell) ** g, 4 * (2 * ell - 1) ** g), _exactly(patterns)
    most = ds.through(lambda d: ell**g * (g * H.alphabet_size) ** d)
    return [
        Inequality("Lemma 3.25", "(2ℓ²/(2ℓ-1))^g / 4 ≤ patterns on S", _exactly(least), count),
        Inequality("Proof of Theorem 3.4", "patterns on S ≤ ℓ^g (gk)^DS", count, most),
    ][: 2 if g else 1]


def _for_lists(C: ListClass, ell: int, found: dict[str, Dimension], notes: list[str]) -> Iterator[Inequality]:
    ds, distinct = _range(found["ds"]), found["graph-distinct"]
    yield Inequality("Section 3.3.2", "G on distinct points ≤ G", _range(distinct), _range(found["graph"]))
    try:
        if C.lengths <= {ell}:
            patterns = len(C.patterns(distinct.coordinates))
            yield from _on_a_graph_shattered_set(patterns, C, ell, distinct.lower, ds)
        else:
            notes.append(f"Lemma 3.25 is left out: it needs every list to have exactly ℓ = {ell} labels")
        size, n, k = _exactly(len(C.patterns())), C.coordinates, C.alphabet_size
        yield Inequality(
            "Theorem 2.1", "patterns ≤ DS bound", size, ds.through(lambda d: ds_bound(n, k, ell, d))
        )
    except InputError as error:
        notes.append(f"an inequality on the patterns is left out: {error}")
