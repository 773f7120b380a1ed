"""The tutorial's notebook runs, and its stored outputs are true."""

import nbclient
import nbformat

from tests.conftest import ROOT


def test_the_notebook_prints_and_draws_what_it_shows(tmp_path):
    def outputs(notebook):
        shown = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        return "".join(output.get("text", "") for output in shown), sum("data" in output for output in shown)

    notebook = nbformat.read(ROOT / "docs" / "tutorial.ipynb", as_version=4)
    text, pictures = outputs(notebook)
    assert outputs(nbclient.execute(notebook, cwd=str(tmp_path), timeout=120)) == (text, pictures)
    assert ("REJECTED" in text, pictures) == (True, 3)
