"""Claims `none` and `largest`: frozen proofs pass, and each rule stops a forgery."""

import json
from hashlib import sha256
from itertools import product

import pytest

from checker.claims.spaces import encodings, gadgets, space
from checker.claims.spaces.refutation import replay
from checker.core.compute.work import Work
from checker.core.syntax.errors import Rejected, Undecided
from checker.opinions.solver import ask_z3
from checker.words import claim_in_words
from tests import all_classes, boxes
from tests.checker.claims.spaces.examples import GONE, with_change
from tests.checker.claims.spaces.proving import certificate, completed, refutations, verdict
from tests.conftest import ROOT

FROZEN = ROOT / "tests" / "gate" / "frozen-spaces"
NAMES = sorted(path.stem for path in FROZEN.glob("*-*.json"))
LARGEST = 2**53 - 1
BY_BOUNDS = {"method": "bounds"}
SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def frozen(name):
    return json.loads((FROZEN / f"{name}.json").read_bytes())


def edited(name, path, value):
    return with_change(frozen(name), path, value)


def none(n, k, ell, at_most, at_least, proof=BY_BOUNDS):
    claim = {"kind": "none", "list_size": ell, "at_most": at_most, "at_least": at_least, "proof": proof}
    space = {"kind": "space", "alphabet_size": k, "coordinates": n}
    return {"format": "ds-certificate", "version": 1, "class": space, "claims": [claim]}


@pytest.mark.parametrize("name", NAMES)
def test_a_frozen_proof_is_verified(name):
    assert verdict(frozen(name)).status == "VERIFIED"


def test_the_digest_names_the_space():
    assert verdict(none(3, 4, 1, {"size": 0}, {})).class_sha256 == sha256(b"space 4 3\n").hexdigest()


def changed_statements(file):
    """Each number moved by one, and each bound dropped or added."""
    [claim], space = file["claims"], file["class"]
    for key, step in product(["alphabet_size", "coordinates"], (-1, 1)):
        yield file | {"class": space | {key: space[key] + step}}
    for key, step in product(claim.keys() & {"list_size", "value"}, (-1, 1)):
        yield file | {"claims": [claim | {key: claim[key] + step}]}
    for side, measure in product(["at_most", "at_least"], all_classes.MEASURES):
        others = {m: value for m, value in claim[side].items() if m != measure}
        value = claim[side].get(measure, 1)
        for bounds in others, others | {measure: value + 1}, others | {measure: value - 1}:
            yield file | {"claims": [claim | {side: bounds}]}


@pytest.mark.parametrize("name", [name for name in NAMES if name != "none-by-bounds"])
def test_a_true_proof_proves_no_false_statement(name):
    false = 0
    for file in changed_statements(frozen(name)):
        space, [claim] = file["class"], file["claims"]
        tiny = space["alphabet_size"] ** space["coordinates"] <= 9 and claim["list_size"] > 0
        if tiny and not boxes.is_true(space, claim):
            false += 1
            assert verdict(file).status == "REJECTED", (space, claim | {"proof": None})
    assert false > 0


