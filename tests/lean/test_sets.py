"""Families of sets: the two checkers agree on true and false trees, and on edits of them."""

import json
import random
from collections import Counter

import checker
from tests.checker.claims.test_sets import SQUARE, at_least, branches, family, full_tree, random_sets
from tests.checker.core.building import LARGEST, changed, encoded
from tests.fuzzing import edits, seeds

RULES = [
    "the points of each set",
    "the sets are not in",
    "neighbours in direction",
    "same projection",
    "the tree goes on",
    "is not a candidate",
    "a leaf in a tree of branches",
    "candidates left",
]


def statuses(check_all, files):
    """Python's verdicts, counted, and all that Lean said. The two must agree."""
    verdicts, reports = list(map(checker.check_bytes, files)), check_all(files)
    for data, verdict, report in zip(files, verdicts, reports, strict=True):
        assert report.split()[0] == verdict.status, (report, verdict.reason, data)
        assert not verdict or f"class {verdict.class_sha256}" in report
    return Counter(verdict.status for verdict in verdicts), "".join(reports)


def test_full_trees_for_true_and_false_bounds(check_all):
    rng, files = random.Random(0), []
    for _ in range(60):
        sets = random_sets(rng, 7)
        first = {tuple(j in points for points in sets): j for j in reversed(range(7))}
        order = rng.sample([*first.values()], len(first))
        files += [family(sets, branches(d, full_tree([sets], order, d + 1)), n=7) for d in range(6)]
    counts, _ = statuses(check_all, list(map(encoded, files)))
    assert min(counts["VERIFIED"], counts["REJECTED"]) >= 100


def test_edits(check_all):
    rng = random.Random(1)
    files = [json.loads(seeds.sets_certificate(rng)) for _ in range(40)]
    valid = [encoded(part) for file in files for part in seeds.one_claim_each(file)]
    counts, said = statuses(check_all, valid + [edits.edited(rng, data) for data in valid * 12])
    assert counts["VERIFIED"] > len(valid)
    assert [rule for rule in RULES if rule not in said] == []


def test_the_corners_of_the_format(check_all):
    square = family(SQUARE, branches(2, []), names={"coordinates": ["a", "b"]})
    files = [
        square,
        family([[], [LARGEST - 1]], at_least([LARGEST - 1], [0, 1]), branches(LARGEST, [])),
        family(SQUARE, branches(0, [], ell=LARGEST)),
        family(SQUARE, branches(1, [[1, [[0, []]]]])),
        changed(square, "class.names", {"labels": [[], []]}),
        changed(square, "class.alphabet_size", 2),
        changed(square, "claims.0.proof.method", ...),
        changed(square, "claims.0.proof.method", "other"),
        changed(square, "claims.0.kind", "natarajan-at-most"),
    ]
    counts, said = statuses(check_all, list(map(encoded, files)))
    assert counts == {"VERIFIED": 3, "REJECTED": 4, "UNDECIDED": 2}
    assert "a set of the full size" in said
