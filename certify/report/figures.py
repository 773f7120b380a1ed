"""A class as a graph. Each function gives None where the format draws nothing or the graph is too large."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np

from certify.inclusion.edges import find_edges
from certify.model.classes import distinct_rows
from certify.report.document import Figure, Line, Link, Node
from certify.report.limits import GRAPH_LINKS, GRAPH_NODES, WIDE
from certify.report.subject import Subject

Arc = tuple[int, int, int]  # two rows, and the coordinate at which they differ
NODE_LETTERS = 5


def bipartite(
    subject: Subject, rows: Sequence[int], pair: Sequence[int], steps: Mapping[int, int] | None = None
) -> Figure | None:
    """The labels of two coordinates, with one edge for each of these rows."""
    if not subject.limits.draws or len(rows) > GRAPH_LINKS:
        return None
    names, (i, j) = subject.names, pair
    edges = subject.H.rows[np.ix_(rows, pair)].tolist()
    vertices = sorted({(side, edge[side]) for edge in edges for side in (0, 1)})
    if len(vertices) > GRAPH_NODES:
        return None
    place = {vertex: index for index, vertex in enumerate(vertices)}
    nodes = [Node(names.plain_label(pair[side], v), side=side) for side, v in vertices]
    links = [
        Link(place[0, a], place[1, b], 0, _title(subject, u, pair), steps[u] if steps else None)
        for u, (a, b) in zip(rows, edges, strict=True)
    ]
    caption = "The bipartite graph. Each row is an edge, and two rows are neighbours if they share a vertex."
    return Figure(nodes, links, caption, sides=(names.plain_coordinate(i), names.plain_coordinate(j)))


def one_inclusion(
    subject: Subject, rows: Sequence[int], coordinates: Sequence[int], steps: Mapping[int, int] | None = None
) -> Figure | None:
    """These rows, whose projections are distinct, with a line between each two neighbours."""
    if not subject.limits.draws or len(rows) > GRAPH_NODES:
        return None
    patterns, first = distinct_rows(subject.H.rows[np.ix_(rows, coordinates)])
    edges = find_edges(patterns)
    arcs = [
        (rows[first[a]], rows[first[b]], coordinates[i])
        for i, members in zip(edges.directions.tolist(), edges.split(edges.members), strict=True)
        for a, b in combinations(members, 2)
    ]
    caption = "The one-inclusion graph. A line joins two neighbours, and its colour is their direction."
    return graph(subject, rows, coordinates, arcs, caption, steps=steps)


def graph(
    subject: Subject,
    rows: Sequence[int],
    coordinates: Sequence[int],
    arcs: Sequence[Arc],
    caption: str,
    *,
    steps: Mapping[int, int] | None = None,
    marked: Iterable[int] = (),
    directed: bool = False,
) -> Figure | None:
    """Each vertex shows its pattern where all of them fit, and otherwise its step or its row's index."""
    if not (subject.limits.draws and len(rows) <= GRAPH_NODES and 0 < len(arcs) <= GRAPH_LINKS):
        return None
    names, chosen, place = subject.names, set(marked), {u: index for index, u in enumerate(rows)}
    words = [[names.plain_label(j, int(subject.H.rows[u, j])) for j in coordinates[:WIDE]] for u in rows]
    separator = "" if all(len(word) == 1 for row in words for word in row) else ","
    labels = [separator.join(row) for row in words]
    line: Line = (caption,)
    if max(map(len, labels)) > NODE_LETTERS:
        labels = [str(steps[u] if steps else u) for u in rows]
        line = (caption, f" A vertex shows the number of its {'step' if steps else 'row'}.")
    nodes = [
        Node(label, _title(subject, u, coordinates), step=steps[u] if steps else None, marked=u in chosen)
        for u, label in zip(rows, labels, strict=True)
    ]
    colours = {j: colour for colour, j in enumerate(sorted({j for _, _, j in arcs}))}
    links = [Link(place[u], place[v], colours[j], names.plain_coordinate(j)) for u, v, j in arcs]
    return Figure(
        nodes, links, line, {colour: names.coordinate(j) for j, colour in colours.items()}, directed
    )


def _title(subject: Subject, u: int, coordinates: Sequence[int]) -> str:
    labels = [subject.names.plain_label(j, int(subject.H.rows[u, j])) for j in coordinates[:WIDE]]
    return f"row {u}: ({', '.join(labels)}{', …' if len(coordinates) > WIDE else ''})"
