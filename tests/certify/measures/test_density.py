"""The density as a measure with a claim from each side."""

import random
from fractions import Fraction

import certify
from certify.dimensions.prover import Effort
from certify.measures.density import DENSITY
from certify.running.runner import Runner
from tests.fuzzing.truth import max_density
from tests.teaching import random_rows

EFFORT = Effort(Runner())
CORNER = certify.as_class([[0, 0], [0, 1], [1, 0]])


def test_exactly_the_true_bounds_get_a_proof():
    rng, tiny = random.Random(0), Fraction(1, 10**12)
    for _ in range(40):
        H, ell = certify.as_class(random_rows(rng, 9)), rng.choice([1, 1, 2])
        exact = max_density(list(H), ell)
        assert DENSITY.prover(H, ell).settle(EFFORT, proving=False).lower == exact
        for value in {Fraction(0), Fraction(2, 3), Fraction(1), exact, exact + tiny, max(exact - tiny, 0)}:
            claims = [DENSITY.at_least(H, ell, value, EFFORT), DENSITY.at_most(H, ell, value, EFFORT)]
            assert [claim is not None for claim in claims] == [exact >= value, exact <= value]
            assert certify.Certificate(H, list(filter(None, claims))).verdict


def test_a_report_compares_fractions_by_their_value():
    lower = [DENSITY.at_least(CORNER, 1, Fraction(value), EFFORT) for value in ("1/10", "2/3", "3/100")]
    upper = [DENSITY.at_most(CORNER, 1, Fraction(value), EFFORT) for value in ("1", "7/10")]
    text = " ".join(certify.Certificate(CORNER, lower + upper).render("text").split())
    assert "The maximum 1-density is at least 2/3 and at most 7/10" in text
