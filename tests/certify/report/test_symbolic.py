from math import prod

import galois
import numpy as np
import pytest
import sympy

import certify
from certify import Certificate, HypothesisClass, InputError
from certify.sauer import symbolic


def ordered_rows(certificate):
    return certificate.hypotheses.rows[[row for row, _ in certificate.peeling_order()]].tolist()


@pytest.mark.parametrize(
    "name",
    ["valid-warmuth", "valid-rationals", "valid-low-indicator", "valid-no-coordinates", "valid-one-label"],
)
def test_over_the_rationals_the_polynomials_give_the_matrix(sample, name):
    certificate = sample(name)
    x, claim, matrix = certificate.variables(), certificate.claims[0], certificate.matrix()
    points = [dict(zip(x, map(sympy.Integer, row), strict=True)) for row in ordered_rows(certificate)]
    factored, expanded = certificate.polynomials(), certificate.polynomials(expand=True)
    assert matrix == sympy.Matrix([[Q.xreplace(point) for point in points] for Q in factored])
    assert matrix.is_lower
    assert set(matrix.diagonal()) == {1}
    assert list(map(sympy.expand, factored)) == expanded
    for exponents in (e for Q in expanded if x for e in sympy.Poly(Q, *x).monoms()):
        assert max(exponents) < certificate.hypotheses.alphabet_size
        assert sum(e >= claim["list_size"] for e in exponents) <= claim["degree"]


@pytest.mark.parametrize(("name", "order"), [("valid-gf5", 5), ("valid-gf8", 8), ("valid-gf9", 9)])
def test_over_a_finite_field_the_polynomials_give_the_matrix(sample, name, order):
    certificate, matrix = sample(name), sample(name).matrix()
    F, rows = type(matrix), ordered_rows(certificate)
    assert isinstance(matrix, galois.FieldArray)
    assert F.order == order
    assert np.array_equal(np.triu(np.asarray(matrix)), np.eye(len(rows)))
    symbols = dict(zip(certificate.variables(), F(rows).T, strict=True))

    def evaluate(part):
        if part.is_Integer:
            return F(int(part) % F.characteristic)
        if part.is_Symbol:
            return F(F.characteristic) if part.name == "α" else symbols[part]
        if part.is_Pow:
            return evaluate(part.base) ** int(part.exp)
        first, *others = map(evaluate, part.args)
        return sum(others, start=first) if part.is_Add else prod(others, start=first)

    steps = range(1, len(rows) + 1, 4)
    for expand in (False, True):
        for t, Q in zip(steps, certificate.polynomials(steps, expand=expand), strict=True):
            assert np.array_equal(evaluate(Q) + F.Zeros(len(rows)), matrix[t - 1])


def test_the_modulus_is_the_certificate_s_own():
    """In GF(9) with α² = -1, the label 3 is α and 6 is 2α. So x/α is 2 at the label 6 and -α at 1."""
    H = HypothesisClass.from_labels([[0], [1], [3], [6]], 9)
    terms = [[[0, 1]], [[0, 6]], [[0, 3, [0]]], []]
    steps = [
        {"row": u, "direction": None, "terms": [["1", Q]]} for u, Q in zip([1, 3, 2, 0], terms, strict=True)
    ]
    field = {"characteristic": 3, "modulus": [1, 0, 1]}
    claim = {"kind": "sauer", "list_size": 1, "degree": 1, "field": field, "proof": {"steps": steps}}
    assert Certificate(H, [claim]).matrix()[2].tolist() == [6, 2, 1, 0]


def test_steps_and_claims_can_be_chosen(sample):
    certificate = sample("hostile")
    assert certificate.matrix("2,5", claim=3) == certificate.matrix(claim=3).extract([1, 4], [1, 4])
    assert certificate.polynomials([5]) == certificate.polynomials(claim=0)[4:5]
    assert [direction for _, direction in certificate.peeling_order(claim=3)] == [
        step["direction"] for step in certificate.claims[3]["proof"]["steps"]
    ]
    with pytest.raises(InputError, match="no sauer claim at 1"):
        certificate.polynomials(claim=1)
    with pytest.raises(InputError, match="no sauer claim"):
        sample("list-predictors").matrix()


def test_symbols_are_distinct_identifiers():
    names = ["cap-shape", "größe", "a b", "a_b", "", "7", "x0", "lambda", "α", "$\\evil{}"]
    certificate = certify.prove(HypothesisClass.from_labels([[0] * 10], 1, names))
    expected = ["cap_shape", "größe", *(f"x{j}" for j in range(2, 9)), "evil"]
    assert [symbol.name for symbol in certificate.variables()] == expected


def test_a_huge_alphabet_has_a_matrix_but_no_written_indicator(sample):
    assert sample("valid-huge-alphabet").matrix().shape == (3, 3)
    with pytest.raises(InputError, match="degree 9,007,199,254,740,990"):
        sample("valid-huge-alphabet").polynomials()


@pytest.mark.parametrize(
    ("limit", "size", "expand"),
    [
        ("MAX_DEGREE", 1, True),
        ("MAX_MONOMIALS", 2, True),
        ("MAX_MONOMIALS_IN_ALL", 4, True),
        ("MAX_MATRIX", 3, False),
    ],
)
def test_each_limit_holds_at_its_value(sample, monkeypatch, limit, size, expand):
    certificate = sample("valid-names")  # x0, 1 - x1 and 1
    ask = (lambda: certificate.polynomials(expand=True)) if expand else certificate.matrix
    monkeypatch.setattr(symbolic, limit, size)
    assert len(ask()) in (3, 9)
    monkeypatch.setattr(symbolic, limit, size - 1)
    with pytest.raises(InputError, match=f"limit of {size - 1}"):
        ask()
