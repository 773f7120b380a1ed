"""Claim `ds-at-least`: on `value` coordinates, some rows form an (ℓ+1)-pseudo-cube."""

from collections.abc import Sequence

from checker.core.compute.counting import Pattern, neighbour_counts, project
from checker.core.compute.work import Work
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import increasing, list_size_and_value, proof_of, witness_coordinates


def check_ds_at_least(H: HypothesisClass, claim: Json, work: Work) -> None:
    """Cut down to the coordinates, the rows must be distinct and must form a pseudo-cube."""
    ell, value = list_size_and_value(claim)
    proof = proof_of(claim, {"coordinates", "rows"})
    coordinates = witness_coordinates(proof, H.n, value)
    rows = increasing(proof["rows"], "the witness rows", H.m, least=1)
    patterns = project([H.rows[u] for u in rows], coordinates, work)
    distinct = len(set(patterns))
    require(distinct == len(rows), "{} rows have only {} distinct projections", len(rows), distinct)
    require_pseudo_cube(dict(zip(patterns, rows, strict=True)), coordinates, ell, work)


def require_pseudo_cube(row_of: dict[Pattern, int], directions: Sequence[int], ell: int, work: Work) -> None:
    """Each pattern has ℓ or more neighbours in each direction. Its row names it in a rejection."""
    for i, j in enumerate(directions):
        for u, found in zip(row_of.values(), neighbour_counts(row_of, i, work), strict=True):
            require(found >= ell, "row {} has {} neighbours in direction {}, and needs {}", u, found, j, ell)
