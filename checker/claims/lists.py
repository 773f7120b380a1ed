"""The kind of class `list-predictors`, whose rows give a list of labels to each coordinate."""

from checker.core.syntax.classes import HypothesisClass, digest_of, read_names
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import increasing, integer, items, record

ListRow = list[list[int]]


class ListClass:
    """m rows of n lists. A list holds labels below k, strictly increasing, and may be empty."""

    def __init__(self, part: Json) -> None:
        record(part, "the class", {"kind", "alphabet_size", "coordinates", "rows"}, ("names",))
        self.k = k = integer(part["alphabet_size"], "alphabet_size", 1)
        self.n = n = integer(part["coordinates"], "coordinates")
        self.rows: list[ListRow] = items(part["rows"], "rows", 1)
        self.m = len(self.rows)
        for u, row in enumerate(self.rows):
            require(type(row) is list and len(row) == n, "row {} must have {} lists, not {}", u, n, row)
            for labels in row:
                increasing(labels, f"the labels of a list in row {u}", k)
            require(u == 0 or self.rows[u - 1] < row, "rows must strictly increase, but row {} is {}", u, row)
        self.names = read_names(part, n, k)
        self.longest = max((len(labels) for row in self.rows for labels in row), default=0)
        self.digest = digest_of(f"list-predictors {k} {n}", map(_line, self.rows))


def _line(row: ListRow) -> str:
    """Each list in square brackets with commas between its labels, and one space between lists."""
    return " ".join(f"[{','.join(map(str, labels))}]" for labels in row)


def lists_at(H: HypothesisClass | ListClass, j: int) -> list[list[int]]:
    """Each row's list at a coordinate. A single label counts as a list of one."""
    return [row[j] for row in H.rows] if isinstance(H, ListClass) else [[row[j]] for row in H.rows]
