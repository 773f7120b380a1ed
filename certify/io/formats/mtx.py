"""Matrix Market, as the matrix that it holds. SciPy's reader takes 1.5 for 1, and misses short triangles."""

import re

import numpy as np

from certify.io.files import File, damaged
from certify.labels.incidences import Graph, Incidences, numerals
from certify.labels.objects import object_table
from certify.labels.table import Table
from certify.model.classes import require_table_fits
from certify.support.errors import InputError

_BANNER = r"%%?matrixmarket matrix (coordinate|array) (\S+) (general|(?:skew-)?symmetric)"
_TYPES = {"pattern": None, "integer": "i8", "unsigned-integer": "i8", "real": "f8", "double": "f8"}


def read(file: File) -> Table | Incidences | Graph:
    banner, *lines = filter(None, map(str.strip, file.lines()))
    if not (kind := re.fullmatch(_BANNER, " ".join(banner.lower().split()))) or kind[2] not in _TYPES:
        raise InputError("the first line must declare a Matrix Market matrix of patterns, integers or reals")
    sparse, sign = kind[1] == "coordinate", {"general": 0, "symmetric": 1, "skew-symmetric": -1}[kind[3]]
    with damaged("Matrix Market file"):
        sizes, *lines = (line for line in lines if line[0] != "%")
        m, n, *declared = map(int, sizes.split())
        if min(m, n) < 1 or len(declared) != int(sparse) or (sign and m != n):
            raise InputError(f"the sizes of the matrix do not fit its kind, {kind[1]} {kind[3]}")
        count = declared[0] if sparse else (n * (n + sign) // 2 if sign else m * n)
        if len(lines) != count:
            raise InputError(f"the header declares {count:,} entries, but the file holds {len(lines):,}")
        columns = [("row", "i8"), ("column", "i8")] if sparse else []
        if value_type := _TYPES[kind[2]]:
            columns.append(("value", value_type))
        entries = np.loadtxt(lines, columns, comments=None, ndmin=1) if lines else np.zeros(0, columns)
    values = np.ones(count, np.int64) if kind[2] == "pattern" else entries["value"]
    if sparse:
        u, j = entries["row"] - 1, entries["column"] - 1
    else:  # column by column, and only the lower triangle of a symmetric matrix
        j, u = np.triu_indices(n, int(sign < 0)) if sign else np.divmod(np.arange(count), m)
    if ((u < 0) | (u >= m) | (j < 0) | (j >= n)).any():
        raise InputError(f"an entry lies outside the {m:,} rows and {n:,} columns that the header declares")
    if file.options.input_format == "edges":
        if m != n:
            raise InputError("a Matrix Market file is a graph only if its matrix is square")
        return Graph(np.stack([u, j], axis=1)[values != 0], numerals(n, 1))
    mirrored = (u != j) & bool(sign)
    u, j = np.concatenate([u, j[mirrored]]), np.concatenate([j, u[mirrored]])
    values, points = np.concatenate([values, sign * values[mirrored]]), numerals(max(m, n))[:n]
    if len(np.unique(u * n + j)) < len(u):
        raise InputError("the file gives one cell of the matrix twice")
    if sparse and np.isin(values, (0, 1)).all() and not file.options.long:
        return Incidences(u[values == 1], j[values == 1], m, points)
    require_table_fits(m, n)
    matrix = np.zeros((m, n), values.dtype)
    matrix[u, j] = values
    return object_table(matrix, literal=file.options.literal or bool(file.options.drop))
