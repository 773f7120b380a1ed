"""Delimited text, as programs and people save it, gives the class that a clean file gives."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from certify import InputError
from certify.io.reading import parse

pytestmark = pytest.mark.usefixtures("as_flags")

ROWS = [[0, 0, 1], [1, 0, 2], [1, 1, 0]]
CLEAN = "0,0,1\n1,0,2\n1,1,0\n"
NAMES = ("größe", "fins", "€")
HEADED = "größe,fins,€\n" + CLEAN


def read(text, **flags):
    return parse(text if isinstance(text, bytes) else text.encode(), **flags)


def saved(**options):
    file = io.StringIO()
    np.savetxt(file, ROWS, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        *(CLEAN.replace(",", delimiter) for delimiter in [";", "\t", " ", "|", ", ", " ; ", ",\t", "   "]),
        *(
            CLEAN.replace("\n", end)
            for end in ["\r\n", "\r", "\r\r\n", "\n\n", ",\n", ",,\n", " \n", "\n,,\n"]
        ),
        "0\t0\t1\n1 0 2\n1  1\t0\n",
        '"0","0","1"\n"1","0","2"\n1, "1",0\n',
        ",,,\n,0,0,1\n,1,0,2\n,1,1,0\n",
        "0,0;0,0;1,0\n1,0;0,0;2,0\n1,0;1,0;0,0\n",
        "0.0,-0.0,+1\n1.,0,2e0\nTRUE,true,False\n",
        "00,00,01\n01,00,02\n01,01,00\n",
        "０,0,1\n1,\xa00,2\n1,1,0\u200b\n",
        "# made by hand, twice\n% on Monday\n0,0,1\n#2,2\n1,0,2\n  // last\n1,1,0\n",
        "My three hypotheses\n\n" + CLEAN,
        "My class\n0 0 1\n1 0 2\n1 1 0\n",
        "Results, May 2024\n" + CLEAN,
        "001\n102\n110\n",
        "Three strings\n001\n102\n110\n",
        saved(),
        saved(delimiter=","),
        saved(fmt="%4d", header="my small class"),
        saved(fmt="%d", delimiter=""),
    ],
)
def test_files_without_names(text):
    H = read(text).hypotheses
    assert (H.rows.tolist(), H.alphabet_size, H.coordinate_names, H.label_names) == (ROWS, 3, None, None)


FRAME = pd.DataFrame(ROWS, columns=NAMES)


@pytest.mark.parametrize(
    "text",
    [
        *(HEADED.encode(encoding) for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]),
        b"\xfe\xff" + HEADED.encode("utf-16-be"),
        HEADED.replace("ö", "o\N{COMBINING DIAERESIS}"),
        "sep=;\r\n" + HEADED.replace(",", ";"),
        "Fish of the North Sea,,\nSaved 1 May,,\n,,\n" + HEADED,
        "Results, May 2024\n" + HEADED,
        "# " + HEADED,
        FRAME.to_csv(),
        FRAME.to_csv(sep="\t"),
        FRAME.to_csv(sep=" "),
        FRAME.to_string(),
        FRAME.set_axis(["cod", "eel", "ray"]).to_csv(),
        FRAME.reset_index().to_csv(index=False),
        pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(),
        '"","größe","fins","€"\n"1",0,0,1\n"2",1,0,2\n"3",1,1,0\n',  # R's write.csv
        '"größe" "fins" "€"\n"1" 0 0 1\n"2" 1 0 2\n"3" 1 1 0\n',  # and its write.table
        "größe fins €\n1 0 0 1\n2 1 0 2\n3 1 1 0\n",
    ],
)
def test_files_with_names(text):
    H = read(text).hypotheses
    assert (H.rows.tolist(), H.alphabet_size, H.coordinate_names) == (ROWS, 3, NAMES)


def test_pandas_default_header_is_clear_above_an_index():
    assert read(pd.DataFrame(ROWS).to_csv()).hypotheses.rows.tolist() == ROWS


@pytest.mark.parametrize("first", ["0,1,2", "1,2,3", "2019,2020,2021", "10,20,30", "id,0,1", "x,x,x"])
def test_a_line_that_could_be_either_needs_a_flag(first):
    text = f"{first}\n{CLEAN}"
    if first == "id,0,1":  # a word above numbers settles it
        assert read(text).hypotheses.rows.tolist() == ROWS
    else:
        with pytest.raises(InputError, match=r"--header.* or --(no-)?header"):
            read(text)
    assert read(text, header=True).hypotheses.rows.tolist() == ROWS
    assert len(read(text, header=False, literal=True).hypotheses) == 4


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1,2\n3,2\n3,4\n1,4\n", 4),
        ("-1,1\n1,1\n", 2),
        ("cat,dog\ndog,cat\n", 2),
        ("a,a\nb,b\nc,c\n", 3),
        ("?,1\n0,1\n1,0\n", 3),
        ("cod,1,1\neel,0,1\nray,1,0\n", 3),
        ("x1,x2\ncat,dog\ndog,cat\n", 2),
        ("colour,size,legs\nred,big,two\nred,wee,two\nblue,big,six\nblue,wee,six\n", 4),
        ("name,legs\ncod,0\nant,6\n", 2),
    ],
)
def test_a_clear_first_line_needs_none(text, rows):
    assert len(read(text, index=False, wide=True).hypotheses) == rows


def test_a_name_that_is_a_label_far_down_reopens_the_question():
    text = "cat,dog\n" + "fox,owl\nowl,fox\n" * 400
    assert len(read(text).hypotheses) == 2
    with pytest.raises(InputError, match=r"like line 802; give --header .* or --no-header"):
        read(text + "cat,owl\n")


def test_header_flag_does_not_eat_the_row_under_a_commented_header():
    with pytest.raises(InputError, match=r"line 1 or the next; give --no-header .* or --skip 1"):
        read(saved(header="p q r"), header=True)
    assert read(saved(header="p q r"), header=False).hypotheses.rows.tolist() == ROWS
    assert read("# my class\n1 0\n0 0\n", header=True, skip=1).hypotheses.coordinate_names == ("1", "0")


@pytest.mark.parametrize("delimiter", [",", " ", "\t"])
def test_a_hash_can_be_a_label(delimiter):
    text = "#,.\n.,#\n#,#\n".replace(",", delimiter)
    with pytest.raises(InputError, match=r"could be a comment or a row; give --comments .* or --no-comments"):
        read(text)
    assert len(read(text, comments=True, header=False).hypotheses) == 1
    H = read(text, comments=False).hypotheses
    assert (H.rows.tolist(), H.label_names) == ([[0, 0], [0, 1], [1, 0]], (("#", "."), ("#", ".")))


def test_colours_and_signs_are_not_comments_or_rules():
    assert read("1 #ff0000\n0 #ff0000\n1 #00ff00\n").hypotheses.coordinates == 2
    assert len(read("--- ---\n+ ---\n--- +\n", literal=True).hypotheses) == 3


def test_quoted_labels_keep_their_delimiters():
    H = read('"a,b";"say ""hi"""\n"a,b";c\nc;c\n', header=False, lists=False).hypotheses
    assert H.label_names == (("a,b", "c"), ("c", 'say "hi"'))


