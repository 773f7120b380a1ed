"""Boxes, lemmas, listed classes and the census: a true proof passes, and each rule stops a forgery."""

import json
import math
from hashlib import sha256
from itertools import permutations, product

import pytest

from checker.claims.spaces.space import Box
from checker.claims.spaces.symmetries import read_symmetry, swaps
from checker.core.compute.work import Work
from checker.core.syntax.errors import Rejected
from checker.reports.conditions import box_in_words
from checker.words import claim_in_words
from tests import boxes
from tests.checker.claims.spaces.examples import EXAMPLES, GONE, edited, example
from tests.checker.claims.spaces.proving import certificate, refutations, refute, verdict

SAME = [0, 1]
SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_true_and_verified(name):
    file = example(name)
    assert verdict(file).status == "VERIFIED", verdict(file).reason
    assert boxes.is_true(file["class"], file["claims"][0])


def test_the_digest_holds_the_box_and_its_words():
    text = b"box 2 3\nallowed 0 0\nallowed 0 2\nallowed 1 1\nrequired 0 2\n"
    assert verdict(example("some")).class_sha256 == sha256(text).hexdigest()


FORGERIES = [
    ("some", "class alphabets 0", 0, "each of the alphabets must be an integer from 1"),
    ("some", "class alphabets", 2, "alphabets must be a list"),
    ("some", "class coordinates", 2, "unknown keys ['coordinates']"),
    ("some", "class allowed", [], "a list of 1 or more"),
    ("some", "class required", [], "a list of 1 or more"),
    ("some", "class allowed 2", [2, 1], "the allowed word [2, 1] is not in the space"),
    ("some", "class allowed 2", [0, 1], "must strictly increase"),
    ("some", "class allowed 2", [1], "must have 2 labels"),
    ("some", "class required 0", [0, 1], "the required word [0, 1] is not in the space"),
    ("some", "class required 0", [0, 0], "the class lacks the required word [0, 0]"),
    ("some", "proof rows 1", [1, 0], "the row [1, 0] is no word of the space"),
    ("some", "at_least size", 3, "the conditions ask for at least 3"),
    ("some", "at_most size", 0, "the conditions ask for at most 0"),
    ("some", "value", 2, "unknown keys ['value']"),
    ("some", "at_most ds@1", 1, "without the claim's own list size"),
    ("some", "at_most ds@02", 1, "unknown keys ['ds@02']"),
    ("some", "at_most ds@0", 1, "unknown keys ['ds@0']"),
    ("some", "at_most size@2", 1, "unknown keys ['size@2']"),
    ("some", f"at_most ds@{2**53}", 1, "a list size must be an integer from 1"),
    ("some", "at_most graph@2", 1, "a measure that has none"),
    ("some", "at_most ds@3", 0, "missing keys ['ds@3-at-most']"),
    ("some", "at_most density", 1, "must be a string"),
    ("some", "at_most density", "2/4", "a fraction from 0 to 2 in lowest terms"),
    ("some", "at_most density", "5/2", "a fraction from 0 to 2 in lowest terms"),
    ("some", "at_most density", "1/0", "a fraction from 0 to 2 in lowest terms"),
    ("some", "at_most density", "2", "missing keys ['density-at-most']"),
    ("some", "at_least density", "0", "must be above 0"),
    ("smallest", "proof rows 3", [2, 1], "the row [2, 1] is no word of the space"),
    ("smallest", "value", 5, "the class has 4 rows, but the value is 5"),
    ("smallest", "proof none", {"method": "bounds"}, "no floor is above its ceiling"),
    ("smallest", "proof conditions ds@2-at-most tree", [], "condition 'ds@2-at-most'"),
    ("split", "proof tree 0", 10**6, "the variable of a split must be an integer from 0 to"),
    ("split", "proof tree 2", GONE, "a split must be [variable, yes, no]"),
    ("split", "proof tree 2", None, "a leaf must be an object"),
    ("split", "proof tree 2 listed", GONE, "missing keys ['listed']"),
    ("split", "proof tree 2 part", "a", "unknown keys ['steps']"),
    ("split", "proof tree 2 steps", None, "steps must be a list"),
    ("split", "proof tree 2 forbidden 0 1", [[0, 0], [0, 2], [2, 0], [2, 2]], "shows the pattern [2, 0]"),
    ("split", "proof symmetries 0", [SAME], "a symmetry must be [coordinates, labels]"),
    ("split", "proof symmetries 0 0", [0, 0], "must list each number below 2 once"),
    ("split", "proof symmetries 0 0", [1, 0], "moves coordinate 1 to 0, which has another alphabet"),
    ("split", "proof symmetries 0 1", [SAME], "needs 2 lists of labels"),
    ("split", "proof symmetries 0 1 1", SAME, "must list each number below 3 once"),
    ("split", "proof symmetries 0 1 1", [1, 2, 0], "must be its own inverse"),
    ("split", "class required", [[0, 0]], "keep the allowed and the required words"),
    ("split", "class allowed", [*SQUARE[:2], [0, 2], *SQUARE[2:]], "keep the allowed and the required words"),
    ("listed", "proof tree listed 0", ["teaching-at-most", 2], "must be [key, value, words, proof]"),
    ("listed", "proof tree listed 0 0", "ds-at-least", "the claim has no bound 'ds-at-least'"),
    ("listed", "proof tree listed 0 0", [], "a listed class's key must be a string"),
    ("listed", "proof tree listed 0 1", 1, "the listed value 1 is not above the bound 1"),
    ("listed", "proof tree listed 0 2 -1", 4, "must be an integer from 0 to 3"),
    ("listed", "proof tree listed 0 2", [0, 1, 3], "condition 'ds-at-least'"),
    ("listed-low", "proof tree listed 0 1", 2, "the listed value 2 is not below the bound 2"),
    ("listed-low", "proof tree listed 0 2", [0, 1, 2, 3], "condition 'ds-at-most'"),
    ("lemmas", "proof lemmas", [], "lemmas must be a list of 1 or more"),
    ("lemmas", "proof lemmas 0 value", 3, "lemma 0: "),
    ("lemmas", "proof lemmas 0 value", 0, "its value must be an integer from 1"),
    ("lemmas", "proof lemmas 0 space required", [[0, 0]], "unknown keys ['required']"),
    ("lemmas", "proof lemmas 0 space kind", "space", "its space must be a box"),
    ("lemmas", "proof lemmas 0 space alphabets", [2, 3, 1], "has 3 coordinates, and the claim's has 2"),
    ("lemmas", "proof lemmas 0 proof", {"method": "lemmas"}, "lemmas cannot have lemmas of their own"),
    ("lemmas", "proof proof", {"method": "lemmas"}, "lemmas cannot have lemmas of their own"),
    ("lemmas", "proof lemmas 1 proof counts 0 2 0 0", 1, "lemma 1 is not proved before its use"),
    ("lemmas", "proof lemmas 1 proof counts 0 2 0 1", [1, 0], "the space of lemma 0 lacks the word [2, 0]"),
    ("lemmas", "proof lemmas 1 proof counts 0 2 0 1", [0, 0], "must list each number below 2 once"),
    ("lemmas", "proof lemmas 1 proof counts 0 2 0", [0], "a limit must be null or [lemma, coordinates]"),
    ("lemmas", "proof lemmas 1 proof counts 0 2", [None] * 3, "the counts leave every slice some size"),
    ("lemmas", "proof lemmas 1 proof counts 0 1", [None] * 2, "needs 3 limits"),
    ("lemmas", "proof lemmas 1 proof counts 0 0", 2, "must be an integer from 0 to 1"),
    ("lemmas", "proof lemmas 1 proof counts 0", [0], "a count must be [j, slices, rests]"),
    ("lemmas", "proof lemmas 1 value", 5, "lemma 1: the counts leave every slice some size"),
    ("counts", "at_least size", 6, "the counts leave every slice some size"),
    ("counts", "at_least graph", 1, "the counts leave every slice some size"),
    ("counts", "class required", list(product(range(3), repeat=2))[:8], "the counts leave every slice"),
    ("counts", "proof proof counts 0 2 1 1", SAME, "the space of lemma 0 lacks the word [2, 0]"),
    ("counts", "proof proof counts 0 2 1", None, "the counts leave every slice some size"),
    ("some", "at_least size", 0, "size in at_least must be an integer from 1"),
    ("some", "at_most density", "01", "in lowest terms"),
    ("some", "at_most density", "2/2", "in lowest terms"),
    ("split", "proof tree", [0, {}, {}, {}], "a split must be [variable, yes, no]"),
    ("split", "proof x", 1, "unknown keys ['x']"),
    (
        "split",
        "proof symmetries 0",
        [SAME, [SAME, [2, 1, 0]], []],
        "a symmetry must be [coordinates, labels]",
    ),
    ("split", "proof symmetries 0 1", [SAME, [2, 1, 0], SAME], "needs 2 lists of labels"),
    ("split", "proof symmetries 0 1 1", [1, 2, 3], "must list each number below 3 once"),
    ("split", "proof tree 2 forbidden 0 1", SQUARE[:3], "set [[0, 0], [0, 1], [1, 0]] is no pseudo-cube"),
    ("split", "at_most", {"natarajan": 1}, "nothing is forbidden without an upper bound on ds"),
    ("split", "at_most", {"density": "1"}, "nothing is forbidden without an upper bound on ds"),
    ("split", "at_most", {"ds": 2, "ds@2": 0}, "a forbidden pseudo-cube must have 3 coordinates"),
    ("listed", "proof tree listed 0", ["ds-at-most", 2, [0], {}, 0], "must be [key, value, words, proof]"),
    ("listed", "proof tree listed 0 1", 0, "the listed value 0 is not above the bound 1"),
    ("listed", "proof tree listed 0 2", [], "the listed words must be a list of 1 or more"),
    ("listed-low", "proof tree listed 0 1", 3, "the listed value 3 is not below the bound 2"),
    ("lemmas", "proof x", 1, "unknown keys ['x']"),
    ("lemmas", "proof lemmas 0 x", 1, "unknown keys ['x']"),
    ("lemmas", "proof lemmas 0 space kind", "a", "its space must be a box"),
    ("lemmas", "proof lemmas 0 space alphabets", [2], "has 1 coordinates, and the claim's has 2"),
    ("lemmas", "proof lemmas 1 proof counts 0 2 0 0", 2, "lemma 2 is not proved before its use"),
    ("lemmas", "proof lemmas 1 proof counts 0 2 0", [0, SAME, 0], "a limit must be null or"),
    ("lemmas", "proof lemmas 1 proof counts 0 1", [None] * 4, "needs 3 limits"),
    ("lemmas", "proof lemmas 1 proof counts 0", [0, [], [], []], "a count must be [j, slices, rests]"),
    ("census", "x", 1, "unknown keys ['x']"),
    ("census", "list_size", 0, "list_size must be an integer from 1"),
    ("census", "degree", 0, "class 0 has 4 rows, but the bound is 1"),
    ("census", "proof maximum", [{}] * 3, "there are 2 classes, but 3 proofs"),
    ("census", "proof copies 0", [0, [], 0], "a copy must be [class, symmetry]"),
    ("census", "degree", 4, "degree must be an integer from 0 to 3"),
    ("census", "degree", 2, "class 0 has 4 rows, but the bound is 7"),
    ("census", "classes", [], "classes must be a list of 1 or more"),
    ("census", "classes 0 -1", GONE, "class 0 has 3 rows, but the bound is 4"),
    ("census", "classes 0", [[0, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 1]], "condition 'ds-at-most'"),
    ("census", "proof maximum -1", GONE, "there are 2 classes, but 1 proofs"),
    ("census", "proof copies 0", [0], "a copy must be [class, symmetry]"),
    ("census", "proof copies 0 0", 2, "the class of a copy must be an integer from 0 to 1"),
    ("census", "proof copies 0 1 1 0", [0, 0], "must list each number below 2 once"),
]


