"""Other ways to the same answers, each done fairly: they stop early and reuse work where they can."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from math import inf, prod
from typing import Any
from unittest.mock import patch

import sympy
import z3

import certify
from certify.dimensions import engines
from certify.model.classes import HypothesisClass
from certify.model.fields import Field
from certify.model.peeling import Pattern, peel, pseudo_cube
from certify.sauer.construction import sauer_claim
from checker.opinions.smtlib import query


def compiled_search(H: HypothesisClass) -> int:
    with patch.object(engines, "PLAIN_SECONDS", 0):
        return certify.dimension(H).upper


def plain_search(H: HypothesisClass) -> int:
    """The same search in Python, with each cell a bit set of rows."""
    with patch.object(engines, "PLAIN_SECONDS", inf):
        return certify.dimension(H).upper


def _largest(shatters: Callable[[int], bool]) -> int:
    d = 0
    while shatters(d + 1):
        d += 1
    return d


def peel_every_subset(H: HypothesisClass) -> int:
    return _largest(lambda s: any(pseudo_cube(H, T, 1) for T in combinations(range(H.coordinates), s)))


def ask_z3(H: HypothesisClass) -> int:
    def shatters(s: int) -> bool:
        solver = z3.Solver()
        solver.from_string(query(H.rows.tolist(), 1, s))
        return bool(solver.check() == z3.sat)

    return _largest(shatters)


def factored_polynomials(H: HypothesisClass, d: int) -> int:
    return len(sauer_claim(H, 1, d, Field())["proof"]["steps"])


def literal_induction(H: HypothesisClass, d: int) -> int:
    """The proof of Theorem 2.1 as printed, for ℓ = 1, in sympy's polynomial ring. Counts the Q_i."""
    ring, *x = sympy.ring(f"x:{H.coordinates}", sympy.QQ)
    rows = H.rows.tolist()

    def projection(T: tuple[int, ...]) -> list[Pattern]:
        return sorted({tuple(h[j] for j in T) for h in rows})

    def basis(T: tuple[int, ...]) -> Iterator[tuple[Pattern, Any, list[Pattern]]]:
        for p, (_, i, line) in peel(projection(T), 1).items():
            yield p, indicators(T[:i] + T[i + 1 :])[p[:i] + p[i + 1 :]], line

    def lagrange(j: int, v: int) -> Any:
        return prod((x[j] - a) / (v - a) for a in range(H.alphabet_size) if a != v)

    @cache
    def indicators(T: tuple[int, ...]) -> dict[Pattern, Any]:
        """For each pattern on T, a sum of allowed monomials that is 1 there and 0 on the other patterns."""
        if len(T) == d:
            return {p: prod(map(lagrange, T, p), start=ring.one) for p in projection(T)}
        exact: dict[Pattern, Any] = {}
        for p, Q, line in basis(T):  # Q is also 1 on the earlier patterns of its line
            exact[p] = Q - sum(exact[w] for w in line if w != p)
        return exact

    return len(list(basis(tuple(range(H.coordinates)))))
