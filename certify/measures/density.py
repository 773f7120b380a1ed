"""The maximum ℓ-density as a measure, so that `find` can bound it. Its values are fractions."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from certify.dimensions.prover import Bounds, Effort, Proof, Prover
from certify.inclusion.edges import find_edges
from certify.inclusion.flow import densest, distribute, heaviest
from certify.measures.inequalities import Number
from certify.measures.record import AtMost, Measure
from certify.model.classes import HypothesisClass


class DensityProver(Prover):
    """An example is a subclass. The flows find the density itself, so they serve for every value."""

    def __init__(self, H: HypothesisClass, list_size: int) -> None:
        self.ell, self.ceiling = list_size, H.coordinates
        self.edges = find_edges(H.rows).larger_than(list_size)

    @cached_property
    def _densest(self) -> tuple[Any, list[int]]:
        density, rows = densest(self.edges, self.ell, lambda _: None)
        return density, rows.tolist()

    def reach(self, value: Number, effort: Effort) -> list[int] | None:
        if value == 0:
            return [0]
        density, rows = self._densest
        return rows if density >= value else None

    def proof(self, example: list[int]) -> Proof:
        return {"rows": example}

    def refute(self, value: Number, effort: Effort) -> Proof | None:
        edges, (density, _) = self.edges, self._densest
        if density > value:
            return None
        shares = distribute(edges, heaviest(edges, self.ell), density).shares
        entries = zip(edges.directions.tolist(), edges.split(edges.members), edges.split(shares), strict=True)
        return {"denominator": density.denominator, "edges": [list(entry) for entry in entries]}

    def narrow(self, known: Bounds, effort: Effort, proving: bool) -> Iterator[Bounds]:
        density, rows = self._densest
        yield Bounds(density, density, rows, self.refute(density, effort) if proving else None)


DENSITY = Measure(
    "density",
    "maximum {list_size}-density",
    "MD",
    DensityProver,
    report="certify.report.sections.density:BOUNDS",
    order=(AtMost("density", "ds"),),
    is_dimension=False,
    is_fractional=True,
)
