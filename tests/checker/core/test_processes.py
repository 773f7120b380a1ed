"""The real process, under caps on memory and CPU time, on small files that ask for a great deal."""

import json
import re

import pytest

from checker.core.syntax.limits import FILE_BYTES
from tests.checker.core.building import (
    CORNER,
    HEXAGON,
    LARGEST,
    ROOT,
    at_least,
    at_most,
    certificate,
    changed,
    constant,
    corner,
    encoded,
    sauer,
    verified,
)

resource = pytest.importorskip("resource")
FAR_APART = [[LARGEST - 300 + u] * 2 for u in range(300)]
GF_65536 = {"p": 2, "modulus": [1, 0, 1, 1, 0, 1, *[0] * 10, 1]}


def many_labels():
    steps = ([u, 1, ["1", [[0, row[0]]]]] for u, row in enumerate(FAR_APART))
    return certificate(FAR_APART, sauer(1, *steps), at_most(1, [0]), k=LARGEST)


def dense_terms():
    """Each term has its own 20 roots and must be worked out on each of the rows, in the slowest field."""
    rows, terms = [[u] for u in range(100, 180)], [["1", [[0, v, list(range(20))]]] for v in range(20, 36)]
    steps = ([u, None, *(terms if u == 0 else [["1", []]])] for u in range(80))
    return certificate(rows, sauer(1, *steps, **GF_65536), k=2**16)


def swelling_product():
    term = ["1", [[0, 2000, list(range(1500))]]]
    return certificate([[LARGEST - 1]], sauer(1, [0, None, term]), k=LARGEST)


def further(kind, rows, proof, **statement):
    return certificate(rows, {"kind": kind, **statement, "proof": proof}, k=LARGEST)


CASES = {
    "huge k": (changed(corner(), "class.alphabet_size", LARGEST), 0, ""),
    "huge list size": (certificate(HEXAGON, at_most(1, [0], LARGEST), k=LARGEST), 0, ""),
    "huge power": (certificate([[0] * 10**5], at_most(10**5, [0], LARGEST), k=LARGEST), 0, ""),
    "huge n": (changed(corner(), "class.coordinates", LARGEST), 1, "must have 9007199254740991 labels"),
    "huge value": (certificate(CORNER, at_least([], [0]) | {"value": LARGEST}), 1, "but the value is"),
    "long modulus": (constant("1", p=2**31 - 1, modulus=[1] * 10**4), 1, "over 2^16"),
    "long integer": (encoded(corner()).replace(b": 2,", b": " + b"9" * 10**6 + b",", 1), 1, "alphabet_size"),
    "many labels": (many_labels(), 0, ""),
    "deep": (b"[" * 10**5, 3, "limit on nesting"),
    "swelling sum": (constant(*(f"1/{10**999 + i}" for i in range(30))), 3, "limit on the bits of a number"),
    "swelling product": (swelling_product(), 3, "limit on the bits of a number"),
    "dense terms": (dense_terms(), 3, "limit on work"),
    "huge graph value": (further("graph-at-most", HEXAGON, {"tree": [0]}, value=LARGEST), 0, ""),
    **{
        f"huge {kind}": (further(kind, FAR_APART, {"tree": [0]}, list_size=LARGEST, value=1), 0, "")
        for kind in ("natarajan-at-most", "exponential-at-most")
    },
}


@pytest.fixture
def capped(run):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    def capped(path):
        done = run("checker", "--json", path, preexec_fn=cap)
        return done.returncode, json.loads(done.stdout)["results"][0]["reason"]

    return capped


@pytest.mark.parametrize("name", CASES)
def test_a_small_file_gets_its_answer_within_the_caps(capped, tmp_path, name):
    file, status, reason = CASES[name]
    (tmp_path / "file.json").write_bytes(encoded(file))
    found_status, found_reason = capped("file.json")
    assert found_status == status, found_reason
    assert reason in found_reason


def test_a_file_that_does_not_fit_in_memory_is_undecided(capped, tmp_path):
    (tmp_path / "file.json").write_bytes(b"[" + b"{}," * 5 * 10**6 + b"0]")
    assert capped("file.json") == (3, "out of memory")


def test_a_file_past_the_size_limit_is_undecided(run, tmp_path):
    with (tmp_path / "file.json").open("wb") as file:
        file.truncate(FILE_BYTES + 1)
    done = run("checker", "file.json")
    assert done.returncode == 3
    assert "limit on file size" in done.stdout


def test_the_example_on_the_format_s_page():
    page = (ROOT / "docs" / "format.md").read_text("utf-8")
    [example] = re.findall("```json\n(.*?)```", page, re.DOTALL)
    assert verified(example.encode()).class_sha256 in page
