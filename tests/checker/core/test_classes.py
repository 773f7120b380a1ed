from hashlib import sha256

import pytest

from tests.checker.core.building import (
    LARGEST,
    at_least,
    at_most,
    certificate,
    changed,
    corner,
    rejected,
    sauer,
    verified,
)


@pytest.mark.parametrize(
    ("rows", "k", "text"),
    [
        ([[]], 1, "1 0\n\n"),
        ([[0]], 1, "1 1\n0\n"),
        ([[2, 10], [10, 2]], 12, "12 2\n2 10\n10 2\n"),
        ([[LARGEST - 1]], LARGEST, "9007199254740991 1\n9007199254740990\n"),
    ],
)
def test_the_digest(rows, k, text):
    assert (
        verified(certificate(rows, at_least([], [0]), k=k)).class_sha256 == sha256(text.encode()).hexdigest()
    )


def test_names_are_no_part_of_the_digest():
    digest = "b9aa896bf4a15aaf1be473d5a6a7700451ad63553694ae991f44260a0b2cf554"
    for names in [{"coordinates": ["", ""]}, {"labels": [[], ["a", "a"]]}]:
        assert verified(changed(corner(), "class.names", names)).class_sha256 == digest


@pytest.mark.parametrize("n", [0, 1, 3])
@pytest.mark.parametrize("k", [1, 2, LARGEST])
@pytest.mark.parametrize("ell", [1, LARGEST])
def test_one_row_has_dimension_0(n, k, ell):
    polynomials = sauer(0, [0, 0 if n else None, ["1", []]], ell=ell)
    verified(certificate([[0] * n], polynomials, at_least([], [0], ell), at_most(0, [0][:n], ell), k=k))


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("alphabet_size", 0, "alphabet_size must be an integer from 1 to"),
        ("alphabet_size", 1, "row 1 must hold integer labels below 1, not [0, 1]"),
        ("coordinates", 1, "row 0 must have 1 labels, not [0, 0]"),
        ("coordinates", LARGEST, f"row 0 must have {LARGEST} labels, not [0, 0]"),
        ("rows", [], "rows must be a list of 1 or more items, not []"),
        ("rows.0", "00", "row 0 must have 2 labels, not '00'"),
        ("rows.2.0", 3, "row 2 must hold integer labels below 2, not [3, 0]"),
        ("rows.2.0", True, "row 2 must hold integer labels below 2, not [true, 0]"),
        ("rows.1", [0, 0], "rows must strictly increase, but row 1 is [0, 0]"),
        ("rows.2", [0, 0], "rows must strictly increase, but row 2 is [0, 0]"),
        ("names", {}, "names must not be empty"),
        ("names", {"coordinates": ["x", "y", "z"]}, "names of 'coordinates' need 2 entries"),
        ("names", {"labels": [[]]}, "names of 'labels' need 2 entries"),
        ("names", {"coordinates": [["x"], ["y"]]}, "a name must be a string, not ['x']"),
        ("names", {"labels": ["a", "b"]}, "names must be a list"),
        ("names", {"labels": [[], ["a", "b", "c"]]}, "at most 2 labels can have names, not ['a', 'b', 'c']"),
    ],
)
def test_a_malformed_class(path, value, reason):
    rejected(changed(corner(), "class." + path, value), reason)


def test_without_coordinates_there_is_one_row():
    rejected(certificate([[], []], at_least([], [0])), "rows must strictly increase, but row 1 is []")
