"""A file that is wrong, or could mean two classes, gets a message with the place and the cause."""

import gzip
import io
import pickle
import re
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from certify import InputError, read_class
from certify.io import files
from certify.io.flags import FORMATS
from certify.io.reading import parse
from certify.labels import table
from certify.model import classes

pytestmark = pytest.mark.usefixtures("as_flags")

TOP = "fins,legs\n1,0\n0,4\n"


def archive(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as zipped:
        zipped.writestr(name, "")
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        (" \n\n", "the file is empty"),
        ("# nothing\n", "holds no rows"),
        (TOP + "1\n", "line 4 has 1 cell, but the table has 2: column 2 is missing"),
        (TOP + "\n# note\n1,1,1\n", "line 6 has 3 cells, but the table has 2: column 3 is extra"),
        ("1\n1,1\n0,1\n", "line 1 has 1 cell"),
        ("cat\ncat,dog\ncat,cat\n", "line 1 has 1 cell"),
        ("fins,legs\n1,1,1\n1,0,1\n", "line 1 has 2 cells"),
        ("1,1\n0;1\n1,0\n0,0\n", "line 2 has 1 cell"),
        ("0110\n101\n", "line 2 has 3 cells, but line 1 has 4"),
        (TOP + "1,\n", "line 4, column 2 ('legs') is empty"),
        (",1\n0,1\n1,1\n", "line 1, column 1 is empty"),
        (",0,1\n1,1,0\n0,1,1\n", "could be a header or a row"),
        ("1,1,\n0,1,\n1,0,1\n", "line 1, column 3 is empty"),
        *(
            (f"{TOP}1,{cell}\n", f"line 4, column 2 ('legs') holds '{cell}', which marks a missing")
            for cell in ["nan", "NA", "-inf", "#N/A", "NULL"]
        ),
        (TOP + "#DIV/0!,1\n", "line 4, '#DIV/0!,1', could be a comment or a row"),
        (TOP + "1,0.25\n", "line 4, column 2 ('legs') holds '0.25', a measurement"),
        ("1;1\n0;0,5\n", "line 2, column 2 holds '0,5', a measurement"),
        (TOP + "1,None\n", "line 4, column 2 ('legs') holds 'None', the only word"),
        (TOP + "Source: a book, 2024\n", "line 4, column 1 ('fins') holds 'Source: a book'"),
        (TOP + "1,04\n", "line 4, column 2 ('legs') holds '04', and its column also '4'"),
        ("1,yes\n1,no\n0,Yes\n", "line 3, column 2 holds 'Yes', and its column also 'yes'"),
        (TOP + '1,"0\n1,1\n', "line 4 has a quotation mark that is not closed"),
        (TOP + "1,0 4\n", "holds '0 4', which is not one number"),
        ("1,1\n0,0\n[1,0]\n", "'[1,0]' could be a list"),
        ("1,1\n0,0\n[1,0\n", "holds '[1', whose bracket"),
        ("1,1\n0,0\n...,...\n", "what a printout left out"),
        (TOP + "1,{0,4}\n", "'{0,4}' could be a list"),
        (TOP + TOP, "line 4 repeats the header"),
        ("fins,legs\nbool,count\n1,0\n0,4\n", "lines 1 and 2 could both be headers"),
        ("name,legs\ncod,0\ncat,4\nTotal,4\n", "line 4 looks like totals"),
        ("1,1,0\n1,0,1\n0,1,1\n1,1,1\n3,3,3\n", "line 5 looks like totals"),
        ("0,1,1\n1,0,1\n2,1,0\n3,0,0\n4,1,1\n", "--drop 0 (4 rows on 2 points) or --no-index"),
        ("10\n11\n12\n", "--input-format strings"),
        ("110\n11\n0\n", "could be a label a character"),
        ("a;b,a\nb;b,b\n", "--delimiter"),
        ("#f00,1\nred,0\nred,1\n", "could be a comment or a row"),
        ("# . .\n. . .\n", "could be a comment or a row"),
        (TOP.encode("utf-16-le"), "--encoding utf-16-le"),
        (archive("xl/workbook.xml"), "not a valid workbook"),
        (archive("arr_0.npy"), ".npz"),
        (gzip.compress(TOP.encode(), mtime=0)[:-5], "not a valid compressed file"),
        (pickle.dumps([[0, 1]]), "a pickle"),
        (bytes(range(256)), "not text"),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_messages(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse(text if isinstance(text, bytes) else text.encode())


def test_the_unchanged_file_is_read():
    assert len(parse(TOP.encode()).hypotheses) == 2


@pytest.mark.parametrize("cell", ["0.25", "NA", "None", "0 4", "..."])
def test_literal_takes_any_cell_for_a_label(cell):
    assert cell in parse(f"{TOP}1,{cell}\n".encode(), literal=True).hypotheses.label_names[1]


def test_lists_are_labels_only_when_the_user_says_so():
    data = f"{TOP}1,0|4\n".replace("0|4", "a|b").encode()
    assert "a|b" in parse(data, lists=False).hypotheses.label_names[1]
    with pytest.raises(InputError, match="certify patterns"):
        read_class("any.csv", lists=True)


def test_a_column_that_is_dropped_may_hold_anything():
    H = parse(b"score,fins,note\n0.5,1,\nnan,0,see above\n", drop=["score", "note"]).hypotheses
    assert H.rows.tolist() == [[0], [1]]


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [(files, "MAX_BYTES", 12), (classes, "MAX_CELLS", 6), (table, "MAX_TEXTS", 3)],
)
def test_each_limit_at_its_value_and_past_it(tmp_path, monkeypatch, module, limit, value):
    (path := tmp_path / "class.csv").write_bytes(b"0,0\n1,0\n1,2\n")
    monkeypatch.setattr(module, limit, value)
    assert len(read_class(path).hypotheses) == 3
    monkeypatch.setattr(module, limit, value - 1)
    with pytest.raises(InputError, match=rf"class\.csv: .*size limit of {value - 1} "):
        read_class(path)


def test_json_past_the_limit_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(classes, "MAX_CELLS", 4)
    assert len(parse(b"[[0,0],[1,0]]").hypotheses) == 2
    with pytest.raises(InputError, match="size limit of 4 cells"):
        parse(b"[[0,0,0,0,0")


def test_an_array_past_the_limit_is_refused_by_its_header():
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        file, {"descr": "<i8", "fortran_order": False, "shape": (2**30, 2**30)}
    )
    with pytest.raises(InputError, match="size limit"):
        parse(file.getvalue())


PIECES = [
    *"01,,;\t \n\n\n\"'#[]{}()|a?-.:%",
    "x1",
    "1.5",
    "---",
    "sep=",
    "@relation r\n",
    "@attribute a ",
    "@data\n",
    '"rows"',
]


@settings(max_examples=600)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from([None, None, None, *FORMATS]),
    st.fixed_dictionaries(
        {}, optional={"header": st.booleans(), "transpose": st.just(True), "drop": st.just("0")}
    ),
)
def test_any_text_gives_a_class_or_a_message(text, input_format, flags):
    try:
        outcome = parse(text.encode(), input_format=input_format, **flags).summary
    except InputError as error:
        outcome = str(error)
    assert outcome
