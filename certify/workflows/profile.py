"""A class at a glance: its dimensions and density, and both sides of each of the paper's inequalities."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from certify.dimensions.prover import AnyClass, Effort
from certify.dimensions.spanning import spanning_degree
from certify.dimensions.sparse import written_as_sets
from certify.inclusion.graph import one_inclusion_graph
from certify.inclusion.orientation import orient
from certify.inclusion.shifting import shifting_fixed_point
from certify.labels.conversion import ClassLike
from certify.measures.inequalities import Inequality, Range, exactly
from certify.measures.measuring import class_and_list_size, measured
from certify.measures.results import Dimension
from certify.measures.table import dimensions_of, never_below, order_among
from certify.model.bounds import ds_bound
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass
from certify.model.fields import Field
from certify.model.list_classes import ListClass
from certify.model.size_bound import is_maximum, maximum_in_words
from certify.running.clock import Clock
from certify.running.runner import Runner
from certify.sauer.construction import sauer_claim
from certify.sauer.polynomials import PseudoCubeFound
from certify.support.display import Displayed, Fields
from certify.support.errors import InputError
from certify.support.wording import worded
from certify.workflows.dimension import dimension
from certify.workflows.merge import merge

TIME_LIMIT = 10.0  # seconds, for each dimension
DENSITY_CELLS = 2**21  # the flows cannot be stopped, so they are started only on a table of this size
SHIFTING_WORK = 2**27  # rows × coordinates²: a round of shifting sorts the table once for each direction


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
    rows: ClassLike,
    list_size: int | None = None,
    *,
    time_limit: float | None = TIME_LIMIT,
    field: str | int | None = None,
    certificate: bool = False,
    form: str | None = None,
    workers: int | None = None,
) -> Profile:
    """Every dimension of a class, its maximum density, whether it is maximum, and the paper's inequalities.

    Parameters
    ----------
    rows, list_size, form, workers
        As for `dimension`.
    time_limit
        Seconds for each search, after which it gives bounds.
    field
        The order of a finite field. The profile then has the spanning degree too.
    certificate
        Whether to make one certificate of the dimensions, the density and Theorem 2.1. One that holds sets
        has the DS dimension alone.

    Returns
    -------
    Profile
        The measures, both sides of each inequality, and `notes` on what was left out.

    Raises
    ------
    InputError
        If `rows` is no class, or a parameter is not valid.

    Examples
    --------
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

    as_sets = written_as_sets(H, form)
    in_full = certificate and not as_sets
    found = _dimensions(H, ell, time_limit, workers, certificate, form)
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
    inequalities = list(_between_dimensions(H, ell, found))
    if isinstance(H, ListClass):
        inequalities += _for_lists(H, ell, found, notes)
        return Profile(ell, found, inequalities, notes, certificate=merged())

    ds, exponential = _range(found["ds"]), _range(found["exponential"])
    maximum = is_maximum(*H.shape(), ell, found["ds"].lower, found["ds"].upper)
    if ell == 1 and isinstance(H, HypothesisClass):
        shattered = set(map(tuple, H.rows[:, list(found["graph"].coordinates)].tolist()))
        inequalities += _on_a_graph_shattered_set(len(shattered), H, ell, found["graph"].lower, ds)
    if spanning is not None:
        inequalities.append(Inequality("Proof of Theorem 2.1", "spanning degree ≤ DS", exactly(spanning), ds))
    if len(H) * H.coordinates > DENSITY_CELLS:
        command = worded(python="certify.orient", command_line="`certify orient`")
        notes.append(f"the density is left out past {DENSITY_CELLS:,} cells; {command} computes it")
        return Profile(
            ell, found, inequalities, notes, maximum, spanning_degree=spanning, certificate=merged()
        )

    H = H.table()
    best, savd = orient(H, ell), exactly(one_inclusion_graph(H).shifting_average_degree(ell))
    if in_full:
        proofs.append(best.certificate)
    density, rounded = exactly(best.density), exactly(ceil(best.density))
    if len(H) * H.coordinates**2 > SHIFTING_WORK:
        notes.append("Lemmas 3.13 and 3.16 are left out: the class is past the limit for shifting")
    else:
        fixed = shifting_fixed_point(H)
        shifted = exactly(one_inclusion_graph(fixed).shifting_average_degree(ell))
        after = dimension(fixed, ell, kind="exponential", time_limit=time_limit, workers=workers)
        inequalities += [
            Inequality("Lemma 3.13", "E(H*) ≤ E", _range(after), exponential),
            Inequality("Lemma 3.16", "savd ≤ savd(H*)", savd, shifted),
        ]
    inequalities += [
        Inequality("Lemma 3.17", "savd ≤ E", savd, exponential),
        Inequality("Corollary 3.18", "MD ≤ E", density, exponential),
        Inequality("Lemma 3.20", "least out-degree ≤ ⌈MD⌉", exactly(best.max_outdegree), rounded),
        Inequality("From Theorem 2.1", "MD ≤ DS", density, ds),
    ]
    if spanning is not None:
        inequalities.append(
            Inequality("From Theorem 2.1", "MD ≤ spanning degree", density, exactly(spanning))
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


def _dimensions(
    H: AnyClass, ell: int, time_limit: float | None, workers: int | None, certificate: bool, form: str | None
) -> dict[str, Dimension]:
    """Every dimension. Each search, and then each result, is narrowed by the order among the measures."""
    measures, as_sets = dimensions_of(H), written_as_sets(H, form)
    order = order_among(measures, H.alphabet_size, ell)
    found: dict[str, Dimension] = {}
    for name, measure in measures.items():
        with Runner(workers, clock=Clock(time_limit)) as runner:
            found[name] = measured(
                measure,
                H,
                ell,
                Effort(runner, accepts_bounds=True),
                certificate=certificate and (measure.for_sets or not as_sets),
                form=form if measure.for_sets else None,
                smaller=[found[other] for other in found if name in never_below(other, order)],
                larger=[found[other] for other in never_below(name, order) if other in found],
            )
    return {
        name: replace(d, upper=min(found[other].upper for other in never_below(name, order)))
        for name, d in found.items()
    }


def _between_dimensions(H: AnyClass, ell: int, found: dict[str, Dimension]) -> Iterator[Inequality]:
    measures, ranges = dimensions_of(H), {name: _range(d) for name, d in found.items()}
    order = order_among(measures, H.alphabet_size, ell)
    for measure in measures.values():
        for pair in measure.order:
            if pair.source and pair in order:
                statement = f"{measures[pair.smaller].symbol} ≤ {measures[pair.larger].symbol}"
                yield Inequality(pair.source, statement, ranges[pair.smaller], ranges[pair.larger])
        yield from measure.inequalities(H, ell, ranges)


def _title(found: Dimension) -> str:
    """The name with its symbol, unless the symbol is a phrase that explains itself."""
    symbol = dimensions_of(found.hypotheses)[found.kind].symbol
    return found.name if " " in symbol else f"{found.name} ({symbol})"


def _range(found: Dimension) -> Range:
    return Range(found.lower, found.upper)


def _on_a_graph_shattered_set(patterns: int, H: AnyClass, ell: int, g: int, ds: Range) -> list[Inequality]:
    """The two counts in the proof of Theorem 3.4, for g distinct points S and lists of exactly ℓ labels."""
    least, count = Fraction((2 * ell * ell) ** g, 4 * (2 * ell - 1) ** g), exactly(patterns)
    most = ds.through(lambda d: ell**g * (g * H.alphabet_size) ** d)
    return [
        Inequality("Lemma 3.25", "(2ℓ²/(2ℓ-1))^g / 4 ≤ patterns on S", exactly(least), count),
        Inequality("Proof of Theorem 3.4", "patterns on S ≤ ℓ^g (gk)^DS", count, most),
    ][: 2 if g else 1]


def _for_lists(C: ListClass, ell: int, found: dict[str, Dimension], notes: list[str]) -> Iterator[Inequality]:
    ds, distinct = _range(found["ds"]), found["graph-distinct"]
    try:
        if C.lengths <= {ell}:
            patterns = len(C.patterns(distinct.coordinates))
            yield from _on_a_graph_shattered_set(patterns, C, ell, distinct.lower, ds)
        else:
            notes.append(f"Lemma 3.25 is left out: it needs every list to have exactly ℓ = {ell} labels")
        size, n, k = exactly(len(C.patterns(range(C.coordinates)))), C.coordinates, C.alphabet_size
        yield Inequality(
            "Theorem 2.1", "patterns ≤ DS bound", size, ds.through(lambda d: ds_bound(n, k, ell, d))
        )
    except InputError as error:
        notes.append(f"an inequality on the patterns is left out: {error}")
