"""Questions that mix every option of `find`, against brute force and against the checker's own formula."""

import json
import random
from fractions import Fraction
from itertools import product

import pytest

import checker
from certify import InputError, all_classes, families
from certify.extremal.encoding import Plan, encode
from certify.extremal.inequalities import is_contradictory
from certify.extremal.question import Question
from certify.extremal.swaps import further_swaps
from certify.measures.table import measures_of_labels
from certify.model.spaces import Space
from certify.workflows.find import find
from tests import boxes
from tests.checker.claims.spaces import proving


def random_claim(rng, box):
    return boxes.random_claim(rng, box, tuple(measures_of_labels()))


def keywords(box, claim):
    words = {"within": box.get("allowed"), "containing": box.get("required")}
    words = {name: rows for name, rows in words.items() if rows and rows[0]}
    return {"alphabets": box["alphabets"], **words} | {key: claim[key] for key in claim if key != "kind"}


def asked(box, claim):
    return Question.asked(Space.from_json(box), claim["list_size"], claim["at_most"], claim["at_least"])


def require_right(rng, count):
    """Returns the methods of the proofs."""
    methods = set()
    for _ in range(count):
        box = boxes.random_box(rng)
        claim, goal = random_claim(rng, box), rng.choice([None, "largest", "smallest"])
        finding = find(**keywords(box, claim), **{goal: True} if goal else {})
        expected = boxes.solutions(box, claim)
        assert finding.answer == ("found" if expected else "none"), (box, claim)
        assert not expected or tuple(finding.hypotheses) in expected
        if goal:
            best = {"largest": max, "smallest": min}[goal](map(len, expected), default=0)
            assert (finding.lower, finding.upper, len(finding.hypotheses or ())) == (best, best, best)
        file = json.loads(finding.certificate.data)
        if "kind" in file["class"]:
            assert boxes.classes(file["class"]) == boxes.classes(box)
            assert boxes.solutions(file["class"], file["claims"][0]) == expected
            proof = file["claims"][0]["proof"]
            methods.add(proof.get("none", proof).get("method"))
    return methods


@pytest.mark.parametrize("seed", range(3))
def test_every_answer_is_that_of_brute_force(seed):
    assert require_right(random.Random(seed), 120) >= {"bounds", "cases", None}


def test_so_it_is_when_every_stage_is_needed(small_budgets, in_this_process, no_seeds, always_in_parts):
    assert "lemmas" in require_right(random.Random(3), 150)


def test_the_generator_and_the_checker_build_the_same_formula():
    rng = random.Random(4)
    for _ in range(200):
        box = boxes.random_box(rng, most_words=16)
        claim = random_claim(rng, box)
        claim["at_least"] |= random_claim(rng, box)["at_least"] if claim["list_size"] == 1 else {}
        question = asked(box, claim)
        swaps = further_swaps(question.space)
        file = proving.certificate(
            box, question.statement("none") | {"proof": proving.cases(symmetries=swaps)}
        )
        ours = encode(Plan(question, (), swaps)).clauses
        assert [tuple(2 * abs(v) - 1 - (v > 0) for v in clause) for clause in ours] == proving.refutations(
            file
        )[0].clauses


def test_the_generator_uses_the_method_bounds_exactly_where_the_checker_accepts_it():
    rng, verdicts = random.Random(5), []
    for _ in range(600):
        box = rng.choice(
            [boxes.random_box(rng), {"kind": "box", "alphabets": rng.choices([1, 2, 3, 5], k=4)}]
        )
        claim = random_claim(rng, box)
        question = asked(box, claim)
        file = proving.certificate(box, question.statement("none") | {"proof": {"method": "bounds"}})
        verdicts.append(bool(proving.verdict(file)))
        assert is_contradictory(question) == verdicts[-1], (box, claim)
    assert 50 < sum(verdicts) < 550, "both verdicts must be tried"


def test_statements_g_and_i_settle_questions_that_no_solver_could():
    by_g = find(1000, 256, at_most={"natarajan": 2}, at_least={"ds": 39})
    by_i = find(alphabets=[2] * 40 + [50], at_most={"ds": 1}, largest=True)
    assert (by_g.answer, by_i.lower, by_i.upper) == ("none", 1 + 40 + 49, 1 + 40 + 49)


@pytest.mark.parametrize(("n", "rows"), [(6, 13), (7, 16), (8, 22)])  # arXiv 2505.07756
def test_the_published_sizes_of_families_of_triples(n, rows):
    finding = find(n, 2, weight=3, at_most={"vc": 2}, largest=True, workers=1)
    assert (finding.lower, finding.upper, set(map(sum, finding.hypotheses))) == (rows, rows, {3})


