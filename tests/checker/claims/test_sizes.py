"""A witness has exactly the size that is claimed, and an open label has enough patterns for a cube."""

import pytest

from tests.checker.claims.test_close_calls import claim
from tests.checker.core.building import HEXAGON, certificate, rejected, verified


@pytest.mark.parametrize(("coordinates", "sides"), [([0, 1], 1), ([0], 2), ([0, 1], 2), ([], 0)])
def test_a_cube_has_a_coordinate_and_a_side_for_each_unit_of_its_value(coordinates, sides):
    def line(coordinates, sides):
        witness = claim("natarajan-at-least", 1, coordinates=coordinates, labels=[[0, 1]] * sides)
        return certificate([[0, 0], [1, 1]], witness)

    verified(line([0], 1))
    rejected(
        line(coordinates, sides), f"{len(coordinates)} coordinates and {sides} sides, but the value is 1"
    )


@pytest.mark.parametrize(("coordinates", "labels"), [([0, 1], 1), ([0], 2), ([0, 1], 2), ([], 0)])
def test_a_pivot_has_a_coordinate_and_a_label_for_each_unit_of_its_value(coordinates, labels):
    def line(coordinates, labels):
        witness = claim("graph-at-least", 1, coordinates=coordinates, pivot=[0] * labels)
        return certificate([[0, 0], [1, 1]], witness)

    verified(line([0], 1))
    rejected(line(coordinates, labels), f"and {labels} pivot labels, but the value is 1")


def test_six_patterns_on_three_later_directions_do_not_keep_a_label_open():
    """Two labels of the hexagon share one pattern, and so 1·3·2 here, where a cube needs 2³."""
    rows = [[*row, a, b] for row in HEXAGON for a in range(3) for b in range(2)]

    def closed_by(*labels):
        tree = [[0, [[1, [[2, [{"coordinate": 3, "labels": list(labels)}]]]]]]]
        return certificate(rows, claim("natarajan-at-most", 3, tree=tree))

    verified(closed_by(0, 1))
    rejected(closed_by(0), "a case still open")
