"""What each part of the checker may import, and so what a referee has to read."""

import ast
import sys

import pytest

from tests.conftest import ROOT

CHECKER = ROOT / "checker"
EVERYTHING = [path for path in CHECKER.rglob("*.py") if path.relative_to(CHECKER).parts[0] != "lean"]


def nodes(paths):
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def imported(paths):
    """The modules that some files import, apart from the standard library's."""
    names = {alias.name for node in nodes(paths) if isinstance(node, ast.Import) for alias in node.names}
    names |= {
        "." * node.level + str(node.module) for node in nodes(paths) if isinstance(node, ast.ImportFrom)
    }
    return {name for name in names if name.partition(".")[0] not in sys.stdlib_module_names}


@pytest.mark.parametrize(
    ("layer", "allowed"),
    [
        ("core/syntax", ("checker.core.syntax.",)),
        ("core/compute", ("checker.core.syntax.", "checker.core.compute.")),
        ("core/rules", ("checker.core.",)),
        ("claims", ("checker.core.", "checker.claims.")),
    ],
)
def test_a_layer_imports_only_from_those_above_it(layer, allowed):
    names = imported(list((CHECKER / layer).rglob("*.py")))
    assert names
    assert [name for name in names if not name.startswith(allowed)] == []


def test_the_checker_uses_the_standard_library_only():
    assert {name.partition(".")[0] for name in imported(EVERYTHING)} - {"z3"} == {"checker"}


def test_no_rule_is_an_assertion_that_python_could_switch_off():
    assert not any(isinstance(node, ast.Assert) for node in nodes(EVERYTHING))
