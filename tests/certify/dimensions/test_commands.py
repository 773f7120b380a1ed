"""`certify dimension`, `profile`, `span` and `patterns`."""

import json

import pytest
from click.testing import CliRunner

import checker
from certify.cli import certify

HEXAGON = "x,y\n1,2\n3,2\n3,4\n5,4\n5,6\n1,6\n"
LISTS = "{a,b},{a,b}\n{a,c},{a,c}\n{b,c},{b,c}\n"


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hexagon.csv").write_text(HEXAGON)
    (tmp_path / "lists.csv").write_text(LISTS)

    def call(line, status=0, **options):
        result = CliRunner().invoke(certify, line.split(), catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in line else result

    return call


@pytest.mark.parametrize(("kind", "value"), [("ds", 2), ("natarajan", 1), ("exponential", 2), ("graph", 2)])
def test_a_dimension_with_its_certificate(call, kind, value):
    found = call(f"dimension hexagon.csv --kind {kind} -o out.json --json")
    assert (found["kind"], found["list_size"], found["lower"], found["upper"]) == (kind, 1, value, value)
    assert len(found["coordinates"]) == value
    assert ("cube" in found, "pivot" in found) == (kind == "natarajan", kind == "graph")
    verdict = checker.check("out.json")
    assert verdict
    assert [claim["kind"] for claim in verdict.claims] == [f"{kind}-at-least", f"{kind}-at-most"]


def test_the_witness_is_shown_by_name(call):
    square = "p,q\n" + "".join(f"{a},{b}\n" for a in ("cat", "dog") for b in ("hot", "wet"))
    output = call("dimension - --header --kind natarajan", input=square).stdout
    assert "1-Natarajan dimension  2\nShattered              p, q\n" in output
    assert "{cat, dog} × {hot, wet}" in output
    assert "Pivot            cat, hot" in call("dimension - --header --kind graph", input=square).stdout


def test_a_list_size_for_the_graph_dimension_gets_a_note(call):
    assert "same for every list size" in call("dimension hexagon.csv --kind graph --list-size 2").stderr


@pytest.mark.parametrize(("kind", "value"), [("ds", 2), ("graph", 1), ("graph-distinct", 1)])
def test_the_dimensions_of_list_predictors(call, kind, value):
    found = call(f"dimension lists.csv --lists --kind {kind} -o out.json --json")
    assert (found["list_size"], found["lower"], found["upper"]) == (2, value, value)
    assert checker.check("out.json")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("dimension lists.csv", "--lists"),
        ("prove lists.csv --lists", "certify patterns"),
        ("dimension hexagon.csv --lists", "no cell is a list"),
        ("dimension lists.csv --lists --list-size 1", "at least 2"),
        ("dimension lists.csv --lists --kind natarajan", "not natarajan"),
        ("patterns hexagon.csv", "no cell is a list"),
        ("patterns lists.csv --no-lists", "does not apply"),
        ("patterns lists.csv -o lists.csv", "also the input"),
        ("span hexagon.csv --field 2", "fewer elements"),
    ],
)
def test_a_refusal_names_its_cause(call, line, reason):
    assert reason in call(line, status=2).stderr


def test_the_patterns_of_list_predictors_can_be_proved(call):
    written = call("patterns lists.csv")
    assert "9 patterns. Prove with --list-size 2" in written.stderr
    found = call("prove - --list-size 2 -o out.json --json", input=written.stdout)
    assert (found["rows"], found["upper"], found["bound"]) == (9, 2, "9")
    call("patterns lists.csv -o patterns.json")
    assert call("dimension patterns.json --list-size 2 --json")["upper"] == 2


def test_span(call):
    found = call("span hexagon.csv --field 5 --json")
    assert (found["field"], found["degree"], len(found["basis"])) == (5, 2, 6)  # degree 1 has 5 monomials
    assert "2, for ℓ = 1 over GF(5)" in call("span hexagon.csv --field 5").stdout


def test_profile_as_json(call):
    found = call("profile hexagon.csv --json")
    assert {kind: d["upper"] for kind, d in found["dimensions"].items()} == {
        "teaching": 2,
        "recursive-teaching": 2,
        "littlestone": 2,
        "ds": 2,
        "natarajan": 1,
        "exponential": 2,
        "graph": 2,
    }
    assert (found["rows"], found["density"], found["maximum"], found["spanning_degree"]) == (
        6,
        "1",
        False,
        None,
    )
    assert found["inequalities"][0] == {
        "source": "Theorem 2.1",
        "statement": "|H| ≤ DS bound",
        "left": {"lower": "6", "upper": "6"},
        "right": {"lower": "9", "upper": "9"},
        "holds": True,
    }


def test_profile_as_text(call):
    lines = [" ".join(line.split()) for line in call("profile hexagon.csv").stdout.splitlines()]
    assert {"Maximum class no, for k = 3", "Lemma 3.16 savd ≤ savd(H*) holds 1 ≤ 7/6"} <= set(lines)
    assert "Graph dimension on distinct points  1" in call("profile lists.csv --lists").stdout


def test_a_bound_of_thousands_of_digits_is_printed(call):
    wide = "\n".join(",".join([label] * 5000) for label in "01")
    found = call("profile - --no-header --list-size 10 --alphabet-size 11 --json", input=wide)
    assert found["inequalities"][0]["right"]["upper"] == "1" + "0" * 5000
