"""Lowering the number of high factors: the paper's induction step, used only where it is needed.

Take a set T of a term's indicators, with pattern u. Keep the unpeeled rows that no other factor
sends to 0, project them onto T, and peel. If u leaves in direction i, then on those rows

    [x_T = u] = [x_(T-i) = u] · L(x_i) - Σ L(w_i) · [x_T = w]

where the low factor L is 1 at u_i and 0 at the last ℓ-1 of u's neighbours to leave, and w runs over the other
neighbours in direction i. They all left earlier, so unfolding ends, in terms with one high factor fewer.
"""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations
from math import inf, prod
from typing import cast

import numpy as np
from numpy.typing import NDArray

from certify.model.classes import HypothesisClass
from certify.model.fields import Element, Field
from certify.model.peeling import Departure, Pattern, peel
from certify.sauer.polynomials import Factor, Product, PseudoCubeFound, high_coordinates, low_factor

Polynomial = dict[Product, Element]


class Rewriter:
    def __init__(self, H: HypothesisClass, list_size: int, degree: int, field: Field) -> None:
        self.columns = np.ascontiguousarray(H.rows.T)
        self.binary = H.alphabet_size == 2
        self.list_size, self.degree, self.field = list_size, degree, field
        self.one, self.zero = field.element(1), field.element(0)
        self.unfold = lru_cache(2**12)(self._unfold)  # products of classes meet the same projections often

    def rewrite(self, product: Product, remaining: NDArray[np.bool_]) -> Polynomial:
        """Terms with at most `degree` high factors, whose sum equals the product on the remaining rows."""
        terms: Polynomial = {product: self.one}
        for _ in range(len(high_coordinates(product)) - self.degree):
            lowered: Polynomial = {}
            for old, coefficient in terms.items():
                for new, weight in self._lower(old, remaining):
                    lowered[new] = lowered.get(new, self.zero) + coefficient * weight
            terms = {new: coefficient for new, coefficient in lowered.items() if coefficient != self.zero}
        return terms

    def _lower(self, product: Product, remaining: NDArray[np.bool_]) -> Iterator[tuple[Product, Element]]:
        indicators = [factor for factor in product if len(factor) == 2]
        for j, _, roots in (factor for factor in product if len(factor) == 3):
            for root in roots:
                remaining = remaining & (self.columns[j] != root)
        # For each row, the set of indicators that it fails, as bits.
        bit = np.min_scalar_type(1 << len(indicators)).type
        failed = np.zeros(len(remaining), bit)
        for place, (j, v) in enumerate(indicators):
            failed += (self.columns[j] != v) * bit(1 << place)
        for T in self._choices(failed[remaining], len(indicators)):
            chosen = [indicators[place] for place in T]
            coordinates = [j for j, _ in chosen]
            (rows,) = np.nonzero(remaining & (failed & ~bit(sum(1 << place for place in T)) == 0))
            patterns = frozenset(zip(*(self.columns[j, rows].tolist() for j in coordinates), strict=True))
            if (unfolded := self.unfold(patterns, tuple(v for _, v in chosen))) is not None:
                others = [factor for factor in product if factor not in chosen]
                for local, weight in unfolded:
                    moved = cast(list[Factor], [(coordinates[f[0]], *f[1:]) for f in local])
                    yield tuple(sorted(others + moved)), weight
                return
        raise PseudoCubeFound(high_coordinates(product))

    def _choices(self, failed: NDArray[np.integer], count: int) -> Iterator[tuple[int, ...]]:
        """Sets T to try, smallest first: a small one keeps the number of terms down."""
        if not self.binary:
            for size in range(1, count + 1):
                yield from combinations(range(count), size)
            return
        # The only binary pseudo-cube is the whole cube, so u peels just when some pattern on T is missing.
        (missing,) = np.nonzero(np.bincount(failed, minlength=1 << count)[1:] == 0)
        if len(missing):
            T = int(missing[np.bitwise_count(missing + 1).argmin()]) + 1
            yield tuple(place for place in range(count) if T >> place & 1)

    def _unfold(self, patterns: frozenset[Pattern], u: Pattern) -> list[tuple[Product, Element]] | None:
        """The indicator of u among the patterns, with a low factor in every term. None if u never leaves."""
        departures = peel(sorted(patterns), self.list_size)
        if u not in departures:
            return None
        terms = []
        weights, latest_first = {u: self.one}, [(-departures[u].time, u)]
        while latest_first:
            _, p = heappop(latest_first)
            product, roots, earlier = leaving(p, departures, self.list_size)
            terms.append((product, weights[p]))
            i, label = departures[p].direction, self.field.element
            for w in earlier:
                ratios = ((label(w[i]) - label(a)) / (label(p[i]) - label(a)) for a in roots)
                if w not in weights:
                    heappush(latest_first, (-departures[w].time, w))
                weights[w] = weights.get(w, self.zero) - prod(ratios, start=weights[p])
        return terms


def leaving(
    p: Pattern, departures: dict[Pattern, Departure], list_size: int
) -> tuple[Product, list[int], list[Pattern]]:
    """The product [x_(-i) = p] · L(x_i) of a pattern that leaves in direction i, the roots of L, and the
    neighbours on which the product is not 0, which all leave before p."""
    _, i, line = departures[p]
    neighbours = [w for w in line if w != p]
    neighbours.sort(key=lambda w: departures[w].time if w in departures else inf, reverse=True)
    roots = [w[i] for w in neighbours[: list_size - 1]]
    indicators = tuple(enumerate(p))
    product = indicators[:i] + low_factor(i, p[i], roots) + indicators[i + 1 :]
    return product, roots, neighbours[list_size - 1 :]
