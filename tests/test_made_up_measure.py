"""One record in each package is enough for a measure to work in every command."""

import json

import pytest


@pytest.fixture
def command(run, tmp_path):
    (tmp_path / "a.csv").write_text("p,q,r\n0,0,0\n0,1,0\n1,1,0\n")
    return lambda line: run("tests.made_up_measure", *line.split())


def test_it_is_computed_certified_shown_and_gated(command, tmp_path):
    assert json.loads(command("certify dimension a.csv --kind spread -o a.json --json").stdout)["upper"] == 2
    assert "the spread is exactly 2" in command("checker a.json").stdout
    assert "Count the columns that show two labels." in command("certify show a.json").stdout
    assert "pins 1 certificate" in command("certify pin .").stdout
    path = tmp_path / "a.json"
    path.write_text(path.read_text().replace('"value": 2', '"value": 1'))
    assert "2 coordinates vary" in command("checker a.json").stdout


def test_it_is_in_the_profile_with_its_inequality(command):
    found = json.loads(command("certify profile a.csv --json").stdout)
    assert found["dimensions"]["spread"]["lower"] == 2
    assert [line["holds"] for line in found["inequalities"] if line["statement"] == "DS ≤ S"] == [True]


@pytest.mark.parametrize(
    ("question", "size"),
    [
        ("--at-most spread=1 --largest", 3),  # a line
        ("--at-least spread=2 --smallest", 2),
        ("--at-most spread=1 --at-least ds=2 --largest", 0),
    ],
)
def test_find_takes_it_as_a_bound(command, question, size):
    found = json.loads(command(f"certify find -n 2 -k 3 {question} -o a.json --json").stdout)
    assert (found["lower"], found["upper"]) == (size, size)
    assert command("checker a.json").returncode == 0
