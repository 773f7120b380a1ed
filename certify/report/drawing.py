"""Where the vertices and edges of a figure go, in pixels. No edge meets a vertex other than its two ends."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from certify.report.document import Figure, Matrix
from certify.report.names import width

Point = tuple[float, float]
Places = NDArray[np.complex128]  # points of the plane, as complex numbers
RADIUS = 22  # of a vertex
CLEARANCE = 14  # between an edge and a vertex that it passes: more than an arrowhead is long
LETTER = 7.6  # the width of one, beside a vertex of a bipartite graph
EDGE_LENGTH = 90
BENDS = [0, *(sign * step / 12 for step in range(1, 10) for sign in (1, -1))]  # as shares of an edge's length
GOLDEN_ANGLE = 2.39996


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    points: list[Point]
    paths: list[str]


def draw(figure: Figure) -> Drawing:
    return _two_columns(figure) if figure.sides else _routed(figure)


def reach(label: str) -> float:
    """How far from its vertex a label in a bipartite graph ends."""
    return round(14 + LETTER * width(label), 1)


def _two_columns(figure: Figure) -> Drawing:
    sides = [[i for i, node in enumerate(figure.nodes) if node.side == side] for side in (0, 1)]
    margins = [4 + max(reach(figure.nodes[i].label) for i in members) for members in sides]
    tallest = max(map(len, sides))
    gap = max(20, min(48, 280 // tallest))
    span = max(200, 0.7 * gap * tallest)  # a steeper edge would graze the vertex next to its end
    points = [
        (margins[0] + side * span, 14 + gap * (place + (tallest - len(members)) / 2))
        for side, members in enumerate(sides)
        for place in range(len(members))
    ]
    paths = [
        "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*points[e.source], *points[e.target]) for e in figure.links
    ]
    return Drawing(sum(margins) + span, 28 + gap * (tallest - 1), points, paths)


def _routed(figure: Figure) -> Drawing:
    """Each edge bends as little as will take it round the vertices. Where none will, the drawing grows."""
    ends = [(link.source, link.target) for link in figure.links]
    points = _placed(len(figure.nodes), ends)
    while True:
        curves = [_curve(points, u, v) for u, v in ends]
        if all(curve is not None for curve in curves):
            break
        points = points * 1.1
    drawn = [curve for curve in curves if curve is not None]
    everything = np.concatenate([points, *map(_along, drawn)])
    corner = complex(everything.real.min(), everything.imag.min()) - (RADIUS + 4) * (1 + 1j)
    size = complex(everything.real.max(), everything.imag.max()) + (RADIUS + 4) * (1 + 1j) - corner
    paths = ["M{} Q{} {}".format(*(f"{z.real:.1f} {z.imag:.1f}" for z in curve - corner)) for curve in drawn]
    return Drawing(size.real, size.imag, [(z.real, z.imag) for z in (points - corner).tolist()], paths)


def _placed(count: int, ends: list[tuple[int, int]]) -> Places:
    """The layout of Kamada and Kawai, after which vertices that are too close push each other apart."""
    import igraph

    graph = igraph.Graph(count, ends)
    start = (
        np.arange(count) * GOLDEN_ANGLE
    )  # a circle in this order has no symmetry for the layout to stick in
    layout = graph.layout_kamada_kawai(seed=np.column_stack([np.cos(start), np.sin(start)]).tolist())
    points: Places = np.array(layout.coords) @ [1, 1j] + 1e-3 * np.exp(1j * start)
    points *= EDGE_LENGTH / np.median([abs(points[u] - points[v]) for u, v in ends])
    apart = 2 * (RADIUS + CLEARANCE)
    while True:
        offsets = points[:, None] - points + 2 * apart * np.eye(count)
        if np.abs(offsets).min() >= apart:
            return points
        points = (
            points + (offsets / np.abs(offsets) * np.maximum(apart + 1 - np.abs(offsets), 0)).sum(axis=1) / 2
        )


def _curve(points: Places, u: int, v: int) -> Places | None:
    """The start, control point and end of a curve between two vertices that keeps clear of all the others."""
    others, chord = np.delete(points, [u, v]), points[v] - points[u]
    for bend in BENDS:
        control = points[u] + chord * (0.5 + bend * 1j)
        start, end = (z + (RADIUS + 1) * (control - z) / abs(control - z) for z in points[[u, v]])
        curve = np.array([start, control, end])
        if np.abs(_along(curve)[:, None] - others).min(initial=np.inf) >= RADIUS + CLEARANCE:
            return curve
    return None


def _along(curve: Places) -> Places:
    t = np.linspace(0, 1, 2 + int(abs(curve[2] - curve[0]) / 5))
    return np.asarray((1 - t) ** 2 * curve[0] + 2 * t * (1 - t) * curve[1] + t**2 * curve[2])


def pixels(matrix: Matrix, entry: str) -> str:
    """An SVG path over the cells of a picture that hold this entry.

    >>> pixels(Matrix([1, 2], [["1", "0"], ["1", "1"]], picture=True), "1")
    'M0 0h1v1h-1zM0 1h2v1h-2z'
    """
    return "".join(
        f"M{x} {y}h{length}v1h-{length}z" for y, x, length, value in matrix.runs() if value == entry
    )
