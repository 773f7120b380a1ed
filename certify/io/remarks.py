"""What a user is told about a class that was read: one line of summary, and notes on what looks odd."""

import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from certify.io.header import counts_from, stem
from certify.labels.cells import is_number, is_word, shown
from certify.labels.table import Table
from certify.model.classes import HypothesisClass, SetFamily
from certify.support.text import counted

MOST_NOTES = 3  # of one kind


@dataclass(frozen=True)
class Reading:
    """A class, with what a user should be told about how it was read."""

    hypotheses: HypothesisClass | SetFamily
    summary: str
    notes: list[str] = field(default_factory=list)


def summary(H: HypothesisClass | SetFamily, rows_read: int, facts: Iterable[str]) -> str:
    shape = f"{counted(len(H), 'row')}, {counted(H.coordinates, 'column')}, k = {H.alphabet_size}"
    repeats = rows_read - len(H)
    return "; ".join(
        [shape, *facts, f"{counted(repeats, 'repeated row')} left out" if repeats else "no repeats"]
    )


def described(H: HypothesisClass, table: Table) -> Reading:
    """The reading of a class that was numbered from this table."""
    unknown = any("?" in names for names in H.label_names or ())
    line = summary(H, len(table.codes), table.facts) + "; ? occurs and counts as a label" * unknown
    notes = [*table.notes, *_identifiers(H, table), *_edge_list(H, table)]
    return Reading(H, line, notes + [*_odd_labels(H)][:MOST_NOTES])


def _identifiers(H: HypothesisClass, table: Table) -> list[str]:
    """Columns that tell nearly all rows apart, where the others have few labels. They inflate k and |H|."""
    m, n = table.codes.shape
    if n < 2 or m < 3 or H.alphabet_size < 0.9 * m:
        return []
    sizes = 1 + (np.diff(np.sort(H.rows, axis=0), axis=0) != 0).sum(axis=0)
    usual = np.sort(sizes)[(n - 1) // 2]
    notes = []
    for j in np.flatnonzero((sizes >= 0.9 * m) & (sizes > usual))[:MOST_NOTES].tolist():
        cells = table.column(j)
        counts = counts_from(0, cells) or counts_from(1, cells)
        if (j == 0 and stem(cells)) or (m > 3 and (2 * usual <= sizes[j] or counts)):
            name = table.names[j] if table.names else ""
            which = f"column {shown(name)}" if name else f"column {table.column_numbers[j]}"
            flag = f"--drop {shlex.quote(name) if name else table.column_numbers[j] - 1}"
            if table.transposed:
                which, flag = f"{table.unit} {table.column_numbers[j]}", "--header"
            notes.append(
                f"{which} looks like an identifier: it has {sizes[j]:,} labels in {m:,} rows. "
                f"If it is no point of the class, leave it out with {flag}"
            )
    return notes


def _edge_list(H: HypothesisClass, table: Table) -> list[str]:
    if H.coordinates != 2 or H.alphabet_size <= 10 or table.transposed:
        return []
    return [
        "two columns were read as a class on two points; if the file is a graph, give --input-format edges"
    ]


def _odd_labels(H: HypothesisClass) -> Iterator[str]:
    """Labels that may be slips of typing. They cannot be refused: AA, Aa and aa are three genotypes."""
    for names, j in {names: j for j, names in enumerate(H.label_names or ())}.items():
        point, spellings = f"point {shown(H.coordinate_name(j))}", {name.casefold(): name for name in names}
        if other := next((name for name in names if spellings[name.casefold()] != name), None):
            yield f"{point} has both {shown(other)} and {shown(spellings[other.casefold()])}, as two labels"
        words = [name for name in names if is_word(name)]
        stray = len(words) == 1 and sum(map(is_number, names)) > 1
        if stray and np.count_nonzero(H.rows[:, j] == names.index(words[0])) == 1:
            yield f"{point} has numbers for labels, and in one row the label {shown(words[0])}"
