"""Claim `census`: a list that has each maximum class in [k]^n exactly once, up to symmetry."""

from collections.abc import Iterator

from checker.claims.compute.isomorphism import isomorphic_pair
from checker.claims.measures import MEASURES
from checker.claims.spaces.bounds import BITS, size_bound
from checker.claims.spaces.cases import refutations
from checker.claims.spaces.conditions import Bound, Conditions
from checker.claims.spaces.formula import build
from checker.claims.spaces.gadgets import negated
from checker.claims.spaces.refutation import Refutation
from checker.claims.spaces.space import Space
from checker.claims.spaces.symmetries import read_symmetry
from checker.claims.spaces.variables import H
from checker.core.compute.work import Work
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, proof_of, record


def census(space: Space, claim: Json, work: Work) -> Iterator[Refutation]:
    """Check all of the claim but its refutations, and yield those."""
    record(claim, "the claim", {"kind", "list_size", "degree", "classes", "proof"})
    ell, d = integer(claim["list_size"], "list_size", 1), integer(claim["degree"], "degree", 0, space.n)
    classes = [space.table(rows) for rows in items(claim["classes"], "classes", least=1)]
    proof = proof_of(claim, {"maximum", "copies", "symmetries", "tree"})
    size, ds = size_bound(space.shape, ell, d, work), Bound("ds", MEASURES["ds"], ell, d)

    # Rule 1. Each class has the size of the bound, and its DS dimension is at most d.
    proofs = items(proof["maximum"], "maximum")
    require(len(proofs) == len(classes), "there are {} classes, but {} proofs", len(classes), len(proofs))
    for i, table in enumerate(classes):
        require(table.m == size, "class {} has {} rows, but the bound is {}", i, table.m, min(size, 2**BITS))
        ds.check(table, "at-most", d, proofs[i], work)

    # Rule 2. No two of them are isomorphic.
    pair = isomorphic_pair([table.rows for table in classes], work)
    require(pair is None, "the classes {} are isomorphic", pair)

    # Rules 3 and 4. No maximum class satisfies the formula without being a copy of one in the list.
    conditions = Conditions(space, ell, (ds,), most_rows=size, least_rows=size)
    F = build(conditions, [], proof["symmetries"], work)
    patterns = size_bound({space.k: d + 1}, ell, d, work)
    for S in F.sets_of_size(d + 1):
        seen = F.seen(H, S)
        F.at_most(patterns, seen)
        F.at_least(patterns, seen)
    members = F.members(H)
    for copy in items(proof["copies"], "copies"):
        require(type(copy) is list and len(copy) == 2, "a copy must be [class, symmetry], not {}", copy)
        table = classes[integer(copy[0], "the class of a copy", 0, len(classes) - 1)]
        work.spend(table.m * space.n)
        image = sorted(map(read_symmetry(copy[1], space), map(tuple, table.rows)))
        F.add(*[negated(members[word]) for word in image])
    yield from refutations(F, conditions, proof["tree"])
