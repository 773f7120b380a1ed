"""Claims `list-ds-at-least` and `list-ds-at-most`: pseudo-cubes that list predictors realise."""

from fractions import Fraction
from itertools import pairwise
from math import ceil

from checker.claims.compute.overlapping import OverlappingDivider
from checker.claims.lists import ListClass
from checker.core.compute.cells import Cells
from checker.core.compute.counting import Pattern
from checker.core.compute.sieve import Sieve
from checker.core.compute.work import Work
from checker.core.rules.ds_at_least import require_pseudo_cube
from checker.core.rules.tree import CaseTree, Node, read_tree
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, list_size_and_value, proof_of, witness_coordinates


def read_statement(C: ListClass, claim: Json) -> tuple[int, int]:
    """In both claims, no list may have more than ℓ labels."""
    ell, value = list_size_and_value(claim, most=C.n)
    require(C.longest <= ell, "a list has {} labels, more than the list size {}", C.longest, ell)
    return ell, value


def check_list_ds_at_least(C: ListClass, claim: Json, work: Work) -> None:
    """The patterns are realised, increase strictly, and form a pseudo-cube."""
    ell, value = read_statement(C, claim)
    proof = proof_of(claim, {"coordinates", "patterns"})
    coordinates = witness_coordinates(proof, C.n, value)
    entries = items(proof["patterns"], "patterns", least=1)
    work.spend(len(entries) * value * (2 + C.longest // 4))
    witnesses = [read_witness(entry, C, coordinates) for entry in entries]
    for (p, _), (q, _) in pairwise(witnesses):
        require(p < q, "patterns must strictly increase, but {} does not", q)
    require_pseudo_cube(dict(witnesses), coordinates, ell, work)


def read_witness(entry: Json, C: ListClass, coordinates: tuple[int, ...]) -> tuple[Pattern, int]:
    """`[row, pattern]`, where each of the pattern's labels is in the row's list at its coordinate."""
    require(type(entry) is list and len(entry) == 2, "a witness is [row, pattern], not {}", entry)
    u = integer(entry[0], "a witness's row", 0, C.m - 1)
    p = tuple(integer(a, "a pattern's label") for a in items(entry[1], "a pattern"))
    lists = [C.rows[u][j] for j in coordinates]
    realised = len(p) == len(lists) and all(a in labels for a, labels in zip(p, lists, strict=True))
    require(realised, "row {} does not realise the pattern {}", u, p)
    return p, u


def check_list_ds_at_most(C: ListClass, claim: Json, work: Work) -> None:
    """Every coordinate is a candidate: twins cannot be left out."""
    ell, value = read_statement(C, claim)
    (tree, has_leaves), s = read_tree(claim), value + 1
    N, divider = rows_needed(C, ell, s, work), OverlappingDivider(C, work)
    sieve = Sieve(C.n, C.k, ell, lambda u: ((j, a) for j, labels in enumerate(C.rows[u]) for a in labels))

    def refine(node: Node[Cells], j: int) -> Cells:
        """Extend each cell by each label at j, and take the core of those with N(s-|U|-1) rows or more."""
        divider.begin_case()
        return node.cells.split(j).with_at_least(N[s - len(node.chosen) - 1]).core(ell)

    def sift(node: Node[Cells], skipped: set[int], few: int) -> set[int]:
        return sieve.left_open(node.cells, node.candidates - skipped, N[s - len(node.chosen) - 1], few)

    CaseTree(s, has_leaves, refine, work, sift).check(tree, Cells.root(divider), range(C.n))


def rows_needed(C: ListClass, ell: int, s: int, work: Work) -> list[int]:
    """N(0) = 1, and N(r) = ⌈(ℓ+1) N(r-1) / w⌉ for r < s. It never falls, so it can stop just past m."""
    work.spend(20 * s)
    N, w = [1], max(C.longest, 1)
    while len(N) < s:
        N.append(min(ceil(Fraction((ell + 1) * N[-1], w)), C.m + 1))
    return N
