"""Tables with one line for each cell: a hypothesis, a point and a label."""

from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from certify.io.files import File
from certify.io.header import stem
from certify.io.options import unclear
from certify.labels.cells import is_word, shown
from certify.labels.incidences import of_sets
from certify.labels.table import Table, from_codes
from certify.model.classes import require_table_fits
from certify.support.errors import InputError
from certify.support.options import option

_LABEL_NAMES = {"label", "value", "answer", "response", "prediction", "pred", "rating", "vote", "correct"}


def pivoted(table: Table, columns: list[int], file: File) -> Table:
    """One row for each hypothesis and one column for each point, both in sorted order."""
    options, (h, p, label) = file.options, columns
    if len({h, p, label}) < 3:
        raise InputError(f"{option('long')} needs three different columns")
    (u, hypotheses), (j, points) = _places(table, h, options.literal), _places(table, p, options.literal)
    require_table_fits(len(hypotheses), len(points))
    texts, labels = [*table.texts, ""], table.codes[:, label]
    codes = np.full((len(hypotheses), len(points)), len(table.texts), np.min_scalar_type(len(texts)))
    codes[u, j] = labels
    for i in np.flatnonzero(codes[u, j] != labels).tolist():
        if (one := texts[labels[i]]) != (other := texts[codes[u[i], j[i]]]):
            cell = f"{shown(hypotheses[u[i]])} at {shown(points[j[i]])}"
            raise InputError(f"{table.place(i, label)} gives {cell} the label {one!r}, and another {other!r}")
    if not options.blank and len(gaps := np.argwhere(codes == len(table.texts))):
        cell = f"{shown(hypotheses[gaps[0, 0]])} at {shown(points[gaps[0, 1]])}"
        raise unclear(f"no {table.unit} labels {cell}; to count what is missing as a label", blank="?")
    file.facts.append(f"long form, from {len(labels):,} {table.unit}s")
    file.options = replace(options, input_format="csv", index=False, wide=True)  # no doubt is left
    return replace(from_codes(codes, texts, points), unit="hypothesis", row_names=tuple(hypotheses))


def _places(table: Table, j: int, literal: bool) -> tuple[NDArray[np.int64], list[str]]:
    """The names in a column, in sorted order, and each row's place among them."""
    codes, first, inverse = np.unique(table.codes[:, j], return_index=True, return_inverse=True)
    names = [(int(table.row_numbers[u]), [table.texts[code]]) for code, u in zip(codes, first, strict=True)]
    found = of_sets(names, table.unit, literal)
    return found.points[inverse], list(found.names)


def require_wide(table: Table) -> None:
    """Refuse a table in which two columns seem to say whose label a third one holds."""
    (m, n), names = table.codes.shape, table.names or ()
    telling = bool(names) and not stem(names) and max(map(len, names)) > 1
    if m < 4 or not 3 <= n <= (8 if telling else 3):
        return
    codes, m = table.codes[:100_000].T.astype(np.int64), min(m, 100_000)
    labels = [{table.texts[code] for code in np.unique(column).tolist()} for column in codes]
    # How often each pair of labels occurs in each pair of columns.
    pairs = {(a, b): np.unique_counts(codes[a] << 32 | codes[b]).counts for a, b in combinations(range(n), 2)}
    full = {(a, b): len(counts) == len(labels[a]) * len(labels[b]) for (a, b), counts in pairs.items()}
    if not telling and all(full.values()) and not any(map(np.ptp, pairs.values())):  # an orthogonal array
        return
    if any(len(column) == m and all(map(is_word, column)) for column in labels):  # the rows have names
        return
    for (a, b), counts in pairs.items():
        few, many = sorted([len(labels[a]), len(labels[b])])
        rest = [c for c in range(n) if c not in (a, b)]
        words = labels[a].isdisjoint(labels[b]) * sum(all(map(is_word, labels[c])) for c in (a, b))
        called = names and any(names[c].lower() in _LABEL_NAMES for c in rest)
        fewer = any(1 < len(labels[c]) <= many / 2 for c in rest)
        grid = full[a, b] and m > 4 and (telling or words or few < many)
        if len(counts) >= max(0.9 * m, 1.3 * many) and (words == 2 or called or fewer or grid):
            one, other = (shown(names[c]) if names else table.column_numbers[c] - 1 for c in (a, b))
            doubt = f"each {table.unit} could be one cell, named by columns {one} and {other}, or a row"
            raise unclear(doubt, long=("HYPOTHESIS", "POINT", "LABEL"), wide=True)
