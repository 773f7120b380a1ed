"""The records of the teaching, recursive teaching and Littlestone dimensions."""

from collections.abc import Iterator

from certify.dimensions.littlestone import LittlestoneProver
from certify.dimensions.teaching import RecursiveTeachingProver, TeachingProver
from certify.measures.inequalities import Inequality, Ranges, exactly
from certify.measures.record import AtMost, Measure
from certify.model.bounds import ds_bound
from certify.model.classes import HypothesisClass, SetFamily


def _size_by_teaching_order(H: HypothesisClass | SetFamily, ell: int, found: Ranges) -> Iterator[Inequality]:
    """A teaching order is a peeling order, in which a row's polynomial is its indicator on its set."""
    bound = found["recursive-teaching"].through(lambda d: ds_bound(H.coordinates, H.alphabet_size, 1, d))
    yield Inequality("Section 2.2, [58]", "|H| ≤ RTD bound", exactly(len(H)), bound)


def _leaves(H: HypothesisClass | SetFamily, ell: int, found: Ranges) -> Iterator[Inequality]:
    leaves = found["littlestone"].through(lambda d: (ell + 1) ** d)
    yield Inequality("A row for each leaf", "(ℓ+1)^Ldim ≤ |H|", leaves, exactly(len(H)))


TEACHING = Measure(
    "teaching",
    "teaching dimension",
    "TD",
    TeachingProver,
    report="certify.report.teaching:TEACHING",
    encoding="certify.extremal.clauses:TEACHING",
)
RECURSIVE_TEACHING = Measure(
    "recursive-teaching",
    "recursive teaching dimension",
    "RTD",
    RecursiveTeachingProver,
    report="certify.report.teaching:RECURSIVE_TEACHING",
    encoding="certify.extremal.clauses:RECURSIVE_TEACHING",
    order=(AtMost("recursive-teaching", "teaching", "By definition"),),
    inequalities=_size_by_teaching_order,
)
LITTLESTONE = Measure(
    "littlestone",
    "{list_size}-Littlestone dimension",
    "Ldim",
    LittlestoneProver,
    report="certify.report.teaching:LITTLESTONE",
    order=(
        AtMost("ds", "littlestone", "By taking slices"),
        # Where two rows differ, one of the parts has a smaller Littlestone dimension. Teach within it.
        AtMost("recursive-teaching", "littlestone", "By teaching a part", lambda k, ell: ell == 1),
    ),
    inequalities=_leaves,
)
