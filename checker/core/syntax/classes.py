"""The class H, its names and its digest."""

from collections.abc import Iterable
from hashlib import sha256

from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, record, string

Row = list[int]


class HypothesisClass:
    """m rows, each of which gives one of k labels to each of n coordinates."""

    def __init__(self, part: Json) -> None:
        record(part, "the class", {"alphabet_size", "coordinates", "rows"}, ("names",))
        self.k = k = integer(part["alphabet_size"], "alphabet_size", 1)
        self.n = n = integer(part["coordinates"], "coordinates")
        self.rows: list[Row] = items(part["rows"], "rows", 1)
        self.m = len(self.rows)
        for u, row in enumerate(self.rows):
            require(type(row) is list and len(row) == n, "row {} must have {} labels, not {}", u, n, row)
            require(_are_labels(row, k), "row {} must hold integer labels below {}, not {}", u, k, row)
            require(u == 0 or self.rows[u - 1] < row, "rows must strictly increase, but row {} is {}", u, row)
        self.names = read_names(part, n, k)
        line = " ".join(["%d"] * n)
        self.digest = digest_of(f"{k} {n}", (line % tuple(row) for row in self.rows))


def _are_labels(row: list[Json], k: int) -> bool:
    return set(map(type, row)) <= {int} and max(row or [0]) < k  # the parser admits no negative number


def digest_of(heading: str, lines: Iterable[str] = ()) -> str:
    """The SHA-256 of a heading and some lines of ASCII, each ended by a line feed."""
    digest = sha256(f"{heading}\n".encode())
    for line in lines:
        digest.update(f"{line}\n".encode())
    return digest.hexdigest()


def read_names(part: Json, n: int, k: int) -> Json:
    """The optional `names` of a class: n strings, or n lists of up to k strings, or both."""
    if "names" not in part:
        return {}
    names = record(part["names"], "names", set(), ("coordinates", "labels"))
    require(len(names) > 0, "names must not be empty")
    for key, entries in names.items():
        require(len(items(entries, "names")) == n, "names of {} need {} entries, not {}", key, n, entries)
    for name in names.get("coordinates", []):
        string(name, "a name")
    for entry in names.get("labels", []):
        labels = [string(name, "a name") for name in items(entry, "names")]
        require(len(labels) <= k, "at most {} labels can have names, not {}", k, labels)
    return names