FORGERIES = [
    ("none-forbidden-hexagon", "class rows", [[0, 0]], "unknown keys ['rows']"),
    ("none-forbidden-hexagon", "class names", {}, "unknown keys ['names']"),
    ("none-by-bounds", "class alphabet_size", 0, "alphabet_size must be an integer from 1"),
    ("none-forbidden-hexagon", "class coordinates", True, "coordinates must be an integer from 0"),
    ("none-forbidden-hexagon", "list_size", 0, "list_size must be an integer from 1"),
    ("none-forbidden-hexagon", "value", 5, "unknown keys ['value']"),
    ("none-forbidden-hexagon", "at_least", GONE, "missing keys ['at_least']"),
    ("none-forbidden-hexagon", "at_most", [], "at_most must be an object"),
    ("none-forbidden-hexagon", "at_most vc", 1, "unknown keys ['vc']"),
    ("none-forbidden-hexagon", "at_least vc", 1, "unknown keys ['vc']"),
    ("none-forbidden-hexagon", "at_most graph", 3, "graph in at_most must be an integer from 0 to 2"),
    ("none-forbidden-hexagon", "at_most ds", 3, "ds in at_most must be an integer from 0 to 2"),
    ("none-forbidden-hexagon", "at_most size", 2**53, "size in at_most must be an integer"),
    ("none-forbidden-hexagon", "at_least graph", 0, "graph in at_least must be above 0"),
    ("none-forbidden-hexagon", "at_most ds", GONE, "nothing is forbidden without an upper bound on ds"),
    ("none-forbidden-hexagon", "proof clauses", [[]], "unknown keys ['clauses']"),
    ("none-forbidden-hexagon", "proof forbidden", {}, "forbidden must be a list"),
    ("none-forbidden-hexagon", "proof forbidden 0", [[0, 1]], "must be [coordinates, patterns]"),
    ("none-forbidden-hexagon", "proof forbidden 0", [[0, 1], SQUARE, 0], "must be [coordinates, patterns]"),
    ("none-forbidden-hexagon", "proof forbidden 0", "ab", "must be [coordinates, patterns]"),
    ("none-forbidden-hexagon", "proof forbidden 0", [[0], [[0], [1]]], "2 coordinates, not [0]"),
    ("none-forbidden-binary", "proof forbidden 0 0", [0, 1, 2], "must have 2 coordinates"),
    ("none-forbidden-hexagon", "proof forbidden 0 0", [1, 0], "must be strictly increasing"),
    ("none-forbidden-hexagon", "proof forbidden 0 0", [0, 2], "must be an integer from 0 to 1"),
    ("none-forbidden-hexagon", "proof forbidden 0 1", [], "a list of 1 or more"),
    ("none-forbidden-hexagon", "proof forbidden 0 1", [[0, 0], [0, 0]], "must strictly increase"),
    ("none-forbidden-hexagon", "proof forbidden 0 1", [[0, 0], [0, 3], [1, 0], [1, 3]], "labels below 3"),
    ("none-forbidden-hexagon", "proof forbidden 0 1", SQUARE[:2], "0 neighbours in direction 0"),
    ("none-forbidden-hexagon", "proof forbidden 0 1", [*SQUARE, [2, 0]], "0 neighbours in direction 1"),
    ("none-forbidden-hexagon", "list_size", 2, "1 neighbours in direction 0"),
    ("none-forbidden-hexagon", "proof steps", [], "steps must be a list of 1 or more"),
    ("none-forbidden-hexagon", "proof steps -1", GONE, "not the empty one"),
    ("none-forbidden-hexagon", "proof steps -1 1 -1", GONE, "the hints run out"),
    ("none-by-bounds", "proof steps", [], "unknown keys ['steps']"),
    ("none-by-bounds", "proof method", 1, "method must be a string"),
    ("none-by-bounds", "at_most ds", 20, "no floor is above its ceiling"),
    ("largest-natarajan", "value", GONE, "missing keys ['value']"),
    ("largest-natarajan", "value", 0, "value must be an integer from 1"),
    ("largest-natarajan", "value", 7, "the class has 6 rows, but the value is 7"),
    ("largest-natarajan", "value", 5, "the class has 6 rows, but the value is 5"),
    ("largest-natarajan", "at_least size", 7, "the conditions ask for at least 7"),
    ("largest-natarajan", "at_most size", 5, "the conditions ask for at most 5"),
    ("largest-natarajan", "proof rows 5", [2, 3], "labels below 3"),
    ("largest-natarajan", "proof rows", [*SQUARE, [2, 0], [2, 1]], "condition 'natarajan-at-most'"),
    ("largest-natarajan", "proof conditions", {}, "missing keys ['natarajan-at-most']"),
    ("largest-natarajan", "proof conditions ds-at-most", {"tree": []}, "unknown keys ['ds-at-most']"),
    ("largest-natarajan", "at_least graph", 1, "missing keys ['graph-at-least']"),
    ("largest-natarajan", "proof none", GONE, "missing keys ['none']"),
    ("largest-natarajan", "proof none", BY_BOUNDS, "leave room for 7 rows"),
    ("largest-by-bounds", "at_least natarajan", 2, "condition 'natarajan-at-least'"),
    ("largest-by-bounds", "at_least exponential", 3, "condition 'exponential-at-least'"),
    ("largest-by-bounds", "at_least graph", 3, "condition 'graph-at-least'"),
    ("largest-by-bounds", "at_most ds", 0, "condition 'ds-at-most'"),
    ("largest-ds-at-least", "at_least ds", 1, "condition 'ds-at-least'"),
    ("largest-graph", "at_most graph", 0, "condition 'graph-at-most'"),
    ("largest-exponential", "at_most exponential", 0, "condition 'exponential-at-most'"),
]


