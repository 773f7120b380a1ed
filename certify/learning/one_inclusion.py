"""Algorithm 1, the one-inclusion list learner."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from certify.inclusion.edges import Edges, Indices, Mask, find_edges, gather
from certify.inclusion.flow import best_orientation
from certify.learning.samples import ListPredictor, Sample
from certify.model.classes import HypothesisClass, Labels, distinct_rows


class _Neighbourhood(NamedTuple):
    """The component of the sample's own pattern, in the graph of the class on the sample's points."""

    rows: Indices  # of the class, in order, that show a pattern of the component
    patterns: Indices  # for each of those rows, its pattern as a vertex of `edges`
    own: int
    edges: Edges


class OneInclusionPredictor:
    """The lists of Algorithm 1 for a sample that a row fits, and `prior` too. Each is found when asked for.

    The guarantee needs one orientation for each set of points, blind to which one is being tested. So the
    flow sees only what that set determines: one component of its graph, with the vertices in the order of
    the first rows that show them, and the edges in the order of their points and first vertices. Among the
    optimal orientations it leans to the patterns that most rows show.
    """

    def __init__(
        self, H: HypothesisClass, list_size: int, sample: Sample, prior: ListPredictor | None = None
    ) -> None:
        self.table, self.list_size, self.prior = H.rows, list_size, prior
        known = sample.known()
        self.points = np.array(list(known), np.intp)
        self.lists: dict[int, tuple[int, ...]] = {x: (y,) for x, y in known.items()}
        self.kept: dict[tuple[int, bytes, bytes], Indices] = {}
        self.fitting = np.flatnonzero((H.rows[:, self.points] == list(known.values())).all(axis=1))

    def __call__(self, x: int) -> tuple[int, ...]:
        if x not in self.lists:
            column = self.table[self.fitting, x]
            labels = np.unique(
                column[self._allowed(column, x)]
            )  # the sample's edge, which the prior may empty
            self.lists[x] = tuple((labels if len(labels) <= self.list_size else self._oriented(x)).tolist())
        return self.lists[x]

    def _allowed(self, column: Labels, x: int) -> Mask:
        return np.ones(len(column), bool) if self.prior is None else np.isin(column, list(self.prior(x)))

    @cached_property
    def _neighbourhood(self) -> _Neighbourhood:
        rows = np.arange(len(self.table))
        for x in self.points.tolist() if self.prior else []:
            rows = rows[self._allowed(self.table[rows, x], x)]
        projection = self.table[:, self.points][rows]
        distinct, _ = distinct_rows(projection)
        patterns = _positions(projection, distinct)
        own = patterns[rows.searchsorted(self.fitting[0])]
        edges = find_edges(distinct).larger_than(self.list_size)
        near = edges.component(own)
        numbers, edges = near.cumsum() - 1, edges.induced(near, self.list_size)
        edges = Edges(edges.vertices, self.points[edges.directions], edges.sizes, edges.members)
        return _Neighbourhood(rows[near[patterns]], numbers[patterns[near[patterns]]], numbers[own], edges)

    def _oriented(self, x: int) -> Labels:
        """The labels that the sample's edge keeps."""
        rows, patterns, _, base = self._neighbourhood
        column = self.table[rows, x]
        allowed = self._allowed(column, x)
        column = column[allowed]
        names, first, labels = np.unique(column, return_index=True, return_inverse=True)
        if len(base) == 0:  # the component is this one edge, and every orientation of it is optimal
            return np.sort(names[np.argsort(-np.bincount(labels), kind="stable")[: self.list_size]])
        # Points that split the rows alike, and sort alike among the sample's, give the very same network.
        key = int(self.points.searchsorted(x)), allowed.tobytes(), first[labels].astype(np.int32).tobytes()
        if key not in self.kept:
            self.kept[key] = self._kept(x, patterns[allowed], labels)
        return np.sort(column[self.kept[key]])

    def _kept(self, x: int, patterns: Indices, labels: Indices) -> Indices:
        """From some rows' patterns and labels at x, one of those rows for each vertex that the edge keeps."""
        _, _, own, base = self._neighbourhood
        k = labels.max() + 1
        _, first, weights = np.unique(patterns * k + labels, return_index=True, return_counts=True)
        first, weights = np.sort(first), weights[first.argsort()]
        patterns, labels = patterns[first], labels[first]  # now one entry for each vertex

        # Adding x splits each old edge by label, and turns each pattern into an edge in direction x.
        vertices, through = base.through(patterns)
        old = _lines(base.directions[through], through * k + labels[vertices], vertices)
        new = _lines(np.full(len(first), x), patterns, np.arange(len(first)))
        edges = gather(len(first), *np.concatenate((old, new), axis=1)).larger_than(self.list_size)

        near = edges.component(int(np.argmax(patterns == own)))
        edges = edges.induced(near, self.list_size)
        along = edges.directions[edges.owners] == x
        kept = edges.members[best_orientation(edges, self.list_size, weights=weights[near]) & along]
        return np.asarray(first[near][kept[patterns[near][kept] == own]])


def _positions(table: Labels, distinct: Labels) -> Indices:
    """Where each row of a table is among its distinct rows."""
    places = {row.tobytes(): i for i, row in enumerate(distinct)}
    return np.array([places[row.tobytes()] for row in table])


def _lines(directions: Indices, keys: Indices, vertices: Indices) -> Indices:
    """Incidences as `gather` takes them. Equal keys share an edge, and the vertices come in order."""
    _, first, line = np.unique(keys, return_index=True, return_inverse=True)
    return np.stack((directions, vertices[first][line], vertices))
