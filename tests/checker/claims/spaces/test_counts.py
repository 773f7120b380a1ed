"""The counts and their gadgets, against the words of docs/spaces.md and docs/formula.md."""

import math
from itertools import product

import pytest

from checker.claims.spaces.conditions import Conditions
from checker.claims.spaces.counts import Counts, Lemma, read_counts, rest, slice_at
from checker.claims.spaces.formula import H, count_slices
from checker.claims.spaces.gadgets import Formula
from checker.claims.spaces.space import Box
from checker.claims.spaces.variables import ClassFormula
from checker.core.compute.work import Work

WORDS = [(5, 0, 7, 1), (6, 1, 8, 2), (4, 2, 9, 3)]


def box(*alphabets):
    return Box({"kind": "box", "alphabets": list(alphabets)})


def test_a_slice_and_its_rest_have_their_labels_renamed():
    assert slice_at(WORDS, 1, 1) == [(6, 0, 8, 2)]
    assert rest(WORDS, 1, 1) == [(5, 0, 7, 1), (4, 1, 9, 3)]


@pytest.mark.parametrize(
    ("size", "slices", "rests", "least", "most"),
    [
        (2, None, None, 0, 2),  # a negative difference counts as 0
        (7, None, None, 1, 3),
        (7, [0, [0, 1]], None, 1, 2),
        (9, None, [1, [0, 1]], 5, 0),  # and so it does here
    ],
)
def test_the_two_numbers_of_each_label(size, slices, rests, least, most):
    lemmas, conditions = [Lemma(box(1, 3), 2), Lemma(box(2, 3), 4)], Conditions(box(3, 3), 1, least_rows=size)
    [counts] = read_counts([[0, [slices] * 3, [rests] * 3]], conditions, lemmas, Work(math.inf))
    assert (counts.least, counts.most) == ([least] * 3, [most] * 3)


def test_either_reason_leaves_no_size():
    cases = [([2, 0], [1, 5]), ([0, 0], [1, 1]), ([1, 1], [1, 2])]
    assert [Counts(0, 3, 3, least, most).leave_no_size() for least, most in cases] == [True, True, False]


def test_the_clauses_of_a_sum_are_those_of_the_format():
    F, A, B = Formula(Work(math.inf)), [100, 102], [200, 202]
    U, expected = F.sum(A, B, 3), []
    for i, j in product(range(3), repeat=2):
        if i + j < 3:
            expected.append((U[i + j] + 1, *[X[t] for X, t in ((A, i), (B, j)) if t < 2]))
        if i + j > 0:
            expected.append((U[min(i + j, 3) - 1], *[X[t - 1] + 1 for X, t in ((A, i), (B, j)) if t]))
    assert (len(U), F.clauses) == (3, expected)


def test_the_total_of_the_slices_is_counted_to_one_past_its_limit():
    words = list(product(range(2), range(3)))
    F, expected = ClassFormula(words, Work(math.inf)), ClassFormula(words, Work(math.inf))
    count_slices(F, Counts(0, 2, 3, [0, 0], [3, 3]))
    members, sizes = list(expected.members(H).values()), []
    for literals in members[:3], members[3:]:
        sizes.append(expected.tally(literals, 4))
        expected.between(sizes[-1], 0, 3)
    expected.between(expected.sum(*sizes, 4), 2, 3)
    assert F.clauses == expected.clauses
