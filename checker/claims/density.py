"""The claims about the maximum ℓ-density, and the least maximum out-degree of a list orientation."""

import re
from collections import Counter
from fractions import Fraction
from math import ceil, floor

from checker.claims.compute.edges import Edge, large_edges
from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import LARGEST, increasing, integer, items, proof_of, record, string


def check_density(H: HypothesisClass, claim: Json, work: Work) -> None:
    record(claim, "the claim", {"kind", "list_size", "value", "max_outdegree", "proof"})
    ell = integer(claim["list_size"], "list_size", 1)
    value = string(claim["value"], "value")
    most = integer(claim["max_outdegree"], "max_outdegree")
    proof = proof_of(claim, {"rows", "edges"})
    entries, edges = items(proof["edges"], "edges"), large_edges(H, ell, work)

    # Rule 1. `value` is the density of the subclass U, and `max_outdegree` is that, rounded up.
    density = density_of(proof["rows"], edges, ell, H.m)
    require(str(density) == value, "the densest rows have density {}, but the value is {}", density, value)
    require(most == ceil(density), "max_outdegree is {}, but the value rounds up to {}", most, ceil(density))

    check_edges(entries, edges, 4, H.m, work)
    check_orientation(entries, ell, most, H.m)
    check_shares(entries, ell, *density.as_integer_ratio())


def check_density_at_least(H: HypothesisClass, claim: Json, work: Work) -> None:
    """The subclass `rows` has density `value` or more."""
    ell, value = list_size_and_fraction(claim, H.n)
    density = density_of(proof_of(claim, {"rows"})["rows"], large_edges(H, ell, work), ell, H.m)
    require(density >= value, "the densest rows have density {}, below the value {}", density, value)


def check_density_at_most(H: HypothesisClass, claim: Json, work: Work) -> None:
    """Rules 2 and 4 hold, with q the `denominator` and p the value times q, rounded down."""
    ell, value = list_size_and_fraction(claim, H.n)
    proof = proof_of(claim, {"denominator", "edges"})
    q, entries = integer(proof["denominator"], "the denominator", 1), items(proof["edges"], "edges")
    check_edges(entries, large_edges(H, ell, work), 3, H.m, work)
    check_shares(entries, ell, floor(value * q), q)


def list_size_and_fraction(claim: Json, n: int) -> tuple[int, Fraction]:
    """The statement of a claim that bounds the density from one side."""
    record(claim, "the claim", {"kind", "list_size", "value", "proof"})
    return integer(claim["list_size"], "list_size", 1), fraction(claim["value"], "value", n)


def fraction(value: Json, what: str, most: int) -> Fraction:
    """The string `p` or `p/q` of a number from 0 to `most`, in lowest terms, with p and q below 2^53."""
    text = string(value, what)
    number = Fraction(text) if re.fullmatch("[0-9]{1,16}(/[1-9][0-9]{0,15})?", text) else Fraction(-1)
    holds = str(number) == text and 0 <= number <= most and max(number.as_integer_ratio()) <= LARGEST
    require(holds, what + " must be a fraction in lowest terms from 0 to {}, not {}", most, text)
    return number


def density_of(listed: Json, edges: list[Edge], ell: int, m: int) -> Fraction:
    """The density of a subclass U, from the large edges of the whole class."""
    U = set(increasing(listed, "the densest rows", m, least=1))
    return Fraction(sum(max(len(U.intersection(rows)) - ell, 0) for _, rows in edges), len(U))


def check_edges(entries: list[Json], edges: list[Edge], parts: int, m: int, work: Work) -> None:
    """Rule 2. The entries' directions and rows are exactly the large edges of the class, in order."""
    work.spend(sum(100 + 40 * len(rows) for _, rows in edges))
    require(len(entries) == len(edges), "the proof has {} edges, and the class {}", len(entries), len(edges))
    for i, (entry, edge) in enumerate(zip(entries, edges, strict=True)):
        is_entry = type(entry) is list and len(entry) == parts
        require(is_entry, "edge {} must have {} parts, not {}", i, parts, entry)
        given = integer(entry[0], "an edge's direction"), increasing(entry[1], "an edge's rows", m)
        require(given == edge, "edge {} is {}, but in the class it is {}", i, given, edge)


def check_orientation(entries: list[Json], ell: int, most: int, m: int) -> None:
    """Rule 3. Each edge keeps exactly ℓ of its rows. No row is left out by more than `most` edges."""
    left_out: list[int] = []
    for i, (_, rows, listed, _) in enumerate(entries):
        kept = set(increasing(listed, "the rows that an edge keeps", m))
        holds = len(kept) == ell and kept.issubset(rows)
        require(holds, "edge {} must keep {} of the rows {}, not {}", i, ell, rows, listed)
        left_out += [u for u in rows if u not in kept]
    for u, outdegree in sorted(Counter(left_out).items()):
        require(outdegree <= most, "row {} has out-degree {}, above {}", u, outdegree, most)


def check_shares(entries: list[Json], ell: int, p: int, q: int) -> None:
    """Rule 4. Each edge shares out q(|e| - ℓ), at most q to a row. No row gets more than p in all."""
    loads: dict[int, int] = {}
    for i, (_, rows, *_, listed) in enumerate(entries):
        shares = [integer(share, "a share", 0, q) for share in items(listed, "an edge's shares")]
        require(len(shares) == len(rows), "edge {} has {} rows, but {} shares", i, len(rows), len(shares))
        due = q * (len(rows) - ell)
        require(sum(shares) == due, "the shares of edge {} add up to {}, not {}", i, sum(shares), due)
        for u, share in zip(rows, shares, strict=True):
            loads[u] = loads.get(u, 0) + share
    for u, load in sorted(loads.items()):
        require(load <= p, "the shares of row {} add up to {}, above {}", u, load, p)
