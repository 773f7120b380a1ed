"""Set families and graphs."""

import re

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from certify import InputError, as_class, neighbourhoods
from certify.io.reading import parse
from certify.model.classes import SetFamily

pytestmark = pytest.mark.usefixtures("as_flags")


def sets_of(family):
    assert isinstance(family, SetFamily)
    members = (family.members[a:b] for a, b in zip(family.starts, family.starts[1:], strict=False))
    return sorted("".join(map(family.coordinate_name, points)) for points in members)


def read(text, input_format, **flags):
    return sets_of(parse(text.encode(), input_format=input_format, **flags).hypotheses)


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n3 2\n{}\n",
        "# three sets\n2,1\n∅\n2 3\n1;2\n\n",
        "{1, 2}\n\nset()\n{2, 3}\n",
        "1,2,,\r\n2.0,3,3,\r\n{},,,\r\n",
        "[[1, 2], [2, 3], []]",
        "[1, 2]\n[2, 3]\n[]\n",
        "S1: 1 2\nS2: 2 3\nS3:\n",
        "A = {1, 2}\nB={2, 3}\nC = ∅\n",
    ],
)
def test_sets(text):
    assert read(text, "sets") == ["", "12", "23"]


def test_a_first_cell_may_name_a_set():
    text = "S1,1,2\nS2,2\n"
    with pytest.raises(InputError, match=r"--index .* or --no-index"):
        read(text, "sets")
    assert read(text, "sets", index=True) == ["12", "2"]
    assert read(text, "sets", index=False) == ["12S1", "2S2"]


def test_flags_on_sets():
    assert read("1 2\n\n3\n", "sets", blank_lines="empty-set") == ["", "12", "3"]
    assert read("1 2\n\n3\n", "sets", blank_lines="skip") == ["12", "3"]
    assert read("items\n1 2\n3\n", "sets", header=True, drop="2") == ["1", "3"]
    assert read("a b\nb c\n", "sets", transpose=True) == ["0", "01", "1"]
    assert parse(b"a b\nb\n", input_format="sets", alphabet_size=3).hypotheses.alphabet_size == 3


def test_points_are_in_sorted_order():
    assert parse(b"10 9\n", input_format="sets").hypotheses.coordinate_names == ("9", "10")
    assert parse(b"tea,brown eggs\n", input_format="sets").hypotheses.coordinate_names == (
        "brown eggs",
        "tea",
    )
    assert sets_of(as_class([{"b", "a"}, frozenset(), {(0, 1)}])) == ["", "(0, 1)", "ab"]


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3\n",
        "# Nodes: 3\n# From\tTo\n% more\n2\t1\n1\t2\n\n3\t2\n",
        "source,target\r\n1,2\r\n2,3\r\n",
        "u v\n1 2\n2 3\n",
        "u;v;weight;kind\n1;2;0,5;road\n2;3;1;rail\n",
        ",0,1\n0,1,2\n1,2,3\n",
        "1 2 0.5\n2 3 7\n",
        "1 2 {}\n2 3 {'weight': 1, 'kind': 2}\n",
        "1.000e+00 2.000e+00\n2.000e+00 3.000e+00\n",
        "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n",
        "[[1, 2], [2, 3]]",
    ],
)
def test_a_path(text):
    assert read(text, "edges") == ["12", "123", "23"]
    assert read(text, "edges", open_neighbourhoods=True) == ["13", "2"]


def test_a_title_above_named_vertices():
    text = "Who knows whom,\nsource,target\na,b\n"
    with pytest.raises(InputError, match="line 1 could be a title or an edge; give --skip 1"):
        read(text, "edges")
    assert read(text, "edges", skip=1) == ["ab"]


def test_lone_vertices_and_loops():
    assert read("a b\nb b\nc\n", "edges", open_neighbourhoods=True) == ["", "ab", "b"]
    assert read("p tw 3 1\n1 2\n", "edges") == ["12", "3"]


def test_an_edge_list_is_a_table_unless_something_says_otherwise():
    assert parse(b"5 6\n6 7\n").hypotheses.coordinates == 2
    assert parse(b"5 6\n6 7\n", "a.edgelist").summary.startswith(
        "3 rows, 3 columns, k = 2; closed neighbourhoods of a graph with 3 vertices and 2 edges"
    )
    with pytest.raises(InputError, match="needs --input-format edges"):
        parse(b"5 6\n6 7\n", open_neighbourhoods=True)


