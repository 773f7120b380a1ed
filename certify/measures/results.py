"""A dimension that has been found, with its witness."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from certify.dimensions.prover import AnyClass, Witness
from certify.dimensions.rule import Cube, Shattered
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.list_classes import ListClass
from certify.model.peeling import peel
from certify.support.display import Displayed, Fields


@dataclass(frozen=True)
class Dimension(Displayed):
    """The dimension is from `lower` to `upper`, which are equal unless the search `stopped` early.

    `witness` shows why, in the terms of its `kind`.
    """

    kind: str
    list_size: int
    lower: int
    upper: int
    witness: Witness
    certificate: Certificate | None
    stopped: str | None
    name: str
    hypotheses: AnyClass = field(repr=False, compare=False)

    @property
    def coordinates(self) -> tuple[int, ...]:
        """A shattered set of size `lower`. It is empty for a kind that is not about shattered sets."""
        return self.witness.coordinates if isinstance(self.witness, Shattered) else ()

    @property
    def cube(self) -> Cube | None:
        """For "natarajan", the labels of a cube at each of the `coordinates`."""
        return self.witness.cube if isinstance(self.witness, Shattered) else None

    @property
    def pivot(self) -> tuple[int, ...] | None:
        """For the graph dimensions, the pivot's label at each of the `coordinates`."""
        return self.witness.pivot if isinstance(self.witness, Shattered) else None

    @cached_property
    def pseudo_cube(self) -> HypothesisClass | None:
        """The largest (ℓ+1)-pseudo-cube on `coordinates`, with the class's k and names. Only "ds" has one.

        >>> from certify import dimension
        >>> list(dimension([[0, 0], [0, 1], [1, 0], [1, 1], [2, 2]]).pseudo_cube)
        [(0, 0), (0, 1), (1, 0), (1, 1)]
        """
        if self.kind != "ds":
            return None
        H, points = self.hypotheses, list(self.coordinates)
        if isinstance(H, SetFamily):  # with two labels, a pseudo-cube is the whole cube
            patterns = set(product((0, 1), repeat=len(points)))
        elif isinstance(H, ListClass):
            patterns = set(H.patterns(points))
        else:
            patterns = set(map(tuple, H.rows[:, points].tolist()))
        return HypothesisClass.from_labels(
            list(patterns - peel(patterns, self.list_size).keys()),
            H.alphabet_size,
            H.coordinate_names and [H.coordinate_names[j] for j in points],
            H.label_names and [H.label_names[j] for j in points],
        )

    def fields(self) -> Fields:
        exact = self.lower == self.upper
        value = str(self.lower) if exact else f"at least {self.lower} and at most {self.upper}"
        return [(self.name, value), *self.witness.fields(self.hypotheses)]