@pytest.mark.parametrize(("name", "path", "value", "reason"), FORGERIES, ids=lambda value: str(value)[:30])
def test_a_forgery_is_rejected(name, path, value, reason):
    found = verdict(edited(name, path, value))
    assert (found.status, reason in found.reason) == ("REJECTED", True), found.reason


def test_a_forbidden_pseudo_cube_may_have_neighbours_to_spare():
    proof = {"forbidden": [[[0, 1], list(product(range(3), repeat=2))]], "steps": []}
    file = none(2, 3, 1, {"ds": 1}, {"size": 9}, proof)
    assert verdict(completed(file["class"], file["claims"][0]))


def test_the_largest_class_may_stand_on_the_bounds_of_its_size():
    for rows in [[0]], [[0], [1]]:
        file = none(1, 3, 1, {"size": len(rows)}, {"size": len(rows)} if rows[1:] else {})
        proof = {"rows": rows, "conditions": {}, "none": BY_BOUNDS}
        file["claims"][0] |= {"kind": "largest", "value": len(rows), "proof": proof}
        assert verdict(file)


@pytest.mark.parametrize(
    ("name", "path", "value"),
    [
        ("none-forbidden-hexagon", "proof method", "drat"),
        ("none-by-bounds", "proof method", "appeal"),
        ("largest-natarajan", "proof method", "bounds"),
        ("largest-natarajan", "proof none method", "drat"),
        ("largest-natarajan", "proof conditions natarajan-at-most method", "oath"),
        ("largest-natarajan", "kind", "ds-at-most"),
    ],
)
def test_what_is_unknown_is_undecided(name, path, value):
    found = verdict(edited(name, path, value))
    assert (found.status, "unknown" in found.reason) == ("UNDECIDED", True)


def test_a_claim_about_a_space_is_unknown_for_a_class():
    file = frozen("none-by-bounds") | {"class": {"alphabet_size": 2, "coordinates": 2, "rows": SQUARE}}
    assert verdict(file).status == "UNDECIDED"


# With x = 0 and y = 2: every clause on the two, and then x ∨ y ∨ z.
CLAUSES = [(0, 2), (0, 3), (1, 2), (1, 3), (0, 2, 4)]
LEMMA, END = [[0], [1, 2]], [[], [6, 3, 4]]


