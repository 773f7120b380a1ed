import pytest

from tests.checker.core.building import certificate, changed, corner, cube, rejected, sauer, verified

STEP, FACTOR = "proof.steps.0", "proof.steps.0.terms.0.1.0"


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("list_size", 0, "list_size must be an integer from 1"),
        ("proof.steps", [], "rule 1: 0 steps name 0 of 3 rows"),
        (f"{STEP}.row", 3, "a step's row must be an integer from 0 to 2, not 3"),
        (f"{STEP}.row", 1, "rule 1: 3 steps name 2 of 3 rows"),
        ("degree", 0, "step 0 (row 2): rule 2: ['1', [[0, 1]]] has 1 high factors, over 0"),
        ("degree", 2, "step 0 (row 2): rule 3: at degree n the direction is null, not 1"),
        (
            f"{STEP}.direction",
            2,
            "rule 3: below degree n the direction must be an integer from 0 to 1, not 2",
        ),
        (f"{STEP}.terms", [], "terms must be a list of 1 or more items"),
        (f"{STEP}.terms.0", ["1"], "a term is [coefficient, factors], not ['1']"),
        (f"{STEP}.terms.0", ["1", [], []], "a term is [coefficient, factors], not ['1', [], []]"),
        (f"{STEP}.terms.0.1", [[0, 1], [0, 1]], "two factors share a coordinate"),
        (FACTOR, [0], "a factor is [j, v] or [j, v, roots], not [0]"),
        (FACTOR, [0, 1, [0], []], "a factor is [j, v] or [j, v, roots], not [0, 1, [0], []]"),
        (FACTOR, [2, 1], "a factor's coordinate must be an integer from 0 to 1, not 2"),
        (FACTOR, [0, 2], "its label must be an integer from 0 to 1, not 2"),
        (FACTOR, [0, 1, []], "the roots must be a list of 1 or more items"),
        (FACTOR, [0, 1, [2]], "each of the roots must be an integer from 0 to 1, not 2"),
        (FACTOR, [0, 1, [0, 0]], "the roots must be strictly increasing, not [0, 0]"),
        (FACTOR, [0, 1, [0, 1]], "the factor [0, 1, [0, 1]] has a root at its own label"),
        (FACTOR, [0, 0], "rule 4: Q is 0 on its own row, where it must be 1"),
        (f"{STEP}.terms.0.0", "-1", "rule 4: Q is -1 on its own row, where it must be 1"),
        (
            "proof.steps.1.terms.0.1",
            [],
            "step 1 (row 1): rule 4: Q is 1, not 0, on row 0 of the later step 2",
        ),
        ("proof.steps.2.terms.0.0", "2", "step 2 (row 0): rule 4: Q is 2 on its own row"),
    ],
)
def test_a_broken_rule(path, value, reason):
    verified(corner())
    rejected(changed(corner(), "claims.0." + path, value), reason)


def test_a_row_may_not_have_a_second_step():
    file = corner()
    file["claims"][0]["proof"]["steps"].append({"row": 0, "direction": 0, "terms": [["1", []]]})
    rejected(file, "rule 1: 4 steps name 3 of 3 rows")


def line(ell, degree, first):
    """Three points on a line, by Newton's polynomials. The first has degree 2, however it is written."""
    j = None if degree else 0
    steps = [0, j, *first], [1, j, ["1", [[0, 1, [2]]]]], [2, j, ["1", []]]
    return certificate(cube(1, 3), sauer(degree, *steps, ell=ell))


@pytest.mark.parametrize("factor", [[0, 0], [0, 0, [1, 2]]])
def test_a_factor_is_high_from_degree_ell_on(factor):
    verified(line(3, 0, [["1", [factor]]]))
    rejected(line(2, 0, [["1", [factor]]]), "has 1 high factors, over 0")
    verified(line(2, 1, [["1", [factor]]]))


def test_factors_are_evaluated_away_from_their_label():
    """x(x - 1)/2 is 1 at 2, x(x - 2)/-1 is 1 at 1, and the three Lagrange polynomials add up to 1."""
    verified(line(1, 1, [["1", []], ["-1", [[0, 2, [0, 1]]]], ["-1", [[0, 1, [0, 2]]]]]))
    verified(line(1, 1, [["1", [[0, 0, [1]]]], ["1", [[0, 2]]]]))  # 1 - x is -1 at 2
    rejected(line(1, 1, [["1", [[0, 0, [1]]]]]), "Q is -1, not 0, on row 2 of the later step 2")


def test_every_row_of_a_long_class_counts():
    rows = [[a] for a in range(70)]
    steps = [[u, None, ["1", [[0, u]]]] for u in range(70)]
    verified(certificate(rows, sauer(1, *steps)))
    for u in range(1, 70, 4):
        first = [0, None, ["1", [[0, 0]]], ["1", [[0, u]]]]
        rejected(certificate(rows, sauer(1, first, *steps[1:])), f"not 0, on row {u} of the later step {u}")
