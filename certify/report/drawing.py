"""Where the vertices and edges of a figure go, in pixels. No edge meets a vertex other than its two ends."""

from dataclasses import dataclass

from certify.report.document import Figure, Matrix
from certify.report.names import width

Point = tuple[float, float]
RADIUS = 22  # of a vertex
CLEARANCE = 14  # between an edge and a vertex that it passes: more than an arrowhead is long
LETTER = 7.6  # the width of one, beside a vertex of a bipartite graph
INCH = 72  # Graphviz takes sizes in inches, and gives places in points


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
    """Graphviz's neato places the vertices, and leads each edge round those in its way."""
    import pygraphviz

    length = 1.15 * max(1, (len(figure.links) / 16) ** 0.3)  # a dense graph needs more room
    graph = pygraphviz.AGraph(
        splines="true", overlap="voronoi", sep=f"+{CLEARANCE + 5}", esep=f"+{CLEARANCE}", start=1, pack=8
    )
    graph.node_attr.update(shape="circle", label="", fixedsize="true", width=(2 * RADIUS + 2) / INCH)
    graph.add_nodes_from(range(len(figure.nodes)))
    graph.add_edges_from(((link.source, link.target) for link in figure.links), len=length)
    graph.layout("neato")
    margin = 4
    left, top, right, bottom = map(float, graph.graph_attr["bb"].split(","))

    def places(part: pygraphviz.Node | pygraphviz.Edge) -> list[Point]:
        pairs = (pair.split(",") for pair in part.attr["pos"].split())
        return [(float(x) - left + margin, float(y) - top + margin) for x, y in pairs]

    points = [places(graph.get_node(u))[0] for u in range(len(figure.nodes))]
    paths = []
    for link in figure.links:
        start, *rest = (f"{x:.1f} {y:.1f}" for x, y in places(graph.get_edge(link.source, link.target)))
        paths.append(f"M{start}C{' '.join(rest)}")
    return Drawing(right - left + 2 * margin, bottom - top + 2 * margin, points, paths)


def pixels(matrix: Matrix, entry: str) -> str:
    """An SVG path over the cells of a picture that hold this entry.

    >>> pixels(Matrix([1, 2], [["1", "0"], ["1", "1"]], picture=True), "1")
    'M0 0h1v1h-1zM0 1h2v1h-2z'
    """
    return "".join(
        f"M{x} {y}h{length}v1h-{length}z" for y, x, length, value in matrix.runs() if value == entry
    )
