"""What the table of kinds hands to its users."""

from checker.kinds import claim_kinds
from tests.checker.core.building import corner, verified


def test_an_upper_bound_on_the_ds_dimension_has_a_query():
    verdict = verified(corner())
    query = claim_kinds()["ds-at-most"].query(verdict.hypotheses, verdict.claims[2])
    assert "(check-sat)" in query.text()


def test_a_measure_has_a_list_size_exactly_if_its_words_have_one():
    for measure in filter(None, (kind.measure for kind in claim_kinds().values())):
        assert measure.has_list_size == ("{list_size}" in measure.words)
        assert "{" not in measure.title
