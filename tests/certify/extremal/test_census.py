"""The census and the loop over all classes, against unpruned searches and published counts."""

import json
import os
import random
from functools import reduce
from itertools import combinations, islice, product
from pathlib import Path

import numpy as np
import pytest

import certify
import checker
from certify import InputError, NotVerifiedError
from certify.extremal import maximum
from tests import boxes
from tests.all_classes import CRAMPED, ROOMY, random_conditions, solutions
from tests.brute_force import allowed_exponents, ds_dimension
from tests.orbits import images


def unpruned(n, k, ell, d):
    words, size = list(product(range(k), repeat=n)), len(allowed_exponents(n, k, ell, d))
    return {frozenset(rows) for rows in combinations(words, size) if ds_dimension(rows, ell) <= d}


def orbits_of(classes, n, k):
    orbits = [set(images(list(H), n, k)) for H in classes]
    assert sum(map(len, orbits)) == len(set().union(*orbits))
    return orbits


@pytest.mark.parametrize(
    ("n", "k", "ell", "d"),
    [(*space, d) for space in ROOMY + CRAMPED for d in range(space[0] + 2)] + [(2, 4, 2, 1), (4, 2, 1, 2)],
)
def test_the_census_is_that_of_an_unpruned_search(n, k, ell, d):
    found, expected = certify.census(n, k, ell, d=d), unpruned(n, k, ell, d)
    assert set().union(*orbits_of(found, n, k)) == expected
    assert found.labelled == len(expected)
    for H, order, certificate in zip(found, found.automorphisms, found.certificates, strict=True):
        assert order == list(images(list(H), n, k)).count(frozenset(H))
        assert H == certificate.hypotheses == certify.canonical_form(H)


def counts(*question):
    n, k = question[:2]
    found = maximum.maximum_classes(*question)
    return len(found), sum(maximum.symmetries(n, k) // order for _, order in found)


def test_known_counts():
    for k, classes in (3, 3), (4, 9), (5, 37):  # the spanning trees of K(k,k)
        assert counts(2, k, 1, 1) == (classes, k ** (2 * k - 2))
    for n, classes in (3, 2), (4, 3), (5, 6), (6, 11), (7, 23):  # the trees with n edges
        assert counts(n, 2, 1, 1) == (classes, 2**n * (n + 1) ** (n - 2))
    assert counts(3, 3, 1, 1) == (29, 23_625)


@pytest.mark.parametrize(("n", "ell"), [(3, 1), (3, 2), (4, 1), (4, 2)])
def test_three_labels_counted_by_their_projections_on_pairs(n, ell):
    """A maximum class of dimension 1 is all the words that its projections on pairs allow."""
    pairs, size = list(unpruned(2, 3, ell, 1)), len(allowed_exponents(n, 3, ell, 1))
    total = 0
    for H in certify.census(n - 1, 3, ell, d=1):
        words = list(product(H, range(3)))
        allowed = [
            np.array([sum(1 << u for u, (r, a) in enumerate(words) if (r[j], a) in pair) for pair in pairs])
            for j in range(n - 1)
        ]
        sizes = np.bitwise_count(reduce(np.bitwise_and.outer, allowed))
        total += int((sizes == size).sum()) * certify.automorphisms(H).labelled
    assert counts(n, 3, ell, 1)[1] == total


@pytest.mark.parametrize(("n", "k", "ell"), ROOMY + CRAMPED)
def test_the_loop_gives_one_class_of_each_orbit(n, k, ell):
    rng = random.Random(n + k + ell)
    for at_most in [
        {},
        {"graph": 1},
        {"exponential": 1},
        *(random_conditions(rng, n, k)[0] for _ in range(5)),
    ]:
        found = list(certify.all_classes(n, k, ell, at_most=at_most))
        assert set().union(*orbits_of(found, n, k)) == set(map(frozenset, solutions(n, k, ell, at_most, {})))
        assert found == sorted(map(certify.canonical_form, found), key=len)


def test_the_loop_counts_the_boolean_functions():
    """Four variables have 402 of them up to permuting and negating the inputs, the empty one included."""
    classes = list(certify.all_classes(4, 2))
    assert (len(classes), sum(certify.automorphisms(H).labelled for H in classes)) == (401, 2**16 - 1)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: certify.census(10**15, 3, d=10**14), "limited to"),
        (lambda: certify.census(9, 2, d=9), "limited to"),
        (lambda: certify.census(3, 4, d=2), "by a sample"),
        (lambda: certify.census(2, 3, d=-1), "d must be"),
        (lambda: certify.all_classes(8, 3), "limited to"),
        (lambda: certify.all_classes(2, 2, at_most={"rank": 1}), "unknown measure"),
    ],
)
def test_refusals(call, reason):
    with pytest.raises(InputError, match=reason):
        call()


