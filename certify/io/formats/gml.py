"""One graph in GML. NetworkX's reader loses what stands between two comments with a quotation mark each."""

import re
from html import unescape

from certify.io.files import File
from certify.io.formats.graphs import require_one_graph
from certify.labels.cells import label_name, shown
from certify.labels.incidences import Graph
from certify.support.errors import InputError

Pairs = list[tuple[str, "str | Pairs"]]  # GML is a list of keys, each with a value or with such a list

_TOKEN = re.compile(r'"[^"]*"|#.*|[^\s\[\]"#]+|\S')
_KEY = re.compile(r"[A-Za-z_][\w.:-]*")


def read(file: File) -> Graph:
    graphs = _lists(_parse(file.text), "graph")
    require_one_graph(len(graphs) + sum(len(_lists(n, "graph")) for g in graphs for n in _lists(g, "node")))
    nodes = _lists(graphs[0], "node")
    ids = [_only(node, "id", "a node") for node in nodes]
    labels = [_only(node, "label", "a node", default=vertex) for node, vertex in zip(nodes, ids, strict=True)]
    all_named = len(set(labels)) == len(nodes) and all("label" in dict(node) for node in nodes)
    if len(names := dict(zip(ids, labels if all_named else ids, strict=True))) < len(nodes):
        raise InputError("two nodes of the GML file have the same id")
    edges = _lists(graphs[0], "edge")
    return Graph.of(names, ((_only(e, "source", "an edge"), _only(e, "target", "an edge")) for e in edges))


def _parse(text: str) -> Pairs:
    open_lists: list[Pairs] = [[]]
    tokens = (token for token in _TOKEN.findall(text) if token[0] != "#")
    for key in tokens:
        if key == "]" and len(open_lists) > 1:
            open_lists.pop()
        elif not _KEY.fullmatch(key) or (value := next(tokens, "]")) in ("]", '"'):
            raise InputError(f"the file is not valid GML: {shown(key)} is not a key with a value")
        elif value == "[":
            open_lists.append([])
            open_lists[-2].append((key, open_lists[-1]))
        else:
            open_lists[-1].append((key, value))
    if len(open_lists) > 1:
        raise InputError("the file is not valid GML: it ends inside a list")
    return open_lists[0]


def _lists(pairs: Pairs, key: str) -> list[Pairs]:
    values = [value for name, value in pairs if name == key]
    if any(isinstance(value, str) for value in values):
        raise InputError(f"the file is not valid GML: each {key} must be a list in square brackets")
    return [value for value in values if isinstance(value, list)]


def _only(pairs: Pairs, key: str, owner: str, default: str | None = None) -> str:
    """The text of the one string or number under this key."""
    values = [value for name, value in pairs if name == key]
    if len(values) > 1 or not isinstance(value := values[0] if values else default, str):
        raise InputError(f"the file is not valid GML: {owner} needs one {key}")
    return unescape(value[1:-1]) if value.startswith('"') else label_name(value)
