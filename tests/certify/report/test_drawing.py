"""No edge of a drawing meets a third vertex. test_page_faults.py measures one drawing in the browser too."""

import random
import re
from itertools import combinations

import numpy as np
import pytest

from certify.report.document import Figure, Link, Node
from certify.report.drawing import RADIUS, draw


def along(path):
    """Points a short way apart on an SVG line or quadratic curve, as complex numbers."""
    points = np.array(re.findall(r"-?[\d.]+", path), float).view(complex)
    t = np.linspace(0, 1, 400)
    if "L" in path:
        return points[0] * (1 - t) + points[1] * t
    return points @ np.array([(1 - t) ** 2, 2 * t * (1 - t), t**2])


def assert_clear(figure, radius):
    drawn = draw(figure)
    centres = np.array([complex(*point) for point in drawn.points])
    assert min(abs(a - b) for a, b in combinations(centres, 2)) > 2 * radius
    for link, path in zip(figure.links, drawn.paths, strict=True):
        points = along(path)
        distances = abs(points[:, None] - centres)
        assert (distances[0].argmin(), distances[-1].argmin()) == (link.source, link.target)
        assert np.delete(distances, [link.source, link.target], axis=1).min(initial=99) > radius + 3
        assert 0 <= points.real.min() <= points.real.max() <= drawn.width
        assert 0 <= points.imag.min() <= points.imag.max() <= drawn.height


@pytest.mark.parametrize(("vertices", "edges"), [(2, 1), (5, 10), (20, 190), (30, 20), (64, 40), (64, 200)])
def test_a_graph_is_routed_round_its_vertices(vertices, edges):
    chance = random.Random(vertices)
    pairs = chance.sample(list(combinations(range(vertices), 2)), edges)
    links = [Link(*chance.sample(pair, 2), 0) for pair in pairs]
    assert_clear(Figure([Node(str(u), "") for u in range(vertices)], links, ""), RADIUS)


@pytest.mark.parametrize(("left", "right"), [(1, 63), (4, 50), (14, 14)])
def test_a_complete_bipartite_graph_is_clear(left, right):
    nodes = [Node("0", "", side=int(u >= left)) for u in range(left + right)]
    links = [Link(a, left + b, 0) for a in range(left) for b in range(right)]
    assert_clear(Figure(nodes, links, "", sides=("a", "b")), 6)