@pytest.mark.parametrize(
    ("text", "input_format", "message"),
    [
        ("1 2\n\n3\n", "sets", "line 2 is blank, which could be the empty set"),
        ("items\n1 2\n", "sets", "line 1 could be a header or a set"),
        ("a b\nb, c\n", "sets", "line 1, 'a b', could be one point or several"),
        ("{1,2},{3}\n", "sets", "line 1, column 1 holds '{1'"),
        ("1 01\n", "sets", "may be one point or two"),
        ("ann bob\nBob cy\nann cy\n", "edges", "'bob' and 'Bob' may be one point or two"),
        ("1 -> 2\n2 -> 3\n", "edges", "line 1 has 3 cells"),
        ("1 2 # both\n", "sets", "line 1 ends in a comment"),
        ("#a b\nb c\n", "sets", "could be a comment or a set"),
        ("0,1\n1,2\n", "edges", "line 1 could be a header or an edge"),
        ("3 2\n1 2\n2 3\n", "edges", "could be a header or an edge"),
        ("who whom\nann bob\nbob cy\n", "edges", "could be a header or an edge"),
        ("1 2 3\n2 1\n3 1\n", "edges", "line 1 has 3 cells"),
        ("1,1,0,1\n0,1,1,1\n", "edges", "line 1 has 4 cells"),
        ("1,2\n,3\n", "edges", "line 2, column 1 is empty"),
        ("1,2\n3,\n", "edges", "line 2, column 2 is empty"),
        ("1,2\n3,nan\n", "edges", "line 2, column 2 holds 'nan'"),
        ("1-2\n2-3\n", "edges", "give --delimiter"),
        ("p edge 99999999999 0\n", "edges", "size limit"),
        ("# nothing\n", "edges", "no rows"),
    ],
)
def test_refusals(text, input_format, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text, input_format)


@given(st.lists(st.tuples(st.sampled_from("13579"), st.sampled_from("13579")), min_size=1), st.booleans())
def test_neighbourhoods_follow_their_definition(edges, closed):
    vertices = sorted({v for edge in edges for v in edge})
    around = (
        [u for u in vertices if (u, v) in edges or (v, u) in edges or (closed and u == v)] for v in vertices
    )
    expected = sorted(set(map("".join, around)))
    text = "".join(f"{u} {v}\n" for u, v in edges)
    assert read(text, "edges", header=False, open_neighbourhoods=not closed) == expected
    assert sets_of(neighbourhoods(nx.MultiDiGraph(edges), closed=closed)) == expected


def test_networkx_graphs():
    assert sets_of(as_class(nx.Graph({0: [1], 2: []}))) == ["01", "2"]
    assert as_class(nx.grid_2d_graph(1, 2)).coordinate_names == ("(0, 0)", "(0, 1)")
    with pytest.raises(InputError, match="two vertices are both written '1'"):
        as_class(nx.Graph([(1, "1")]))
    with pytest.raises(InputError, match="no rows"):
        as_class(nx.Graph())


def test_a_graph_too_large_for_a_table_stays_sparse():
    family = parse("".join(f"{v} {v + 1}\n" for v in range(20_000)).encode(), input_format="edges").hypotheses
    assert (len(family), len(family.members)) == (20_001, 20_001 + 2 * 20_000)


@pytest.mark.parametrize(
    ("text", "sets"),
    [
        ("rye bread,,\ntea,rye bread,\n", ["rye bread", "rye breadtea"]),
        ("{it's, b}\n{its}\n", ["bit's", "its"]),
        ("{'a, b', \"it's\"}\n{'c'}\n", ["a, bit's", "c"]),
        ("a\tb;\nb\tc\n", None),
        ("a,b;c\nb,c\n", None),
        ("{a}\n{a},b\n", None),
        ("猫，狗\n猫\n", None),
        ("note: a,b\nnote: c\n", None),
    ],
)
def test_elements_are_never_edited(text, sets):
    if sets:
        assert read(text, "sets") == sets
    else:
        with pytest.raises(InputError, match=r"one point,? or|both commas and|has braces|names repeat"):
            read(text, "sets")


def test_a_vertex_in_braces_is_no_attribute():
    assert read("a {b}\n{b} c\n", "edges", header=False) == ["ac{b}", "a{b}", "c{b}"]


def test_one_line_for_each_element_of_each_set():
    text = "item,basket,price\ntea,1,0.5\njam,1,2\ntea,2,0.5\ntea,2,0.5\ntea,3,0.5\n"
    reading = parse(text.encode(), long="basket,item")
    assert sets_of(reading.hypotheses) == ["jamtea", "tea"]
    assert "3 sets; long form, from 5 lines; 1 repeated row" in reading.summary
    assert read(text, None, long="basket,item", drop="tea") == ["", "jam"]
    assert read(text, None, long="basket,item", transpose=True) == ["0", "012"]
    with pytest.raises(InputError, match="give one of them"):
        read(text, "sets", long="basket,item")


@pytest.mark.parametrize("name", ["a.hgr", "a.graph", "a.md", "a.json", "a.edges", "a.g6", "a.gml", "a.xlsx"])
def test_a_flag_overrules_a_suffix(name):
    assert sets_of(parse(b"1 2\n2 3\n", name, input_format="sets").hypotheses) == ["12", "23"]
    assert sets_of(parse(b"5 1\n5 2\n6 2\n", name, long="0,1").hypotheses) == ["12", "2"]
    assert list(parse(b"0 0\n1 0\n", name, input_format="csv").hypotheses) == [(0, 0), (1, 0)]
