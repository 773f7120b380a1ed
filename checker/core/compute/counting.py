"""Small counts that several rules need."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from checker.core.compute.row_sets import RowSet
from checker.core.compute.work import Work
from checker.core.syntax.classes import Row

Pattern = tuple[int, ...]


def power(base: int, exponent: int, m: int) -> int:
    """base^exponent, for comparing with counts up to m. The base is 2 or more.

    Shortcut: a power above m may be given as a smaller one that is above m too. The true one may not fit
    in memory.

    >>> power(3, 2, 10), power(3, 10**15, 10)
    (9, 81)
    """
    return int(base ** min(exponent, m.bit_length()))


def project(rows: Sequence[Row], coordinates: Sequence[int], work: Work) -> list[Pattern]:
    """Each row's pattern on the coordinates."""
    work.spend(2 * len(rows) * (len(coordinates) + 1))
    return [tuple([row[j] for j in coordinates]) for row in rows]


def neighbour_counts(patterns: Collection[Pattern], i: int, work: Work) -> list[int]:
    """For each of some distinct patterns, how many of the others differ from it at place i alone."""
    work.spend(sum(6 + len(p) for p in patterns))
    lines = [p[:i] + p[i + 1 :] for p in patterns]
    sizes = Counter(lines)
    return [sizes[line] - 1 for line in lines]


def column_groupings(rows: list[Row], work: Work) -> Iterator[tuple[int, ...]]:
    """How each coordinate groups the rows, whatever its labels: for each row, the first that agrees."""
    work.spend(4 * (len(rows) + 10) * (len(rows[0]) + 1))
    indices = list(range(len(rows)))
    for column in zip(*rows, strict=True):
        first_with_label: dict[int, int] = {}
        yield tuple(map(first_with_label.setdefault, column, indices))


def set_grouping(rows: RowSet, m: int) -> RowSet:
    """How a set groups m rows into its members and the rest: the group that lacks row 0."""
    return rows ^ ((1 << m) - 1) if rows & 1 else rows
