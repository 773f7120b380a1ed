from fractions import Fraction
from itertools import combinations, product
from math import ceil, comb, log, sqrt
from pathlib import Path

import click
import numpy as np
import pytest
from hypothesis import given, settings

from certify import HypothesisClass, InputError, ListClass, bound
from certify.cli.ranges import Integers
from tests.brute_force import classes


def test_bounds_and_sizes_from_parameters(shell):
    result = shell.json("bound -n 20 -k 10 --list-size 2 -d 3")
    assert int(result["ds_bound"]) == sum(comb(20, i) * 8**i * 2 ** (20 - i) for i in range(4))
    assert int(result["natarajan_bound"]) == sum(comb(20, i) * 120**i * 2 ** (20 - i) for i in range(4))
    sizes = result["sample_sizes"]
    assert (sizes["algorithm_1"], sizes["algorithm_2"], sizes["algorithm_2_paper"]) == (
        "29",
        "1372",
        "133813",
    )
    assert sizes["hoeffding"] is None  # the DS bound does not count predictors with two labels a list
    text = shell("bound -k 10 --list-size 2 -d 3").stdout
    assert "133,813 = 6 runs × 22,105 + 1,183" in text
    assert "Theorem 3.2" in text.partition("give no counts")[2]
    assert "Theorem 3.2" not in text.partition("give no counts")[0]


def test_from_a_class_each_bound_gets_its_own_dimension(shell):
    Path("hexagon.csv").write_text("p,q\n1,2\n3,2\n3,4\n5,4\n5,6\n1,6\n")
    result = shell.json("bound hexagon.csv")
    assert (result["dimension"], result["natarajan_dimension"]) == (2, 1)
    assert (result["ds_bound"], result["natarajan_bound"]) == ("9", "7")
    assert int(result["sample_sizes"]["hoeffding"]) == ceil(log(2 * 6 / 0.05) / 0.02)


@pytest.mark.parametrize(
    ("arguments", "applies"),
    [
        ("pets.csv", True),
        ("pets.csv --list-size 2", False),
        ("lists.csv --lists", True),
        ("lists.csv --lists --list-size 3", False),
        ("short.csv --lists", False),
        ("-k 2 --list-size 3 -d 0", False),
    ],
)
def test_theorem_3_4_is_not_applied_to_short_lists(shell, arguments, applies):
    assert ("not applied" in shell(f"bound {arguments}").stdout) != applies


def test_short_lists_get_the_vc_dimension_of_their_losses_and_not_that_of_theorem_3_4():
    """All one-label lists on 5 points have 2-DS dimension 0, from which the theorem would give 0."""
    found = bound(ListClass.from_labels(product([[0], [1]], repeat=5)), list_size=2)
    assert (found.dimension, found.loss_dimension) == (0, 5)


@settings(max_examples=25)
@given(classes(max_n=4, max_rows=20))
def test_every_bound_on_the_losses_dimension_holds_and_a_class_gets_the_least(drawn):
    rows, k = drawn
    pairs = list(product(range(len(rows[0])), range(k)))
    V = max(
        size
        for size in range(5)
        for chosen in combinations(pairs, size)
        if len({tuple(row[x] == y for x, y in chosen) for row in rows}) == 2**size
    )
    found = bound(HypothesisClass.from_labels(rows, k))
    assert found.loss_dimension == V
    assert len(found.loss_dimensions) == 4


@pytest.mark.parametrize(("d", "k"), [(1, 2), (4, 2), (1, 3), (3, 10), (7, 100), (0, 5)])
def test_the_bound_on_the_graph_dimension_is_the_largest_solution(d, k):
    solutions = [T for T in range(200) if sum(comb(T, i) * (k - 1) ** i for i in range(d + 1)) >= 2**T]
    assert bound(k=k, d=d).loss_dimension == max(solutions)


def test_a_pool_of_200_rows_leads_with_the_size_for_a_finite_class(shell):
    np.save("pool.npy", np.arange(200)[:, None] >> np.arange(8) & 1)
    result = shell.json("bound pool.npy --epsilon 0.05")
    assert result["best"] == {"realisable": "finite_class", "agnostic": "erm", "uniform": "hoeffding"}
    assert int(result["sample_sizes"]["finite_class"]) == ceil(log(200 / 0.05) / 0.05) == 166
    assert int(result["sample_sizes"]["erm"]) == ceil(2 * log(400 / 0.05) / 0.05**2)
    text = shell("bound pool.npy --epsilon 0.05").stdout
    assert text.index("166") < text.index("on these points only") < text.index("Algorithm")


