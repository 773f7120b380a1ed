"""The polynomials Q, judged by the definitions and by two outside opinions: sympy and galois."""

from itertools import product
from math import prod

import galois
import numpy as np
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import certify
from certify import families
from certify.model.classes import HypothesisClass
from certify.model.fields import Field
from certify.sauer import separators
from certify.sauer.construction import sauer_claim
from certify.sauer.polynomials import PseudoCubeFound
from tests.brute_force import (
    allowed_exponents,
    classes,
    contains_pseudo_cube,
    ds_dimension,
    neighbours,
    projection,
)

seeds = st.integers(0, 10**6)


def steps_of(certificate):
    return certificate.claim("sauer")["proof"]["steps"]


def has_sums(certificate):
    return any(len(step["terms"]) > 1 for step in steps_of(certificate))


def widened(H, ell):
    """Label 0 of a binary class becomes ℓ labels, so that the ℓ-DS dimension is the old VC dimension."""
    rows = [w for row in H.rows.tolist() for w in product(*([ell] if a else range(ell) for a in row))]
    return HypothesisClass.from_labels(rows)


@st.composite
def tight_classes(draw):
    """A class and an ℓ, with so little room that single products often fail. Plain random ones have room."""
    shape = draw(st.sampled_from([(4, 3, 1, 2), (3, 4, 2, 1), (4, 3, 2, 2), (4, 4, 2, 2), None]))
    if shape is None:
        ell = draw(st.integers(1, 2))
        return families.shuffle_labels(widened(families.warmuth(), ell), draw(seeds)), ell
    return families.random_maximal(*shape, seed=draw(seeds)), shape[2]


def assert_peeling_order(certificate, ell):
    rows = [tuple(certificate.hypotheses.rows[step["row"]].tolist()) for step in steps_of(certificate)]
    assert len(set(rows)) == len(certificate.hypotheses)
    for t, step in enumerate(steps_of(certificate)):
        if step["direction"] is not None:
            assert len(neighbours(rows[t], rows[t + 1 :], step["direction"])) < ell


def assert_sympy_agrees(certificate, ell):
    H, d = certificate.hypotheses, certificate.claim("sauer")["degree"]
    ring, *x = sympy.ring(f"x:{H.coordinates}", sympy.QQ)
    allowed = set(allowed_exponents(H.coordinates, H.alphabet_size, ell, d))
    rows = [H.rows[step["row"]].tolist() for step in steps_of(certificate)]

    def factor(j, v, roots=None):
        roots = roots or [a for a in range(H.alphabet_size) if a != v]
        return prod(((x[j] - a) / (v - a) for a in roots), start=ring.one)

    for t, step in enumerate(steps_of(certificate)):
        Q = sum(ring(sympy.Rational(c)) * prod(factor(*f) for f in term) for c, term in step["terms"])
        assert set(Q.keys()) <= allowed
        values = [sum(c * prod(map(pow, h, e)) for e, c in Q.items()) for h in rows[t:]]
        assert values == [1] + [0] * (len(rows) - t - 1)


@given(classes(), st.integers(1, 3))
def test_any_class_is_proved_at_its_dimension(drawn, ell):
    rows, k = drawn
    certificate = certify.prove(HypothesisClass.from_labels(np.array(rows, int), k), ell)
    d = ds_dimension(rows, ell)
    assert [claim.get("degree", claim.get("value")) for claim in certificate.claims] == [d, d, d]
    assert_peeling_order(certificate, ell)


@settings(max_examples=25)
@given(tight_classes(), st.sampled_from(["Q", 4, 5, 8, 9, 2**31 - 1]))
def test_sums_of_terms_over_every_kind_of_field(drawn, field):
    H, ell = drawn
    certificate = certify.prove(H, ell, field=field)
    assume(has_sums(certificate))
    assert certificate.claim("sauer")["degree"] == ds_dimension(H.rows.tolist(), ell)
    assert certificate.verdict
    assert_peeling_order(certificate, ell)


@pytest.mark.parametrize(("n", "k", "ell"), [(3, 4, 1), (4, 3, 1), (3, 5, 2), (3, 5, 3)])
def test_one_below_full_degree_every_row_still_gets_a_direction(n, k, ell):
    for seed in range(6):
        certificate = certify.prove(families.random_maximal(n, k, ell, n - 1, seed), ell)
        assert certificate.claim("sauer")["degree"] == n - 1
        assert_peeling_order(certificate, ell)


@settings(max_examples=25)
@given(classes(max_n=3, max_rows=20), st.integers(1, 3))
def test_sympy_expands_single_products(drawn, ell):
    rows, k = drawn
    assume(rows[0])
    assert_sympy_agrees(certify.prove(HypothesisClass.from_labels(rows, k), ell), ell)


@settings(max_examples=6)
@given(tight_classes())
def test_sympy_expands_sums_of_terms(drawn):
    H, ell = drawn
    assume(len(H) < 100)
    certificate = certify.prove(H, ell)
    assume(has_sums(certificate))
    assert_sympy_agrees(certificate, ell)


@settings(max_examples=20)
@given(classes(max_n=3, max_rows=16), st.integers(1, 2), st.sampled_from([4, 5]))
def test_galois_finds_that_the_allowed_monomials_have_full_rank(drawn, ell, order):
    rows, k = drawn
    assume(rows[0])
    d = certify.prove(HypothesisClass.from_labels(rows, k), ell, field=order).claim("sauer")["degree"]
    F = galois.GF(order)
    exponents = np.array(allowed_exponents(len(rows[0]), k, ell, d))
    matrix = np.multiply.reduce(F(rows)[:, None, :] ** exponents[None, :, :], axis=2)
    assert np.linalg.matrix_rank(matrix) == len(rows)


@given(classes(), st.integers(1, 2))
def test_too_low_a_degree_yields_a_larger_pseudo_cube_or_a_valid_proof(drawn, ell):
    rows, k = drawn
    H = HypothesisClass.from_labels(np.array(rows, int), k)
    for degree in range(ds_dimension(rows, ell)):
        try:
            claim = sauer_claim(H, ell, degree, Field())
        except PseudoCubeFound as found:
            coordinates = found.coordinates
        else:
            assert certify.Certificate(H, [claim]).verdict
            continue
        assert len(coordinates) > degree
        assert contains_pseudo_cube(projection(rows, coordinates), ell)


def test_no_single_product_serves_warmuths_first_row():
    assert len(steps_of(certify.prove(families.warmuth()))[0]["terms"]) > 1


@given(classes(max_n=3, max_k=7, max_rows=60), st.integers(1, 2))
def test_columns_taken_whole_give_valid_proofs(drawn, ell):
    rows, k = drawn
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(separators, "PATIENCE", -(10**9))
        patch.setattr(separators, "MANY_LABELS", 0)
        certificate = certify.prove(HypothesisClass.from_labels(np.array(rows, int), k), ell)
    assert certificate.claim("sauer")["degree"] == ds_dimension(rows, ell)
    assert_peeling_order(certificate, ell)
