import csv
import json
from fractions import Fraction
from itertools import product
from math import log, sqrt
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from certify import AgnosticLearner, Examples, HypothesisClass, ListClass, curve, families
from certify.learning.experiments import Design, convergence_curve, learning_curve
from certify.learning.intervals import mean_with_interval


def by_series(results):
    return {(r.series, r.list_size, r.examples): r for r in results}


def test_the_interval_is_students():
    values = [0.2, 0.5, 0.4, 0.45, 0.3]
    assert mean_with_interval(values)[1:] == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())


def test_on_a_cube_every_learner_has_the_same_known_error():
    """A point is unseen with chance (1 - 1/n)^m, and then a random target is missed with chance 1 - ℓ/k."""
    found = by_series(learning_curve(families.cube(3, 3), {1: 3, 2: 3}, Design([0, 4], 150, 0, None)))
    for (series, ell), m in product([("algorithm-1", 1), ("algorithm-1", 2), ("consistent-row", 1)], [0, 4]):
        assert found[series, ell, m].value == pytest.approx((2 / 3) ** m * (1 - ell / 3), abs=0.05)
    assert (found["bound", 1, 0].value, found["bound", 1, 4].value) == (1, 3 / 5)


def test_a_few_test_points_stand_for_all():
    """With no examples, each of 20 points is in doubt between two rows that differ everywhere."""
    H = HypothesisClass.from_labels([[0] * 20, [1] * 20])
    errors = [learning_curve(H, {1: 1}, Design([0], 2, 0, target))[0].value for target in (0, 1)]
    assert sorted(errors) == [0, 1]


@pytest.mark.parametrize("H", [families.cube(2, 2), ListClass.from_labels(product([[0], [1]], repeat=2))])
def test_the_gap_on_a_square_is_the_binomial_deviation(H):
    m, counts = 9, np.arange(10)
    found = by_series(convergence_curve(H, 1, 2, Fraction(1, 10), Design([m], 600, 0, None)))
    mean = found["mean", 1, m]
    assert mean.low - 0.005 <= stats.binom.pmf(counts, m, 0.5) @ abs(counts / m - 0.5) <= mean.high + 0.005
    assert found["quantile", 1, m].value == pytest.approx(7 / 9 - 0.5)  # beyond it lie 20 of 512 samples
    assert found["hoeffding-bound", 1, m].value == pytest.approx(sqrt(log(80) / 18))


def test_the_vc_line_is_the_inequality_solved_for_the_gap():
    found = by_series(
        convergence_curve(families.cube(2, 2), 1, 1, Fraction(1, 10), Design([1, 500], 2, 0, None))
    )
    assert found["vc-bound", 1, 1].value == 1
    assert found["vc-bound", 1, 500].value == pytest.approx(sqrt(8 * log(40 * 1001) / 500))


def test_the_same_seed_gives_the_same_files_and_more_sizes_change_nothing(shell):
    for name in "ab":
        shell(f"curve star.json --sizes 1,30 --trials 10 -o {name}.svg --csv {name}.csv")
    assert Path("a.svg").read_bytes() == Path("b.svg").read_bytes()
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    assert {(row["series"], row["list_size"]) for row in rows} == {
        *product(["algorithm-1", "bound"], "12"),
        ("consistent-row", "1"),
    }
    line = "curve star.json --sizes 1..3 --list-size 1 --trials 10 --seed"
    first, other = (shell.json(line, seed)["measurements"] for seed in (0, 1))
    assert first[0]["value"] == float(rows[0]["value"])
    assert first != other


@pytest.mark.parametrize("arguments", ["pets.csv", "lists.csv --lists", "short.csv --lists"])
def test_the_gap_stays_below_its_bounds(shell, arguments):
    found = shell.json(f"curve {arguments} --view gap --sizes 40000 -o gap.png")["measurements"]
    values = {measurement["series"]: measurement["value"] for measurement in found}
    assert 0 < values["mean"] < values["quantile"] < values["hoeffding-bound"] < values["vc-bound"] < 1


def test_with_true_labels_erm_has_the_error_of_a_majority_vote():
    """Two constant rows, and labels that are 0 at 7 points of 10. ERM errs when 3 examples of 5 are 1."""
    found = by_series(curve([[0] * 10, [1] * 10], labels=[0] * 7 + [1] * 3, sizes=5, trials=500).measurements)
    assert found["best-row", 1, 5].value == 0.3
    assert found["erm", 1, 5].low < 0.3 + 0.4 * stats.binom.sf(2, 5, 0.3) < found["erm", 1, 5].high
    assert found["agnostic", 1, 5].value == pytest.approx(found["erm", 1, 5].value)


@pytest.mark.parametrize("points", [4, 30])
def test_the_agnostic_learners_error_is_its_score_on_the_labels(points):
    """Past 8 points in doubt, the error is an estimate."""
    rows, labels = np.random.default_rng(1).integers(3, size=(2, 12, points))
    examples = Examples("labels", [], [*map(str, range(points)), "0", "0"], [*map(str, labels[0]), "1", "1"])
    found = by_series(curve(rows, [1, 2], labels=examples, sizes=0, trials=40).measurements)
    for ell in (1, 2):
        error = 1 - AgnosticLearner(rows, ell).fit([], []).score(examples.points, examples.labels)
        assert found["agnostic", ell, 0].value == pytest.approx(error, abs=1e-9 if points == 4 else 0.08)


def test_true_labels_for_list_predictors_and_for_the_gap(shell):
    Path("truth.csv").write_text("point,label\np,0\nq,2\nq,1\nq,7\n")
    result = shell("curve lists.csv --lists --labels truth.csv --sizes 1,99 --trials 5 -o c.png --json")
    values = {(m["series"], m["examples"]): m["value"] for m in json.loads(result.stdout)["measurements"]}
    assert values["best-row", 99] == values["erm", 99] == values["agnostic", 99] == 0.5
    assert "1 label that the class has nowhere, such as '7'" in result.stderr
    gaps = curve([[0, 0], [1, 1]], labels={0: 0, 1: 1}, view="gap", sizes=1, trials=3).measurements
    assert by_series(gaps)["mean", 1, 1].value == 0.5


def test_a_curve_shows_itself_in_a_notebook():
    found = curve(families.cube(2, 2), sizes=[1, 2], trials=2)
    assert found._repr_png_().startswith(b"\x89PNG")
    assert "algorithm-1 ℓ=1" in repr(found)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pets.csv --csv pets.csv", "also the input"),
        ("pets.csv -o a.png --csv a.png", "cannot both be"),
        ("pets.csv -o a.csv", "must end in .png"),
        ("pets.csv --target 4", "a row from 0 to 3"),
        ("pets.csv --view gap --sizes 0,5", "at least one example"),
        ("pets.csv --view gap --list-size 1,2", "at most 1 list size"),
        ("lists.csv --lists", "true labels with --labels, or use --view gap"),
        ("pets.csv --trials 1", "--trials must be"),
    ],
)
def test_bad_input_is_named(shell, arguments, message):
    assert message in shell.refusal(f"curve {arguments}")
