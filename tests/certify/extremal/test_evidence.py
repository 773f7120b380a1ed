"""The claims that a class meets its conditions, where a bound is not the dimension itself."""

from hypothesis import example, given, settings

from certify import Certificate, HypothesisClass, Space
from certify.extremal.evidence import evidence
from certify.extremal.question import Question
from tests.all_classes import MEASURES, measures
from tests.shattering import classes_with_twins


@settings(max_examples=25)
@given(classes_with_twins(max_n=3, max_rows=20))
@example(([(0, 0, 0, 0), (1, 0, 0, 0), (2, 1, 1, 1)], 3))  # more coordinates than bounds need, but for twins
def test_exactly_the_true_bounds_get_a_verified_claim(drawn):
    rows, k = drawn
    H, n, measured = HypothesisClass.from_labels(rows, k), len(rows[0]), measures(rows, 1)
    claims = []
    for measure in MEASURES[1:]:
        for value in range(n + 1):
            below = evidence(H, Question.asked(Space(k, n), 1, {measure: value}, {}))
            above = evidence(H, Question.asked(Space(k, n), 1, {}, {measure: value + 1}))
            met, broken = (below, above) if measured[measure] <= value else (above, below)
            [claim] = met.claims.values()
            assert (claim["value"], "dimension is at" in broken) == (value + (met is above), True)
            claims.append(claim)
    assert Certificate(H, claims).verdict
