"""JSON, .npy, ARFF and Python objects."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import certify
from certify import HypothesisClass, InputError, as_class
from certify.io.reading import parse
from certify.model.list_classes import ListClass

ROWS = [[0, 0, 1], [1, 0, 2], [1, 1, 0]]
NAMES = ("p", "q", "r")
FRAME = pd.DataFrame(ROWS, columns=NAMES)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (json.dumps(ROWS, indent=1), None),
        (json.dumps([[float(a) for a in row] for row in ROWS]), None),
        ("\n".join(map(json.dumps, ROWS)), None),
        ('["001", "102", "110"]', None),
        (json.dumps({"rows": ROWS, "note": "mine"}), None),
        (json.dumps([NAMES, *ROWS]), NAMES),
        ('[{"p":0,"q":0,"r":1}, {"r":2,"q":0,"p":1}, {"p":true,"q":"1","r":false}]', NAMES),
        *(
            (FRAME.to_json(orient=shape), NAMES)
            for shape in ["columns", "index", "split", "records", "table"]
        ),
        (FRAME.to_json(orient="records", lines=True), NAMES),
    ],
)
@pytest.mark.parametrize("suffix", [".json", ""])
def test_json(text, names, suffix):
    H = parse(text.encode("utf-8-sig"), "a" + suffix).hypotheses
    assert (H.rows.tolist(), H.coordinate_names) == (ROWS, names)


def test_numbers_in_json_are_never_a_header():
    assert len(parse(b"[[0,1,2],[0,0,0]]").hypotheses) == 2


def test_the_keys_of_an_object_need_a_flag():
    data = json.dumps(FRAME.to_dict("list")).encode()
    with pytest.raises(InputError, match=r"columns or rows; give header=True .* or header=False"):
        parse(data)
    assert parse(data, header=True).hypotheses.rows.tolist() == ROWS
    assert parse(data, header=False).hypotheses.rows.tolist() == [[0, 0, 1], [0, 1, 1], [1, 2, 0]]


def test_a_certificate_gives_its_class_unchanged():
    H = HypothesisClass.from_labels([[0, 3], [3, 3]], 7, ["p", "q"], [["a"], ["b", "c"]])
    data = certify.prove(H).data
    again = parse(data).hypotheses
    assert (again.rows.tolist(), again.alphabet_size) == ([[0, 3], [3, 3]], 7)
    assert (again.coordinate_names, again.label_names) == (H.coordinate_names, H.label_names)
    assert parse(data, alphabet_size=9).hypotheses.alphabet_size == 9
    with pytest.raises(InputError, match="a certificate states its class"):
        parse(data, drop="p")


@pytest.mark.parametrize(
    "array",
    [
        *(np.array(ROWS, kind) for kind in ["u1", ">i8", "f2", "f8", "U1", "S1"]),
        np.asfortranarray(ROWS),
        np.array(["001", "102", "110"]),
        np.array([NAMES, *ROWS]),
        FRAME.to_records(index=False),
    ],
)
def test_npy(array):
    assert parse(npy(array)).hypotheses.rows.tolist() == ROWS


ARFF = """% a comment
@RELATION 'my class'
@attribute 'the colour'\t{red, 'dark, blue', "it's"}
@ATTRIBUTE legs NUMERIC % how many

