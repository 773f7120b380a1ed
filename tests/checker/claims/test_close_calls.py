"""Cases worked out by hand, each of which a one-character slip in a rule would get wrong."""

import pytest

from tests.checker.core.building import (
    HEXAGON,
    certificate,
    changed,
    cube,
    rejected,
    undecided,
    verified,
)


def claim(kind, value, ell=1, **proof):
    size = {} if kind.startswith("graph") else {"list_size": ell}
    return {"kind": kind, **size, "value": value, "proof": proof}


def about_lists(rows, *claims):
    return changed(certificate(rows, *claims, k=4), "class.kind", "list-predictors")


def test_exponential_reach_counts_every_pattern():
    few_labels_first = [[0, 0, 0], [0, 1, 1], [1, 0, 2], [1, 2, 1]]
    rejected(certificate(few_labels_first, claim("exponential-at-most", 1, tree=[0])), "by 0 is not empty")
    cells_of_two = [[0, 0], [0, 1], [1, 0], [1, 2]]
    rejected(certificate(cells_of_two, claim("exponential-at-most", 1, tree=[[0, [1]]])), "by 1 is not empty")


def test_exponential_reach_counts_no_coordinate_twice():
    box = [[a, b, c] for a, b in cube(2, 2) for c in range(4)]  # 2·4 patterns on two coordinates, not 3²
    verified(certificate(box, claim("exponential-at-most", 1, ell=2, tree=[2, 0])))
    verified(certificate(box, claim("exponential-at-most", 1, ell=2, tree=[2, 0, 1])))


def test_an_exponential_witness_has_no_spare_coordinate():
    spare = claim("exponential-at-least", 1, coordinates=[0, 1])
    rejected(certificate(HEXAGON, spare), "has 2 coordinates, but the value is 1")


def test_a_label_with_patterns_to_spare_is_open():
    tree = [[0, [{"coordinate": 1, "labels": []}]]]
    rejected(certificate(cube(2, 3), claim("natarajan-at-most", 1, tree=tree)), "a case still open")


def test_labels_go_on_into_the_next_direction():
    """Both labels of the first coordinate carry the hexagon, in which no two labels share two patterns."""
    prism = [[a, *row] for a in range(2) for row in HEXAGON]
    tree = [[0, [[1, [{"coordinate": 2, "labels": [0, 1, 0, 1]}]]]]]
    verified(certificate(prism, claim("natarajan-at-most", 2, tree=tree)))


@pytest.mark.parametrize(
    ("coordinates", "pivot", "reason"),
    [
        ([0, 0, 1], [0, 0, 0], "must strictly increase"),
        ([0, 0, 1], [0, 1, 0], "on only 4 of the 8 subsets"),
        ([0, 0, 1, 1, 2], [0, 1, 0, 1, 0], "8 rows are too few to shatter 5 points"),
    ],
)
def test_a_graph_witness(coordinates, pivot, reason):
    witness = claim("graph-at-least", len(pivot), coordinates=coordinates, pivot=pivot)
    rejected(certificate(cube(3, 2), witness), reason)


def test_the_limit_on_the_cells_of_a_graph_tree(monkeypatch):
    rows = [[[0] * a for a in row] for row in cube(4, 2)]
    file = about_lists(rows, claim("graph-at-most", 3, tree=[[0, [[1, [[2, [3]]]]]]]))
    monkeypatch.setattr("checker.claims.compute.halving.ROW_SET_BITS", 16 * 16)  # 16 parts of 16 bits
    rejected(file, "refining by 3 is not empty")
    monkeypatch.setattr("checker.claims.compute.halving.ROW_SET_BITS", 16 * 16 - 1)
    undecided(file, "the bits of the cells in one case, which is 255")


@pytest.mark.parametrize(
    ("ell", "patterns", "reason"),
    [
        (1, [[0, [0, 0], 0]], "a witness is [row, pattern]"),
        (1, [[0, [0, 0]], [2, [1, 0]], [1, [0, 1]], [3, [1, 1]]], "patterns must strictly increase"),
        (1, [[0, [0, 0]], [1, [0, 1]]], "has 0 neighbours in direction 0, and needs 1"),
        (2, [[0, [0, 0]]], "has 0 neighbours in direction 0, and needs 2"),
    ],
)
def test_a_list_witness(ell, patterns, reason):
    square = [[[a], [b]] for a, b in cube(2, 2)]
    witness = claim("list-ds-at-least", 2, ell, coordinates=[0, 1], patterns=patterns)
    rejected(about_lists(square, witness), reason)


def test_a_class_of_empty_lists():
    verified(about_lists([[[], []]], claim("list-ds-at-most", 1, tree=[0])))
    longer = about_lists([[[]], [[0], []]], claim("list-ds-at-most", 1, tree=[]))
    rejected(longer, "row 1 must have 1 lists")


def test_an_edge_of_a_density_proof():
    def line(*edge):
        density = claim("density", "1/2", rows=[0, 1], edges=[[0, [0, 1], *edge]]) | {"max_outdegree": 1}
        return certificate([[0], [1]], density)

    verified(line([0], [1, 1]))
    rejected(line([0], [1, 1], []), "edge 0 must have 4 parts")
    rejected(line([], [1, 1]), "must keep 1 of the rows [0, 1], not []")
