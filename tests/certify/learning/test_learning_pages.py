import doctest
import re

import pytest

from tests.conftest import ROOT

DOCS = ROOT / "docs"


@pytest.mark.parametrize("page", ["learning.md", "orientation.md"])
def test_the_python_examples_run(page):
    failed, attempted = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert failed == 0 < attempted


def test_the_table_of_sample_sizes_is_what_bound_prints(shell):
    page = (DOCS / "guarantees.md").read_text("utf-8")
    stated = dict(re.findall(r"^\| `(\w+)` \|.*\| ([\d,]+) \|$", page, re.MULTILINE))
    printed = shell.json("bound -k 10 --list-size 2 -d 3")["sample_sizes"]
    assert stated == {key: f"{int(size):,}" for key, size in printed.items() if size}