@data
red, 4
% another
'dark, blue',?  % unknown
{0 "it's"}
{1 2.0}
"""


def test_arff():
    H = parse(ARFF.encode()).hypotheses
    assert H.coordinate_names == ("the colour", "legs")
    rows = {(H.label_name(0, a), H.label_name(1, b)) for a, b in H.rows.tolist()}
    assert rows == {("red", "4"), ("dark, blue", "?"), ("it's", "0"), ("red", "2")}


@pytest.mark.parametrize(
    ("data", "suffix", "message"),
    [
        (b"[[0,1],\n [1 0]]", ".json", "line 2 column 5"),
        (b"[0,1]\n\n[1,0\n", ".json", "not a valid JSON file"),
        (b"[]", "", "no rows"),
        (b"[0, 1]", ".json", "row 1 is '0', but each row must be a sequence"),
        (b"7", ".json", "must be a list of rows"),
        (b"[[0,1],[1]]", "", "row 2 has 1 cell, but row 1 has 2"),
        (b"[[0,null]]", "", "row 1, column 2 is empty"),
        (b"[[0,NaN]]", "", "row 1, column 2 holds 'nan'"),
        (b"[[[0,1]]]", "", "a list of labels"),
        (b'["0,1"]', "", "split it into its labels"),
        (b'[{"p":0,"p":1}]', "", "the key 'p' twice"),
        (b'[{"p":0},{"q":1}]', "", "row 1, column 2 ('q') is empty"),
        (b'[{"id":"a","answers":[0,1]}]', "", "a nested list under 'answers'"),
        (b'{"0":{"q":{"label":0}},"1":{"q":{"label":1}}}', "", "the nested record"),
        (b'{"edges":[[0,1],[1,2]]}', "", "nested in a way that is not read"),
        (b'{"nodes":[{"id":0}],"links":[{"source":0}]}', "", "nested in a way that is not read"),
        (ARFF.encode() + b"green,4\n", "", "'green' is not a value that is declared for 'the colour'"),
        (ARFF.encode() + b"red,four\n", "", "'four' is not a value that is declared for 'legs'"),
        (ARFF.encode() + b"'?',4\n", "", "is declared for 'the colour'"),
        (ARFF.encode() + b"red,0.5\n", "", "a measurement"),
        (ARFF.encode() + b"{1 2, 1 3}\n", "", "with each index once"),
        (b'{"alphabet_size":2,"rows":[[0],[0,1]]}', "", "length"),
        (b'{"alphabet_size":2,"rows":[[0]],"names":{"coordinates":[1]}}', "", "`names` that fit"),
        (b'{"format":"ds-certificate","class":{"kind":"other"}}', "", "the kind 'other'"),
        (b"[" * 100_000, ".json", "not a valid JSON file"),
        (b"[[" + b"9" * 5000 + b"]]", "", "5000 digits"),
        (npy(np.array([[0, None]])), "", "unpickling them could run code"),
        (npy(np.zeros((2, 2, 2))), "", "or else lists; give lists=True"),
        (npy(np.zeros(2)), "", "the shape (2,)"),
        (npy(np.zeros((0, 2))), "", "no rows"),
        (npy([[0, 1], [np.nan, 1]]), "", "row 2, column 1 holds 'nan'"),
        (npy([[0, 1], [1, 0.75]]), "", "row 2, column 2 holds '0.75', a measurement"),
        (npy(ROWS)[:-1], "", "cut short"),
        (npy(ROWS)[:20], "", "not a valid .npy file"),
        (npy(ROWS) * 2, "", "several arrays"),
        (ARFF.encode() + b"red\n", "", "line 12 has 1 cell, but the header has 2"),
        (ARFF.encode() + b"red,\n", "", "line 12, column 2 ('legs') is empty"),
        (ARFF.encode() + b"{2 red}\n", "", "line 12: a sparse row is"),
        (b"@relation r\n@attribute a numeric\n", "", "no @data line"),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_bad_files(data, suffix, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse(data, "a" + suffix)


@pytest.mark.parametrize(
    "make",
    [
        lambda: ROWS,
        lambda: {tuple(row) for row in ROWS},
        lambda: (iter(row) for row in ROWS),
        lambda: ["001", "102", "110"],
        lambda: [np.array(row) for row in ROWS],
        lambda: [[False, 0.0, "1"], [True, np.int8(0), 2], [1, np.True_, 0]],
        lambda: np.array(ROWS, float),
        lambda: np.array(ROWS, object),
        lambda: np.ma.array(ROWS),
        lambda: scipy.sparse.csr_array(ROWS),
        lambda: pd.Series(ROWS),
        lambda: FRAME.set_axis(["f", "g", "h"]),
        lambda: FRAME.astype("category"),
        lambda: FRAME.astype({"p": bool, "q": "Int64", "r": str}),
        lambda: FRAME.to_dict("records"),
    ],
)
def test_objects(make):
    H = as_class(make())
    assert (H.rows.tolist(), H.alphabet_size, H.label_names) == (ROWS, 3, None)


def test_a_dataframe_keeps_its_names_and_its_large_integers():
    H = as_class(pd.DataFrame({"big": [2**60, 2**60 + 1], "real": [1.0, 1.0]}))
    assert (len(H), H.coordinate_names) == (2, ("big", "real"))
    assert as_class(pd.DataFrame(ROWS)).coordinate_names is None


def test_negative_and_large_integers_in_an_array():
    assert as_class(np.array([[-1, 2**40], [1, 7]])).label_names == (("-1", "1"), ("7", str(2**40)))


def test_literal_in_python():
    assert as_class([[0.5, (0, 1)], [0.25, (1, 0)]], literal=True).rows.tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no rows"),
        (None, "a collection of rows"),
        ("class.csv", "certify.read_class"),
        ({"p": [0, 1]}, "rows or columns"),
        ([0, 1], "each row must be a sequence"),
        ([[0, 1], {0, 1}], "row 2 is '{0, 1}'"),
        ([[0, 1], [1]], "row 2 has 1 cell"),
        ([[0, 0.5]], "use certify.as_class(rows, literal=True)"),
        ([[0, {1, 2}]], "certify.as_list_class"),
        (ListClass.from_labels([[{0, 1}]]), ".patterns()"),
        (np.ma.array(ROWS, mask=np.eye(3)), "row 1, column 1 is empty"),
        (pd.DataFrame({"p": ["a", None]}), "row 2, column 1 ('p')"),
        (
            pd.DataFrame({"p": [1, None], "q": ["a", "b"]}).convert_dtypes(),
            "row 2, column 1 ('p') holds '<NA>'",
        ),
        (pd.DataFrame({"p": pd.Categorical(["a", None])}), "row 2, column 1 ('p') holds 'nan'"),
        (np.broadcast_to(0, (2**14, 2**14)), "size limit"),
    ],
)
def test_bad_objects(rows, message):
    with pytest.raises(InputError, match=re.escape(message)):
        as_class(rows)


def about_a_space(space, *classes):
    claims = [{"kind": "largest", "proof": {"rows": rows}} for rows in classes]
    claims.append({"kind": "none", "proof": {"method": "bounds"}})
    return json.dumps({"format": "ds-certificate", "version": 1, "class": space, "claims": claims}).encode()


SPACE = {"kind": "space", "alphabet_size": 5, "coordinates": 2}
BOX = {"kind": "box", "alphabets": [4, 7]}


@pytest.mark.parametrize(("space", "k"), [(SPACE, 5), (BOX, 7)])
def test_the_rows_of_a_certificate_about_a_space_keep_their_labels(space, k):
    H = parse(about_a_space(space, [[0, 4], [3, 4]], [[0, 4], [3, 4]])).hypotheses
    assert (list(H), H.alphabet_size, H.label_names) == ([(0, 4), (3, 4)], k, None)


@pytest.mark.parametrize(
    ("classes", "message"),
    [
        ([], "exhibits no class"),
        ([[[0, 0]], [[0, 1]]], "exhibits 2 different classes"),
        ([[[4, 0]]], "do not lie in its space"),
        ([[[0]]], "do not lie in its space"),
    ],
)
def test_a_certificate_about_a_space_must_exhibit_one_class_in_it(classes, message):
    with pytest.raises(InputError, match=message):
        parse(about_a_space(BOX, *classes))


def test_the_answer_of_find_is_a_class_like_any_other(shell):
    found = shell.json("find -n 2 -k 3 --at-most ds=1 --largest -o largest.json")
    read = shell.json("dimension largest.json")
    assert (read["read"]["rows"], read["read"]["alphabet_size"], read["upper"]) == (len(found["class"]), 3, 1)


def test_a_column_called_class_is_not_taken_for_the_rows():
    data = json.dumps({"class": ["cat", "dog", "cat"], "legs": [4, 4, 3]}).encode()
    with pytest.raises(InputError, match="columns or rows"):
        parse(data)
    assert parse(data, header=True).hypotheses.shape() == (3, 2, 2)
