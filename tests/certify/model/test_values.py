"""Classes are values, and a certificate cannot be changed under its verdict."""

import copy
import json
import pickle
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certify
import checker
from certify import Certificate, HypothesisClass, ListClass, SetFamily

WORDS = list(product(range(2), repeat=3))
binary_classes = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6)


def family(rows):
    return SetFamily.from_pairs(*np.nonzero(rows), (len(rows), 3))


def table(rows):
    return HypothesisClass.from_labels(rows, 2)


@given(binary_classes, binary_classes, st.sampled_from([table, family]), st.sampled_from([table, family]))
def test_a_class_behaves_as_the_set_of_its_rows(ours, theirs, first, second):
    H, G = first(ours), second(theirs)
    assert list(H) == sorted(set(ours)) == list(map(tuple, H.rows.tolist()))
    assert [word in H for word in WORDS] == [word in ours for word in WORDS]
    assert (H == G) == (set(ours) == set(theirs))
    assert {H: "found"}[second(ours[::-1])] == "found"


def test_k_and_the_shape_tell_classes_apart_and_names_do_not():
    H = HypothesisClass.from_labels([[0, 1]])
    assert HypothesisClass.from_labels([[0, 1]], 2, ["p", "q"]) == H
    assert HypothesisClass.from_labels([[0, 1]], 3) != H
    assert HypothesisClass.from_labels([[0], [1]]) != H
    assert ListClass.from_labels([[[0], [1]]]) != H


@pytest.mark.parametrize("make", [table, family])
@pytest.mark.parametrize("stranger", [None, 0, "001", (0, 0), (0, 0, 1, 0), (0, 0, 257), (0, 0, "1")])
def test_what_is_no_row_is_not_in_a_class(make, stranger):
    H = make([(0, 0, 1)])
    assert np.array([0, 0, 1]) in H
    assert stranger not in H


def test_list_predictors_are_values():
    C = ListClass.from_labels([[{1, 0}, {2}]])
    assert {C} == {ListClass.from_labels([[[0, 1], [2, 2]]])}
    assert list(C) == [((0, 1), (2,))]
    assert [{0, 1}, {2}] in C
    assert [{0}, {2}] not in C


@pytest.mark.parametrize(
    "change",
    [
        lambda c: c.claims[0].__setitem__("degree", 0),
        lambda c: c.claims[0].update(degree=0),
        lambda c: c.claims[0]["proof"]["steps"].pop(),
        lambda c: c.claims.clear(),
        lambda c: c.claim("ds-at-most").__delitem__("value"),
        lambda c: c.statements[0].__setitem__("degree", 0),
        lambda c: setattr(c, "claims", []),
        lambda c: setattr(c, "data", b""),
    ],
)
def test_claims_cannot_be_changed(change):
    certificate = certify.prove([[0, 0], [0, 1], [1, 0]])
    with pytest.raises((TypeError, AttributeError)):
        change(certificate)
    assert certificate.claims == json.loads(certificate.data)["claims"]


def test_a_certificate_keeps_nothing_that_its_maker_can_change():
    proved = certify.prove([[0, 0], [0, 1], [1, 0]])
    claims = copy.deepcopy(proved.claims)
    certificate = Certificate(proved.hypotheses, claims)
    claims[0]["degree"] = 0
    certificate.verdict.claims[0]["degree"] = 0
    assert certificate.claims[0]["degree"] == certificate.verdict.claims[0]["degree"] == 1
    assert certificate == proved == pickle.loads(pickle.dumps(proved))
    assert not Certificate(proved.hypotheses, claims).verdict
    assert checker.check_bytes(certificate.data)
