"""The Natarajan, exponential, graph and list claims. Every proof here is worked out from docs/claims.md."""

import hashlib
import json
from itertools import product

import pytest

import checker
from checker.claims.compute import overlapping, pairs

HEXAGON = [[0, 0], [0, 2], [1, 0], [1, 1], [2, 1], [2, 2]]
TAIL = [[0, 0], [0, 1], [1, 0], [1, 1], [2, 2]]  # a square, and a row on its own
CORNER = [[0, 0], [0, 1], [1, 0]]
STAR = [[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 0], [2, 0, 0]]  # the first two columns have 4 patterns
FAN = [[0, 0], [0, 1], [2, 0]]
DIAGONAL = [[a, a] for a in range(4)]
DOUBLED = [[cell, cell] for cell in ([0, 1], [0, 2], [1, 2])]
ONE_POINT = [[[0, 1]], [[0, 2]], [[1, 2]], [[2, 3]]]
NINE = [[u, list(p)] for u, p in zip([0, 0, 1, 0, 0, 2, 1, 2, 1], product(range(3), repeat=2), strict=True)]


def claim(kind, value, ell=1, **proof):
    size = {} if kind.startswith("graph") else {"list_size": ell}
    return {"kind": kind, **size, "value": value, "proof": proof}


def closed(j, *labels):
    return {"coordinate": j, "labels": list(labels)}


def file(rows, *claims, **changes):
    kind = {"kind": "list-predictors"} if rows[0] and isinstance(rows[0][0], list) else {}
    part = {**kind, "alphabet_size": 4, "coordinates": len(rows[0]), "rows": rows} | changes
    return json.dumps({"format": "ds-certificate", "version": 1, "class": part, "claims": claims}).encode()


def judge(rows, *claims, **changes):
    return checker.check_bytes(file(rows, *claims, **changes))


def natarajan(*tree, value=1):
    return claim("natarajan-at-most", value, tree=list(tree))


def cube(coordinates, labels, value=2, ell=1):
    return claim("natarajan-at-least", value, ell, coordinates=coordinates, labels=labels)


def pivot(coordinates, labels, value=2, kind="graph"):
    return claim(f"{kind}-at-least", value, coordinates=coordinates, pivot=labels)


def patterns(witnesses, value=2, ell=2, coordinates=(0, 1)):
    return claim("list-ds-at-least", value, ell, coordinates=coordinates, patterns=witnesses)


