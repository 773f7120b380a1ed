"""The labellings by linear predictors, found by cutting the space of their weights into cones.

The weights that give some labelling are an open cone. Each cone is held by the lines and the extreme rays
that generate its closure, and is cut by the double description method, in integers.
"""

from collections.abc import Iterator
from functools import reduce
from math import comb, gcd, lcm
from operator import and_, mul
from typing import NamedTuple

import numpy as np

from certify.families.points import Points
from certify.support.bitsets import to_bits
from certify.support.errors import InputError

Vector = tuple[int, ...]
MAX_STEPS = 2**27  # about a minute
MAX_WEIGHTS = 2**8


class Cone(NamedTuple):
    lines: list[Vector]
    rays: dict[Vector, int]  # each with the set of the cuts so far whose hyperplanes it lies on
    cuts: int


def _dot(u: Vector, v: Vector) -> int:
    return sum(map(mul, u, v))


def _onto(hyperplane: Vector, v: Vector, along: Vector) -> Vector:
    """v moved onto the hyperplane in the direction `along`, which is on its positive side."""
    own, other = _dot(hyperplane, along), _dot(hyperplane, v)
    moved = [own * x - other * y for x, y in zip(v, along, strict=True)]
    divisor = gcd(*moved)
    return tuple([x // divisor for x in moved])


def _negated(v: Vector) -> Vector:
    return tuple([-x for x in v])


def cut(cone: Cone, normal: Vector) -> Cone | None:
    """The part of the cone on the positive side of a hyperplane, or None if that has no interior."""
    lines, rays, cuts = cone
    for line in lines:
        if side := _dot(normal, line):
            along = line if side > 0 else _negated(line)
            moved = {_onto(normal, ray, along): on | 1 << cuts for ray, on in rays.items()}
            others = [_onto(normal, other, along) for other in lines if other is not line]
            return Cone(others, moved | {along: (1 << cuts) - 1}, cuts + 1)
    sides = {ray: _dot(normal, ray) for ray in rays}
    above, below = [ray for ray in rays if sides[ray] > 0], [ray for ray in rays if sides[ray] < 0]
    if not above or not below:
        return cone if above else None
    kept = {ray: on | (sides[ray] == 0) << cuts for ray, on in rays.items() if sides[ray] >= 0}
    fewest = len(normal) - len(lines) - 2
    for first in above:
        for second in below:
            # Two rays span a face if no third lies on all the hyperplanes that they share.
            shared = rays[first] & rays[second]
            if shared.bit_count() >= fewest and sum(on & shared == shared for on in rays.values()) == 2:
                kept[_onto(normal, second, first)] = shared | 1 << cuts
    return Cone(lines, kept, cuts + 1)


def _whole_space(dimension: int) -> Cone:
    return Cone([tuple(int(i == j) for i in range(dimension)) for j in range(dimension)], {}, 0)


def _homogeneous(given: Points) -> list[Vector]:
    """Each point as integers, after a 1. Features that are combinations of the ones before are left out."""
    scales = [lcm(*(x.denominator for x in feature)) for feature in zip(*given.points, strict=True)]
    points = [
        (1, *(int(x * scale) for x, scale in zip(point, scales, strict=True))) for point in given.points
    ]
    features = list(zip(*points, strict=True))
    independent: list[Vector] = []
    reduced: list[
        tuple[int, list[int]]
    ] = []  # by Gaussian elimination, each with its first place that is not 0
    for feature in features:
        rest = list(feature)
        for place, earlier in reduced:
            rest = [x * earlier[place] - rest[place] * y for x, y in zip(rest, earlier, strict=True)]
        if divisor := gcd(*rest):
            independent.append(feature)
            reduced.append((next(i for i, x in enumerate(rest) if x), [x // divisor for x in rest]))
    return list(zip(*independent, strict=True))


class _Predictors:
    """The weights of label 0 are 0, since only differences count. A vector holds those of the others."""

    def __init__(self, given: Points) -> None:
        self.given, self.points, self.k = given, _homogeneous(given), given.labels
        self.rank, self.matrix = len(self.points[0]), np.array(self.points, dtype=object).T
        self.largest = max(abs(x) for point in self.points for x in point)
        self.small = self.matrix.astype(np.int64) if self.largest < 2**63 else self.matrix
        self.steps = 0

    def beating(self, i: int, a: int, b: int) -> Vector:
        """The normal whose positive side has the weights at which label a beats label b at point i."""
        return tuple([((c == a) - (c == b)) * x for c in range(1, self.k) for x in self.points[i]])

    def leading(self, weights: Vector) -> list[int]:
        """For each label, the points at which no other label beats it."""
        fits = max(map(abs, weights)) * self.largest * self.rank < 2**63
        matrix = self.small if fits else self.matrix
        scores = np.array((0,) * self.rank + weights, matrix.dtype).reshape(self.k, -1) @ matrix
        return [to_bits(leads) for leads in scores == scores.max(axis=0)]

    def labellings(self) -> Iterator[int]:
        given = self.given
        cones: list[tuple[Cone, dict[Vector, list[int]]]] = [(_whole_space((self.k - 1) * self.rank), {})]
        while cones:
            cone, known = cones.pop()
            generators = [*cone.rays, *cone.lines, *map(_negated, cone.lines)]
            known = {v: known.get(v) or self.leading(v) for v in generators}
            # A label that leads at every generator wins throughout the interior.
            won = [
                reduce(and_, (leads[a] for leads in known.values()), given.everything) for a in range(self.k)
            ]
            self.steps += 100 + 20 * len(generators) + len(cone.rays) ** 2 * self.k
            if contested := given.everything - sum(won):
                i = (contested & -contested).bit_length() - 1
                cones += [(part, known) for a in range(self.k) if (part := self._winning(cone, i, a))]
            else:
                yield sum(map(given.painted, won, range(self.k)))

    def _winning(self, cone: Cone, i: int, a: int) -> Cone | None:
        part: Cone | None = cone
        for b in range(self.k):
            if part is not None and b != a:
                part = cut(part, self.beating(i, a, b))
        return part


def linear_labellings(given: Points) -> list[int]:
    if min(given.n, len(given.points[0]) + 1) * (given.labels - 1) > MAX_WEIGHTS:
        raise InputError(f"linear predictors with more than {MAX_WEIGHTS} weights are past the limit")
    predictors, found = _Predictors(given), []
    # Cover's count for two labels. Points in general position reach it with each pair of labels.
    halves = 2 * sum(comb(given.n - 1, i) for i in range(predictors.rank))
    given.require_room(comb(given.labels, 2) * (halves - 2) + given.labels, "in general position at least")
    given.require_room(given.labels**predictors.rank)
    for labelling in predictors.labellings():
        found.append(labelling)
        given.require_room(len(found))
        if predictors.steps > MAX_STEPS:
            raise InputError(
                f"listing the linear predictors is past the limit on work after {len(found):,} labellings. "
                "Take fewer points, features or labels"
            )
    return found
