"""`certify.find` against brute force and published values."""

import json
import random
from itertools import product

import numpy as np
import pytest

import checker
from certify import InputError
from certify.extremal import answers, encoding, gadgets, search
from certify.extremal.question import Question
from certify.model.spaces import Space
from certify.workflows.find import find
from certify.workflows.finding import SearchInterrupted
from checker.claims.spaces.gadgets import FORMULA_LITERALS
from checker.claims.spaces.space import SPACE_SIZE
from tests import all_classes
from tests.checker.claims.spaces import proving

NATARAJAN_1 = {"natarajan": 1}


def require_right(finding, space, at_most, at_least, largest):
    expected = all_classes.solutions(*space, at_most, at_least)
    assert finding.answer == ("found" if expected else "none")
    assert checker.check_bytes(finding.certificate.data)  # under the default limit on work
    if expected:
        assert tuple(map(tuple, finding.hypotheses.rows.tolist())) in expected
        assert finding.hypotheses.alphabet_size == space[1]
        sides = ("at-most", at_most), ("at-least", at_least)
        asked = {
            (f"{m}-{side}", value) for side, bounds in sides for m, value in bounds.items() if m != "size"
        }
        assert asked <= {
            (claim["kind"], claim["value"]) for claim in finding.class_certificate.verified().claims
        }
    if largest:
        assert finding.lower == finding.upper == max(map(len, expected), default=0)


@pytest.mark.parametrize("space", all_classes.CRAMPED + all_classes.ROOMY, ids=str)
def test_every_answer_is_that_of_brute_force(space):
    rng = random.Random(str(space))
    for _ in range(150 if space in all_classes.ROOMY else 25):
        at_most, at_least = all_classes.random_conditions(rng, *space[:2])
        largest = rng.random() < 0.5
        finding = find(*space, at_most=at_most, at_least=at_least, largest=largest)
        require_right(finding, space, at_most, at_least, largest)


@pytest.mark.parametrize("space", [(0, 2, 1), (2, 1, 1), (1, 6, 2), (2, 4, 1), (3, 3, 2), (4, 2, 1)], ids=str)
def test_the_generator_and_the_checker_build_the_same_formula(space):
    (n, k, ell), rng = space, random.Random(1)
    for _ in range(30):
        at_most, at_least = all_classes.random_conditions(rng, n, k)
        at_least |= all_classes.random_conditions(rng, n, k)[1]
        ours = encoding.encode(encoding.Plan(Question.asked(Space(k, n), ell, at_most, at_least))).clauses
        claim = {
            "kind": "none",
            "list_size": ell,
            "at_most": at_most,
            "at_least": at_least,
            "proof": proving.cases(),
        }
        [theirs] = proving.refutations(
            proving.certificate({"kind": "space", "alphabet_size": k, "coordinates": n}, claim)
        )
        assert [tuple(2 * abs(v) - 1 - (v > 0) for v in clause) for clause in ours] == theirs.clauses
    assert (encoding.MAX_SPACE, gadgets.MAX_LITERALS) == (SPACE_SIZE, FORMULA_LITERALS)


ZARANKIEWICZ = [(2, k, 1, rows) for k, rows in enumerate([3, 6, 9, 12, 16, 21], 2)]  # OEIS A001197, less 1
THREE_LABELS = [(n, 3, 1, 3 * n) for n in (1, 3, 4)]  # Fischer and Matoušek


@pytest.mark.parametrize(("n", "k", "d", "rows"), [*ZARANKIEWICZ, *THREE_LABELS])
def test_published_sizes(n, k, d, rows):
    finding = find(n, k, at_most={"natarajan": d}, largest=True)
    assert (finding.lower, finding.upper, len(finding.hypotheses)) == (rows, rows, rows)


def test_ds_dimension_three_takes_seven_labels():
    answers = [find(3, k, at_most=NATARAJAN_1, at_least={"ds": 3}) for k in (6, 7)]
    assert [finding.answer for finding in answers] == ["none", "found"]
    measured = all_classes.measures(answers[1].hypotheses.rows.tolist(), 1)
    assert (measured["natarajan"], measured["ds"]) == (1, 3)


def test_the_theorem_answers_in_spaces_too_large_to_encode():
    assert find(25, 4, at_most={"ds": 1}, largest=True).lower == 1 + 25 * 3
    assert find(14, 2, at_most={"natarajan": 2}, largest=True).lower == 1 + 14 + 91
    assert find(10**6, 10**6, at_most={"graph": 1}, at_least={"natarajan": 2}).answer == "none"
    assert find(40, 10**9, at_most={"natarajan": 2}, at_least={"ds": 4}).answer == "found"


def leaves(tree):
    return [tree] if isinstance(tree, dict) else leaves(tree[1]) + leaves(tree[2])


