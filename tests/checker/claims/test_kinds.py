"""One record is enough for a kind of class that has no rows."""

import json
from types import SimpleNamespace

import pytest

from checker.core.syntax.classes import digest_of
from checker.core.syntax.errors import require
from checker.core.syntax.shapes import proof_of
from checker.kinds import KINDS
from checker.one_file import Options, check_file
from checker.records import ClaimKind, ClassKind
from checker.reports.ci import as_json
from checker.reports.text import describe
from tests.checker.core.building import CORNER, at_least, at_most, certificate, rejected
from tests.conftest import ROOT


def by_oath(H, claim, work):
    require(proof_of(claim, {"sworn"}, "oath")["sworn"], "it is not sworn")


def test_a_class_without_rows(monkeypatch, tmp_path):
    space = SimpleNamespace(m=None, n=2, k=3, digest=digest_of("space"))
    sworn = ClaimKind("sworn", by_oath, "it is so")
    monkeypatch.setitem(KINDS, "test", ClassKind(lambda part: space, [sworn], lambda H: "every word"))
    file = certificate(CORNER, {"kind": "sworn", "proof": {"method": "oath", "sworn": True}})
    (tmp_path / "a").write_text(json.dumps(file | {"class": {"kind": "test"}}))
    result = check_file(str(tmp_path / "a"), Options(z3=True, smtlib=str(tmp_path)))
    assert result
    assert "space    every word" in describe(result)
    assert json.loads(as_json([result]))["results"][0]["rows"] is None
    rejected(
        file | {"class": {"kind": "test"}, "claims": [{"kind": "sworn", "proof": {"sworn": 1}}]}, "method"
    )


@pytest.mark.parametrize(
    "name",
    ["hexagon", "hexagon-natarajan", "warmuth-exponential", "torus-graph", "lists-ds", "one-point-graph"],
)
def test_two_bounds_that_meet_are_an_exact_value(name):
    lines = describe(check_file(str(ROOT / f"tests/gate/frozen/{name}.json"), Options())).splitlines()
    [upper] = [line[11:] for line in lines if line.startswith("  claim") and " is at most " in line]
    assert f"  so       {upper.replace('at most', 'exactly')}" in lines


def test_bounds_on_different_things_do_not_meet(tmp_path):
    natarajan = at_most(1, [0]) | {"kind": "natarajan-at-most"}
    file = certificate(CORNER, at_least([0], [0, 2]), at_most(1, [0], ell=2), at_most(2, []), natarajan)
    (tmp_path / "a").write_text(json.dumps(file))
    result = check_file(str(tmp_path / "a"), Options())
    assert (result.status, result.consequences) == ("VERIFIED", ())