@pytest.mark.parametrize(
    "steps",
    [[LEMMA, END], [[[0], [1, 1, 2, 5]], END], [[[0, 5], [1, 2]], LEMMA, [[], [7, 3, 4]]]],
    ids=["plain", "a true hint and a spare one", "a spare step"],
)
def test_a_refutation_is_replayed(steps):
    assert replay(CLAUSES, 3, steps, Work(10**3)) is None


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        ([[0]], r"must be \[clause, hints\]"),
        ([[0], [1, 2], []], r"must be \[clause, hints\]"),
        ({"a": 0, "b": 0}, r"must be \[clause, hints\]"),
        ([[], [1, 2]], "has the empty clause, but is not the last"),
        ([[0, 6], [1, 2]], "an integer from 0 to 5"),
        ([[4, 0], [1, 2]], "strictly increasing"),
        ([[0, 0], [1, 2]], "strictly increasing"),
        ([[0, 4, 5], [1, 2]], "a literal and its negation"),
        ([[0], []], "a list of 1 or more"),
        ([[0], [0]], "integers from 1 to 5"),
        ([[0], [6]], "integers from 1 to 5"),
        ([[0], [1, 2, 6]], "integers from 1 to 5"),
        ([[0], [True, 2]], "integers from 1 to 5"),
        ([[0], [5, 2]], "hint 5 has two literals that are not false"),
        ([[0], [3, 1, 2]], "hint 3 has two literals that are not false"),
        ([[0], [1]], "the hints run out"),
        ([[0], [1, 1]], "the hints run out"),
    ],
)
def test_a_step_that_does_not_follow_is_rejected(first, reason):
    with pytest.raises(Rejected, match=reason):
        replay(CLAUSES, 3, [first, END], Work(10**3))


def test_a_refutation_ends_in_the_empty_clause():
    with pytest.raises(Rejected, match=r"the last step has the clause \[0\], not"):
        replay(CLAUSES, 3, [LEMMA], Work(10**3))


@pytest.mark.parametrize(
    ("space", "at_most", "at_least", "eased"),
    [
        ((5, 3, 1), {"size": 0}, {}, ({"size": 1}, {})),
        ((5, 3, 1), {}, {"size": 244}, ({}, {"size": 243})),
        ((5, 3, 1), {}, {"graph": 6}, ({}, {"graph": 5})),
        ((5, 3, 1), {"ds": 0}, {"natarajan": 1}, ({"ds": 0}, {})),
        ((5, 3, 1), {"graph": 1}, {"ds": 2}, ({"graph": 2}, {"ds": 2})),
        ((5, 3, 1), {"exponential": 1}, {"size": 12}, ({"exponential": 1}, {"size": 11})),
        ((5, 2, 1), {"natarajan": 2}, {"size": 17}, ({"natarajan": 2}, {"size": 16})),
        ((3, 3, 2), {"natarajan": 1}, {"ds": 2}, ({"natarajan": 2}, {"ds": 2})),
        ((5, 2, 3), {"natarajan": 0}, {"ds": 1}, ({"natarajan": 2}, {"graph": 1})),
        ((52, 2, 1), {}, {"size": 2**52 + 1}, ({}, {"size": 2**52})),
        ((52, 2, 2), {}, {"size": 2**52 + 1}, ({}, {"size": 2**52})),
        ((2**52, 2, 1), {"ds": 1}, {"size": 2**52 + 2}, ({"ds": 1}, {"size": 2**52 + 1})),
        ((LARGEST, LARGEST, 9), {"size": LARGEST - 1}, {"size": LARGEST}, ({}, {"size": LARGEST})),
    ],
)
def test_the_method_of_bounds_at_its_edge(space, at_most, at_least, eased):
    assert verdict(none(*space, at_most, at_least))
    assert "no floor is above its ceiling" in verdict(none(*space, *eased)).reason


def test_the_natarajan_dimension_bounds_no_other_with_labels_to_spare():
    assert verdict(none(2, 3, 1, {"natarajan": 1}, {"ds": 2})).status == "REJECTED"  # the hexagon
    assert verdict(none(3, 4, 2, {"natarajan": 1}, {"ds": 2})).status == "REJECTED"