def test_a_rectangular_zarankiewicz_number():
    assert find(alphabets=[4, 7], at_most={"natarajan": 1}, largest=True).upper == 13


def test_a_class_that_extends_to_no_maximum_one():
    stuck = [(0, 0, 0), (0, 1, 1), (1, 0, 2), (1, 2, 1), (2, 1, 2)]
    assert list(find(3, 3, containing=stuck, at_most={"ds": 1}, largest=True).hypotheses) == stuck


def test_the_labels_of_rows_are_never_renumbered():
    finding = find(within=[(0, 5), (2, 5), (2, 9)], containing=[(2, 9)], largest=True)
    assert (list(finding.hypotheses), finding.space.alphabets) == ([(0, 5), (2, 5), (2, 9)], (3, 10))


def test_a_class_in_hand_gives_the_numbers_of_its_labels():
    hexagon = families.hexagon()
    assert set(find(within=hexagon, at_most={"ds": 1}, largest=True).hypotheses) < set(hexagon)


def test_a_found_class_is_certified_to_be_in_its_space():
    finding = find(4, 2, weight=2, at_least={"vc": 2})
    verdict = checker.check_bytes(finding.certificate.data)
    assert (verdict.claims[0]["kind"], len(finding.certificate.hypotheses.allowed)) == ("some", 6)


def test_the_spelling_of_a_space_changes_no_byte():
    bound = {"at_most": {"natarajan": 1}, "largest": True}
    everything = list(product(range(2), repeat=3))
    others = find(alphabets=[2, 2, 2], **bound), find(within=everything, **bound)
    by_vc = find(3, 2, at_most={"vc": 1, "natarajan@1": 2}, largest=True)
    assert {finding.certificate.data for finding in (*others, by_vc)} == {
        find(3, 2, **bound).certificate.data
    }


def test_a_start_is_where_the_search_begins():
    plane = families.projective_plane()
    finding = find(2, 7, at_most={"natarajan": 1}, largest=True, start=plane, time_limit=0)
    assert (finding.hypotheses, finding.lower) == (plane, 21)


@pytest.mark.parametrize(
    "at_most", [{"teaching": 1}, {"littlestone": 1}, {"density": Fraction(2, 3)}, {"vc": 1}]
)
def test_a_loop_over_all_classes_takes_every_measure(at_most):
    claim = {
        "list_size": 1,
        "at_most": {key.replace("vc", "ds"): v for key, v in at_most.items()},
        "at_least": {},
    }
    expected = boxes.solutions({"kind": "box", "alphabets": [2, 2, 2]}, claim)
    found = {
        frozenset(copy) for H in all_classes(3, 2, at_most=at_most) for copy in boxes.images(list(H), 3, 2)
    }
    assert found == set(map(frozenset, expected))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "give the space"),
        ({"n": 2, "alphabets": [2, 3]}, "takes the place of n and k"),
        ({"alphabets": "4,7"}, "alphabets must list"),
        ({"alphabets": [2, 0]}, "each of alphabets must be an integer from 1"),
        ({"n": 2, "k": 2, "weight": 3}, "no word of the space has 3 labels"),
        ({"n": 60, "k": 2, "weight": 30}, "cells for a list of words"),
        ({"n": 2, "k": 10**9, "weight": 1}, "cells for a list of words"),
        ({"n": 2, "k": 2, "within": [(0, 2)]}, "within has the row 0 2, which is not a word"),
        ({"n": 3, "within": [(0, 1)]}, "within has 2 coordinates, and the space has 3"),
        ({"within": [("cat", "dog")]}, "within has the label 'cat'"),
        ({"n": 2, "k": 2, "weight": 1, "containing": [(1, 1)]}, "containing has the row 1 1"),
        ({"n": 2, "k": 2, "containing": [(1, 1)], "start": [(0, 0)]}, "start lacks the required row 1 1"),
        ({"n": 1, "k": 2, "at_most": {"ds": 0}, "start": [(0,), (1,)]}, "1-DS dimension is at most 0"),
        ({"n": 2, "k": 3, "at_most": {"vc": 1}}, "vc is for two labels"),
        ({"n": 2, "k": 3, "at_most": {"graph@2": 1}}, "graph does not depend on a list size"),
        ({"n": 2, "k": 3, "at_most": {"ds@0": 1}}, "the list size of ds@0"),
        ({"n": 2, "k": 3, "at_most": {"density": 0.1}}, "or a fraction"),
        ({"n": 2, "k": 3, "largest": True, "smallest": True}, "not both"),
        ({"n": 100, "k": 3, "at_most": {"ds": 3}, "largest": True}, "1,313,601 rows .* 4,194,304 cells"),
    ],
)
def test_bad_questions_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        find(**options)