VALID = [
    (TAIL, cube([0, 1], [[0, 1], [0, 1]])),
    (TAIL, cube([], [], 0)),
    (HEXAGON, cube([0], [[0, 1, 2]], 1, 2)),
    (HEXAGON, natarajan([0, [closed(1, 0, 1)]])),
    (HEXAGON, natarajan([1, [closed(0, 2, 0)]])),
    (HEXAGON, natarajan(value=2)),
    (CORNER, natarajan(0)),
    (DIAGONAL, natarajan()),  # the twin is no candidate
    (DIAGONAL, claim("exponential-at-least", 2, coordinates=[0, 1])),
    (DIAGONAL, claim("exponential-at-most", 2, tree=[])),
    (DIAGONAL, claim("exponential-at-most", 1, 2, tree=[0])),
    (STAR, claim("exponential-at-most", 2, tree=[0])),
    (STAR, claim("exponential-at-most", 1, 2, tree=[2, 1])),
    (CORNER, claim("exponential-at-most", 1, tree=[0])),
    (HEXAGON, pivot([0, 1], [0, 0])),
    (HEXAGON, pivot([], [], 0)),
    (HEXAGON, claim("graph-at-most", 2, tree=[0, 1, 2, 3])),
    (FAN, claim("graph-at-most", 1, tree=[2])),  # pair 1 is (0, 2), the twin of pair 0
    (ONE_POINT, pivot([0, 0], [0, 1])),
    (ONE_POINT, pivot([0], [3], 1, "graph-distinct")),
    (ONE_POINT, claim("graph-distinct-at-most", 1, tree=[2, 3, [0, [1]]])),
    (DOUBLED, patterns(NINE)),
    (DOUBLED, patterns([[2, []]], 0, coordinates=[])),
    (DOUBLED, claim("list-ds-at-most", 2, 2, tree=[])),
    (DOUBLED, claim("list-ds-at-most", 0, 3, tree=[0, 1])),
    (DOUBLED[:2], claim("list-ds-at-most", 1, 2, tree=[0])),
    ([[[]]], claim("list-ds-at-most", 0, tree=[0])),
    ([[[]]], claim("graph-at-most", 0, tree=[])),
    ([[]], natarajan(value=0)),
    ([[]], claim("exponential-at-most", 0, tree=[])),
    ([[]], claim("graph-at-most", 0, tree=[])),
]
BROKEN = [
    (HEXAGON, cube([0, 1], [[0, 1], [0, 1]]), "only 3 of the cube's 2^2 patterns"),
    (TAIL, cube([0, 1], [[0, 1], [0, 1]], 3), "2 coordinates and 2 sides, but the value is 3"),
    (TAIL, cube([0, 1], [[0, 1]]), "2 coordinates and 1 sides"),
    (TAIL, cube([0, 1], [[0, 1], [0]]), "must have 2 labels"),
    (HEXAGON, cube([0, 1], [[0, 1, 2], [0, 1]]), "must have 2 labels"),
    (TAIL, cube([0, 1], [[0, 1], [0, 0]]), "strictly increasing"),
    (TAIL, cube([0, 0], [[0, 1], [0, 1]]), "strictly increasing"),
    (TAIL, cube([0, 2], [[0, 1], [0, 1]]), "from 0 to 1, not 2"),
    (TAIL, cube([0], [[0, 4]], 1), "from 0 to 3, not 4"),
    (HEXAGON, natarajan(), "2 candidates are left; at most 1"),
    (HEXAGON, natarajan(0), "refining by 0 is not empty"),
    (HEXAGON, natarajan([0, []]), "1 candidates are left; at most 0"),
    (HEXAGON, natarajan([0, [1]]), "refining by 1 is not empty"),
    (HEXAGON, natarajan([0, [[1, []]]]), "a set of the full size"),
    (HEXAGON, natarajan([0, [0]]), "0 is not a candidate"),
    (HEXAGON, natarajan([0, [closed(1)]]), "a case still open"),
    (HEXAGON, natarajan([0, [closed(1, 0)]]), "a case still open"),
    (HEXAGON, natarajan([0, [closed(1, 0, 0)]]), "label 0 is not open"),
    (HEXAGON, natarajan([0, [closed(1, 0, 3)]]), "label 3 is not open"),
    (HEXAGON, natarajan([0, [closed(1, 0, True)]]), "a label must be an integer"),
    (HEXAGON, natarajan([0, [closed(1, 0, 1, 2)]]), "labels are left"),
    (HEXAGON, natarajan([0, [closed(1, 0, 1) | {"more": 1}]]), "unknown keys ['more']"),
    (HEXAGON, natarajan([0, [{"coordinate": 1, "labels": 0}]]), "labels must be a list"),
    (HEXAGON, natarajan([0, 1]), "a node must be a list"),
    (HEXAGON, natarajan([0, [], []]), "must be an integer"),
    (HEXAGON, natarajan(closed(0, 0, 1)), "reach a cube on the coordinates [0]"),
    (HEXAGON, natarajan(value=3), "value must be an integer from 0 to 2"),
    (TAIL, natarajan([0, [closed(1, 0, 1, 0, 1)]]), "reach a cube on the coordinates [0, 1]"),
    (TAIL, natarajan([0, [closed(1, 0, 1, 0)]]), "a case still open"),
    ([*FAN, [3, 0]], natarajan([0, []]), "which is empty"),
    ([*FAN, [3, 0]], natarajan(closed(0)), "which is empty"),
    (TAIL[:4], natarajan([0, [1]]), "refining by 1 is not empty"),
    (DIAGONAL, natarajan(1), "1 is not a candidate"),
    (CORNER, claim("exponential-at-least", 2, coordinates=[0, 1]), "3 patterns, fewer than 2^2"),
    (DIAGONAL, claim("exponential-at-least", 2, coordinates=[0]), "1 coordinates, but the value is 2"),
    (DIAGONAL, claim("exponential-at-least", 2, coordinates=[0, 0]), "strictly increasing"),
    (DIAGONAL, claim("exponential-at-least", 1, 2**53 - 1, coordinates=[0]), "4 patterns, fewer than"),
    (DIAGONAL, claim("exponential-at-most", 1, tree=[]), "2 candidates are left"),  # here the twin counts
    (DIAGONAL, claim("exponential-at-most", 1, tree=[1]), "refining by 1 is not empty"),
    ([[a, 0] for a in range(4)], claim("exponential-at-most", 1, tree=[1]), "refining by 1 is not empty"),
    (STAR, claim("exponential-at-most", 1, tree=[1, 2]), "refining by 1 is not empty"),
    (STAR, claim("exponential-at-most", 1, tree=[[1, [0, 2]]]), "refining by 0 is not empty"),
    (STAR, claim("exponential-at-most", 1, tree=[[1, [2]]]), "1 candidates are left"),
    (STAR, claim("exponential-at-most", 2, tree=[closed(0)]), "must be an integer"),
    (STAR, claim("exponential-at-most", 4, tree=[]), "value must be an integer from 0 to 3"),
    (TAIL[:4], claim("exponential-at-most", 1, tree=[0]), "refining by 0 is not empty"),
    (HEXAGON, pivot([0, 1], [0, 1]), "only 3 of the 4 subsets"),
    (HEXAGON, pivot([0, 0], [0, 1]), "only 3 of the 4 subsets"),
    (HEXAGON, pivot([0, 0], [0, 0]), "must strictly increase"),
    (HEXAGON, pivot([1, 0], [0, 0]), "must strictly increase"),
    (HEXAGON, pivot([0, 1], [0]), "2 coordinates and 1 pivot labels"),
    (HEXAGON, pivot([0], [0]), "but the value is 2"),
    (HEXAGON, pivot([0, 2], [0, 0]), "from 0 to 1, not 2"),
    (HEXAGON, pivot([0, 1], [0, 4]), "from 0 to 3, not 4"),
    (CORNER, pivot([0, 1], [0, 0]), "3 rows are too few"),
    (HEXAGON, pivot([0, 1], [0, 0]) | {"list_size": 1}, "unknown keys ['list_size']"),
    (HEXAGON, claim("graph-at-most", 2, tree=[0, 1, 2]), "3 candidates are left; at most 2"),
    (HEXAGON, claim("graph-at-most", 1, tree=[0]), "refining by 0 is not empty"),
    (HEXAGON, claim("graph-at-most", 1, tree=[[0, [1, 2, 4, 3]]]), "refining by 3 is not empty"),
    (HEXAGON, claim("graph-at-most", 2, tree=[6]), "6 is not a candidate"),
    (FAN, claim("graph-at-most", 1, tree=[1]), "1 is not a candidate"),
    (ONE_POINT, pivot([0, 0], [0, 1], kind="graph-distinct"), "are not distinct"),
    (ONE_POINT, claim("graph-at-most", 1, tree=[2, 3, [0, [1]]]), "refining by 1 is not empty"),
    (DOUBLED, claim("graph-distinct-at-most", 1, tree=[0, 1, 2]), "3 candidates are left"),
    (DOUBLED, patterns(NINE[:-1]), "has 1 neighbours in direction 0, and needs 2"),
    (DOUBLED, patterns([*NINE[:-1], [0, [2, 2]]]), "row 0 does not realise the pattern (2, 2)"),
    (DOUBLED, patterns([*NINE[:-1], [1, [2]]]), "does not realise"),
    (DOUBLED, patterns([*NINE[:-1], [3, [2, 2]]]), "from 0 to 2, not 3"),
    (DOUBLED, patterns([[0, [0, 0]]] * 3), "must strictly increase"),
    (DOUBLED, patterns([]), "1 or more items"),
    (DOUBLED, patterns([[0]]), "a witness is [row, pattern]"),
    (DOUBLED, patterns(NINE, 1), "2 coordinates, but the value is 1"),
    (DOUBLED, patterns(NINE, ell=1), "more than the list size 1"),
    (DOUBLED, patterns(NINE, ell=3), "has 2 neighbours in direction 0, and needs 3"),
    (DOUBLED, claim("list-ds-at-most", 1, 2, tree=[]), "2 candidates are left"),  # here the twin counts
    (DOUBLED, claim("list-ds-at-most", 1, 2, tree=[0]), "refining by 0 is not empty"),
    (DOUBLED, claim("list-ds-at-most", 1, 2, tree=[[0, [1]]]), "refining by 1 is not empty"),
    (DOUBLED, claim("list-ds-at-most", 2, 1, tree=[]), "more than the list size 1"),
    (DOUBLED, claim("list-ds-at-most", 3, 2, tree=[]), "value must be an integer from 0 to 2"),
]


