"""Reading list predictors, and never taking them for single labels or the reverse."""

import numpy as np
import pandas as pd
import pytest

from certify import InputError, as_class, as_list_class, dimension, read_class, read_list_class

pytestmark = pytest.mark.usefixtures("as_flags")

NUMBERS = (((0, 1), (2,)), ((0, 2), (0, 1)), ((1, 2), (1, 2)))
SPELLINGS = {
    "bars": "0|1,2\n0|2,0|1\n1|2,1|2\n",
    "braces": "{0,1},{2}\n{0,2},{0,1}\n{1,2},{1,2}\n",
    "braces and a header": "p,q\n{0,1},{2}\n{0,2},{0,1}\n{1,2},{1,2}\n",
    "braces and spaces": "{0, 1} {2}\n{0, 2} {0, 1}\n{1, 2} {1, 2}\n",
    "braces and semicolons": "{0,1};{2}\n{0,2};{0,1}\n{1,2};{1,2}\n",
    "brackets": "[0,1],[2]\n[0,2],[0,1]\n[1,2],[1,2]\n",
    "tabs": "{0,1}\t{2}\n{0,2}\t{0,1}\n{1,2}\t{1,2}\n",
    "pandas with lists": ',p,q\n0,"[0, 1]",[2]\n1,"[0, 2]","[0, 1]"\n2,"[1, 2]","[1, 2]"\n',
    "pandas with arrays": "p,q\n[0 1],[2]\n[0 2],[0 1]\n[1 2],[1 2]\n",
    "pandas with tuples": 'p,q\n"(0, 1)","(2,)"\n"(0, 2)","(0, 1)"\n"(1, 2)","(1, 2)"\n',
    "numpy scalars": 'p,q\n"[np.int64(0), np.int64(1)]",[np.int64(2)]\n0|2,0|1\n1|2,1|2\n',
    "a spreadsheet's": "\ufeffp;q\r\n1|0;2.0\r\n2|0|0;0|1\r\n1|2;1|2\r\n1|2;1|2\r\n;\r\n",
    "json": "[[[0,1],[2]],[[0,2],[0,1]],[[1,2],[1,2]]]",
    "json lines": "[[0,1],[2]]\n[[0,2],[0,1]]\n[[1,2],[1,2]]\n",
}


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (tmp_path / "class.txt").write_bytes(text.encode())
        return tmp_path / "class.txt"

    return saved


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_each_spelling_is_the_same_class(saved, text):
    C = read_list_class(saved(text)).hypotheses
    assert (C.rows, C.alphabet_size) == (NUMBERS, 3)


@pytest.mark.parametrize(
    "text", [*SPELLINGS.values(), "cat|dog,cat\ndog,cat|fox\n", "{a},{b}\n{b},{b}\n", '"a,b",a\nb,"a,b"\n']
)
def test_lists_are_not_read_as_single_labels(saved, text):
    with pytest.raises(InputError, match="--lists"):
        read_class(saved(text))


def test_single_labels_are_not_read_as_lists(saved):
    with pytest.raises(InputError, match="no cell is a list"):
        read_list_class(saved("0,0\n1,0\n"))


def test_a_first_row_of_single_labels_is_not_lost_as_a_header(saved):
    text = "cat,dog\n" + "".join(
        f"{a},{b}\n" for a in ["cat|dog", "cat|fox"] for b in ["dog|fox", "cat|fox"] * 9
    )
    assert len(read_list_class(saved(text)).hypotheses) == 5


def test_names_are_numbered_by_column_and_kept(saved):
    reading = read_list_class(saved("p,q\n\"{polar bear, cat}\",{}\n\"['a,b', 'cat']\",dog\n"), header=True)
    C = reading.hypotheses
    assert (C.coordinate_names, C.label_names) == (("p", "q"), (("a,b", "cat", "polar bear"), ("dog",)))
    assert C.rows == (((0, 1), (0,)), ((1, 2), ()))
    assert "2 list predictors, 2 columns, k = 3; lists of 0 to 2" in reading.summary


def test_the_reading_flags_apply(saved):
    path = saved("id,f,g\np,0|1,0|2\nq,4,1|2\n")
    C = read_list_class(path, transpose=True, drop="id", alphabet_size=9).hypotheses
    assert (C.rows, C.alphabet_size) == ((((0, 1), (4,)), ((0, 2), (1, 2))), 9)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0|1,0|1\n,1|2\n0|1,0|2\n", r"line 2, column 1 is empty.* --blank '\{\}'"),
        ("{0,1},{0}\n{0,,1},{1}\n", "line 2, column 1 .* an empty label"),
        ("{0,1},{0}\n{0,nan},{1}\n", "line 2, column 1 .* missing value"),
        ("{0,1},{0}\n{0,1},{0.5}\n", "line 2, column 2 .* measurement"),
        ("{cat dog},{cat}\n{dog},{cat}\n", "line 1, column 1 .* put commas between labels"),
        ('a|b,a|b\na|b,"Paris, France"\n', "line 2, column 2 .* put a list in braces"),
        ("[[[0,[1]],[2]],[[0],[2]]]", "a list inside a list"),
        ("0|1,0|1\n0|1\n0|1,0|2\n", "line 2 has 1 cell"),
    ],
)
def test_a_doubtful_cell_is_named(saved, text, reason):
    with pytest.raises(InputError, match=reason):
        read_list_class(saved(text))


@pytest.mark.parametrize("container", [list, tuple, set, frozenset, np.array])
def test_python_cells(container):
    rows = [[container(cell) for cell in row] for row in NUMBERS]
    assert as_list_class(rows).rows == as_list_class(pd.DataFrame(rows)).rows == NUMBERS
    with pytest.raises(InputError, match="a list of labels"):
        as_class(rows)


def test_an_array_of_top_two_predictions(tmp_path):
    top = np.array([[[1, 0], [2, 1]], [[0, 2], [0, 1]]])
    np.save(tmp_path / "top.npy", top)
    expected = (((0, 1), (1, 2)), ((0, 2), (0, 1)))
    assert as_list_class(top).rows == read_list_class(tmp_path / "top.npy").hypotheses.rows == expected


def test_a_frame_keeps_the_names_of_its_points():
    assert as_list_class(pd.DataFrame({"p": [{0, 1}], "q": [{1}]})).coordinate_names == ("p", "q")


def test_the_class_of_a_certificate_is_read_as_it_stands(saved):
    C = as_list_class([[{"a", "b"}, set()], [{"c"}, {"a"}]], alphabet_size=5)
    path = saved(dimension(C, certificate=True).certificate.data.decode())
    assert read_list_class(path).hypotheses.to_json() == C.to_json()
    with pytest.raises(InputError, match="do not apply"):
        read_list_class(path, transpose=True)
    with pytest.raises(InputError, match="labels must be from 0"):
        read_list_class(saved(path.read_text().replace("[[0,1],[]]", "[[0,7],[]]")))
    with pytest.raises(InputError, match="not about list predictors"):
        read_list_class(saved(dimension([[0]], certificate=True).certificate.data.decode()))


def test_one_column_and_one_row(saved):
    assert read_list_class(saved("{0,1}\n{0,2}\n")).hypotheses.rows == (((0, 1),), ((0, 2),))
    assert read_list_class(saved("{0,1},{2}\n")).hypotheses.rows == NUMBERS[:1]
