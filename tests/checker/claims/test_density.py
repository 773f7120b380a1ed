import json

import pytest

import checker
from tests.checker.core.building import ROOT, certificate, verified

# A square with a tail at (1, 2), and a row on its own. The edges are 0-2, 1-3, 0-1 and 2-3-4.
TAIL = [[0, 0], [0, 1], [1, 0], [1, 1], [1, 2], [2, 3]]
CORNER = [[0, 0], [0, 1], [1, 0]]


def tail():
    edges = [
        [0, [0, 2], [0], [0, 1]],
        [0, [1, 3], [3], [1, 0]],
        [1, [0, 1], [1], [1, 0]],
        [1, [2, 3, 4], [2], [0, 1, 1]],
    ]
    return claim("1", 1, [0, 1, 2, 3], edges)


def corner():
    return claim("2/3", 1, [0, 1, 2], [[0, [0, 2], [0], [1, 2]], [1, [0, 1], [0], [1, 2]]])


def claim(value, outdegree, rows, edges, ell=1):
    statement = {"kind": "density", "list_size": ell, "value": value, "max_outdegree": outdegree}
    return statement | {"proof": {"rows": rows, "edges": edges}}


def judge(rows, *claims):
    part = {"alphabet_size": 4, "coordinates": len(rows[0]), "rows": rows}
    file = {"format": "ds-certificate", "version": 1, "class": part, "claims": claims}
    return checker.check_bytes(json.dumps(file).encode())


def changed(original, path, value):
    *steps, last = path
    place = original
    for step in steps:
        place = place[step]
    place[last] = value
    return original


@pytest.mark.parametrize(
    ("rows", "proof"),
    [
        (TAIL, tail()),
        (CORNER, corner()),
        ([[]], claim("0", 0, [0], [])),
        (CORNER, claim("0", 0, [1], [], ell=2**53 - 1)),
        (TAIL, claim("1/3", 1, [2, 3, 4], [[1, [2, 3, 4], [2, 4], [1, 1, 1]]], ell=2)),
    ],
)
def test_proofs_worked_out_from_the_rules_are_verified(rows, proof):
    assert judge(rows, proof)


ROWS, EDGES = ("proof", "rows"), ("proof", "edges")


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (["value"], "2", "have density 1, but the value is '2'"),
        (["value"], "1/1", "have density 1, but the value is '1/1'"),
        (["value"], " 1", "but the value is ' 1'"),
        (["value"], 1, "value must be a string"),
        (["max_outdegree"], 2, "max_outdegree is 2, but the value rounds up to 1"),
        (["max_outdegree"], 0, "max_outdegree is 0, but the value rounds up to 1"),
        (["max_outdegree"], True, "max_outdegree must be an integer"),
        (["list_size"], 0, "list_size must be an integer from 1"),
        (["list_size"], 2, "have density 0"),
        (["extra"], 1, "unknown keys ['extra']"),
        (["proof", "extra"], 1, "unknown keys ['extra']"),
        (ROWS, [], "the densest rows must be a list of 1 or more"),
        (ROWS, [0, 1, 2, 3, 3], "must be strictly increasing"),
        (ROWS, [0, 1, 2, 6], "from 0 to 5, not 6"),
        (ROWS, [0, 1, 2, 3, 5], "have density 4/5"),
        (EDGES, [], "the proof has 0 edges, and the class 4"),
        (EDGES, {}, "edges must be a list"),
        (EDGES, tail()["proof"]["edges"] * 2, "the proof has 8 edges, and the class 4"),
        (
            EDGES,
            tail()["proof"]["edges"][::-1],
            "edge 0 is (1, (2, 3, 4)), but in the class it is (0, (0, 2))",
        ),
        ([*EDGES, 0], [0, [0, 2], [0]], "edge 0 must have 4 parts"),
        ([*EDGES, 0, 0], 1, "edge 0 is (1, (0, 2))"),
        ([*EDGES, 0, 0], False, "direction must be an integer"),
        ([*EDGES, 0, 1], [False, 2], "an edge's rows must be an integer"),
        ([*EDGES, 3], [1, [2, 3], [2], [0, 1]], "in the class it is (1, (2, 3, 4))"),
        ([*EDGES, 0, 2], [0, 2], "edge 0 must keep 1 of the rows [0, 2], not [0, 2]"),
        ([*EDGES, 0, 2], [], "edge 0 must keep 1 of"),
        ([*EDGES, 0, 2], [5], "edge 0 must keep 1 of"),
        ([*EDGES, 0, 2], [0, 0], "must be strictly increasing"),
        ([*EDGES, 0, 2], [2], "row 0 has out-degree 2, above 1"),
        ([*EDGES, 3, 3], [0, 0, 2], "a share must be an integer from 0 to 1, not 2"),
        ([*EDGES, 3, 3], [0, 1, 0], "the shares of edge 3 add up to 1, not 2"),
        ([*EDGES, 3, 3], [1, 1, 1], "the shares of edge 3 add up to 3, not 2"),
        ([*EDGES, 3, 3], [1, 1], "edge 3 has 3 rows, but 2 shares"),
        ([*EDGES, 3, 3], [1, 0, 1], "the shares of row 2 add up to 2, above 1"),
    ],
)
def test_a_broken_rule_is_rejected_for_its_reason(path, value, reason):
    verdict = judge(TAIL, changed(tail(), path, value))
    assert verdict.status == "REJECTED"
    assert reason in verdict.reason


def test_a_subclass_that_is_not_the_densest_proves_nothing():
    """1/2 rounds up as 2/3 does, so only the fractional orientation can tell them apart."""
    for first in range(3):
        for second in range(3):
            edges = [[0, [0, 2], [0], [first, 2 - first]], [1, [0, 1], [0], [second, 2 - second]]]
            verdict = judge(CORNER, claim("1/2", 1, [0, 1], edges))
            assert verdict.status == "REJECTED"
            assert "add up to" in verdict.reason
            assert "above 1" in verdict.reason


def test_an_unknown_method_is_undecided():
    verdict = judge(TAIL, changed(tail(), ["proof", "method"], "other"))
    assert (verdict.status, "unknown proof method" in verdict.reason) == ("UNDECIDED", True)


def test_each_claim_pays_for_finding_the_edges(monkeypatch):
    monkeypatch.setattr(checker, "WORK_PER_BYTE", 0)
    monkeypatch.setattr(checker, "WORK_AT_LEAST", 1000)
    empty = claim("0", 0, [0], [], ell=3)
    assert judge(TAIL, empty)
    assert "past the limit on work" in judge(TAIL, *[empty] * 10).reason


def test_the_example_on_the_page_of_claims():
    section = (ROOT / "docs" / "claims.md").read_text("utf-8").partition("## The claim `density`")[2]
    example = section.partition("```json")[2].partition("```")[0]
    verified(certificate(CORNER, json.loads(example)))
