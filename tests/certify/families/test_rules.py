"""The classes of a rule on some points, against the rule itself, a solver, and counts from geometry."""

import random
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest
import z3

import certify
from certify import InputError, families

SEEDS = pytest.mark.parametrize("seed", range(8))


def crowded_points(seed, count, features=2):
    """Points of a small grid, so that many are tied or on one line."""
    return random.Random(seed).sample(list(product(range(3), repeat=features)), count)


def tree_labellings(points, labels, depth):
    found = {(a,) * len(points) for a in range(labels)}
    below = tree_labellings(points, labels, depth - 1) if depth else ()
    for j, threshold, left, right in product(range(len(points[0])), range(3), below, below):
        found.add(tuple(left[i] if x[j] <= threshold else right[i] for i, x in enumerate(points)))
    return found


@SEEDS
@pytest.mark.parametrize(("labels", "depth"), [(2, 1), (3, 1), (2, 2), (3, 2)])
def test_trees_give_what_every_tree_gives(seed, labels, depth):
    points = crowded_points(seed, 6)
    assert set(families.trees(points, labels, depth)) == tree_labellings(points, labels, depth)


@SEEDS
def test_boxes_give_what_every_box_gives(seed):
    points, sides = crowded_points(seed, 9, 3), list(product(range(3), repeat=2))
    expected = {
        tuple(int(all(low <= a <= high for a, (low, high) in zip(x, box, strict=True))) for x in points)
        for box in product(sides, repeat=3)
    }
    assert set(families.boxes(points)) == expected


@SEEDS
@pytest.mark.parametrize(("labels", "count"), [(2, 7), (3, 4)])
def test_linear_predictors_give_the_labellings_that_z3_can_separate(seed, labels, count):
    points, solver = crowded_points(seed, count), z3.Solver()
    weights = [z3.Reals(f"u{a} v{a} b{a}") for a in range(labels)]
    scores = [[u * x + v * y + b for u, v, b in weights] for x, y in points]
    wins = [[z3.And([own > other for other in s if other is not own]) for own in s] for s in scores]
    separable = {
        row
        for row in product(range(labels), repeat=count)
        if solver.check([wins[i][a] for i, a in enumerate(row)]) == z3.sat
    }
    assert set(families.linear(points, labels)) == separable


@pytest.mark.parametrize("n", [3, 8, 25])
def test_the_counts_of_geometry(n):
    line, parabola = list(range(n)), [(x, x * x) for x in range(n)]
    assert len(families.linear(parabola)) == n * (n - 1) + 2
    assert len(families.linear([(x, 2 * x) for x in line])) == len(families.stumps(line)) == 2 * n
    assert len(families.boxes(line)) == comb(n + 1, 2) + 1
    # Cover's count, for points of space in general position.
    assert len(families.linear([(x, x**2, x**3) for x in line])) == 2 * sum(comb(n - 1, i) for i in range(4))


def test_a_point_that_is_off_a_line_by_less_than_a_float_can_hold_is_off_it():
    off = Fraction(1, 10**30)
    assert len(families.linear([(0, 0), (1, 1), (2, 2)])) == 6
    assert len(families.linear([(0, 0), (1, 1 + off), (2, 2)])) == 8


def test_a_repeated_point_counts_once_and_the_columns_say_which_points_they_are():
    H = families.stumps([5, 7, 5, 9])
    assert (list(H.coordinate_names), H) == (["p0", "p1", "p3"], families.stumps([5, 7, 9]))


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: families.trees(range(100), labels=10, depth=9), "10,000,000,000 labellings"),
        (lambda: families.linear([(x, x**2, x**3, x**4) for x in range(500)]), "labellings, which is past"),
        (lambda: families.stumps([1, float("nan")]), "no finite number"),
        (lambda: families.stumps([]), "one or more rows"),
        (lambda: certify.from_rule(lambda a, x: [a], [1], [1]), "must give one label"),
        (lambda: certify.from_rule(max, [], [1]), "at least one parameter"),
    ],
)
def test_refusals(call, reason):
    with pytest.raises(InputError, match=reason):
        call()


def test_a_rule_of_the_user():
    H = certify.from_rule(lambda ends, x: ends[0] <= x < ends[1], combinations(range(7), 2), range(5))
    assert families.intervals(5) == H


def test_the_command_reads_decimals_exactly(shell, tmp_path):
    (tmp_path / "points.csv").write_text("x,y,kind\n0.1,0.3,a\n0.2,0.6,b\n0.3,0.9,a\n")
    assert "give --drop 2" in shell.refusal("make linear --points points.csv -o lines.csv")
    shell("make linear --points points.csv --drop kind -o lines.csv")
    found = shell.json("dimension lines.csv")
    assert (found["read"]["rows"], found["upper"]) == (6, 2)
