"""The claims about the ℓ-Littlestone dimension."""

from checker.claims.compute.parts import Parts
from checker.core.compute.row_sets import RowSet
from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import require
from checker.core.syntax.limits import ROW_SET_BITS, within
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import increasing, integer, items, list_size_and_value, proof_of


def check_littlestone_at_least(H: HypothesisClass, claim: Json, work: Work) -> None:
    """`tree` is a full tree of depth `value`, and the row at each leaf shows the path to that leaf."""
    ell, value = list_size_and_value(claim, H.n)

    def check_node(node: Json, path: list[tuple[int, int]]) -> None:
        work.spend(30 + 3 * len(path))
        if len(path) == value:
            u = integer(node, f"a leaf, at depth {value},", 0, H.m - 1)
            require(all(H.rows[u][j] == a for j, a in path), "row {} does not show the path {}", u, path)
            return
        require(type(node) is list and len(node) == 3, "the node at {} must have 3 parts, not {}", path, node)
        j = integer(node[0], "a node's coordinate", 0, H.n - 1)
        labels, subtrees = increasing(node[1], "a node's labels", H.k), items(node[2], "a node's subtrees")
        message = "the node at {} has {} labels and {} subtrees, and needs {} of each"
        require(len(labels) == len(subtrees) == ell + 1, message, path, len(labels), len(subtrees), ell + 1)
        for a, subtree in zip(labels, subtrees, strict=True):
            check_node(subtree, [*path, (j, a)])

    check_node(proof_of(claim, {"tree"})["tree"], [])


def check_littlestone_at_most(H: HypothesisClass, claim: Json, work: Work) -> None:
    """Level 0 is the class. Each subclass in level t has dimension at most `value` - t, given the next."""
    ell, value = list_size_and_value(claim, H.n)
    levels: list[Json] = items(proof_of(claim, {"levels"})["levels"], "the levels")
    # Rule 1. No level has a bound below 0.
    require(len(levels) <= value, "there are {} levels, more than the value {}", len(levels), value)
    parts = Parts(H, work)
    level = [parts.everything]
    for t in range(len(levels) + 1):
        entries = levels[t] if t < len(levels) else []
        within(len(items(entries, "a level")) * H.m, ROW_SET_BITS, "rows times the subclasses of a level")
        following = [read_subclass(H, entry, level, parts) for entry in entries]
        listed, d = set(following), value - t
        least = leaves(ell, d, H.m)
        for i, rows in enumerate(level):
            # Rule 3. A subclass needs no reason if it has too few rows or coordinates for a deeper tree.
            if rows.bit_count() < (ell + 1) * least:
                continue
            open_parts = count_open_parts(H, rows, ell, least, listed, parts)
            if len(open_parts) <= d:
                continue
            # Rule 4. Otherwise at most ℓ of its parts are open at each coordinate.
            for j, count in open_parts.items():
                message = "subclass {} of level {} has {} open parts at coordinate {}, and at most {} may be"
                require(count <= ell, message, i, t, count, j, ell)
        level = following


def read_subclass(H: HypothesisClass, entry: Json, level: list[RowSet], parts: Parts) -> RowSet:
    """Rule 2. An entry [i, j, a] is the part with label a at j of subclass i of the level before."""
    require(type(entry) is list and len(entry) == 3, "a level's entry must have 3 parts, not {}", entry)
    i = integer(entry[0], "an entry's subclass", 0, len(level) - 1)
    j = integer(entry[1], "an entry's coordinate", 0, H.n - 1)
    return parts.part(level[i], j, integer(entry[2], "an entry's label", 0, H.k - 1))


def count_open_parts(
    H: HypothesisClass, rows: RowSet, ell: int, least: int, listed: set[RowSet], parts: Parts
) -> dict[int, int]:
    """For each coordinate with more than ℓ parts, how many have `least` rows or more and are not listed."""
    counts = {}
    for j in range(H.n):
        split = parts.split(rows, j)
        if len(split) > ell:
            counts[j] = sum(part.bit_count() >= least and part not in listed for part in split)
    return counts


def leaves(ell: int, d: int, m: int) -> int:
    """(ℓ+1)^d, the leaves of a tree of depth d. Once that is above m, a smaller number above m serves."""
    return int((ell + 1) ** min(d, m.bit_length()))