def test_strings_or_one_column():
    assert read("2\n0\n1\n").hypotheses.rows.tolist() == [[0], [1], [2]]
    assert read("10\n11\n", input_format="strings").hypotheses.rows.tolist() == [[1, 0], [1, 1]]
    assert read("10\n11\n", input_format="csv").hypotheses.label_names == (("10", "11"),)
    assert read("+-+\n---\n", input_format="strings").hypotheses.rows.tolist() == [[0, 0, 0], [1, 0, 1]]
    assert read("name,bits\nf,001\ng,102\nh,110\n", drop="name").hypotheses.rows.tolist() == ROWS
    assert read("011\n001\n120\n", transpose=True).hypotheses.rows.tolist() == ROWS


def test_other_encodings_and_delimiters_can_be_named():
    data = "рост:вес\n1:1\n0:1\n".encode("cp1251")
    assert read(data, encoding="cp1251", delimiter=":").hypotheses.coordinate_names == ("рост", "вес")


@given(st.data())
def test_a_file_is_read_rightly_or_not_at_all(data):
    labels = data.draw(st.sampled_from(["012", ["cat", "dog", "fox"], "?ny", "#+.", ["-1", "1"]]))
    n = data.draw(st.integers(3, 6))
    row = st.lists(st.sampled_from(labels), min_size=n, max_size=n)
    rows = data.draw(
        st.lists(row, min_size=3, max_size=12).filter(lambda rows: {r[0] for r in rows} != {"#"})
    )
    header = data.draw(st.sampled_from([[], [[f"x{j}" for j in range(n)]], [[*map(str, range(n))]]]))
    above, delimiter = (
        data.draw(st.sampled_from(["", "# note\n", "A title\n\n"])),
        data.draw(st.sampled_from(",;\t ")),
    )
    text = above + "".join(delimiter.join(row) + "\n" for row in header + rows)
    try:
        H = read(text).hypotheses
    except InputError as error:
        message = str(error)
    else:
        assert {tuple(map(H.label_name, range(n), row)) for row in H.rows.tolist()} == {*map(tuple, rows)}
        return
    assert "give --" in message


PETS = pd.DataFrame(
    [["cat", "dog"], ["dog", "dog"], ["dog", "cat"], ["cat", "cat"]], columns=["img1", "img2"]
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            pd.concat({"train": pd.concat([PETS, PETS], ignore_index=True)}, axis=1).to_csv(),
            "could both be headers",
        ),
        (PETS.to_csv(index=False).replace("\n", "\nstring,string\n", 1), "could both be headers"),
        ("-1,0,1\n0,0,1\n0,1,1\n1,1,1\n", "could be a header or a row"),
        ("h1,001\nh2,011\nh3,111\n", "give --drop 0"),
        ("001, 011, 111\n", "holds strings of bits"),
    ],
)
def test_what_would_pass_for_another_class_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_advice_on_named_strings_works():
    assert read("h1,001\nh2,011\n", drop=0).hypotheses.rows.tolist() == [[0, 0, 1], [0, 1, 1]]
    assert read("h1,001\nh2,011\n", input_format="csv", index=False).hypotheses.coordinates == 2


def test_a_header_of_labels_is_known_by_its_quotes():
    H = read('"2","1","0"\n' + CLEAN).hypotheses
    assert (H.rows.tolist(), H.coordinate_names) == (ROWS, ("2", "1", "0"))


def test_an_index_that_was_reset_is_no_point():
    assert read(pd.DataFrame(ROWS, columns=NAMES).reset_index().to_csv()).hypotheses.rows.tolist() == ROWS


def test_plain_labels_are_taken_for_neither_strings_nor_names():
    assert read("a,b\n100,1\n110,2\n").hypotheses.coordinates == 2
    assert len(read("c0,c0\nc0,c1\nc0,c2\n", header=False).hypotheses) == 3
