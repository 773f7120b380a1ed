"""A class as a graph. Each function gives None if the format draws nothing, and a note if it draws no graph.

A vertex has the name that the tables beside it give its row: h_t in a peeling, and otherwise its index.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from certify.inclusion.edges import find_edges
from certify.model.classes import distinct_rows
from certify.report.document import Figure, Line, Link, Node, Paragraph, joined
from certify.report.limits import GRAPH_COLOURS, GRAPH_LINKS, GRAPH_NODES, WIDE
from certify.report.names import width
from certify.report.subject import Subject

Arc = tuple[int, int, int]  # two rows, and the coordinate at which they differ
Drawn = Figure | Paragraph | None
NODE_LETTERS = 5
_STEPPING = "The present row is ringed, its neighbours in its direction are outlined, and peeled rows fade."


def bipartite(
    subject: Subject, rows: Sequence[int], pair: Sequence[int], steps: Mapping[int, int] | None = None
) -> Drawn:
    """The labels of two coordinates, with one edge for each of these rows."""
    if not subject.limits.draws:
        return None
    names, (i, j) = subject.names, pair
    edges = subject.patterns(rows, pair).tolist()
    vertices = sorted({(side, edge[side]) for edge in edges for side in (0, 1)})
    if note := too_large(subject, len(vertices), len(rows)):
        return note
    place = {vertex: index for index, vertex in enumerate(vertices)}
    nodes = [
        Node(
            names.plain_label(pair[side], v),
            f"{names.plain_coordinate(pair[side])} = {names.plain_label(pair[side], v)}",
            side=side,
            steps=sorted(steps[u] for u, edge in zip(rows, edges, strict=True) if steps and edge[side] == v),
        )
        for side, v in vertices
    ]
    links = [
        Link(place[0, a], place[1, b], 0, _title(subject, u, pair), steps[u] if steps else None)
        for u, (a, b) in zip(rows, edges, strict=True)
    ]
    caption = (
        "The bipartite graph. A vertex is a label of the coordinate named above its side. A line is a row, "
        "which joins its two labels, so two rows are neighbours if they share a vertex."
    )
    use = (
        "The present row is thick, its later neighbours in its direction are dashed, and peeled rows fade. "
        "Click a line to go to its step, or a vertex to go to the next step among its lines."
    )
    return Figure(
        nodes, links, caption, sides=(names.coordinate(i), names.coordinate(j)), use=use * bool(steps)
    )


def one_inclusion(
    subject: Subject, rows: Sequence[int], coordinates: Sequence[int], steps: Mapping[int, int] | None = None
) -> Drawn:
    """These rows, whose projections are distinct, with a line between each two neighbours."""
    if not subject.limits.draws or len(rows) > GRAPH_NODES:
        return too_large(subject, len(rows))
    patterns, first = distinct_rows(subject.patterns(rows, coordinates))
    edges = find_edges(patterns)
    arcs = [
        (rows[first[a]], rows[first[b]], coordinates[i])
        for i, members in zip(edges.directions.tolist(), edges.split(edges.members), strict=True)
        for a, b in combinations(members, 2)
    ]
    caption = "The one-inclusion graph. A line joins two neighbours."
    return graph(subject, rows, coordinates, arcs, caption, steps=steps)


def graph(
    subject: Subject,
    rows: Sequence[int],
    coordinates: Sequence[int],
    arcs: Sequence[Arc],
    caption: str,
    *,
    steps: Mapping[int, int] | None = None,
    marked: Iterable[int] = (),
    directed: bool = False,
) -> Drawn:
    """Each vertex shows its row's name, and under it the pattern if all of those fit."""
    if (note := too_large(subject, len(rows), len(arcs))) or not subject.limits.draws:
        return note
    if not arcs:
        return Paragraph("The graph is left out, since no two rows are neighbours.", aside=True)
    if (count := len({j for _, _, j in arcs})) > GRAPH_COLOURS:
        why = f"its lines have {count} coordinates, and only {GRAPH_COLOURS} can be told apart"
        return Paragraph(f"The graph is left out: {why}.", aside=True)
    names, chosen, place = subject.names, set(marked), {u: index for index, u in enumerate(rows)}
    words = [[names.plain_label(j, subject.holds(u, j)[0]) for j in coordinates[:WIDE]] for u in rows]
    separator = "" if all(len(word) == 1 for row in words for word in row) else ","
    patterns = [separator.join(row) for row in words]
    line: Line = (
        caption,
        " A vertex is a row, and shows ",
        "$h_{t}$ for its step $t$" if steps else "its number",
    )
    if max(map(width, patterns)) <= NODE_LETTERS:
        line += ", and under that its labels at ", *joined([(names.coordinate(j),) for j in coordinates])
    else:
        patterns = [""] * len(rows)
    line += (
        ". The colour of a line, with its dashes if any, gives the coordinate at which its ends differ.",
    )
    nodes = [
        Node(
            str(steps[u] if steps else u),
            _title(subject, u, coordinates),
            pattern,
            steps[u] if steps else None,
            marked=u in chosen,
        )
        for u, pattern in zip(rows, patterns, strict=True)
    ]
    colours = {j: colour for colour, j in enumerate(sorted({j for _, _, j in arcs}))}
    links = [Link(place[u], place[v], colours[j], names.plain_coordinate(j)) for u, v, j in arcs]
    legend = {colour: names.coordinate(j) for j, colour in colours.items()}
    use = f"{_STEPPING} Click a vertex to go to its step." if steps else ""
    return Figure(nodes, links, line, legend, directed, use=use)


def too_large(subject: Subject, vertices: int, lines: int = 0) -> Paragraph | None:
    """The note that stands in for a graph that could not be read."""
    for count, most, what in (vertices, GRAPH_NODES, "vertices"), (lines, GRAPH_LINKS, "lines"):
        if subject.limits.draws and count > most:
            return Paragraph(
                f"The graph is left out: it has {count:,} {what}, and at most {most} are drawn.", True
            )
    return None


def _title(subject: Subject, u: int, coordinates: Sequence[int]) -> str:
    labels = [subject.names.plain_label(j, subject.holds(u, j)[0]) for j in coordinates[:WIDE]]
    return f"row {u}: ({', '.join(labels)}{', …' if len(coordinates) > WIDE else ''})"