@pytest.mark.parametrize(("name", "path", "value", "reason"), FORGERIES, ids=lambda value: str(value)[:30])
def test_a_forgery_is_rejected(name, path, value, reason):
    found = verdict(edited(name, path, value))
    assert (found.status, reason in found.reason) == ("REJECTED", True), found.reason


def test_a_refutation_of_one_case_does_not_serve_for_the_other():
    file = example("split")
    tree = file["claims"][0]["proof"]["tree"]
    for leaves in tree[1:2] * 2, tree[2:] * 2:
        file["claims"][0]["proof"]["tree"] = [tree[0], *leaves]
        assert verdict(file).status == "REJECTED"


def test_a_lemma_that_is_false_has_no_refutation():
    file = edited("lemmas", "proof lemmas 0 value", 3)
    assert refute(refutations(file)[0].clauses) is None


def test_a_census_with_a_class_twice_is_rejected():
    file = example("census")
    [claim] = file["claims"]
    claim["classes"].append(sorted([1 - row[0], *row[1:]] for row in claim["classes"][0]))
    claim["proof"]["maximum"].append(claim["proof"]["maximum"][0])
    assert "the classes [0, 2] are isomorphic" in verdict(file).reason


def test_a_census_that_lacks_a_class_has_no_refutation():
    file = example("census")
    [claim] = file["claims"]
    del claim["classes"][1], claim["proof"]["maximum"][1]
    claim["proof"]["copies"] = [copy for copy in claim["proof"]["copies"] if copy[0] == 0]
    assert verdict(file).status == "REJECTED"
    assert refute(refutations(file)[0].clauses) is None


