"""A file that could mean two classes is refused, and each flag that the message names gives one of them."""

import json
import re

import pandas as pd
import pytest

from certify import InputError
from certify.io.reading import parse

CELLS = [(model, item, (model * item) % 2) for model in range(1, 4) for item in range(1, 5)]
LONG = "".join(f"{model},{item},{label}\n" for model, item, label in CELLS)
WORDS = "".join(f"m{model},q{item},{label}\n" for model, item, label in CELLS)
SQUARE = "0,0\n0,1\n1,0\n1,1\n"
LEVELS = pd.DataFrame([[0, 0, 1, 1], [1, 0, 0, 0], [1, 1, 1, 0]], columns=[[*"AABB"], [0, 1, 0, 1]])


def shape(text, **flags):
    H = parse(text.encode(), **flags).hypotheses
    return len(H), H.coordinates


@pytest.mark.parametrize(
    ("text", "one", "its_shape", "other", "other_shape"),
    [
        ("rater,case,grade\n" + LONG, {"long": "rater,case,grade"}, (2, 4), {"wide": True}, (12, 3)),
        (
            "model,item,label\n" + WORDS,
            {"long": "model,item,label"},
            (2, 4),
            {"wide": True, "index": False},
            (12, 3),
        ),
        (WORDS, {"long": (0, 1, 2)}, (2, 4), {"wide": True}, (12, 3)),
        (LONG, {"long": "1,0,2"}, (2, 3), {"wide": True}, (12, 3)),
        ("1 2 4\n2 3 5\n1 3 4\n", {"input_format": "sets"}, (3, 5), {"input_format": "csv"}, (3, 3)),
        ("[[1,2,4],[2,3,5]]", {"input_format": "sets"}, (2, 5), {"input_format": "json"}, (2, 3)),
        ("egg,ham\nham,tea\negg,tea\n", {"input_format": "sets"}, (3, 3), {"input_format": "csv"}, (3, 2)),
        ("source,target\n2,1\n2,3\n", {"input_format": "edges"}, (3, 3), {"input_format": "csv"}, (2, 2)),
        ("p,q,who\n0,0,ann\n0,0,bob\n1,0,cy\n", {"drop": "who"}, (2, 2), {"index": False}, (3, 3)),
        ("vit,1,0\nvgg,1,0\n", {"drop": 0}, (1, 2), {"index": False}, (2, 3)),
        ("id,p\n17,0\n12,0\n40,1\n", {"drop": "id"}, (2, 1), {"index": False}, (3, 2)),
        ("model,p\nvit,0\nvit,1\nvgg,1\n", {"drop": "model"}, (2, 1), {"index": False}, (3, 2)),
        (
            "name,1,4\nu,0,1\nv,1,0\nw,0,0\n",
            {"drop": "name"},
            (3, 2),
            {"header": False, "index": False},
            (4, 3),
        ),
        ("4,2\n" + SQUARE, {"skip": 1}, (4, 2), {"header": False}, (5, 2)),
        ("2,2,2\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n", {"skip": 1}, (4, 3), {"header": False}, (5, 3)),
        (LEVELS.to_csv(index=False), {"skip": 1, "header": True}, (3, 4), {"header": True}, (4, 4)),
        ("p,q\n2020,2021\n" + SQUARE, {"skip": 1, "header": True}, (4, 2), {"header": True}, (5, 2)),
        (
            "p,q\ncm,kg\n" + SQUARE,
            {"skip": 1, "header": True},
            (4, 2),
            {"header": True, "literal": True},
            (5, 2),
        ),
        ("0,0\n#1,1\n1,0\n", {"comments": True}, (2, 2), {"comments": False, "literal": True}, (3, 2)),
    ],
)
def test_each_meaning_has_a_flag(text, one, its_shape, other, other_shape):
    with pytest.raises(InputError) as refusal:
        shape(text)
    assert all(f"{next(iter(flags))}=" in str(refusal.value) for flags in (one, other))
    assert (shape(text, **one), shape(text, **other)) == (its_shape, other_shape)


@pytest.mark.parametrize(
    "rows",
    [
        [[(r + c) % 4 for c in range(4)] for r in range(4)],
        [[1 + (r + c) % 3 for c in range(3)] for r in range(3)],
        [["abc"[(r + c) % 3] for c in range(3)] for r in range(3)],
        [[(r + c) % 7 for c in range(7)] for r in range(7)],
        [[r, c, (r + c) % 5] for r in range(5) for c in range(5)],
        [[f"r{r}", f"c{c}", "ABC"[(r + c) % 3]] for r in range(3) for c in range(3)],
        [[r, c, (r + c) % 3, (r + 2 * c) % 3] for r in range(3) for c in range(3)],
        [[r, c, (r + c) % 2] for r in range(4) for c in range(2)],
        [[r, c, r ^ c] for r in range(2) for c in range(2)],
    ],
)
def test_latin_squares_and_orthogonal_arrays_are_plain_classes(rows):
    assert shape("".join(" ".join(map(str, row)) + "\n" for row in rows)) == (len(rows), len(rows[0]))


