"""The values of a step's polynomial on the rows."""

from functools import lru_cache, reduce
from operator import and_

from checker.core.compute.fields import Element, Field
from checker.core.compute.row_sets import RowSet, RowSets, members
from checker.core.compute.work import Work
from checker.core.syntax.classes import Row

Roots = tuple[int, ...]  # none at all stands for the indicator, whose roots may be too many to list
Factor = tuple[int, int, Roots]  # the coordinate j, the label v at which it is 1, and its roots
Term = tuple[Element, list[Factor]]


class Evaluator:
    """Evaluates sums of terms on some rows, in a field.

    Shortcut: a term is worked out only on the rows where none of its factors is 0. A factor is 0 exactly at
    its roots, since distinct labels are distinct in the field.
    """

    def __init__(self, rows: list[Row], field: Field, work: Work) -> None:
        self.rows, self.field, self.work = rows, field, work
        self.sets = RowSets(rows, work)
        self.showing = lru_cache(self.sets.room)(self.sets.showing)
        self.support = lru_cache(self.sets.room)(self._support)
        self.factor_at = lru_cache(2**14)(self._factor_at)

    def values(self, terms: list[Term], start: int) -> dict[int, Element]:
        """The sum of the terms on row `start` and each later row. It is 0 on a row that is left out."""
        field, sums = self.field, dict[int, Element]()
        for coefficient, factors in terms:
            supports = [self.support(*factor) for factor in factors] or [self.sets.everything]
            later = reduce(and_, supports) >> start
            price = self.sets.cost + sum([2 + len(roots) // 8 for _, _, roots in factors])
            self.work.spend(later.bit_count() * price)
            for offset in members(later):
                u = start + offset
                row = self.rows[u]
                # A factor is 1 at its own label. Within its support, an indicator meets no other.
                values = [self.factor_at(row[j], v, roots) for j, v, roots in factors if row[j] != v]
                sums[u] = field.add(sums.get(u, 0), reduce(field.multiply, values, coefficient))
        return sums

    def _support(self, j: int, v: int, roots: Roots) -> RowSet:
        """The rows on which a factor is not 0."""
        if not roots:
            return self.showing(j, v)
        return self.sets.everything ^ sum(self.showing(j, a) for a in roots)  # disjoint, so a sum is a union

    def _factor_at(self, x: int, v: int, roots: Roots) -> Element:
        """The product of (x - a)/(v - a) over the roots a."""
        field = self.field
        above = reduce(field.multiply, (field.subtract(x, a) for a in roots))
        below = reduce(field.multiply, (field.subtract(v, a) for a in roots))
        return field.multiply(above, field.invert(below))
