"""The records of the paper's dimensions, each of which is the size of a largest shattered set."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Context
from fractions import Fraction
from typing import Any

from certify.dimensions.exponential import exponential_rule
from certify.dimensions.graph import DistinctGraphRule, GraphRule
from certify.dimensions.list_ds import ListDSRule
from certify.dimensions.natarajan import natarajan_rule
from certify.dimensions.prover import Prover
from certify.dimensions.rule import Rule
from certify.dimensions.search import ShatteringProver
from certify.dimensions.shattered import shattered_sum
from certify.dimensions.sparse import ds_rule
from certify.measures.inequalities import Inequality, Range, Ranges, exactly
from certify.measures.record import AtMost, Measure
from certify.model.bounds import box_bound, ds_bound, gap_factor, natarajan_bound
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.size_bound import column_sizes

LISTING_STEPS = 2**20  # for the shattered sets in a profile: under a second


def _searching(rule: Callable[[Any, int], Rule[Any]]) -> Callable[[Any, int], Prover]:
    return lambda H, list_size: ShatteringProver(rule(H, list_size))


def _only_cubes(alphabet_size: int, list_size: int) -> bool:
    """With at most ℓ+1 labels, a pseudo-cube is a cube, and so are any (ℓ+1)^s patterns on s coordinates."""
    return alphabet_size <= list_size + 1


def _sauer(H: HypothesisClass | SetFamily, ell: int, found: Ranges) -> Iterator[Inequality]:
    bound = found["ds"].through(lambda d: ds_bound(H.coordinates, H.alphabet_size, ell, d))
    yield Inequality("Theorem 2.1", "|H| ≤ DS bound", exactly(len(H)), bound)
    sizes = column_sizes(H)
    bound = found["ds"].through(lambda d: box_bound(sizes, ell, d))
    yield Inequality("Statement I", "|H| ≤ column bound", exactly(len(H)), bound)
    listed = shattered_sum(H, ell, LISTING_STEPS)
    total = Range(listed.total, listed.total if listed.complete else bound.upper)
    yield Inequality("Statement I", "|H| ≤ sum over shattered sets", exactly(len(H)), total)


def _natarajan_bounds(H: HypothesisClass | SetFamily, ell: int, found: Ranges) -> Iterator[Inequality]:
    n, k, ds, natarajan = H.coordinates, H.alphabet_size, found["ds"], found["natarajan"]
    bound = natarajan.through(lambda d: natarajan_bound(n, k, ell, d))
    yield Inequality("Section 1, corrected", "|H| ≤ Natarajan bound", exactly(len(H)), bound)
    yield Inequality(
        "Section 2.2, corrected",
        "(ℓ+1)^DS ≤ Natarajan bound for n = DS",
        ds.through(lambda d: (ell + 1) ** d),
        Range(*(natarajan_bound(int(s), k, ell, int(d)) for s, d in zip(ds, natarajan, strict=True))),
    )
    factor = gap_factor(ell, max(column_sizes(H), default=1))
    yield Inequality("Statement G", "DS ≤ f(ℓ, k) · Nat", ds, natarajan.through(lambda d: factor * d))


def _corollary_3_21(H: HypothesisClass | SetFamily, ell: int, found: Ranges) -> Iterator[Inequality]:
    # E is an integer, so rounding down loses nothing. The factor is below 2^65, and ln k has 60 digits.
    ln_k = Fraction(Context(prec=60).ln(H.alphabet_size))
    bound = found["ds"].through(lambda d: int(40 * ell * d * ln_k))
    yield Inequality("Corollary 3.21", "E ≤ ⌊40 ℓ DS ln k⌋", found["exponential"], bound)


DS = Measure(
    "ds",
    "{list_size}-DS dimension",
    "DS",
    _searching(ds_rule),
    report="certify.report.shattering:DS",
    encoding="certify.extremal.clauses:DS",
    inequalities=_sauer,
    for_sets=True,
)
LIST_DS = Measure(
    "ds",
    "{list_size}-DS dimension",
    "DS",
    _searching(ListDSRule),
    report="certify.report.shattering:LIST_DS",
    family="list-ds",
    for_lists=True,
)
NATARAJAN = Measure(
    "natarajan",
    "{list_size}-Natarajan dimension",
    "Nat",
    _searching(natarajan_rule),
    report="certify.report.shattering:NATARAJAN",
    encoding="certify.extremal.clauses:NATARAJAN",
    order=(AtMost("natarajan", "ds", "Section 2.2"), AtMost("ds", "natarajan", applies=_only_cubes)),
    inequalities=_natarajan_bounds,
)
EXPONENTIAL = Measure(
    "exponential",
    "{list_size}-exponential dimension",
    "E",
    _searching(exponential_rule),
    report="certify.report.shattering:EXPONENTIAL",
    encoding="certify.extremal.clauses:EXPONENTIAL",
    order=(
        AtMost("ds", "exponential", "Section 2.2, corrected"),
        AtMost("exponential", "ds", applies=_only_cubes),
    ),
    inequalities=_corollary_3_21,
)
GRAPH = Measure(
    "graph",
    "graph dimension",
    "G",
    _searching(GraphRule),
    report="certify.report.shattering:GRAPH",
    encoding="certify.extremal.clauses:GRAPH",
    order=(
        AtMost("ds", "graph", "Section 2.2"),
        # With two labels, both are the VC dimension.
        AtMost("graph", "ds", applies=lambda alphabet_size, list_size: (alphabet_size, list_size) == (2, 1)),
    ),
)
LIST_GRAPH = replace(GRAPH, order=(), for_lists=True)
GRAPH_DISTINCT = Measure(
    "graph-distinct",
    "graph dimension on distinct points",
    "G on distinct points",
    _searching(DistinctGraphRule),
    report="certify.report.shattering:GRAPH_DISTINCT",
    order=(AtMost("graph-distinct", "graph", "Section 3.3.2"),),
    for_lists=True,
)
