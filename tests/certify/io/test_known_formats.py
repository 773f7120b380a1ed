"""A file of a known format is read by its reader, which holds it to its own header, or is refused by name."""

import csv
import gzip
import io
import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from certify import InputError, as_class
from certify.io import files
from certify.io.reading import parse, read_columns

MTX = "%%MatrixMarket matrix "
GRAPHML = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">{}</graphml>'
NODE = '<graph><node id="a"/>{}</graph>'


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (MTX + "coordinate integer general\n2 2 2\n1 1 1\n", "", "declares 2 entries, but the file holds 1"),
        (MTX + "array integer symmetric\n2 2\n1\n2\n", "", "declares 3 entries, but the file holds 2"),
        (MTX + "coordinate integer general\n2 2 1\n1 1 1.5\n", "", "'1.5'"),
        (MTX + "coordinate pattern general\n2 2 1\n1 1 5\n", "", "2 columns"),
        (MTX + "coordinate pattern general\n2 2 1\n0 1\n", "", "outside the 2 rows"),
        (MTX + "coordinate integer general\n2 2 2\n1 1 1\n1 1 2\n", "", "one cell of the matrix twice"),
        (MTX + "coordinate real general\n2 2 1\n1 1 0.5\n", "", "a measurement"),
        (MTX + "coordinate complex general\n1 1 1\n1 1 1 1\n", "", "patterns, integers or reals"),
        (MTX + f"coordinate pattern general\n{10**15} 2 0\n", "", "size limit"),
        ("p hs 3 1\n1 2\n2 3\n", "", "declares 1 edges, but the file holds 2"),
        ("p tw 3 1\n1 2 3\n", "", "is not an edge"),
        ("2 3\n1 2\n2 3\n", "a.hgr", "starts like 'p edge 3 2'"),
        ("Ch\nCr\nC~\n", "a.g6", "holds 3 graphs"),
        ("Ch\nCr\n", "", "could be graphs or strings"),
        ("Chh\n", "a.g6", "not a valid graph6"),
        (":~~~~~~~~\n", "a.s6", "size limit"),
        ("graph [ node [ id 0 ] ]\ngraph [ node [ id 0 ] ]\n", "", "holds 2 graphs"),
        ("graph [ node [ id 0 ] edge [ source 0 target 1 ] ]", "", "ends at '1'"),
        (GRAPHML.format(NODE.format("") * 2), "", "holds 2 graphs"),
        (GRAPHML.format(NODE.format('<edge source="a" target="b"/>')), "a.xml", "ends at 'b'"),
        (GRAPHML.format(NODE.format("<hyperedge/>")), "", "hyperedges"),
        ("0,0\n1,0\n", "a.xlsx", "not a valid workbook"),
        ("0,0\n1,0\n", "a.parquet", "not a valid Parquet"),
        ("0,0\n1,0\n", "a.cxt.gz", "a formal context"),
        ("version https://git-lfs.github.com/spec/v1\n", "a.parquet", "Git LFS"),
        ("digraph G {\n1 -> 2\n}\n", "", "DOT"),
        ("*Vertices 2\n*Edges\n1 2\n", "", "Pajek"),
        ("1 1:1 3:1\n0 2:1 3:1\n", "", "LIBSVM"),
        ("| p | q |\n|---|---|\n| 0 | 1 |\n", "", "Markdown"),
        ("(0, 1)\n(1, 1)\n", "", "as Python prints"),
        ("@r1\nACGT\n+\nIIII\n", "", "sequences"),
    ],
)
def test_refusals(text, name, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse(text.encode(), name)


def test_a_signature_wins_over_a_suffix_and_a_flag():
    data = (MTX + "coordinate pattern symmetric\n2 2 1\n2 1\n").encode("utf-16")
    assert parse(data, "a.csv").hypotheses.table().rows.tolist() == [[0, 1], [1, 0]]
    for flags, message in (
        ({"input_format": "csv"}, "is in the format mtx"),
        ({"skip": 2}, "does not apply"),
    ):
        with pytest.raises(InputError, match=message):
            parse(data, **flags)


def test_labels_that_start_like_a_signature():
    for text in (">50K,a\n<=50K,a\n>50K,b\n<=50K,b\n", "graph,tree\n0,1\n1,1\n", "p,c\nc,c\np,p\n"):
        assert parse(text.encode(), wide=True, header=False, literal=True).hypotheses.coordinates == 2


def test_gml_may_repeat_edges_and_names_its_vertices():
    nodes, edge = 'node [ id 1 label "b" ] node [ id 2 label "a" ]', "edge [ source 1 target 2 ]"
    assert parse(f"graph [ {nodes} {edge} {edge} ]".encode()).hypotheses.coordinate_names == ("a", "b")


def test_arff_escapes_and_declared_values():
    text = r"""@relation r
    @attribute a {'x\ty', xty, 'x\\ty', NA, 0.5, Yes, yes, 'it\'s', ' z', z}
    @data""" + "".join(
        f"\n{v}" for v in [r"'x\ty'", "xty", r"'x\\ty'", "NA", "0.5", "Yes", "yes", "' z'", "'z'", "z"]
    )
    assert set(*parse(text.encode()).hypotheses.label_names) == {
        *("x\ty", "xty", "x\\ty", "NA", "0.5", "Yes", "yes", " z", "z")
    }


def test_a_workbook_of_several_sheets():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        pd.DataFrame({"p": [0, 1], "q": [True, True]}).to_excel(book, sheet_name="one", index=False)
        pd.DataFrame([[1, 2, 3], [2, None, None]]).to_excel(book, sheet_name="two", index=False, header=False)
        pd.DataFrame().to_excel(book, sheet_name="empty")
    data = file.getvalue()
    for flags, message in (({}, "2 sheets that hold cells"), ({"sheet": "six"}, "no sheet 'six'")):
        with pytest.raises(InputError, match=f"{message}; give sheet='one' .* sheet='two'"):
            parse(data, **flags)
    assert parse(data, sheet="one").hypotheses.rows.tolist() == [[0, 1], [1, 1]]
    assert parse(data, sheet="two", input_format="sets").hypotheses.table().rows.tolist() == [
        [0, 1, 0],
        [1, 1, 1],
    ]


def test_parquet_in_long_form_and_as_edges():
    cells = pd.DataFrame({"m": [*"aabb"], "q": [1, 2, 1, 2], "label": [0, 0, None, 1]})
    H = parse(cells.set_index(["m", "q"]).to_parquet(), long="m,q,label", blank=1).hypotheses
    assert H.rows.tolist() == [[0, 0], [1, 1]]
    assert (
        parse(
            nx.to_pandas_edgelist(nx.path_graph(4)).to_parquet(), input_format="edges"
        ).hypotheses.coordinates
        == 4
    )


def test_the_size_limit_applies_after_unpacking(monkeypatch):
    text, book = b"0,0\n1,0\n" * 2000, io.BytesIO()
    pd.DataFrame([[0, 0]] * 2000).to_excel(book, header=False, index=False)
    monkeypatch.setattr(files, "MAX_BYTES", len(text))
    assert len(parse(gzip.compress(text)).hypotheses) == 2
    for data in (gzip.compress(text + b"\n"), book.getvalue()):
        with pytest.raises(InputError, match="size limit"):
            parse(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("labels", [("±§¶", "¤¤¤"), ("?é", "€"), ("Š", "ÿ")])
def test_symbols_do_not_sway_the_encoding(encoding, labels):
    reading = parse("{0},{0}\n{1},{0}\n".format(*labels).encode(encoding), header=False, index=False)
    assert set(reading.hypotheses.label_names[0]) == set(labels)
    assert ("read as" in reading.summary) == (not encoding.startswith("utf-8"))


def test_probabilities_are_refused_with_advice_that_works():
    scores = np.random.default_rng(0).dirichlet(np.ones(3), size=(4, 5))
    np.save(file := io.BytesIO(), scores)
    for read in (lambda: parse(file.getvalue()), lambda: as_class(scores)):
        with pytest.raises(InputError, match=re.escape("array.argmax(axis=-1)")):
            read()
    assert as_class(scores.argmax(axis=-1)).coordinates == 5


def test_the_limits_of_libraries_are_not_ours():
    limit = csv.field_size_limit()
    assert len(parse(f'p,note\n0,"{"x" * (limit + 1)}"\n1,y\n'.encode(), drop="note").hypotheses) == 2
    assert csv.field_size_limit() == limit
    np.save(file := io.BytesIO(), np.zeros(2, [(f"point{j}", "u1") for j in range(1000)]))
    assert parse(file.getvalue()).hypotheses.coordinates == 1000


def test_a_quotation_mark_in_a_dropped_column_swallows_no_rows():
    with pytest.raises(InputError, match="line 3 has a quotation mark that is not closed"):
        parse(b'p,q,note\n0,0,a\n0,1,"b\n1,0,c\n1,1,d\n', drop="note")


def test_named_columns_of_texts(tmp_path):
    (path := tmp_path / "cells.csv").write_text("Label; id; point;\n\n# note\n0.5;1;fins\n", "utf-16")
    assert read_columns(path, ["point", "label"]) == [(4, ["fins", "0.5"])]
    with pytest.raises(InputError, match=r"cells\.csv: the first line must be point,weight"):
        read_columns(path, ["point", "weight"])
