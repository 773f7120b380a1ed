"""The format lets a checker set limits only if it states them. So each must be the one that the docs give."""

import io
import re
from contextlib import nullcontext

import pytest

import checker
from checker.claims.spaces import gadgets, space
from checker.core.syntax import limits
from checker.core.syntax.errors import Undecided
from tests.checker.core.building import ROOT, corner, encoded, undecided, verified


def stated(page, row):
    """The number in the second column of a table, written as 4,000 or as 2^26."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    [(base, exponent)] = re.findall(rf"^(?=.*{row})\|[^|]*\| ([\d,]+)(?:\^(\d+))? ", text, re.MULTILINE)
    return int(base.replace(",", "")) ** int(exponent or 1)


@pytest.mark.parametrize(
    "name", ["FILE_BYTES", "NESTING", "COEFFICIENT_DIGITS", "NUMBER_BITS", "WORK_AT_LEAST", "WORK_PER_BYTE"]
)
def test_a_limit_of_the_core(name):
    assert getattr(limits, name) == stated("format.md", f"`{name}`")


def test_the_limits_of_the_further_claims():
    assert stated("claims.md", "`list-ds-at-most`") == limits.CELL_ENTRIES
    assert stated("claims.md", "`graph-at-most`") == limits.ROW_SET_BITS
    assert stated("formula.md", "The space") == space.SPACE_SIZE
    assert stated("formula.md", "A formula") == gadgets.FORMULA_LITERALS


def test_the_size_of_a_file_held_in_memory(monkeypatch):
    data = encoded(corner())
    monkeypatch.setattr(limits, "FILE_BYTES", len(data))
    verified(data)
    undecided(data + b" ", f"file size in bytes, which is {len(data):,}")


def test_the_size_of_a_pipe(monkeypatch, tmp_path):
    def read(size):
        pipe = io.BytesIO(bytes(size))
        pipe.fileno = empty.fileno
        monkeypatch.setattr(checker, "open", lambda *arguments: nullcontext(pipe), raising=False)
        return checker.read_file("any")

    monkeypatch.setattr(limits, "FILE_BYTES", 5)
    with (tmp_path / "empty").open("wb") as empty:
        assert read(5) == bytes(5)
        with pytest.raises(Undecided, match="file size"):
            read(6)
