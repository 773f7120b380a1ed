import pickle
from itertools import combinations
from math import log
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.datasets import load_iris
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier

from certify import (
    AgnosticLearner,
    ConflictError,
    ERMLearner,
    HypothesisClass,
    InputError,
    ListClass,
    OneInclusionLearner,
    bound,
)
from certify.learning.intervals import error_bar
from tests.brute_force import classes

LEARNERS = {"erm": ERMLearner, "agnostic": AgnosticLearner}


@pytest.fixture(scope="module")
def iris():
    """Each of 30 classifiers' ranking of the labels on 100 flowers, and the true labels."""
    seen, unseen, taught, labels = train_test_split(
        *load_iris(return_X_y=True), test_size=100, random_state=0
    )
    scores = [
        KNeighborsClassifier(k).fit(seen[:, [*pair]], taught).predict_proba(unseen[:, [*pair]])
        for pair in combinations(range(4), 2)
        for k in (1, 3, 7, 15, 25)
    ]
    return np.argsort(-np.array(scores), axis=2, kind="stable"), labels


@pytest.mark.parametrize("top", [1, 2])
@pytest.mark.parametrize("algorithm", LEARNERS)
def test_a_trained_pool_is_learned_from_true_labels(iris, shell, algorithm, top):
    ranks, labels = iris
    accuracies = (ranks[:, :, :top] == labels[:, None]).any(axis=2).mean(axis=1)
    learner = LEARNERS[algorithm](ranks[:, :, 0] if top == 1 else ranks[:, :, :top])
    scores = cross_val_score(learner, np.arange(100)[:, None], labels, cv=KFold(4), error_score="raise")
    assert scores.mean() >= accuracies.max() - 0.05

    lines = (",".join("|".join(map(str, cell[:top])) for cell in row) for row in ranks)
    Path("pool.csv").write_text("\n".join(lines))
    Path("s.csv").write_text("point,label\n" + "".join(f"{x},{y}\n" for x, y in enumerate(labels)))
    line = f"learn pool.csv --sample s.csv --test s.csv --algorithm {algorithm}" + " --lists" * (top == 2)
    result = shell.json(line)
    assert result["test_error"] == pytest.approx(1 - accuracies.max())
    assert result["guarantee"]["low"] <= result["test_error"] <= result["guarantee"]["high"] < 0.25
    assert set(map(len, result["predictions"])) == {top}


def test_the_other_learners_name_these_two(iris, shell):
    ranks, labels = iris
    with pytest.raises(ConflictError, match=r"use certify\.ERMLearner or certify\.AgnosticLearner"):
        OneInclusionLearner(ranks[:, :, 0]).fit(range(100), labels)
    Path("s.csv").write_text("point,label\nlegs,2\nlegs,4\n")
    for source in ("pets.csv", "lists.csv --lists"):
        assert "--algorithm erm or --algorithm agnostic" in shell.refusal(f"learn {source} --sample s.csv")


def examples(data, n, k):
    """Some labels are outside the alphabet, and some points get several."""
    pairs = data.draw(st.lists(st.tuples(st.integers(0, n - 1), st.integers(0, k)), max_size=7)) if n else []
    return [x for x, _ in pairs], [y for _, y in pairs]


@given(classes(), st.integers(1, 2), st.data())
def test_erm_takes_the_first_best_row_and_agnostic_runs_algorithm_1_on_what_it_fits(drawn, ell, data):
    (rows, k), H = drawn, HypothesisClass.from_labels(*drawn)
    X, y = examples(data, H.coordinates, k)
    parts = [[i for i, x in enumerate(X) if row[x] == y[i]] for row in rows]
    part = max(parts, key=len)
    erm = ERMLearner(H, ell).fit(X, y)
    assert erm.predict() == [[label] for label in rows[parts.index(part)]]
    assert erm.mistakes_ == len(X) - len(part)
    expected = OneInclusionLearner(H, ell).fit([X[i] for i in part], [y[i] for i in part]).predict()
    assert AgnosticLearner(H, ell).fit(X, y).predict() == expected