def test_a_search_that_outgrows_its_sample_stops(monkeypatch):
    monkeypatch.setattr(maximum, "MAX_CLASSES", 5)
    with pytest.raises(InputError, match="its search holds over 5"):
        maximum.Enumeration(3, 3, 1, 1).run()


def test_a_form_that_is_not_canonical_is_noticed(monkeypatch):
    monkeypatch.setattr(maximum.Labelling, "canonical_rows", lambda self: tuple(sorted(self.rows)))
    with pytest.raises(NotVerifiedError, match="two counts"):
        certify.census(2, 3, d=1)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_the_command_writes_a_certificate_for_each_class(shell):
    result = shell.json("census -n 2 -k 3 -d 1 -o out/")
    assert (result["count"], result["labelled"], result["automorphisms"]) == (3, "81", ["8", "2", "2"])
    for rows, path in zip(result["classes"], result["certificates"], strict=True):
        assert checker.check(path)
        assert json.loads(Path(path).read_bytes())["class"]["rows"] == rows
    before = contents("out")
    shell("census -n 2 -k 3 -d 1 -o out")
    assert (contents("out"), len(before)) == (before, 3)


def test_another_census_is_removed_only_by_force(shell):
    shell("census -n 2 -k 4 -d 1 -o out")
    Path("out/notes.json").write_text("mine")
    before = contents("out")
    assert "another census" in shell.refusal("census -n 2 -k 3 -d 1 -o out")
    assert contents("out") == before
    written = shell.json("census -n 2 -k 3 -d 1 -o out --force")["certificates"]
    assert set(contents("out")) == {"notes.json", *map(os.path.basename, written)}


def test_nothing_is_written_if_one_file_may_not_be(shell):
    first, _, last = map(Path, shell.json("census -n 2 -k 3 -d 1 -o out")["certificates"])
    first.unlink()
    last.write_text("mine")
    assert "is no certificate" in shell.refusal("census -n 2 -k 3 -d 1 -o out")
    assert (first.exists(), last.read_text()) == (False, "mine")


@pytest.mark.parametrize(
    ("name", "reason"), [("pets.csv", "not a folder"), ("a/b", "does not exist"), ("-", "name")]
)
def test_a_bad_folder_is_refused_before_the_search(shell, name, reason):
    assert reason in shell.refusal("census -n 99 -k 3 -d 1 --force -o", name)


@pytest.mark.parametrize(("n", "k", "ell", "d"), [(2, 3, 1, 1), (3, 2, 1, 1), (3, 2, 1, 2), (2, 3, 2, 1)])
def test_the_certificate_of_a_whole_census_is_true(n, k, ell, d):
    found = certify.census(n, k, ell, d=d, certificate=True)
    [claim] = found.certificate.verdict.claims
    assert sorted(claim["classes"]) == sorted(H.rows.tolist() for H in found)
    assert boxes.is_census({"kind": "space", "alphabet_size": k, "coordinates": n}, claim)


def test_the_command_writes_the_certificate_of_the_whole_census(shell, tmp_path):
    assert "exactly one of them" in shell("census -n 2 -k 4 -d 1 --certificate all.json").stdout
    assert len(checker.check(tmp_path / "all.json").claims[0]["classes"]) == 9  # spanning trees of K(4,4)


def test_drawn_classes_are_maximum_and_follow_their_seed():
    drawn = list(islice(certify.draw_maximum(6, 2, d=2, seed=1), 5))
    assert [(len(H), ds_dimension(list(H), 1)) for H in drawn] == [(1 + 6 + 15, 2)] * 5
    assert len(set(drawn)) > 1
    assert drawn == list(islice(certify.draw_maximum(6, 2, d=2, seed=1), 5))


def test_every_maximum_class_can_be_drawn():
    assert len(set(islice(certify.draw_maximum(2, 3, d=1), 2000))) == 3**4  # spanning trees of K(3,3)


def test_a_long_census_says_how_long_it_will_take(monkeypatch):
    notes = []
    monkeypatch.setattr(maximum, "announce", notes.append)
    monkeypatch.setattr(maximum, "WORTH_A_NOTE", 0)
    certify.census(2, 4, d=1)
    assert ["will take roughly" in note for note in notes] == [True]
