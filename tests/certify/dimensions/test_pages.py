"""docs/paper.md names only what exists and leaves nothing out, and the examples of the manual are true."""

import doctest
import pkgutil
import re
from pathlib import Path

import pytest

from checker.kinds import claim_kinds

DOCS = Path(__file__).parents[3] / "docs"
PAPER = (DOCS / "paper.md").read_text("utf-8")


def test_every_function_exists():
    names = re.findall(r"`(certify\.[\w.]+)`", PAPER)
    assert len(names) > 40
    assert all(callable(pkgutil.resolve_name(name)) for name in names)


def test_every_test_exists():
    links = re.findall(r"\[`(\w+)`\]\(([^)]+)\)", PAPER)
    assert len(links) == PAPER.count("`test_") > 40
    assert [name for name, path in links if f"\ndef {name}(" not in (DOCS / path).read_text("utf-8")] == []


def test_every_numbered_statement_has_a_row():
    places = " ".join(
        line.split("|")[1] for line in PAPER.split("## Corrections")[0].splitlines() if "|" in line
    )
    numbers = set(re.findall(r"(?<![§.\d])\d\.\d+", places))
    assert numbers == {"2.1", *(f"3.{i}" for i in range(1, 27))}


@pytest.mark.parametrize("kind", claim_kinds())
def test_every_claim_is_named_in_the_format(kind):
    assert any(
        f"`{kind}`" in (DOCS / page).read_text("utf-8") for page in ("format.md", "claims.md", "spaces.md")
    )


def test_the_python_examples_of_the_manual():
    result = doctest.testfile(str(DOCS / "dimensions.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)