@pytest.mark.parametrize("m", [0, 40, 10**6, 2**53 - 1])
def test_the_inverse_is_the_least_error_of_three_digits_that_the_examples_are_enough_for(m):
    found = bound(n=20, k=4, d=2, examples=m)
    for key, size in found.formulas(found.delta).items():
        epsilon = found.epsilons[key]
        assert epsilon is None or size(epsilon) <= m
        assert size(Fraction(999, 1000) if epsilon is None else epsilon * Fraction(99, 100)) > m


def test_the_inverse_at_the_command_line(shell):
    epsilons = shell.json("bound -k 2 -d 3 -n 10 -m 999")["epsilons"]
    assert epsilons["algorithm_1"] == "3/1000"
    assert float(Fraction(epsilons["hoeffding"])) == pytest.approx(sqrt(log(2 * 176 / 0.05) / 1998), rel=0.01)
    assert "0.003" in shell("bound -k 2 -d 0,3 -m 999").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, r"certify.bound\(n=20"),
        ({"k": 2, "d": 1, "epsilon": 0.1, "examples": 5}, "give epsilon for a sample size or examples"),
        ({"k": [2, 3], "d": 1}, "use certify.bound_table"),
        ({"k": 2, "d": 1, "list_size": 0}, "^list_size must be"),
    ],
)
def test_python_errors_name_the_keyword(options, message):
    with pytest.raises(InputError, match=message):
        bound(**options)


def test_a_range_makes_a_table(shell):
    lines = shell("bound -n 4 -k 2 -d 0..4:2").stdout.splitlines()
    assert [line.split()[3:] for line in lines[1:]] == [
        [d, b, b, "1.00"] for d, b in [("0", "1"), ("2", "11"), ("4", "16")]
    ]
    results = shell.json("bound -k 3 -d 1,2 --epsilon 1/4")["results"]
    assert [result["sample_sizes"]["algorithm_1"] for result in results] == ["3", "7"]
    assert [result["coordinates"] for result in shell.json("bound -k 2 -d 1 -n 1,500,")["results"]] == [
        1,
        500,
    ]
    assert "Natarajan d" in shell("bound pets.csv --list-size 1,2").stdout


def test_huge_bounds_are_exact_or_left_out(shell):
    assert shell.json("bound -n 5000 -k 10 --list-size 10 -d 0")["ds_bound"] == "1" + "0" * 5000
    most = 2**53 - 1
    result = shell(f"bound -n {most} -k {most} --list-size {2**52} -d {most} --epsilon 1e-50")
    assert result.stdout.count("past the limit of 20,000 digits") == 2


@pytest.mark.parametrize(("name", "start"), [("b.png", b"\x89PNG"), ("b.SVG", b"<?xml"), ("b.pdf", b"%PDF")])
def test_plots_take_bounds_past_the_range_of_a_float(shell, name, start):
    shell("bound -n 100,3000 -k 9 --list-size 2 -d 3 -o", name)
    assert Path(name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "give a class as FILE, or -k and -d"),
        ("pets.csv -d 0", "either FILE or"),
        ("-k 2 --alphabet-size 3 -d 1", "give k once"),
        ("-k 0 -d 1", "0 must be from 1"),
        ("-k 2 -d 1.5", "not a whole number"),
        ("-k 2 -d 5..1", "and rise"),
        ("-k 2 -d 1 -n 10,000", "thousands separator"),
        ("-k 2 -d 1 -n 1,500", "thousands separator"),
        ("-k 2 -d 0..999999999999", "over 1,000 values"),
        ("-k 1..50 -d 1..50", "2,500 rows"),
        ("-k 2 -d 1 --delta 5", "δ must be"),
        ("-n 3 -k 2 -d 1 -o b.png", "exactly one parameter"),
        ("-n 3,999999 -k 3 --list-size 2 -d 1 -o b.png", "at most 20,000 digits"),
        ("-n 3 -k 2..4 -d 1 -o b.txt", "must end in .png, .svg or .pdf"),
    ],
)
def test_bad_input_is_named(shell, arguments, message):
    assert message in shell.refusal(f"bound {arguments}")


def test_a_space_between_two_numbers_does_not_make_them_one():
    assert Integers(0).convert(" 1, 3 .. 7 : 2 ", None, None) == (1, 3, 5, 7)
    with pytest.raises(click.BadParameter, match="'3 4' is not a whole number"):
        Integers(0).convert("3 4", None, None)