def test_a_census_of_a_box_is_unknown():
    file = example("census") | {"class": {"kind": "box", "alphabets": [2, 2, 2]}}
    assert (verdict(file).status, "unknown claim kind" in verdict(file).reason) == ("UNDECIDED", True)


@pytest.mark.parametrize(
    ("box", "words"),
    [
        ({"alphabets": [4, 7]}, "the box [4] x [7]"),
        ({"alphabets": []}, "the box [1]^0"),
        ({"alphabets": [2] * 4, "required": [[0, 1, 1, 0]]}, "the box [2]^4, requiring {0110}"),
        ({"alphabets": [11, 11], "allowed": [[0, 10], [1, 0]]}, "the box [11]^2, allowing only {0,10 1,0}"),
        (
            {"alphabets": [2] * 4, "allowed": sorted(map(list, set(permutations([0, 0, 1, 1]))))},
            "the box [2]^4, allowing only the 6 words with exactly 2 labels other than 0",
        ),
        (
            {"alphabets": [2] * 3, "allowed": [[0, 1, 1], [1, 0, 1]]},
            "the box [2]^3, allowing only {011 101}",
        ),
        (
            {"alphabets": [2] * 4, "allowed": list(map(list, product([0, 1], repeat=4)))[:13]},
            "the box [2]^4, allowing only the 13 words that --table prints",
        ),
    ],
)
def test_a_box_in_words(box, words):
    assert box_in_words(Box({"kind": "box"} | box)) == words


