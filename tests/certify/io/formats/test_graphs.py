"""GML and GraphML."""

import pytest

from certify import InputError
from certify.io.reading import parse

NODES = 'node [ id 1 label "a # b" ] node [ id 2 label "[&amp;\n]" graphics [ x 1.5e3 y -INF ] ]'


def test_comments_and_strings_of_gml_do_not_disturb_each_other():
    text = (
        f'# 5" graph [\ngraph [ {NODES} # "\n# edge [ source 1 target 1 ]\nedge [ source +1 target 2 ] # "\n]'
    )
    H = parse(text.encode(), open_neighbourhoods=True).hypotheses
    assert (list(H), H.coordinate_names) == ([(0, 1), (1, 0)], ("[&\n]", "a # b"))


@pytest.mark.parametrize(
    ("inside", "message"),
    [
        ("node [ id 1 ]", "the same id"),
        ("node [ label 1 ]", "a node needs one id"),
        ("edge [ source 1 source 2 target 2 ]", "an edge needs one source"),
        ("edge 1", "must be a list"),
        ("edge [ source 1 target 2", "ends inside a list"),
        ('name "open', "not a key with a value"),
        ("node [ id 3 graph [ node [ id 4 ] ] ]", "holds 2 graphs"),
    ],
)
def test_damaged_gml(inside, message):
    with pytest.raises(InputError, match=message):
        parse(f"graph [ {NODES} {inside} ]".encode())


@pytest.mark.parametrize("encoding", ["IBM866", "windows-1251", "Shift_JIS", "UTF-8", "UTF-16"])
def test_graphml_is_read_in_the_encoding_that_it_declares(encoding):
    graph = '<graphml><graph><node id="кот"/><node id="кота"/></graph></graphml>'
    data = f'<?xml version="1.0" encoding="{encoding}"?>{graph}'.encode(encoding)
    assert parse(data).hypotheses.coordinate_names == ("кот", "кота")