@given(st.lists(st.tuples(*[st.frozensets(st.integers(0, 2), max_size=2)] * 3), min_size=1), st.data())
def test_on_list_predictors_both_make_the_fewest_mistakes_and_give_a_predictors_lists(rows, data):
    X, y = examples(data, 3, 3)
    fewest = min(sum(label not in row[x] for x, label in zip(X, y, strict=True)) for row in rows)
    for kind in LEARNERS.values():
        lists = kind(ListClass.from_labels(rows, 3)).fit(X, y).predict()
        assert sum(label not in lists[x] for x, label in zip(X, y, strict=True)) == fewest
        assert all(set(labels) in [row[x] for row in rows] for x, labels in enumerate(lists))


@pytest.mark.parametrize("m", [0, 1, 30, 400])
def test_each_end_of_an_error_bar_fails_rarely_with_or_without_repeats(m):
    counts, chance, worst = np.arange(m + 1), 0.05, 0
    lows, highs = np.transpose([error_bar(int(count), m, log(1 / chance)) for count in counts])
    for wrong in range(0, 1001, 7):
        p = wrong / 1000
        for chances in (stats.binom.pmf(counts, m, p), stats.hypergeom.pmf(counts, 1000, wrong, m)):
            worst = max(worst, chances[p < lows].sum(), chances[p > highs].sum())
    assert worst <= chance
    assert m == 0 or worst > chance / 5  # the bars are not idly wide


def runs(kind, rows, noise, m, trials=60, **options):
    """Fitted learners, each with its true error and the best row's. Labels are row 0's, or else random."""
    H, random = HypothesisClass.from_labels(rows), np.random.default_rng(0)
    n, k = H.coordinates, H.alphabet_size
    chances = (1 - noise) * np.eye(k)[rows[0]] + noise / k
    best = 1 - chances[np.arange(n), rows].mean(axis=1).max()
    for _ in range(trials):
        X = random.integers(n, size=m)
        y = np.where(random.random(m) < noise, random.integers(k, size=m), rows[0][X])
        learner = kind(H, **options).fit(X, y)
        yield (
            learner,
            1 - np.mean([chances[x, labels].sum() for x, labels in enumerate(learner.predict())]),
            best,
        )


RANDOM = np.random.default_rng(0).integers(3, size=(300, 40))
THRESHOLDS = np.roll(np.tri(150, dtype=int), 75, axis=0)  # many of these rows fit the same part


@pytest.mark.parametrize(("rows", "noise"), [(RANDOM, 0.9), (RANDOM, 0.2), (THRESHOLDS, 0.2)])
@pytest.mark.parametrize("kind", LEARNERS.values())
def test_noisy_runs_meet_the_guarantee(kind, rows, noise):
    results = [
        (learner.guarantee(), *errors) for learner, *errors in runs(kind, rows, noise, 80, 30, delta=0.1)
    ]
    assert (
        np.mean([not (g.low <= best <= error + 1e-9 and error <= g.high) for g, error, best in results])
        <= 0.1
    )
    assert np.mean([g.high - error for g, error, _ in results]) < 0.3


def test_a_bar_that_ignored_the_choice_among_rows_would_fail_those_runs():
    results = runs(ERMLearner, RANDOM, 0.9, 80, 30)
    assert np.mean([error > error_bar(erm.mistakes_, 80, log(20))[1] for erm, error, _ in results]) > 0.1


@pytest.mark.parametrize(("key", "noise"), [("finite_class", 0), ("erm", 0.7)])
def test_erm_meets_the_size_that_bound_prints_and_not_a_far_smaller_one(key, noise):
    size = bound(RANDOM[:40], epsilon=0.1, delta=0.1).sample_sizes[key]
    for m, met in ((size, True), (size // 40, False)):
        excesses = [error - best for _, error, best in runs(ERMLearner, RANDOM[:40], noise, m, 20)]
        assert (np.mean(np.array(excesses) > 0.1) <= 0.1) == met


@pytest.mark.parametrize("kind", LEARNERS.values())
def test_a_fitted_learner_keeps_names_survives_pickling_and_forgets_its_fit_with_its_parameters(kind):
    learner = kind([["cat", "dog"], ["fox", "dog"]]).fit([0, 0, 1], ["fox", "fox", "Dog"])
    assert pickle.loads(pickle.dumps(learner)).predict() == [["fox"], ["dog"]]
    assert "'Dog'" in learner.notes_[0]
    with pytest.raises(InputError, match="not fitted"):
        learner.set_params(delta=0.01).guarantee()