@pytest.mark.parametrize(("rows", "valid"), VALID)
def test_a_valid_proof_is_verified_and_no_key_of_it_is_spare(rows, valid):
    assert judge(rows, valid).reason == ""
    assert "unknown keys ['x']" in judge(rows, valid | {"x": 0}).reason
    assert "unknown keys ['x']" in judge(rows, valid | {"proof": valid["proof"] | {"x": 0}}).reason
    assert judge(rows, valid | {"proof": {"method": "later"}}).status == "UNDECIDED"
    assert "value must be an integer" in judge(rows, valid | {"value": True}).reason
    assert judge(rows, valid | {"list_size": 0}).status == "REJECTED"


@pytest.mark.parametrize(("rows", "broken", "reason"), BROKEN)
def test_a_broken_proof_is_rejected(rows, broken, reason):
    verdict = judge(rows, broken)
    assert verdict.status == "REJECTED"
    assert reason in verdict.reason


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"rows": [[[0], [1]], [[0], [1]]]}, "rows must strictly increase"),
        ({"rows": [[[1], [1]], [[0, 1], [1]]]}, "rows must strictly increase"),
        ({"rows": [[[1, 0], [1]]]}, "strictly increasing"),
        ({"rows": [[[0, 0], [1]]]}, "strictly increasing"),
        ({"rows": [[[4], [1]]]}, "from 0 to 3, not 4"),
        ({"rows": [[[True], [1]]]}, "must be an integer"),
        ({"rows": [[0, 1]]}, "must be a list"),
        ({"rows": [[[0]]]}, "must have 2 lists"),
        ({"rows": []}, "1 or more items"),
        ({"alphabet_size": 0}, "alphabet_size must be"),
        ({"names": {"coordinates": ["a"]}}, "need 2 entries"),
        ({"list_size": 2}, "unknown keys ['list_size']"),
    ],
)
def test_a_malformed_class_of_list_predictors_is_rejected(changes, reason):
    data = json.loads(file(DOUBLED, pivot([], [], 0)))
    data["class"] |= changes
    verdict = checker.check_bytes(json.dumps(data).encode())
    assert verdict.status == "REJECTED"
    assert reason in verdict.reason


