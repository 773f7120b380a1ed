"""The Python API as a whole: its index, its exports, what it loads, and a real notebook."""

import doctest
import inspect
import re
import subprocess
import sys
from typing import get_args

import nbclient
import nbformat
import pytest

import certify
from tests.conftest import ROOT

INDEX = ROOT / "docs" / "api.md"
FUNCTIONS = [name for name in certify.__all__ if inspect.isfunction(getattr(certify, name))]
DOCUMENTED = [
    *(getattr(certify, name) for name in certify.__all__ if name in FUNCTIONS or name.endswith("Learner")),
    *(getattr(certify.families, name) for name in certify.families.__all__),
]


def test_the_index_has_every_name_and_its_example_runs():
    assert set(certify.__all__) - set(re.findall(r"`(\w+)", INDEX.read_text("utf-8"))) == set()
    assert doctest.testfile(str(INDEX), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.parametrize("function", DOCUMENTED, ids=lambda function: function.__name__)
def test_a_docstring_names_every_parameter_and_has_every_section(function):
    _, *sections = re.split(r"^(\w+)\n-+$", inspect.getdoc(function), flags=re.MULTILINE)
    text = dict(zip(sections[::2], sections[1::2], strict=True))
    parameters = set(inspect.signature(function).parameters)
    headings = re.findall(r"^\S[^:\n]*", text.get("Parameters", ""), re.MULTILINE)
    assert set(re.findall(r"\w+", " ".join(headings))) == parameters
    assert ">>>" in text["Examples"]
    assert inspect.isclass(function) or text.keys() >= {"Returns", "Raises" if parameters else "Returns"}


def types_in(annotation):
    return [kind for part in get_args(annotation) for kind in types_in(part)] or [annotation]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_what_a_function_returns_is_exported(name):
    for kind in types_in(inspect.signature(getattr(certify, name)).return_annotation):
        assert not getattr(kind, "__module__", "").startswith("certify") or kind.__name__ in certify.__all__


def test_proving_a_list_of_rows_loads_no_reader_and_no_command_line():
    program = "import certify, sys; certify.prove([[0, 1], [1, 2]]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert "certify.workflows.prove" in loaded
    assert [name for name in loaded if name.startswith(("certify.io", "certify.cli", "click"))] == []


def test_results_display_in_a_notebook(tmp_path):
    cells = {
        "import certify; H = certify.as_class([['<b>', 0], ['<b>', 1], ['$x$', 0]]); H": "&lt;b&gt;",
        "certify.prove(H)": "VERIFIED",
        "certify.dimension(H)": "Shattered",
        "certify.profile(H)": "Maximum class",
        "certify.orient(H)": "density",
        "certify.bound(n=5, k=2, d=2)": "DS dimension 2 (Theorem 2.1)",
        "certify.find(2, 3, at_most={'natarajan': 1}, largest=True)": "the largest class has 6 rows",
    }
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=120)
    for cell, expected in zip(notebook.cells, cells.values(), strict=True):
        shown = cell.outputs[-1].data
        assert expected in shown.get("text/html", shown["text/plain"])
        assert "<b>" not in shown.get("text/html", "")
