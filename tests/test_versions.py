"""One use of each library that we depend on. CI also runs these on the lowest and the newest versions."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

import certify
import checker
from certify import families
from certify.cli import certify as root
from tests.conftest import ROOT


def test_both_commands_are_of_the_version_that_is_packaged(run):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert run("certify", "--version").stdout.split()[-1] == version
    assert run("checker", "--version").stdout.split()[-1] == version


def test_the_help_lists_every_command(run):
    listed = re.findall(r"^  ([a-z]+)  ", run("certify", "--help").stdout, re.MULTILINE)
    assert sorted(listed) == sorted(root.list_commands(None))


def test_a_learner_takes_a_random_state():
    learner = certify.AmplifiedLearner(families.thresholds(4), random_state=np.random.RandomState(0))
    assert list(map(list, learner.fit([0, 1, 2, 3] * 40, [0, 0, 1, 1] * 40).predict([0, 3]))) == [[0], [1]]


@pytest.mark.parametrize("format", ["text", "latex", "html"])
def test_a_proof_over_an_extension_field_is_shown(format):
    assert "pseudo-cube" in certify.prove(families.hexagon(), field=4).render(format, expand=True)


def test_the_compiled_search(tmp_path):
    """Neighbourhoods on a long cycle shatter two points, and the class is too large for the plain search."""
    (tmp_path / "cycle.edges").write_text("".join(f"{v} {(v + 1) % 520}\n" for v in range(520)))
    assert certify.dimension(certify.read_class(tmp_path / "cycle.edges")).upper == 2


def test_the_solvers_agree_on_a_zarankiewicz_number(run, tmp_path):
    certify.find(2, 4, at_most={"natarajan": 1}, largest=True).certificate.save(tmp_path / "z.json")
    assert checker.check(tmp_path / "z.json").claims[0]["value"] == 9
    assert "confirmed by z3" in run("checker", "--z3", "z.json").stdout


def test_a_plot_is_drawn(run, tmp_path):
    assert run("certify", "bound", "-n", "4..8", "-k", 3, "-d", 2, "-o", "bound.png").returncode == 0
    assert Path(tmp_path, "bound.png").read_bytes().startswith(b"\x89PNG")
