"""A class that is written reads back, with no flags, as the same class."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certify import HypothesisClass, InputError, as_class, read_class
from certify.io.reading import parse
from certify.io.writing import class_csv, write_class
from certify.model.json_layout import lay_out

NAMES = st.sampled_from(
    ["a", "b", "0", "1", "10", "", "index", "Unnamed: 0", "# x", "a,b", "p q", "=1+1", "NA", "é\n"]
)


@st.composite
def classes(draw):
    n, k = draw(st.integers(1, 4)), draw(st.sampled_from([1, 2, 3, 12, 200]))
    rows = draw(st.lists(st.lists(st.integers(0, k - 1), min_size=n, max_size=n), min_size=1, max_size=8))
    points = draw(st.none() | st.lists(NAMES, min_size=n, max_size=n))
    labels = draw(st.none() | st.lists(st.lists(NAMES, max_size=min(k, 3)), min_size=n, max_size=n))
    return HypothesisClass.from_labels(rows, k, points, labels)


@given(classes())
def test_round_trip(H):
    from_csv, from_json = (parse(data).hypotheses for data in (class_csv(H).encode(), lay_out(H.to_json())))
    for again in (from_csv, from_json):
        assert (again.rows.tolist(), again.alphabet_size) == (H.rows.tolist(), H.alphabet_size)
    assert (from_json.coordinate_names, from_json.label_names) == (H.coordinate_names, H.label_names)
    assert "=" not in class_csv(H)


def test_names_are_written_where_they_read_back():
    H = as_class([{"p1": "x", "p2": "o"}, {"p1": "o", "p2": "x"}])
    assert class_csv(H) == "p1,p2\no,x\nx,o\n"
    assert class_csv(HypothesisClass.from_labels([[0, 0], [1, 0]], 2, None, [["x", "o"]] * 2)) == "0,0\n1,0\n"


def test_a_first_row_that_could_be_a_header_is_declared():
    assert class_csv(as_class([[0, 1], [1, 0]])) == "# certify: no-header alphabet-size 2\n0,1\n1,0\n"


def test_the_suffix_chooses_the_format(tmp_path):
    write_class(as_class([[]]), tmp_path / "empty.json")
    assert read_class(tmp_path / "empty.json").hypotheses.coordinates == 0
    for name, message in (("empty.csv", "write it as JSON"), ("empty.npy", "not as .npy")):
        with pytest.raises(InputError, match=message):
            write_class(as_class([[]]), tmp_path / name)
        assert not (tmp_path / name).exists()
