"""Edge lists: two vertices a row, and perhaps a weight."""

from itertools import pairwise

from certify.io.delimiters import possible_delimiters
from certify.io.files import File, Rows
from certify.io.header import EDGE_NAMES
from certify.io.layout import trimmed
from certify.labels.cells import is_number, is_word, shown
from certify.labels.incidences import Graph, of_sets
from certify.labels.table import Row
from certify.labels.unclear import EITHER, unclear
from certify.support.errors import InputError
from certify.support.text import counted


def graph_of(source: Rows, file: File) -> Graph:
    """A row holds the two ends of an edge; or one vertex, which may have no edge."""
    options, unit = file.options, source.unit
    rows: list[Row] = [(n, tuple(row)) for n, row in source.rows if any(row)]  # tuples spare the collector
    rows = [row if len(row[1]) < 3 else (row[0], [*row[1][:2], *trimmed(row[1][2:])]) for row in rows]
    if not rows:
        raise InputError("the file holds no edges")
    names = rows[0][1]
    index = options.index if options.index is not None else len(names) > 2 and not names[0]
    header = options.header if options.header is not None else index or _has_header(rows, unit, file)
    if header and not (EDGE_NAMES.fullmatch(",".join(names[:2])) or _is_named_above_numbers(rows)):
        file.lossy.add("header")
    rows = rows[1:] if header else rows
    rows = [(number, row[1:]) for number, row in rows] if index else rows
    widths = {len(row) for _, row in rows}
    for number, row in rows if widths - {2} else ():
        weighted = len(row) == 3 and 2 not in widths and is_number(row[2]) and row[1] not in ("->", "--")
        if len(row) > 2 and not (len(row) <= len(names) - index if header else weighted):
            rule = "an edge is two vertices, and a weight in every row or none; more columns need a header"
            raise InputError(f"{unit} {number} has {len(row)} cells, but {rule}")
        if len(row) == 1 and not (row[0].strip().isidentifier() or is_number(row[0]) or options.delimiter):
            doubt = f"{unit} {number}, {shown(row[0])}, is not split in two"
            raise unclear(
                doubt,
                delimiter=possible_delimiters(row[0]),
            )
    for (number, row), (_, below) in pairwise(rows[:6] if not options.literal else ()):
        stray = any(map(is_word, row[:2])) and _numbered(rows[5:] or rows[-2:])
        if stray or EDGE_NAMES.fullmatch(",".join(below[:2])):
            raise unclear(f"{unit} {number} could be a title or an edge", skip=number, literal=True)
    pairs = rows if widths == {2} else [(number, row[:2]) for number, row in rows if len(row) > 1]
    lone = [(number, row) for number, row in rows if len(row) == 1]
    if file.bipartite:
        pairs = [(number, (f"left {u}", f"right {v}")) for number, (u, v) in pairs]
        file.facts.append("bipartite, with its two sides apart")
    if index or max(widths, default=0) > 2:
        file.lossy.add("index" if index else "input_format")
    found = of_sets([*pairs, *lone], unit, options.literal)
    facts = {"with a header": header, "weights play no part": max(widths, default=0) > 2}
    facts[f"{counted(len(lone), unit)} with a vertex alone"] = bool(lone)
    file.facts += [fact for fact, holds in facts.items() if holds]
    return Graph(found.points[: 2 * len(pairs)].reshape(-1, 2), found.names)


def _numbered(rows: list[Row]) -> bool:
    return bool(rows) and all(is_number(cell) for _, row in rows for cell in row[:2])


def _is_named_above_numbers(rows: list[Row]) -> bool:
    return all(map(is_word, rows[0][1])) and _numbered(rows[1:])


def _has_header(rows: list[Row], unit: str, file: File) -> bool:
    (number, first), *rest = rows
    if EDGE_NAMES.fullmatch(",".join(trimmed(first[:2]))) or _is_named_above_numbers(rows):
        return True
    doubtful = unit == "line" and file.text.startswith(("0,1\n", "0,1,2\n"))  # as pandas names columns
    below = (cell.strip() for _, row in rest for cell in row[:2])
    if unit != "row" and len(rest) > 1 and first[0].isdecimal() and str(len(rest)) in (first[1:] or first):
        doubtful |= len({*below}) <= int(first[0][:18])  # the numbers of vertices and of edges
    elif len(first) == 1 and first[0].isdecimal() and all(len(row) > 1 for _, row in rest):
        doubtful |= first[0] == str(len({*below}))  # the number of vertices alone
    elif len(first) > 1 and any(map(is_word, first)):  # an edge that touches no other, where others do
        doubtful |= (seen := {*below}).isdisjoint(trimmed(first[:2])) and len(seen) < 2 * len(rest)
    if doubtful:
        raise unclear(f"{unit} {number} could be a header or an edge", header=EITHER)
    return False
