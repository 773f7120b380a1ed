"""Random classes, written in each format by another library where there is one, read back the same."""

import bz2
import gzip
import io
import lzma
import random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

from certify import InputError
from certify.io.reading import parse


def written(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def arff(frame, sparse):
    lines = ["@relation r", *(f"@attribute {name} {{0,1,2,3}}" for name in frame), "@data"]
    for row in frame.to_numpy().tolist():
        entries = ", ".join(f"{j} {label}" for j, label in enumerate(row) if label)
        lines.append(f"{{{entries}}}" if sparse else ",".join(map(str, row)))
    return "\n".join(lines).encode()


def long_form(frame):
    cells = frame.rename_axis("model").reset_index().melt("model", var_name="item", value_name="label")
    return cells.sample(frac=1, random_state=0).to_csv(index=False).encode()


TABLES = {
    "a.csv": lambda frame: frame.to_csv().encode(),
    "a.tsv": lambda frame: frame.to_csv(sep="\t", index=False).encode("utf-16"),
    "a.csv.gz": lambda frame: gzip.compress(frame.to_csv().encode()),
    "a.csv.bz2": lambda frame: bz2.compress(frame.to_csv().encode()),
    "a.json.xz": lambda frame: lzma.compress(frame.to_json(orient="split").encode()),
    "a.jsonl": lambda frame: frame.to_json(orient="records", lines=True).encode(),
    "long.csv": long_form,
    "strings.txt": lambda frame: written(lambda file: np.savetxt(file, frame, "%d", "")),
    "a.npy": lambda frame: written(lambda file: np.save(file, frame.to_numpy(float))),
    "a.xlsx": lambda frame: written(lambda file: frame.to_excel(file, startrow=2, startcol=1)),
    "a.ods": lambda frame: written(lambda file: frame.to_excel(file, engine="odf", index=False)),
    "a.parquet": lambda frame: written(frame.set_axis([f"h{u}" for u in frame.index]).to_parquet),
    "dense.arff": lambda frame: arff(frame, sparse=False),
    "sparse.arff": lambda frame: arff(frame, sparse=True),
    "dense.mtx": lambda frame: written(lambda file: scipy.io.mmwrite(file, frame.to_numpy())),
    "sparse.mtx": lambda frame: written(lambda file: scipy.io.mmwrite(file, scipy.sparse.coo_array(frame))),
}
FLAGS = {"long.csv": {"long": "model,item,label"}, "strings.txt": {"input_format": "strings"}}


@pytest.mark.parametrize("name", TABLES)
def test_tables(name):
    generator, refused = np.random.default_rng(0), 0
    for trial in range(20):
        m, n, k = generator.integers((3, 2, 2), (12, 7, 5)).tolist()
        rows = generator.integers(k, size=(m, n))
        data = TABLES[name](pd.DataFrame(rows, columns=[f"x{j}" for j in range(n)]))
        try:  # every other file comes with no name, as on standard input
            H = parse(data, name * (trial % 2), alphabet_size=k, **FLAGS.get(name, {})).hypotheses.table()
        except InputError:
            refused += 1
        else:
            assert {*map(tuple, H.rows.tolist())} == {*map(tuple, rows.tolist())}
    assert refused <= 1  # a random table may look like something else, and then needs a flag


def numbered_edges(graph, head, mark=""):
    lines = [head, *(f"{mark}{u + 1} {v + 1}" for u, v in graph.edges)]
    return "\n".join(lines).format(n=len(graph), m=graph.size()).encode()


def edge_list(graph):
    return "\n".join([*nx.generate_edgelist(graph), *map(str, graph)]).encode()


GRAPHS = {
    "a.g6": nx.to_graph6_bytes,
    "bare.g6": lambda graph: nx.to_graph6_bytes(graph, header=False),
    "a.s6": nx.to_sparse6_bytes,
    "a.gml": lambda graph: written(lambda file: nx.write_gml(graph, file)),
    "a.graphml": lambda graph: written(lambda file: nx.write_graphml(graph, file)),
    "a.col": lambda graph: numbered_edges(graph, "c a graph\np edge {n} {m}", "e "),
    "a.gr.gz": lambda graph: gzip.compress(numbered_edges(graph, "p ds {n} {m}")),
    "a.edgelist": edge_list,
    "a.mtx": lambda graph: written(lambda file: scipy.io.mmwrite(file, nx.adjacency_matrix(graph))),
}


def sets_of(family):
    return {frozenset(np.flatnonzero(row).tolist()) for row in family.table().rows}


@pytest.mark.parametrize("name", GRAPHS)
def test_graphs(name):
    for seed in range(15):
        graph, closed = nx.gnp_random_graph(2 + seed, 0.3, seed=seed), seed % 2
        flags = {"input_format": "edges"} if name == "a.mtx" else {}
        family = parse(GRAPHS[name](graph), name, open_neighbourhoods=not closed, **flags).hypotheses
        assert sets_of(family) == {frozenset([*graph[v], *[v] * closed]) for v in graph}


@pytest.mark.parametrize("seed", range(10))
def test_set_families(seed):
    generator = random.Random(seed)
    sets = [generator.sample(range(6), generator.randint(1, 6)) for _ in range(8)] + [[*range(6)]]
    lines = "".join(" ".join(str(point + 1) for point in points) + "\n" for points in sets)
    for text, flags in ((lines, {"input_format": "sets"}), (f"p hs 6 9\n{lines}", {})):
        assert sets_of(parse(text.encode(), **flags).hypotheses) == {*map(frozenset, sets)}
