"""The argument that a report gives for a Natarajan upper bound is complete and true."""

import random
import re
from collections import Counter
from itertools import combinations, product

import certify
from certify import Certificate, HypothesisClass, families
from certify.arguments.cube_sides import partial_cubes, patterns_left
from certify.report.sections.cases import leaves


def upper_bound(H, ell=1):
    certificate = certify.dimension(H, kind="natarajan", list_size=ell, certificate=True).certificate
    return certificate.claim("natarajan-at-most"), " ".join(certificate.render().split())


def every_partial_cube(patterns, side):
    n, found = len(next(iter(patterns))), []
    for depth in range(1, n + 1):
        for sides in product(*(combinations(sorted({p[i] for p in patterns}), side) for i in range(depth))):
            common = set.intersection(
                *({p[depth:] for p in patterns if p[:depth] == q} for q in product(*sides))
            )
            if len(common) >= side ** (n - depth):
                found.append((list(map(list, sides)), len(common)))
    return sorted(found)


def test_the_torus_is_proved_on_the_page(stored):
    torus = stored("torus-natarajan")
    text, rows = " ".join(torus.render().split()), torus.hypotheses.rows.tolist()
    cases = re.findall(r"On x_(\d), x_(\d): (.*?)\. No 2 of these sets have 2 members in common", text)
    assert [(int(i), int(j)) for i, j, _ in cases] == list(combinations(range(3), 2))
    for i, j, written in cases:
        sets = {int(a): eval(members) for a, members in re.findall(r"S\((\d)\) = (\{.*?\})", written)}
        assert {(a, b) for a in sets for b in sets[a]} == {(row[int(i)], row[int(j)]) for row in rows}
        assert all(len(A & B) < 2 for A, B in combinations(sets.values(), 2))
    assert "rests on the certificate" not in text


def test_the_choices_of_sides_are_all_there_are():
    listed = Counter()
    samples = [
        (random.Random(seed).sample(list(product(range(k), repeat=n)), m), ell)
        for (n, k, m, ell), seed in product([(3, 4, 30, 1), (3, 5, 90, 2), (4, 4, 110, 1)], range(8))
    ]
    for rows, ell in samples:
        H = HypothesisClass.from_labels(rows)
        claim, text = upper_bound(H, ell)
        for U, labels in leaves(claim["proof"]["tree"]):
            patterns = patterns_left(H, U, claim["value"] + 1, ell)
            assert bool(patterns) == (labels is not None)
            if labels:
                found = sorted(partial_cubes(patterns, labels, ell))
                assert found == every_partial_cube(patterns, ell + 1)
                assert all(len(sides) < len(U) for sides, _ in found)
                listed.update((ell, len(sides)) for sides, _ in found)
        assert "rests on the certificate" in text or "discard" not in text
    assert listed.keys() >= {(1, 1), (2, 1)}


def test_a_square_times_a_hexagon_gets_two_sides_and_no_third():
    rows = [(a, b, *row) for a in (0, 1) for b in (0, 1) for row in families.hexagon().rows.tolist()]
    tree = [[0, [[1, [[2, [{"coordinate": 3, "labels": [0, 1] * 3}]]]]]]]
    claim = {"kind": "natarajan-at-most", "list_size": 1, "value": 3, "proof": {"tree": tree}}
    text = " ".join(Certificate(HypothesisClass.from_labels(rows), [claim]).render().split())
    assert "In common Sides 12 {0, 1} 6 {0, 1} × {0, 1} The rows" in text


def test_a_case_that_is_not_written_out_is_said_to_rest_on_the_certificate(monkeypatch):
    rows = [a + b + c for a, b, c in product(map(tuple, families.hexagon().rows.tolist()), repeat=3)]
    monkeypatch.setattr("certify.report.sections.cubes.MAX_CASES", 1)
    _, text = upper_bound(HypothesisClass.from_labels(rows))
    assert re.search(r"The rest \(.*cases? not shown.*\) rests on the certificate", text)
