"""One graph in graph6, sparse6 or GraphML."""

import re
from xml.etree import ElementTree

from certify.io.files import File, damaged
from certify.labels.cells import shown
from certify.labels.incidences import Graph
from certify.labels.table import require_few_texts
from certify.support.errors import InputError


def read(file: File) -> Graph:
    return {"graph6": _graph6, "graphml": _graphml}[file.format](file)


def _graph6(file: File) -> Graph:
    import networkx

    lines = re.sub(">>(graph|sparse)6<<", "", file.text).split()
    require_one_graph(len(lines))
    if not re.fullmatch(":?[?-~]+", lines[0]):
        raise InputError(f"{shown(lines[0])} is not a graph in graph6 or sparse6")
    with damaged("graph6 or sparse6 file"):
        data = lines[0].encode()
        require_few_texts(networkx.readwrite.graph6.data_to_n([c - 63 for c in data.lstrip(b":")[:8]])[0])
        graph = (networkx.from_sparse6_bytes if data.startswith(b":") else networkx.from_graph6_bytes)(data)
    return Graph.of({vertex: str(vertex) for vertex in graph}, graph.edges())


def _graphml(file: File) -> Graph:
    with damaged("GraphML file"):
        root = ElementTree.fromstring(file.text.lstrip())
        require_one_graph(len(root.findall(".//{*}graph")))
        if root.find(".//{*}hyperedge") is not None:
            raise InputError("the GraphML file holds hyperedges, which are not read")
        vertices = {node.attrib["id"]: node.attrib["id"] for node in root.iterfind("{*}graph/{*}node")}
        edges = [(edge.attrib["source"], edge.attrib["target"]) for edge in root.iterfind("{*}graph/{*}edge")]
    return Graph.of(vertices, edges)


def require_one_graph(graphs: int) -> None:
    if graphs != 1:
        raise InputError(f"the file holds {graphs:,} graphs; save the one that is meant in a file of its own")