def test_cases_make_one_proof_whoever_runs_them(small_budgets, no_lemmas):
    one, three = (find(2, 5, at_most=NATARAJAN_1, at_least={"size": 13}, workers=count) for count in (1, 3))
    assert (one.answer, one.certificate.data) == ("none", three.certificate.data)
    assert len(leaves(json.loads(one.certificate.data)["claims"][0]["proof"]["tree"])) > 8


def test_each_case_forbids_the_pseudo_cubes_that_it_needs(
    small_budgets, in_this_process, no_lemmas, no_seeds, monkeypatch
):
    monkeypatch.setattr(
        search, "is_contradictory", lambda question: False
    )  # so the solver proves Theorem 2.1
    finding = find(2, 3, at_most={"ds": 1}, at_least={"size": 6})
    cases = leaves(json.loads(finding.certificate.data)["claims"][0]["proof"]["tree"])
    assert (finding.answer, len(cases) > 1) == ("none", True)
    assert {len(patterns) for case in cases for _, patterns in case["forbidden"]} == {4, 6}


def test_a_cluster_gives_the_same_bytes(small_budgets, no_lemmas, always_in_parts, monkeypatch):
    monkeypatch.setattr("certify.extremal.deciding.FULL", 150)
    monkeypatch.setattr(search, "cycles", lambda space: [])
    distributed = pytest.importorskip("distributed")
    question = {"n": 2, "k": 6, "at_most": NATARAJAN_1, "at_least": {"size": 17}}
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": "CRITICAL"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options) as local:
        there = find(**question, scheduler=local.scheduler_address)
        assert local.scheduler.n_tasks > 8
    assert there.certificate.data == find(**question).certificate.data


def test_a_time_limit_keeps_the_best_class():
    finding = find(4, 3, at_most={"natarajan": 2}, largest=True, time_limit=2)
    assert (finding.answer, finding.stopped) == ("unknown", "the time ran out")
    assert len(finding.certificate.verified().hypotheses) == finding.lower < finding.upper
    assert find(3, 5, at_most=NATARAJAN_1, at_least={"size": 21}, time_limit=0).certificate is None


def test_a_refutation_counts_only_once_it_is_checked(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(answers, "best_class", interrupt)
    with pytest.raises(SearchInterrupted) as caught:
        find(2, 4, at_most=NATARAJAN_1, largest=True)
    finding = caught.value.finding
    assert (finding.answer, finding.lower, finding.upper) == ("unknown", 9, 13)  # Natarajan's bound


def test_a_proof_that_is_finished_when_ctrl_c_comes_is_kept(monkeypatch):
    def interrupt(*_, **__):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr("certify.model.certificate.judge", interrupt)
    with pytest.raises(SearchInterrupted) as caught:
        find(2, 4, at_most=NATARAJAN_1, largest=True)
    finding = caught.value.finding
    assert (finding.answer, finding.lower, finding.upper) == ("found", 9, 9)
    assert checker.check_bytes(finding.certificate.data).claims[0]["kind"] == "largest"


def test_the_spelling_of_a_question_changes_no_byte():
    plain = find(2, 3, at_most={"natarajan": 1, "graph": 2}, largest=True)
    at_most = {"graph": 50, "natarajan": np.int8(1)}
    other = find(np.int64(2), 3, at_most=at_most, at_least={"ds": 0}, largest=True)
    assert plain.certificate.data == other.certificate.data


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": -1}, "n must be an integer"),
        ({"k": 0}, "k must be an integer"),
        ({"list_size": 0}, "list_size must be an integer"),
        ({"at_most": {"rank": 1}}, "unknown measure 'rank'"),
        ({"at_most": "ds=1"}, "at_most must map measures"),
        ({"at_least": {"ds": 1.5}}, "ds in at_least must be an integer"),
        ({"at_least": {"ds": True}}, "ds in at_least must be an integer"),
        ({"largest": "no"}, "largest must be True or False"),
        ({"time_limit": float("nan")}, "time limit must be a number"),
        ({"workers": 0}, "workers must be an integer"),
        ({"n": 30, "k": 30}, "too large to encode"),
        ({"n": 2**53 - 1, "k": 2**53 - 1}, "cells for a class that find certifies"),
        ({"n": 3, "k": 20, "at_most": {"natarajan": 2}}, "literals"),
    ],
)
def test_bad_questions_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        find(**{"n": 2, "k": 3, "at_most": NATARAJAN_1, "largest": True} | options)


def test_the_quick_refusal_never_refuses_what_would_fit(monkeypatch):
    for n, k, measure in product((1, 2, 3), (2, 3), all_classes.MEASURES):
        plan = encoding.Plan(Question.asked(Space(k, n), 1, {measure: n - 1}, {measure: 1}))
        monkeypatch.undo()
        encode = encoding.encode.__wrapped__  # without its cache
        literals = sum(map(len, encode(plan).clauses))
        monkeypatch.setattr(gadgets, "MAX_LITERALS", literals)
        encode(plan)
        monkeypatch.setattr(gadgets, "MAX_LITERALS", literals - 1)
        with pytest.raises(InputError, match="literals"):
            encode(plan)
