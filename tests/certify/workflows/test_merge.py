"""`certify merge` and `certify profile -o`: one certificate with many claims."""

from pathlib import Path

import pytest

import certify
import checker
from certify import InputError, families


def values(path):
    verdict = checker.check(path)
    assert verdict
    return [(claim["kind"], claim.get("value", claim.get("degree"))) for claim in verdict.claims]


def test_the_claims_are_joined_and_a_shared_one_is_kept_once(shell):
    shell("make torus -o torus.csv")
    shell("dimension torus.csv --kind natarajan -o a.json")
    shell("dimension torus.csv -o b.json")
    shell("prove torus.csv -o c.json")
    shell("merge a.json b.json c.json -o a.json")
    assert values("a.json") == [
        ("natarajan-at-least", 1),
        ("natarajan-at-most", 1),
        ("ds-at-least", 3),
        ("ds-at-most", 3),
        ("sauer", 3),
    ]


@pytest.mark.parametrize(
    ("other", "message"),
    [([["a"], ["b"], ["c"]], "different classes"), ([["x"], ["y"]], "different names")],
)
def test_certificates_about_different_things_are_refused(other, message):
    ours = certify.prove([["a"], ["b"]])
    assert certify.merge(ours, certify.prove([[0], [1]])).hypotheses.label_names == (("a", "b"),)
    with pytest.raises(InputError, match=message):
        certify.merge(ours, certify.prove(other))


def test_a_forged_part_is_named_and_nothing_is_written(shell):
    certify.prove(families.hexagon()).save("good.json")
    Path("bad.json").write_text(Path("good.json").read_text().replace('"degree": 2', '"degree": 1'))
    assert "bad.json is REJECTED" in shell("merge good.json bad.json -o out.json", status=1).stderr
    assert not Path("out.json").exists()


def test_a_profile_certifies_all_that_it_can(shell):
    shell("make hexagon -o hexagon.csv")
    shell("profile hexagon.csv -o all.json")
    dimensions = {"ds": 2, "natarajan": 1, "exponential": 2, "graph": 2}
    dimensions |= {"teaching": 2, "recursive-teaching": 2, "littlestone": 2}
    bounds = {f"{kind}-at-{side}": d for kind, d in dimensions.items() for side in ("least", "most")}
    assert dict(values("all.json")) == bounds | {"sauer": 2, "density": "1"}
    shell("profile lists.csv --lists -o lists.json")
    assert dict(values("lists.json"))["list-ds-at-most"] == 2