@pytest.mark.parametrize(
    ("space", "at_most", "at_least", "reason"),
    [
        ((LARGEST, LARGEST, 1), {}, {}, "the size of a space"),
        ((LARGEST, 1, 1), {}, {}, "the size of a space"),
        ((0, 2**22 + 1, 1), {}, {}, "the size of a space"),
        ((0, 2**22, 1), {}, {}, "the hints run out"),
        ((16, 1, 1), {}, {}, "the hints run out"),
        ((17, 2, 1), {}, {}, "the size of a space"),
        ((2**21, 1, 1), {}, {}, "the size of a space"),
        ((1, 60, 29), {"natarajan": 0}, {}, "the literals of a formula, which is 4,194,304"),
        ((1, 2, LARGEST), {"natarajan": 0, "exponential": 0}, {"graph": 1}, "two literals"),
        ((1, 2, LARGEST), {}, dict.fromkeys(all_classes.MEASURES, LARGEST), "two literals"),
    ],
)
def test_a_tiny_file_that_names_huge_numbers_is_answered_at_once(space, at_most, at_least, reason):
    assert reason in verdict(none(*space, at_most, at_least, {"forbidden": [], "steps": [[[], [1]]]})).reason


def formula_of(*statement):
    [refutation] = refutations(none(*statement, {"forbidden": [], "steps": []}))
    return refutation.clauses


def test_the_limits_on_a_formula_at_their_values_and_one_above(monkeypatch):
    statement = 2, 3, 1, {"natarajan": 1}, {"size": 7}
    literals = sum(map(len, formula_of(*statement)))
    for module, name, value in (gadgets, "FORMULA_LITERALS", literals), (space, "SPACE_SIZE", 3 * 3**3):
        monkeypatch.setattr(module, name, value - 1)
        with pytest.raises(Undecided, match=f"which is {value - 1:,}"):
            formula_of(*statement)
        monkeypatch.setattr(module, name, value)
        assert formula_of(*statement)


def test_the_sets_of_labels_are_counted_before_they_are_listed(monkeypatch):
    statement = 1, 7, 1, {"natarajan": 0}, {}
    monkeypatch.setattr(encodings, "FORMULA_LITERALS", 21)
    assert formula_of(*statement)
    monkeypatch.setattr(encodings, "FORMULA_LITERALS", 20)
    with pytest.raises(Undecided, match="literals"):
        formula_of(*statement)


@pytest.mark.parametrize("measure", ["graph", "natarajan", "teaching"])
def test_two_long_words_are_answered_at_once(measure):
    box = {"kind": "box", "alphabets": [2] * 200, "allowed": [[0] * 200, [1] * 200]}
    claim = none(0, 1, 1, {}, {measure: 100}, {"forbidden": [], "steps": [[[], [1]]]})["claims"][0]
    assert "past the limit" in verdict(certificate(box, claim)).reason


def test_building_and_replaying_count_as_work():
    with pytest.raises(Undecided, match="work"):
        gadgets.Formula(Work(500)).add(*range(251))
    with pytest.raises(Undecided, match="work"):
        replay(CLAUSES, 3, [[[0], [1] * 1000 + [2]], END], Work(10**3))


def test_a_statement_names_every_bound():
    [claim] = frozen("largest-by-bounds")["claims"]
    words = claim_in_words(claim)
    bounds = "DS dimension at most 1", "Natarajan dimension at least 1", "exponential dimension at least 2"
    assert all(part in words for part in (*bounds, "graph dimension at least 2", "list size 1", "size 7"))
    assert '{"vc": 1}' in claim_in_words(claim | {"at_most": {"vc": 1}})


@pytest.mark.parametrize(
    ("file", "outcome"),
    [
        (lambda: frozen("largest-natarajan"), "CONFIRMED"),
        (lambda: edited("largest-natarajan", "value", 5), "REJECTED"),
        (lambda: frozen("none-by-bounds"), "NOT ATTEMPTED"),
    ],
)
def test_z3_gives_its_own_opinion(file, outcome):
    [opinion] = ask_z3(verdict(file()), 60)
    assert opinion.outcome.upper() == outcome


def test_the_size_of_a_binary_space_counts_two_labels(monkeypatch):
    monkeypatch.setattr(space, "SPACE_SIZE", 3 * 2 * 4)
    assert formula_of(2, 2, 1, {"natarajan": 1}, {"size": 4})