def test_a_bound_at_its_own_list_size_says_so():
    words = "the smallest class of 2-DS dimension at most 0 with DS dimension at least 2 has size 4"
    assert claim_in_words(example("smallest")["claims"][0]) == f"at list size 1, {words}"


def test_two_questions_about_one_space_are_printed_with_different_digests(run, tmp_path):
    outputs = []
    for size in 7, 8:
        claim = {"kind": "none", "list_size": 1, "at_most": {}, "at_least": {"size": size}}
        file = certificate({"kind": "box", "alphabets": [2, 3]}, claim | {"proof": {"method": "bounds"}})
        (tmp_path / "none.json").write_text(json.dumps(file))
        [result] = json.loads(run("checker", "--json", "none.json").stdout)["results"]
        text = f"{result['class_sha256']}\n{json.dumps(claim, sort_keys=True)}\n"
        assert result["statement_sha256"] == sha256(text.encode()).hexdigest()
        assert (
            f"question {result['statement_sha256']}\n  space    the box [2] x [3]\n"
            in run("checker", "none.json").stdout
        )
        outputs.append(result["statement_sha256"])
    assert len(set(outputs)) == 2


def test_the_table_of_a_box_has_its_words(run, tmp_path):
    (tmp_path / "some.json").write_text(json.dumps(example("some")))
    lines = ["role,x0,x1", "allowed,0,0", "allowed,0,2", "allowed,1,1", "required,0,2"]
    assert run("checker", "--table", "some.json").stdout.split() == lines


def test_a_split_may_name_the_last_variable_and_no_later_one():
    last = refutations(example("split"))[0].variables - 1
    assert len(refutations(edited("split", "proof tree 0", last))) == 2
    assert f"from 0 to {last}, not" in verdict(edited("split", "proof tree 0", last + 1)).reason


def test_a_symmetry_moves_no_coordinate_to_one_with_more_labels_or_fewer():
    with pytest.raises(Rejected, match="moves coordinate 1 to 0"):
        read_symmetry([[1, 0], [[0, 1, 2], SAME]], Box({"kind": "box", "alphabets": [3, 2]}))


def test_only_coordinates_with_one_alphabet_are_exchanged():
    space = Box({"kind": "box", "alphabets": [3, 2], "allowed": [[0, 1], [1, 0]]})
    assert list(swaps(space, [], Work(math.inf))) == []


def test_a_word_is_outside_the_box_however_far_its_label_is():
    space = Box({"kind": "box", "alphabets": [2, 5]})
    assert [space.holds((a, 4)) for a in range(4)] == [True, True, False, False]
