"""A dimension that has been found, with the set that is shattered."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.list_classes import ListClass
from certify.model.peeling import peel
from certify.support.display import Displayed, Fields

AnyClass = HypothesisClass | SetFamily | ListClass


@dataclass(frozen=True)
class Dimension(Displayed):
    """`coordinates` is a shattered set of size `lower`. `upper` equals it unless the search `stopped` early.

    For each of those coordinates, `cube` has the labels of a Natarajan cube and `pivot` a pivot's label.
    """

    kind: str
    list_size: int
    lower: int
    upper: int
    coordinates: tuple[int, ...]
    certificate: Certificate | None
    cube: tuple[tuple[int, ...], ...] | None
    pivot: tuple[int, ...] | None
    stopped: str | None
    name: str
    hypotheses: AnyClass = field(repr=False, compare=False)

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
        H, points = self.hypotheses, self.coordinates
        exact = self.lower == self.upper
        fields = [
            (self.name, str(self.lower) if exact else f"at least {self.lower} and at most {self.upper}"),
            ("Shattered", ", ".join(map(H.coordinate_name, points)) or "only the empty set"),
        ]
        if self.cube:
            sides = ([H.label_name(j, a) for a in side] for j, side in zip(points, self.cube, strict=True))
            fields.append(("Cube", " × ".join("{" + ", ".join(side) + "}" for side in sides)))
        if self.pivot:
            fields.append(("Pivot", ", ".join(map(H.label_name, points, self.pivot))))
        return fields
