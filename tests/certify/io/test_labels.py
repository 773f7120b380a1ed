"""How labels are numbered, what the flags do to a table, and what the user is told."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from certify import HypothesisClass, InputError, as_class
from certify.io.reading import parse
from certify.labels.lookup import find_label, find_point

pytestmark = pytest.mark.usefixtures("as_flags")


def read(text, **flags):
    return parse(text.encode(), **flags)


@pytest.mark.parametrize(
    ("rows", "k", "expected"),
    [
        ([[0, 2], [1, 2]], None, ([[0, 2], [1, 2]], 3, None)),
        ([[0, 2], [2, 2]], None, ([[0, 0], [1, 0]], 2, (("0", "2"), ("2",)))),
        ([[10, -1], [9, 1.0]], None, ([[0, 1], [1, 0]], 2, (("9", "10"), ("-1", "1")))),
        ([[10], [9], ["?"]], None, ([[0], [1], [2]], 3, (("10", "9", "?"),))),
        ([[0, 2], [2, 2]], 7, ([[0, 2], [2, 2]], 7, None)),
        ([[0, 10**15]], 2**53 - 1, ([[0, 10**15]], 2**53 - 1, None)),
        ([["b", 3], ["a", 3]], 5, ([[0, 3], [1, 3]], 5, (("a", "b"), ()))),
        ([[0], ["?"], [3]], 4, ([[0], [1], [3]], 4, (("0", "?"),))),
        ([[2**70], [2**70 + 1]], None, ([[0], [1]], 2, ((str(2**70), str(2**70 + 1)),))),
        ([[]], None, ([[]], 1, None)),
    ],
)
def test_numbering(rows, k, expected):
    H = as_class(rows, k)
    assert (H.rows.tolist(), H.alphabet_size, H.label_names) == expected


@pytest.mark.parametrize(
    ("rows", "k", "message"),
    [
        ([[0, 3]], 3, "row 1, column 2 holds '3', but with the alphabet size 3"),
        ([[1, -1]], 3, "row 1, column 2 holds '-1'"),
        ([["a"], ["b"]], 1, "one of 2 labels"),
        *(([[0]], k, "must be an integer from 1") for k in (0, True, 2.0, 2**53)),
    ],
)
def test_an_alphabet_that_is_too_small(rows, k, message):
    with pytest.raises(InputError, match=message):
        as_class(rows, k)


TABLE = "fins,legs,tail\n1,0,1\n0,0,1\n1,1,0\n"


@pytest.mark.parametrize("drop", ["legs", " legs ", 1, "1", ["legs", "1"]])
def test_drop_by_name_or_index(drop):
    reading = read(TABLE, drop=drop)
    assert reading.hypotheses.coordinate_names == ("fins", "tail")
    assert reading.summary == "3 rows, 2 columns, k = 2; with a header; without 'legs'; no repeats"


def test_a_name_wins_over_an_index():
    assert read("1,2,3\n0,0,0\n", header=True, drop="1").hypotheses.coordinate_names == ("2", "3")


@pytest.mark.parametrize(
    ("text", "drop", "message"),
    [
        (TABLE, "leg", "names are 'fins', 'legs', 'tail'"),
        (TABLE, "3", "from 0 to 2"),
        (TABLE, "-1", "no such column"),
        (TABLE, [0, 1, 2], "no column is left"),
        ("a,a,b\n0,0,1\n", "a", "2 columns have that name"),
    ],
)
def test_bad_drops(text, drop, message):
    with pytest.raises(InputError, match=message):
        read(text, drop=drop)


@pytest.mark.parametrize(
    ("text", "flags", "names"),
    [
        ("1,0,1\n0,0,1\n1,1,0\n", {}, None),
        ("f,g,h\n1,0,1\n0,0,1\n1,1,0\n", {}, None),
        ("0,1,2\n1,0,1\n0,0,1\n1,1,0\n", {"header": True}, None),
        ("truth,f,g,h\n2,1,0,1\n2,0,0,1\n2,1,1,0\n", {"drop": "truth"}, None),
        ("fins,1,0,1\nlegs,0,0,1\ntail,1,1,0\n", {}, ("fins", "legs", "tail")),
        (",f,g,h\nfins,1,0,1\nlegs,0,0,1\nid,5,6,7\ntail,1,1,0\n", {"drop": "id"}, ("fins", "legs", "tail")),
        ("0,1,0,1\n1,0,0,1\n2,1,1,0\n", {"index": True}, ("0", "1", "2")),
    ],
)
def test_transpose(text, flags, names):
    H = read(text, transpose=True, **flags).hypotheses
    assert (H.rows.tolist(), H.coordinate_names) == ([[0, 0, 1], [1, 0, 1], [1, 1, 0]], names)


def test_a_first_column_that_could_be_names_stops_a_transpose():
    with pytest.raises(InputError, match=r"--index .* or --no-index"):
        read("0,1,0,1\n1,0,0,1\n2,1,1,0\n", transpose=True)
    assert len(read("0,1,0,1\n1,0,0,1\n2,1,1,0\n", transpose=True, index=False).hypotheses) == 4


def test_a_place_is_that_in_the_file_after_drop_and_transpose():
    with pytest.raises(InputError, match=r"line 4, column 3 \('g'\) is empty"):
        read("e,f,g\n1,1,0\n\n0,1,\n1,0,0\n", transpose=True, drop="e")


def test_a_class_without_names_has_indices_for_points():
    assert [find_point(as_class([[0, 1]]), text) for text in ("1.0", "2", "legs")] == [1, None, None]


def test_finding_points_and_labels():
    H = read("fins,2,legs\ncat,1,0\ndog,5,3\n", header=True, index=False).hypotheses
    assert [find_point(H, text) for text in ("fins", "2.0", "0", "tail")] == [0, 1, None, None]
    assert [find_label(H, 1, text) for text in ("5.0", " 1", "0", "cat")] == [1, 0, None, None]
    kept = as_class([["cat", 3]], 5)
    assert [find_label(kept, 0, "cat"), find_label(kept, 0, "3"), find_label(kept, 1, "3")] == [0, None, 3]
    plain = as_class([[0, 1]])
    assert [find_label(plain, 0, text) for text in ("TRUE", "2", "0.5", "-1")] == [1, None, None, None]


@given(st.lists(st.tuples(*[st.integers(-1, 5)] * 2), min_size=1), st.sampled_from([None, 6, 300]))
def test_plain_lists_give_what_arrays_give(rows, k):
    rows = [[max(label, 0) for label in row] for row in rows] if k else rows
    H, expected = as_class(rows, k), as_class(np.array(rows), k)
    assert (H.rows.tolist(), H.alphabet_size) == (expected.rows.tolist(), expected.alphabet_size)
    assert (H.label_names, H.rows.dtype, H.rows.flags.writeable) == (expected.label_names, np.uint8, False)


def test_classes_that_differ_only_in_their_names_are_looked_up_apart():
    classes = [HypothesisClass.from_labels([[0], [1]], 2, None, [names]) for names in ("ab", "ba")]
    assert [find_label(H, 0, "a") for H in classes] == [0, 1]
    assert find_label(as_class([["1"], ["1.0"]], literal=True), 0, "1.0") == 1