FANO = "1 2 3\n1 4 5\n1 6 7\n2 4 6\n2 5 7\n3 4 7\n3 5 6\n"


@pytest.mark.parametrize("flags", [{}, {"header": False}])
def test_a_design_is_pointed_to_sets_whatever_else_it_resembles(flags):
    with pytest.raises(InputError, match="input_format='sets'"):
        shape(FANO, **flags)
    assert shape(FANO, input_format="sets") == (7, 7)


def test_a_single_cross_is_no_stray_word():
    assert shape(",p,q\na,,\nb,X,\nc,,X\n", blank=0) == (3, 2)


def test_a_row_with_gaps_is_no_title():
    text = "cat,\nowl,fox\n" + "cat,dog\ndog,cat\n" * 9
    assert shape(text, blank="?", header=False) == (4, 2)


def test_long_form_with_gaps_repeats_and_conflicts():
    text, flags = "m,q,label,time\nb,y,1,0.5\nb,x,0,0.7\na,x,1,0.2\na,x,1,0.9\n", {"long": "m,q,label"}
    with pytest.raises(InputError, match=r"no line labels 'a' at 'y'.* blank='\?'"):
        shape(text, **flags)
    H = parse(text.encode(), blank=0, **flags).hypotheses
    assert (H.rows.tolist(), H.coordinate_names) == ([[0, 1], [1, 0]], ("x", "y"))
    assert shape(text, blank=0, drop="y", **flags) == (2, 1)
    with pytest.raises(InputError, match="gives 'b' at 'y' the label '1', and another '0'"):
        shape(text + "b,y,0,0.1\n", blank=0, **flags)


def test_an_empty_row_is_a_row_or_a_gap_once_empty_cells_are_labels():
    text = "p1,p2\nX,\n,\nX,X\n"
    with pytest.raises(InputError, match=r"line 3 is empty.* blank_lines='skip' .* or blank_lines='keep'"):
        shape(text, blank="-")
    assert [shape(text, blank="-", blank_lines=rule) for rule in ("skip", "keep")] == [(2, 2), (3, 2)]


@pytest.mark.parametrize(
    "pair", [("0e12", "0e34"), ("10e1", "100"), ("007", "7"), ("1.10", "1.1"), ("y", "Y")]
)
def test_texts_that_may_be_two_labels_never_merge(pair):
    text = "p,q\n" + "".join(f"{label},0\n" for label in pair * 2)
    with pytest.raises(InputError, match="literal=True"):
        shape(text)
    assert shape(text, literal=True) == (2, 2)


def test_literal_labels_are_as_they_are_spelled():
    text = "p,q\n1,0\n1.0,0\nTRUE,0\n"
    assert (shape(text), shape(text, literal=True)) == ((1, 2), (3, 2))


def test_the_summary_says_what_was_skipped_and_renumbered():
    text = "1 2 3\nTwo votes\n# of May\ny,y\n,\nné,?\ny,y\ny,y\n"
    assert parse(text.encode("cp1252"), skip=1, header=False).summary.split("; ") == [
        *("2 rows, 2 columns, k = 2", "read as Windows-1252", "no header", "labels renumbered"),
        *("? occurs and counts as a label", "1 line skipped", "1 comment skipped", "1 title skipped"),
        *("1 blank row skipped", "2 repeated rows left out"),
    ]


def test_a_reading_shows_its_notes_as_text():
    reading = parse(b"My <b> class\n1,1\n1,0\n")
    assert [line.split()[0] for line in str(reading).splitlines()] == ["Read", "Note"]
    assert "My &lt;b&gt; class" in reading._repr_html_()


def test_the_flags_of_a_reading_read_it_again():
    data = ("junk\nmodel,item,label\n" + WORDS).encode()
    reading = parse(data, skip=1, long="model,item,label", drop="q1", header=None, literal=False)
    assert reading.flags == {"drop": ["q1"], "long": ["model", "item", "label"], "skip": 1}
    again = parse(data, **json.loads(json.dumps(reading.flags)))
    assert again.hypotheses.rows.tolist() == reading.hypotheses.rows.tolist() == [[0, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"path": "other.csv"}, "no reading option 'path'"),
        ({"header": "no"}, "header cannot be 'no'"),
        ({"transpose": 1}, "transpose cannot be '1'"),
        ({"skip": -1}, "skip must be"),
        ({"skip": 2**50}, "no rows"),
        ({"drop": [[0]]}, "drop cannot be"),
        ({"drop": {"a": 1}}, "drop cannot be"),
        ({"long": "a"}, "three columns"),
        ({"input_format": ["csv"]}, "must be one of"),
        ({"encoding": "zlib"}, "encoding='zlib'"),
        ({"encoding": "a\0"}, "not a valid text"),
        ({"delimiter": "ab"}, "one character"),
        ({"sheet": "one"}, "sheet does not apply to the format csv"),
        ({"alphabet_size": 2.0}, "must be an integer"),
    ],
)
def test_flags_are_checked(flags, message):
    with pytest.raises(InputError, match=re.escape(message)):
        shape(SQUARE, **flags)
