"""One measure of one class, from its record to the result that a user gets."""

from collections.abc import Sequence

from certify.dimensions.prover import AnyClass, Bounds, Effort, Prover
from certify.dimensions.sparse import written_as_sets
from certify.labels.conversion import ClassLike, as_class
from certify.measures.record import Measure
from certify.measures.results import Dimension
from certify.measures.table import dimensions_of
from certify.model.certificate import Certificate
from certify.model.list_classes import ListClass
from certify.running.clock import Clock, OutOfTime, PastLimit
from certify.running.runner import Runner
from certify.support.errors import InputError
from certify.support.parameters import require_list_size

ADOPTING_SECONDS = 1.0  # past the time limit, for a stopped search to take over a smaller measure's witness


def class_and_list_size(
    rows: ClassLike, list_size: int | None, alphabet_size: int | None = None
) -> tuple[AnyClass, int]:
    """The list size is 1 unless it is given, or the class has longer lists."""
    if isinstance(C := getattr(rows, "hypotheses", rows), ListClass):
        if alphabet_size not in (None, C.alphabet_size):
            raise InputError("give the alphabet size of list predictors to as_list_class or read_list_class")
        return C, C.list_size(list_size)
    return as_class(rows, alphabet_size), 1 if list_size is None else require_list_size(list_size)


def measure_named(kind: str, H: AnyClass) -> Measure:
    measures = dimensions_of(H)
    if kind not in measures:
        cells = "list predictors" if isinstance(H, ListClass) else "single labels"
        raise InputError(f"the dimensions of a class of {cells} are {', '.join(measures)}, not {kind}")
    return measures[kind]


def timed(kind: str, H: AnyClass, list_size: int, time_limit: float | None) -> Dimension:
    """A dimension without a certificate, or bounds on it if the time runs out."""
    with Runner(clock=Clock(time_limit)) as runner:
        return measured(measure_named(kind, H), H, list_size, Effort(runner))


def measured(
    measure: Measure,
    H: AnyClass,
    list_size: int,
    effort: Effort,
    *,
    certificate: bool = False,
    form: str | None = None,
    smaller: Sequence[Dimension] = (),
    larger: Sequence[Dimension] = (),
) -> Dimension:
    """Search for the measure, given what is known of those that are never `smaller`, or never `larger`."""
    as_sets = written_as_sets(H, form) and measure.for_sets
    if form == "sets" and not as_sets:
        raise InputError(f"a certificate that holds sets has the kind ds, not {measure.name}")
    held = _as_table(H) if certificate and not as_sets else H
    prover = measure.prover(held, list_size)
    upper = min([prover.ceiling, *(other.upper for other in larger)])
    bounds = prover.settle(effort, proving=certificate, known=Bounds(0, upper, prover.reach(0, effort)))
    for other in smaller:
        if other.lower > bounds.lower:
            bounds = _raised(bounds, prover, other)
    proof = None
    with bounds.reported_on_interrupt():
        if certificate:
            proof = Certificate(held, measure.claims(prover, list_size, bounds)).verified()
        witness = prover.witness(bounds)
    name = measure.heading(list_size)
    return Dimension(
        measure.name, list_size, bounds.lower, bounds.upper, witness, proof, bounds.stopped, name, H
    )


def _raised(bounds: Bounds, prover: Prover, smaller: Dimension) -> Bounds:
    """A search that stopped short of a smaller measure may still make its example from that one's witness."""
    try:
        with Runner(clock=Clock(ADOPTING_SECONDS)) as runner:
            example = prover.adopt(smaller.witness, Effort(runner))
    except (OutOfTime, PastLimit):
        return bounds
    return bounds if example is None else bounds._replace(lower=smaller.lower, example=example)


def _as_table(H: AnyClass) -> AnyClass:
    """A table that is too large for a certificate is refused before the search."""
    try:
        return H.table()
    except InputError as error:
        raise InputError(
            f"{error} as a table, but one of the DS dimension can hold sets. With two labels and ℓ = 1, all "
            "the dimensions are equal"
        ) from None