def test_the_digest_of_list_predictors():
    verdict = judge([[[], [3]], [[0, 1], [2]]], pivot([], [], 0))
    assert verdict.class_sha256 == hashlib.sha256(b"list-predictors 4 2\n[] [3]\n[0,1] [2]\n").hexdigest()


@pytest.mark.parametrize(
    ("rows", "foreign"),
    [(DOUBLED, claim("ds-at-most", 2, tree=[])), (HEXAGON, claim("list-ds-at-most", 2, tree=[]))],
)
def test_a_claim_for_the_other_kind_of_class_is_undecided(rows, foreign):
    assert judge(rows, foreign).status == "UNDECIDED"


@pytest.mark.parametrize(("rows", "valid"), [case for case in VALID if case[1]["value"]])
def test_every_check_counts_its_work(rows, valid, monkeypatch):
    monkeypatch.setattr(checker, "WORK_AT_LEAST", 0)
    monkeypatch.setattr(checker, "WORK_PER_BYTE", 0)
    assert "past the limit on work" in judge(rows, valid).reason


@pytest.mark.parametrize(
    ("module", "limit", "needed", "rows", "valid"),
    [
        (overlapping, "CELL_ENTRIES", 3 * 66, DOUBLED, claim("list-ds-at-most", 0, 3, tree=[0, 1])),
        (pairs, "ROW_SET_BITS", 6 * 6, HEXAGON, claim("graph-at-most", 2, tree=[0, 1, 2, 3])),
    ],
)
def test_a_limit_on_memory_at_its_value_and_past_it(module, limit, needed, rows, valid, monkeypatch):
    monkeypatch.setattr(module, limit, needed)
    assert judge(rows, valid)
    monkeypatch.setattr(module, limit, needed - 1)
    assert judge(rows, valid).status == "UNDECIDED"
