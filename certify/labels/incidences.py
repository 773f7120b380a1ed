"""Families of sets and graphs as binary classes, kept sparse."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.labels.cells import (
    clean,
    complaint,
    confusable,
    in_order,
    is_number,
    label_name,
    no_label,
    shown,
)
from certify.labels.objects import point_text
from certify.labels.table import Row, require_few_texts
from certify.labels.unclear import unclear
from certify.model.classes import SetFamily
from certify.support.errors import InputError

_INTEGER = re.compile("0|[1-9][0-9]{0,17}")


@dataclass(frozen=True, eq=False)
class Incidences:
    """`size` sets of the named points, of which `sets[i]` holds `points[i]`. Sets may repeat."""

    sets: NDArray[np.int64]
    points: NDArray[np.int64]
    size: int
    names: Sequence[str]

    def without(self, points: Iterable[int]) -> "Incidences":
        keep = np.ones(len(self.names), bool)
        keep[list(points)] = False
        names, stays = [*compress(self.names, keep)], keep[self.points]
        return Incidences(self.sets[stays], (keep.cumsum() - 1)[self.points[stays]], self.size, names)

    def turned(self) -> "Incidences":
        return Incidences(self.points, self.sets, len(self.names), numerals(self.size))

    def repeats_a_point(self) -> bool:
        return len(np.unique(self.sets * len(self.names) + self.points)) < len(self.points)

    def family(self) -> SetFamily:
        if self.size == 0:
            raise InputError("there are no rows, and a class needs at least one")
        names = None if list(self.names) == numerals(len(self.names)) else self.names
        return SetFamily.from_pairs(self.sets, self.points, (self.size, len(self.names)), names)


@dataclass(frozen=True, eq=False)
class Graph:
    """Edge i joins the vertices whose places in `names` are `ends[i, 0]` and `ends[i, 1]`."""

    ends: NDArray[np.int64]
    names: Sequence[str]

    @classmethod
    def of(cls, texts: dict[Any, str], edges: Iterable[tuple[Any, Any]]) -> "Graph":
        """The graph on the keys of `texts`, whose values name them."""
        names = in_order(set(texts.values()))
        if len(names) < len(texts):
            twice = Counter(texts.values()).most_common(1)[0][0]
            raise InputError(f"two vertices are both written {shown(twice)}; relabel one of them")
        places = {name: j for j, name in enumerate(names)}
        try:
            ends = [(places[texts[u]], places[texts[v]]) for u, v in edges]
        except KeyError as stray:
            end = shown(stray.args[0])
            raise InputError(f"an edge ends at {end}, which is not declared as a node") from None
        return cls(np.array(ends, np.int64).reshape(-1, 2), names)

    def edges(self) -> int:
        """How many there are, whatever their directions and repeats."""
        pairs = np.sort(self.ends.min(axis=1) * len(self.names) + self.ends.max(axis=1))
        return int(np.count_nonzero(np.diff(pairs, prepend=-1)))

    def neighbourhoods(self, closed: bool) -> Incidences:
        (u, v), n = self.ends.T, len(self.names)
        own = np.arange(n if closed else 0)
        return Incidences(np.concatenate([u, v, own]), np.concatenate([v, u, own]), n, self.names)


def neighbourhoods(graph: Any, *, closed: bool = True) -> SetFamily:
    """The class of a graph: for each vertex v, the set N[v] of v and its neighbours.

    Parameters
    ----------
    graph
        A NetworkX graph. Directions are ignored.
    closed
        If false, the set is N(v), which holds v only if v has a loop.

    Returns
    -------
    SetFamily
        Its points are the vertices.

    Raises
    ------
    InputError
        If the graph has no vertex, or the names of two vertices cannot be told apart.

    Examples
    --------
    >>> import networkx
    >>> neighbourhoods(networkx.path_graph(3)).table().rows.tolist()
    [[0, 1, 1], [1, 1, 0], [1, 1, 1]]
    """
    texts = {vertex: point_text(vertex) for vertex in graph.nodes}
    return Graph.of(texts, graph.edges()).neighbourhoods(closed).family()


def numerals(count: int, first: int = 0) -> list[str]:
    require_few_texts(count)
    return [str(number) for number in range(first, first + count)]


def of_sets(rows: Sequence[Row], unit: str, literal: bool) -> Incidences:
    """One set for each row, and one point for each element that occurs, in sorted order."""
    cells = [*chain.from_iterable(row for _, row in rows)]
    texts = {cell: clean(cell) for cell in dict.fromkeys(cells)}
    require_few_texts(len(texts))
    if all(map(_INTEGER.fullmatch, texts.values())):  # most graphs, and faster
        names = sorted(set(texts.values()), key=int)
    else:
        for cell, text in texts.items():
            if why := None if is_number(text) else complaint(text, literal, delimited=unit == "line"):
                number, row = next(entry for entry in rows if cell in entry[1])
                place = f"{unit} {number}, column {row.index(cell) + 1}"
                raise no_label(place, text, why.split("; write")[0])
        # Single letters are left alone: a and A are two vertices as often as not.
        if not literal and (pair := confusable(t for t in texts.values() if len(t) > 1 or is_number(t))):
            doubt = f"{shown(pair[0])} and {shown(pair[1])} may be one point or two; spell them alike"
            raise unclear(doubt, provided="they are two", literal=True)
        texts = texts if literal else {cell: label_name(text) for cell, text in texts.items()}
        names = in_order(set(texts.values()))
    places = {name: j for j, name in enumerate(names)}
    index = {cell: places[text] for cell, text in texts.items()}
    points = np.fromiter(map(index.__getitem__, cells), np.int64, len(cells))
    sets = np.repeat(np.arange(len(rows)), [len(row) for _, row in rows])
    return Incidences(sets, points, len(rows), names)
