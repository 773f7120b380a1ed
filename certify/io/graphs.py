"""Graphs, as the class of their vertices' neighbourhoods: edge lists, and NetworkX graphs."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.io.options import ReadOptions
from certify.io.remarks import Reading
from certify.io.sets import family_reading, numbered_points
from certify.io.splitting import Row, delimited_lines, trimmed
from certify.labels.cells import in_order, is_number, is_word, label_name, shown
from certify.labels.objects import point_text
from certify.labels.table import require_few_texts
from certify.model.classes import SetFamily
from certify.support.errors import InputError
from certify.support.text import counted

_COLUMN_NAMES = re.compile(
    r"source,target|target,source|from,to|src,dst|(node|vertex)_?1,\1_?2", re.IGNORECASE
)
_ARROW = re.compile(r"(?<=\w)\s+(->|--)\s+(?=\w)")
_ATTRIBUTES = re.compile(r"\s+\{.*\}\s*$")  # as networkx.write_edgelist adds them


def neighbourhoods(graph: Any, *, closed: bool = True) -> SetFamily:
    """The class of a NetworkX graph: for each vertex v, the set N[v] of v and its neighbours.

    With `closed=False` it is N(v), which holds v only if v has a loop. Directions are ignored.

    >>> import networkx
    >>> neighbourhoods(networkx.path_graph(3)).table().rows.tolist()
    [[0, 1, 1], [1, 1, 0], [1, 1, 1]]
    """
    texts = {vertex: label_name(point_text(vertex)) for vertex in graph.nodes}
    names = in_order(dict.fromkeys(texts.values()))
    if len(names) < len(texts):
        twice = Counter(texts.values()).most_common(1)[0][0]
        raise InputError(f"two vertices are both written {shown(twice)}; relabel one of them")
    places = {name: j for j, name in enumerate(names)}
    ends = np.array([(places[texts[u]], places[texts[v]]) for u, v in graph.edges()], np.int64).reshape(-1, 2)
    family = _reading(ends, names, ReadOptions(open_neighbourhoods=not closed), []).hypotheses
    assert isinstance(family, SetFamily)
    return family


def edge_rows(lines: Sequence[str], options: ReadOptions) -> list[Row]:
    """The cells on each line of an edge list, with a line for each vertex that a preamble declares."""
    lines = [_ATTRIBUTES.sub("", line) if "{" in line else line for line in lines]
    lines = [_ARROW.sub(" ", line) if "-" in line else line for line in lines]
    problem = next((line.split() for line in lines if line.strip() and line.split()[0] != "c"), [])
    declared = None
    if len(problem) == 4 and problem[0] == "p":  # DIMACS and PACE
        declared = problem[2]
        lines = [re.sub(r"^\s*([cp](\s.*|$)|[ea]\s)", "", line) for line in lines]
    text = delimited_lines(lines, options.delimiter)
    rows: list[Row] = [(number, tuple(cells)) for number, cells in text.rows()]  # tuples spare the collector
    if rows and options.header is None and text.texts[rows[0][0] - 1] in ("0,1", "0,1,2"):  # as pandas writes
        raise _header_or_edge(rows[0], "line")
    if rows and lines[0].lower().startswith("%%matrixmarket"):
        (_, size), *rows = rows
        if len(size) != 3 or size[0] != size[1]:
            raise InputError("a Matrix Market file is a graph only if its matrix is sparse and square")
        declared = size[0]
    if declared is None:
        return rows
    if not re.fullmatch("[0-9]{1,18}", declared):
        raise InputError(f"the number of vertices is given as {shown(declared)}")
    require_few_texts(int(declared))
    return rows + [(0, [str(vertex)]) for vertex in range(1, int(declared) + 1)]


def graph_reading(rows: Sequence[Row], options: ReadOptions, unit: str = "line") -> Reading:
    """A row holds the two ends of an edge, and perhaps a weight; or one vertex, which may have no edge."""
    if not rows:
        raise InputError("the file is empty: it holds no edges")
    if empty := [number for number, row in rows if not row]:
        raise InputError(f"{unit} {empty[0]} names no vertex")
    # Whatever stands above a header that is beyond doubt is a title.
    prose = takewhile(lambda row: any(map(is_word, row[1])), rows[: 0 if options.header is False else 5])
    rows = rows[max((top for top, _ in enumerate(prose) if _is_surely_header(rows[top:])), default=0) :]
    names = trimmed(rows[0][1])
    index = options.index if options.index is not None else len(names) > 2 and not names[0]
    header = options.header if options.header is not None else index or _has_header(rows, unit)
    rows = rows[header:]
    rows = [row if len(row[1]) <= 2 else (row[0], [*row[1][:2], *trimmed(row[1][2:])]) for row in rows]
    if index:
        rows = [(number, row[1:]) for number, row in rows]
    widths = {len(row) for _, row in rows}
    most = max(len(names) - index, 2) if header else 3
    for number, row in rows if widths - {2} else ():
        if len(row) > most or (not header and len(row) == 3 and (2 in widths or not is_number(row[2]))):
            raise InputError(
                f"{unit} {number} has {len(row)} cells, but an edge is two vertices, with a weight on every "
                f"{unit} or on none; further columns need a header"
            )
        if len(row) == 1 and re.search(r"\d[^\w.]+\d" if 2 in widths else r"\w\W+\w", row[0]):
            raise InputError(f"{unit} {number}, {shown(row[0])}, is not split in two; give --delimiter")
    pairs = rows if widths == {2} else [(number, row[:2]) for number, row in rows if len(row) > 1]
    lone = [(number, row) for number, row in rows if len(row) == 1]
    points, vertices = numbered_points([*pairs, *lone], options, unit)
    notes = ["only the first two columns were read: weights play no part"] * (max(widths, default=0) > 2)
    if alone := [(number, row[0]) for number, row in lone if number]:
        notes.append(f"{unit} {alone[0][0]} was read as a vertex, {shown(alone[0][1])}, not as an edge")
    return _reading(points[: 2 * len(pairs)].reshape(-1, 2), vertices, options, notes, header)


def _is_surely_header(rows: Sequence[Row]) -> bool:
    first = trimmed(rows[0][1])
    if _COLUMN_NAMES.fullmatch(",".join(first[:2])):
        return True
    below = (cell for _, row in rows[1:] for cell in row[:2])
    return len(rows) > 1 and all(map(is_word, first)) and all(map(is_number, below))


def _has_header(rows: Sequence[Row], unit: str) -> bool:
    if _is_surely_header(rows):
        return True
    first = trimmed(rows[0][1])
    counts = len(first) == 2 and first[1] == str(len(rows) - 1) and unit == "line"
    if not counts and not any(map(is_word, first)) and all(is_number(row[0]) for _, row in rows[1:2]):
        return False
    below = Counter(cell.strip() for _, row in rows[1:] for cell in row[:2])
    if counts and re.fullmatch("[0-9]{1,18}", first[0]):  # the numbers of vertices and of edges
        unclear = len(below) <= int(first[0]) and len(rows) > 2
    else:  # an edge that touches no other, in a graph whose other edges do
        unclear = not any(cell in below for cell in first[:2]) and max(below.values(), default=0) > 1
        unclear |= len(first) > 2 and is_word(first[2])
    if unclear:
        raise _header_or_edge(rows[0], unit)
    return False


def _header_or_edge(row: Row, unit: str) -> InputError:
    line = shown(",".join(row[1]))
    return InputError(f"{unit} {row[0]}, {line}, could be a header or an edge; give --header or --no-header")


def _reading(
    ends: NDArray[np.int64],
    names: Sequence[str],
    options: ReadOptions,
    notes: list[str],
    header: bool = False,
) -> Reading:
    n, (u, v) = len(names), ends.T
    edges = np.count_nonzero(np.diff(np.sort(np.minimum(u, v) * n + np.maximum(u, v)), prepend=-1))
    own = np.arange(0 if options.open_neighbourhoods else n)
    facts = [
        f"{'open' if options.open_neighbourhoods else 'closed'} neighbourhoods of a graph with "
        f"{counted(n, 'vertex', 'vertices')} and {counted(int(edges), 'edge')}",
        *["with a header"] * header,
    ]
    return family_reading(
        np.concatenate([u, v, own]), np.concatenate([v, u, own]), n, names, options, facts, notes
    )
