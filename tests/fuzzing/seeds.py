"""Valid certificates of one claim each, for small random classes, as starting points for edits."""

from itertools import product
from unittest.mock import patch

import certify
from certify.dimensions import trees
from certify.dimensions.prover import Effort
from certify.families import random_maximal, warmuth
from certify.measures.table import measures_of_labels
from certify.model.classes import SetFamily
from certify.model.list_classes import ListClass
from certify.running.runner import Runner
from tests import teaching
from tests.conftest import ROOT

SPACES = ROOT / "tests" / "gate" / "frozen-spaces"
METHODS = SPACES.with_name("frozen-methods")


def random_rows(rng, most):
    n, k = rng.choice(
        [(1, 3), (2, 3), (2, 4), (2, 5), (3, 2), (3, 3), (3, 3), (3, 4), (4, 2), (4, 3), (5, 2)]
    )
    cube = list(product(range(k), repeat=n))
    rows = rng.sample(cube, rng.randint(1, min(len(cube), most)))
    if rng.random() < 0.2:
        rows = [(*row, k - 1 - row[0]) for row in rows]  # twins
    return rows, k


def core_certificate(rng, field="Q"):
    ell, (rows, k) = rng.choice([1, 1, 2]), random_rows(rng, 20)
    if rng.random() < 0.15:  # these need sums of terms, and the second needs fractions
        H, ell = rng.choice([(warmuth(), 1), (random_maximal(3, 4, 2, 1, rng.randrange(99)), 2)])
        rows, k = H.rows, H.alphabet_size
    return certify.prove(rows, ell, field=field, alphabet_size=k, workers=1).data


def further_certificate(rng):
    kind = rng.choice(["natarajan", "natarajan", "exponential", "graph", "density", "lists", "lists"])
    ell, (rows, k) = rng.choice([1, 1, 2]), random_rows(rng, 9 if kind in ("density", "lists") else 16)
    if kind == "density":
        return certify.orient(rows, ell).certificate.data
    if kind == "lists":
        lists = [
            [rng.sample(range(k), rng.choice([0, 1, 1, ell, ell, ell])) for _ in row[:3]] for row in rows
        ]
        rows, kind = ListClass.from_labels(lists, k), rng.choice(["ds", "ds", "graph", "graph-distinct"])
    return certify.dimension(rows, ell, kind=kind, certificate=True, workers=1).certificate.data


def teaching_certificate(rng):
    """Both bounds on one of the measures that are not about shattered sets."""
    measure = measures_of_labels()[rng.choice(["teaching", "recursive-teaching", "littlestone", "density"])]
    H, ell = (
        certify.as_class(teaching.random_rows(rng, 9 if measure.is_fractional else 24)),
        rng.choice([1, 1, 2]),
    )
    prover = measure.prover(H, ell)
    bounds = prover.settle(Effort(Runner()), proving=True)
    return certify.Certificate(H, measure.claims(prover, ell, bounds)).data


def random_family(rng):
    n, share = rng.randint(2, 7), rng.choice([0.2, 0.5, 0.5, 0.8])
    sets = [[j for j in range(n) if rng.random() < share] for _ in range(rng.randint(1, 40))]
    if rng.random() < 0.4:  # a twin of point 0, and its complement
        sets, n = [[*points, n + (0 not in points)] for points in sets], n + 2
    return SetFamily.from_lists(sets, n)


def sets_certificate(rng):
    family, ell = random_family(rng), rng.choice([1] * 7 + [2])
    return certify.dimension(family, ell, certificate=True, form="sets", workers=1).certificate.data


def space_certificate(rng):
    return rng.choice(sorted(SPACES.glob("*-*.json"))).read_bytes()


def method_certificate(rng):
    """A proof by `branches`, `merged-branches` or `changes`."""
    if rng.random() < 0.7:
        with patch.object(trees, "MOST_WITH_LEAVES", 0):
            return rng.choice([core_certificate, further_certificate])(rng)
    return rng.choice(sorted(set(METHODS.glob("*.json")) - {METHODS / "manifest.json"})).read_bytes()


def one_claim_each(file):
    return [file | {"claims": [claim]} for claim in file["claims"]]
