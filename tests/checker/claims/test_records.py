"""What the table of kinds hands to its users."""

from checker.kinds import claim_kinds
from tests.checker.core.building import corner, verified


def test_an_upper_bound_on_the_ds_dimension_has_a_query():
    verdict = verified(corner())
    query = claim_kinds()["ds-at-most"].query(verdict.hypotheses, verdict.claims[2])
    assert "(check-sat)" in query.text()
