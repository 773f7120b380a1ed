"""What the table of kinds hands to its users."""

from checker.kinds import claim_kinds
from checker.records import ClaimKind, ClassKind
from tests.checker.core.building import corner, verified


def test_a_method_picks_its_own_check_and_an_unknown_one_the_first():
    checks = {None: min, "second": max}
    table = ClassKind(dict, [ClaimKind("a", check, "", method=name) for name, check in checks.items()], str)
    assert table.check_for({"kind": "a", "proof": {"method": "second"}}) is max
    assert table.check_for({"kind": "a", "proof": {"method": "third"}}) is min


def test_an_upper_bound_on_the_ds_dimension_has_a_query():
    verdict = verified(corner())
    query = claim_kinds()["ds-at-most"].query(verdict.hypotheses, verdict.claims[2])
    assert "(check-sat)" in query.text()
