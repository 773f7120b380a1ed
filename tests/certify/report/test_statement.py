"""A report says what the claims prove, and no more."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import certify
from certify import Certificate, NotVerifiedError, families
from certify.report.kinds import KINDS, SPACE
from checker.kinds import claim_kinds
from checker.words import claim_in_words
from tests.brute_force import allowed_exponents, classes, ds_dimension


def words(certificate, **options):
    return " ".join(certificate.render(**options).split())


def only(certificate, *indices):
    return Certificate(certificate.hypotheses, [certificate.claims[i] for i in indices])


@given(classes(max_n=3, max_rows=15), st.integers(1, 3))
def test_the_numbers_agree_with_brute_force(case, ell):
    rows, k = case
    d = ds_dimension(rows, ell)
    bound = len(allowed_exponents(len(rows[0]), k, ell, d))
    text = words(certify.prove(certify.HypothesisClass.from_labels(rows, k), ell))
    assert f"The {ell}-DS dimension is exactly {d} (claims 1 and 2)." in text
    assert f"The size, {len(rows)}, is at most the DS bound for ℓ = {ell} and d = {d}: {bound}." in text
    assert ("The class is maximum" in text) == (len(rows) == bound) == ("is not maximum" not in text)
    assert "What is not proved" not in text
    assert ("Forests, for" in text) == (ell == 1 and d == 1)
    assert ("Vertex peeling" in text) == (len(rows[0]) == 2 and d <= 1)


@pytest.mark.parametrize(
    ("indices", "said", "unsaid"),
    [
        (
            [0],
            ["sauer claim alone does not bound", "do not prove the optimal"],
            ["holds", "exactly", "maximum"],
        ),
        ([0, 1], ["Sauer lemma holds", "may be larger than 1"], ["exactly", "maximum", "Forests"]),
        ([0, 2], ["do not prove the optimal", "may be smaller than 1"], ["holds", "exactly", "maximum"]),
        ([1, 2], ["exactly 1", "no sauer claim", "is maximum"], ["holds", "Q_1"]),
    ],
)
def test_missing_claims_are_pointed_out(sample, indices, said, unsaid):
    text = words(only(sample("valid-corner"), *indices))
    assert [phrase for phrase in said if phrase not in text] == []
    assert [phrase for phrase in unsaid if phrase in text] == []


def test_claims_for_different_list_sizes_are_not_combined():
    H = families.extremal(3, 3, 2, 1)
    one, two = certify.prove(H, 1), certify.prove(H, 2)
    text = words(Certificate(H, [two.claims[0], one.claims[1]]))
    assert "no claim here shows that the 2-DS dimension is at least 1" in text
    assert "Sauer lemma holds" not in text


def test_the_best_of_several_claims_counts():
    certificate = certify.prove(families.warmuth())
    weak = {"kind": "ds-at-least", "list_size": 1, "value": 0, "proof": {"coordinates": [], "rows": [0]}}
    loose = {"kind": "ds-at-most", "list_size": 1, "value": 5, "proof": {"tree": []}}
    H, claims = certificate.hypotheses, list(certificate.claims)
    assert "is exactly 2 (" in words(Certificate(H, [weak, loose, *claims]))
    assert "is at least 2 and at most 5" in words(Certificate(H, [weak, claims[1], loose]))


def test_a_huge_bound_is_rounded(sample):
    digits = str((2**53 - 2) ** 1000 // 10**15950)
    assert f"about {int(digits) / 10**4:.3f} × 10^15954" in words(sample("huge-bound"))


def test_every_kind_of_claim_is_explained_and_sampled(every_sample):
    known = set(claim_kinds())
    assert set(KINDS) == known == {c["kind"] for sample in every_sample.values() for c in sample.claims}


def test_the_dimensions_of_the_hexagon(sample):
    text = words(sample("every-kind"))
    for name, value in [("1-DS", 2), ("1-Natarajan", 1), ("1-exponential", 2), ("graph", 2)]:
        assert f"The {name} dimension is exactly {value} (" in text
    assert "the whole class has density 1" in text


def test_a_list_class_may_repeat_a_point_in_its_graph_dimension():
    C = certify.model.list_classes.ListClass.from_labels([[[0, 1]], [[0, 2]], [[1, 2]], [[2, 3]]])
    weak = {"kind": "graph-at-least", "value": 1, "proof": {"coordinates": [0], "pivot": [0]}}
    text = words(Certificate(C, [weak]))
    assert "it may be larger than 1" in text
    assert "0 yes: {0, 1}" in text
    with pytest.raises(certify.InputError, match="single labels"):
        Certificate(C, [weak]).render(argument="forests")


def test_an_unverified_certificate_shows_nothing(sample):
    corner = sample("valid-corner")
    false = Certificate(corner.hypotheses, [corner.claims[0] | {"degree": 0}])
    for way in (false.render, false.polynomials, false.matrix, false.peeling_order):
        with pytest.raises(NotVerifiedError, match="REJECTED"):
            way()
    assert "not verified" in false._repr_html_()
    assert "VERIFIED" not in false._repr_html_()


def test_each_statement_is_the_one_that_the_checker_verified(every_sample):
    for claim in (claim for sample in every_sample.values() for claim in sample.verdict.claims):
        plain = re.sub(
            r"[${}]|(?<=\d),(?=\d)", "", KINDS[claim["kind"]].statement(claim | {SPACE: ""})
        ).replace("on H", "on the class")
        if "classes" in claim:
            assert f" {len(claim['classes'])} " in plain
        elif "at_most" not in claim:
            assert plain == claim_in_words(claim)
        else:  # worded otherwise, with the same bounds
            bounds = (
                re.findall(r"at (?:most|least) \d+|has size \d+", s) for s in (plain, claim_in_words(claim))
            )
            assert sorted(next(bounds)) == sorted(next(bounds))


def test_a_largest_class_is_shown_with_its_proofs_and_what_rests_on_the_certificate(every_sample):
    certificate = every_sample["largest-natarajan"]
    text, claim = words(certificate), certificate.claims[0]
    assert f"the 1-Natarajan dimension is at most 1 has size {claim['value']} (claim 0)" in text
    assert all(f" {u} {tuple(row)}" in text for u, row in enumerate(claim["proof"]["rows"]))
    assert f"at least {claim['value'] + 1} rows. This part rests wholly on the certificate" in text
    with pytest.raises(certify.InputError, match="needs a class"):
        certificate.render(argument="forests")


@pytest.mark.parametrize(
    ("choice", "shown"),
    [("natarajan, DS", [4, 5, 1, 2]), ("sauer", [0]), ([3, "graph-at-most", 3], [3, 9]), (2, [2])],
)
def test_the_author_chooses_the_claims(sample, choice, shown):
    text = sample("every-kind").render(claims=choice)
    assert re.findall(r"^Claim (\d+):", text, re.MULTILINE) == list(map(str, shown))


def test_nothing_is_concluded_from_a_claim_that_is_not_shown(sample):
    text = words(sample("valid-corner"), claims="ds-at-least")
    assert "may be larger than 1" in text
    assert "exactly" not in text


def test_the_groups_of_a_pseudo_cube_are_its_neighbours(stored):
    torus = stored("torus")
    rows, text = torus.hypotheses.rows.tolist(), words(torus, claims="ds")
    lines = re.findall(r"x_(\d) ((?:\{\d+, \d+\} )+)", text)
    assert [j for j, _ in lines] == ["0", "1", "2"]
    for j, groups in lines:
        pairs = [tuple(map(int, pair)) for pair in re.findall(r"(\d+), (\d+)", groups)]
        assert sorted(u for pair in pairs for u in pair) == list(range(54))
        assert all([i for i in range(3) if rows[u][i] != rows[v][i]] == [int(j)] for u, v in pairs)
