"""Graphs in the formats of DIMACS and PACE, and PACE's hypergraphs. Their header is held to its word."""

import re
from itertools import chain

import numpy as np

from certify.io.files import File
from certify.labels.cells import shown
from certify.labels.incidences import Graph, Incidences, numerals
from certify.support.errors import InputError

_GRAPHS = ("edge", "edges", "col", "sp", "tw", "td", "tdp", "tww", "ds", "vc", "cep")
_HYPERGRAPHS = ("hs", "htd")


def read(file: File) -> Graph | Incidences:
    lines = [(number, line.split()) for number, line in enumerate(file.lines(), 1)]
    lines = [(number, words) for number, words in lines if words and words[0] not in ("c", "n")]
    top = " ".join(lines[0][1]) if lines else ""
    header = re.fullmatch(r"p (\w+) ([0-9]{1,18}) ([0-9]{1,18})", top)
    if not header or header[1] not in _GRAPHS + _HYPERGRAPHS:
        raise InputError(f"a DIMACS or PACE file starts like 'p edge 3 2' or 'p hs 3 2', not {shown(top)}")
    problem, names, count = header[1], numerals(int(header[2]), 1), int(header[3])
    if len(lines) - 1 != count:
        raise InputError(f"the header declares {count:,} edges, but the file holds {len(lines) - 1:,}")
    places, edges = {name: j for j, name in enumerate(names)}, []
    for number, words in lines[1:]:
        if problem == "htd":  # each hyperedge starts with its number
            words = words[1:]
        elif words[0] in ("e", "a") and len(words) in (3, 4):  # a weight may follow
            words = words[1:3]
        if problem in _GRAPHS and len(words) != 2:
            raise InputError(f"line {number}, {shown(' '.join(words))}, is not an edge")
        if stray := next((word for word in words if word not in places), None):
            raise InputError(f"line {number}: the header has vertices 1 to {header[2]}, not {shown(stray)}")
        edges.append([places[word] for word in words])
    if problem in _GRAPHS:
        return Graph(np.array(edges, np.int64).reshape(-1, 2), names)
    file.facts.append("the hyperedges of a hypergraph")
    sets = np.repeat(np.arange(count), [*map(len, edges)])
    return Incidences(sets, np.fromiter(chain.from_iterable(edges), np.int64), count, names)
