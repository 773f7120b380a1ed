"""The kind of class `sets`: each rule stops a forgery, and the shortcuts agree with the literal rule."""

import json
import random
from hashlib import sha256
from itertools import combinations

import pytest

from checker.claims.compute import halving, sparse_cells
from checker.claims.compute.sparse_cells import AllRows, columns_of
from checker.claims.sets import SetClass, check_sets_at_most
from checker.core.compute.work import Work
from checker.core.syntax.errors import Undecided
from checker.one_file import Options, check_file
from checker.reports.text import describe
from tests.checker.core.building import (
    CORNER,
    LARGEST,
    at_least,
    at_most,
    certificate,
    changed,
    check,
    encoded,
    rejected,
    undecided,
    verified,
)
from tests.conftest import ROOT
from tests.fuzzing import reference, truth


def subsets(points, most):
    return sorted([*chosen] for size in range(most + 1) for chosen in combinations(points, size))


def family(sets, *claims, n=None, **more):
    part = {"kind": "sets", "coordinates": n or 1 + max(set().union(*sets)), "sets": sets} | more
    return {"format": "ds-certificate", "version": 1, "class": part, "claims": list(claims)}


def branches(value, tree, ell=1):
    return at_most(value, tree, ell) | {"proof": {"method": "branches", "tree": tree}}


def merged(value, tree, ell=1):
    return at_most(value, tree, ell) | {"proof": {"method": "merged-branches", "tree": tree}}


SQUARE = [[], [0], [0, 1], [1]]
PATH = [[], [0], [0, 1], [0, 1, 2], [1, 2], [2]]  # the points 0 and 1 are shattered, but not all three
CHAIN = [[], [0], [0, 1], [0, 1, 2], [0, 1, 2, 3], [0, 1, 2, 3, 4]]  # only 1, 2 and 3 survive for s = 2
CHAIN_TREE = [[1, []], [2, []]]


def test_the_digest():
    verdict = verified(family([[], [0, 11], [2]], at_least([], [0])))
    assert verdict.class_sha256 == sha256(b"sets 12\n\n0 11\n2\n").hexdigest()
    assert (verdict.class_kind, verdict.hypotheses.m, verdict.hypotheses.k) == ("sets", 3, 2)


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("sets", [], "sets must be a list of 1 or more"),
        ("sets.1", 0, "the points of set 1 must be a list"),
        ("sets.2", [1, 0], "the points of set 2 must be strictly increasing"),
        ("sets.2", [0, 0], "the points of set 2 must be strictly increasing"),
        ("sets.3", [2], "from 0 to 1, not 2"),
        ("sets.3", [True], "not true"),
        ("sets.1", [], "sets must strictly increase, but set 1"),
        ("sets.3", [0], "sets must strictly increase, but set 3"),
        ("coordinates", "2", "coordinates must be an integer"),
        ("coordinates", ..., "missing keys ['coordinates']"),
        ("alphabet_size", 2, "unknown keys ['alphabet_size']"),
        ("names", {"coordinates": ["a"]}, "need 2 entries"),
        ("names", {"labels": [[], []]}, "no names of labels"),
    ],
)
def test_a_family_has_one_encoding(path, value, reason):
    file = family(SQUARE, at_least([0], [0, 1]), names={"coordinates": ["a", "b"]})
    verified(file)
    rejected(changed(file, f"class.{path}", value), reason)


def test_the_smallest_and_the_widest_family():
    verified(changed(family([[]], at_least([], [0]), branches(0, []), n=1), "class.coordinates", 0))
    verified(family([[], [LARGEST - 1]], at_least([LARGEST - 1], [0, 1]), branches(LARGEST, [])))


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        (at_least([0, 1], [0, 1, 2]), "row 2 has 0 neighbours in direction 0"),
        (at_least([0, 1], [0, 1, 2, 4], ell=2), "has 1 neighbours in direction 0, and needs 2"),
        (at_least([0, 1], [0, 1, 2, 3, 4]), "5 rows have only 4 distinct projections"),
        (at_least([0, 1], []), "1 or more"),
        (at_least([0, 1], [0, 1, 2, 6]), "from 0 to 5, not 6"),
        (at_least([0, 3], [0, 1, 2, 4]), "from 0 to 2, not 3"),
        (at_least([0, 1], [0, 1, 2, 4]) | {"value": 3}, "but the value is 3"),
    ],
)
def test_a_false_witness(claim, reason):
    verified(family(PATH, at_least([0, 1], [0, 1, 2, 4])))
    rejected(family(PATH, claim), reason)


@pytest.mark.parametrize(
    ("tree", "reason"),
    [
        ([], "after choosing [], 3 candidates are left; at most 1 may be"),
        ([[1, []]], "after choosing [], 2 candidates are left; at most 1 may be"),
        ([[1, []], [1, []]], "point 1 is not a candidate"),
        ([[0, []], *CHAIN_TREE], "the tree branches on 0, which is empty"),
        ([[4, []], *CHAIN_TREE], "the tree branches on 4, which is empty"),
        ([[1, [[2, []]]], [2, []]], "after choosing [1], the tree branches on 2, which is empty"),
        ([[1, []], 2], "an entry must be [j, inner], not 2"),
        ([[1, []], [2]], "an entry must be [j, inner]"),
        ([[1, []], [2, [], []]], "an entry must be [j, inner]"),
        ([[1, []], {"a": 2, "b": []}], "an entry must be [j, inner]"),
        ([[True, []], [2, []]], "must be an integer"),
        ([[1, []], [2, 0]], "a node must be a list"),
        ({}, "a node must be a list"),
    ],
)
def test_a_false_tree(tree, reason):
    verified(family(CHAIN, branches(1, CHAIN_TREE)))
    verified(family(CHAIN, branches(1, [[3, []], [1, []], [2, []]])))
    rejected(family(CHAIN, branches(1, tree)), reason)


def test_a_shattered_set_ends_no_tree():
    rejected(family(SQUARE, branches(1, [[1, []]])), "after choosing [1], 1 candidates are left")
    rejected(family(SQUARE, branches(1, [[1, [[0, []]]]])), "branches on [1, 0], a set of the full size")
    rejected(family(SQUARE, branches(0, [])), "after choosing [], 2 candidates are left")
    rejected(family(SQUARE, branches(3, [])), "value must be an integer from 0 to 2")
    verified(family(SQUARE, branches(2, [])))


def test_an_inner_node_leaves_the_outer_candidates_alone():
    pairs = subsets(range(6), 2)  # every point survives at the root for s = 3, and no second one does
    verified(family(pairs, branches(2, [[j, []] for j in range(4)])))
    triples = [s for s in subsets(range(7), 3) if len(s) < 3 or 0 in s]
    rejected(family(triples, branches(2, [[0, [[1, []]]]])), "after choosing [0, 1], 5 candidates are left")


def test_a_closed_point_that_a_later_entry_names_is_rejected_there():
    sets = [[], [0], [0, 1], [0, 1, 3, 4], [0, 2], [1, 3], [1, 4], [2, 3, 4], [2, 4]]
    rejected(family(sets, branches(2, [[0, [[1, []], [4, []]]]])), "the tree branches on 4, which is empty")


def test_only_the_first_of_two_twins_is_a_candidate():
    twins = [[], [0], [0, 1, 2], [0, 1, 2, 3], [0, 1, 2, 3, 4], [0, 1, 2, 3, 4, 5]]  # CHAIN, with 1 doubled
    verified(family(twins, branches(1, [[1, []], [3, []]])))
    rejected(family(twins, branches(1, [[2, []], [3, []]])), "point 2 is not a candidate")


def test_two_labels_carry_no_longer_lists():
    verified(family(SQUARE, branches(0, [], ell=2), branches(0, [], ell=LARGEST)))
    rejected(family(CHAIN, branches(1, CHAIN_TREE, ell=2)), "but the tree goes on")


def test_methods_and_kinds_stay_with_their_class():
    rejected(family(CHAIN, at_most(1, CHAIN_TREE)), "missing keys ['method']")
    undecided(family(CHAIN, branches(1, []) | {"proof": {"method": "x"}}), "unknown proof method 'x'")
    undecided(family(CHAIN, branches(1, CHAIN_TREE) | {"kind": "graph-at-most"}), "unknown claim kind")
    undecided(certificate(CORNER, merged(1, [])), "unknown proof method 'merged-branches'")


def random_sets(rng, n):
    shares = [rng.choice([0.1, 0.3, 0.5, 0.5, 0.9]) for _ in range(n)]
    sets = {tuple(j for j in range(n) if rng.random() < shares[j]) for _ in range(rng.randint(1, 120))}
    return [list(points) for points in sorted(sets)]


def parts(cells, j):
    return [[points for points in cell if (j in points) == side] for cell in cells for side in (False, True)]


@pytest.mark.parametrize("seed", range(40))
def test_the_survivors_are_those_of_the_literal_rule(seed):
    rng, work = random.Random(seed), Work(10**9)
    sets = random_sets(rng, 10)
    columns = columns_of(sets, work)
    for _ in range(10):
        cells, literal, candidates = AllRows(sets, columns, work), [sets], set(columns)
        while candidates:
            least, needed = rng.choice([1, 1, 2, 3, 5, 8]), rng.randint(1, 3)
            expected = {j for j in candidates if min(map(len, parts(literal, j))) >= least}
            given = set(candidates)
            found = cells.survivors(candidates, set(), least, needed - 1)
            assert candidates == given
            if len(expected) < needed:
                assert len(found) < needed
                break
            assert found == expected
            j = rng.choice(sorted(found))
            candidates = found - {j, rng.randrange(20)}
            cells, literal = cells.divided(j, least), parts(literal, j)


def full_tree(cells, candidates, r):
    """Every branch that the rules allow, whether or not the bound is true."""
    left = [j for j in candidates if min(map(len, parts(cells, j))) >= 2 ** (r - 1)]
    count = len(left) - r + 1 if r > 1 else 0
    return [[left[i], full_tree(parts(cells, left[i]), left[i + 1 :], r - 1)] for i in range(count)]


@pytest.mark.parametrize("seed", range(25))
def test_exactly_the_true_bounds_have_a_proof(seed):
    rng = random.Random(seed)
    sets = random_sets(rng, 7)
    first = {tuple(j in points for points in sets): j for j in reversed(range(7))}
    for value in range(6):
        claim = branches(value, full_tree([sets], rng.sample([*first.values()], len(first)), value + 1))
        file = family(sets, claim, n=7)
        assert bool(check(file)) == truth.is_true(file["class"], claim) == reference.accepts(encoded(file))


def merged_sets(sets, s):
    """The family that the method `merged-branches` walks, by the words of its rule."""
    first = {tuple(j in points for points in sets): j for j in reversed(range(7))}
    kept = {j for j in first.values() if min(map(len, parts([sets], j))) >= 2 ** (s - 1)}
    return sorted(map(list, {tuple(j for j in points if j in kept) for points in sets}))


def tree_of(sets, s, rng):
    first = {tuple(j in points for points in sets): j for j in reversed(range(7))}
    return full_tree([sets], rng.sample([*first.values()], len(first)), s)


@pytest.mark.parametrize("seed", range(25))
def test_exactly_the_true_bounds_have_a_proof_about_the_merged_sets(seed):
    rng = random.Random(seed)
    sets = random_sets(rng, 7)
    for value in range(6):
        claim = merged(value, tree_of(merged_sets(sets, value + 1), value + 1, rng))
        file = family(sets, claim, n=7)
        assert bool(check(file)) == truth.is_true(file["class"], claim) == reference.accepts(encoded(file))


def test_sets_that_differ_only_at_points_that_cannot_be_chosen_count_once():
    hubs = [[0, 1, 2], [0, 1, 3], [0, 4], [5], [6]]  # for s = 2, only the points 0 and 1 survive
    verified(family(hubs, merged(1, [])))
    rejected(family(hubs, branches(1, [])), "2 candidates are left")


def test_the_limits(monkeypatch):
    sets = subsets(range(12), 3)  # each point and each pair survives for s = 4, and no third point
    file = family(sets, branches(3, full_tree([sets], range(12), 4)))
    verified(file)
    monkeypatch.setattr(sparse_cells, "ROW_SET_BITS", 11 * len(sets) // 2)
    undecided(file, f"the bits of the row sets of one case, which is {11 * len(sets) // 2:,}")
    wide = halving.BitCells([(2, 0b11)] * 4, {0: 0b01}, len(sets), Work(10**9))
    monkeypatch.setattr(halving, "ROW_SET_BITS", 8 * len(sets))
    assert len(wide.divided(0, 1).cells) == 8
    monkeypatch.setattr(halving, "ROW_SET_BITS", 8 * len(sets) - 1)
    with pytest.raises(Undecided, match="the bits of the cells in one case"):
        wide.divided(0, 1)


def test_the_work_follows_the_search_and_not_the_table():
    def work_for(copies):
        sets = [[5 * i + j for j in points] for i in range(copies) for points in CHAIN[1:]]
        tree = [[5 * i + j, []] for i in range(copies) for j in range(4)]
        check_sets_at_most(SetClass(family(sets)["class"]), branches(1, tree), work := Work(10**9))
        return work.done

    assert 9 * work_for(100) < work_for(1000) < 11 * work_for(100)


@pytest.mark.parametrize(
    ("names", "table"),
    [
        (None, "points (by number)\n\n0\n0,1\n1\n"),
        (["a", "b,c", "a"], 'points\n\na\na,"b,c"\n"b,c"\n'),
        (["a", "a ", "c"], "points (by number)\n\n0\n0,1\n1\n"),
        (["a", " ", "c"], "points (by number)\n\n0\n0,1\n1\n"),
    ],
)
def test_the_reports(tmp_path, names, table):
    named = {"names": {"coordinates": names}} if names else {}
    file = family(SQUARE, at_least([0, 1], [0, 1, 2, 3]), branches(2, []), n=3, **named)
    (tmp_path / "a").write_text(json.dumps(file))
    result = check_file(str(tmp_path / "a"), Options(table=True, smtlib=str(tmp_path)))
    assert (result.status, result.table) == ("VERIFIED", table)
    assert [(opinion.claim, opinion.outcome) for opinion in result.opinions] == [(1, "not attempted")]
    assert "4 rows written as sets, n = 3, k = 2" in describe(result)
    assert "the 1-DS dimension is exactly 2" in describe(result)


def test_the_example_of_the_manual():
    page = (ROOT / "docs" / "sets.md").read_text("utf-8")
    assert verified(page.split("```json")[1].split("```")[0].encode()).class_sha256 in page


@pytest.mark.parametrize("seed", range(20))
def test_the_sets_that_hold_most_points_are_counted_without_being_read_through(seed):
    rng, work = random.Random(seed), Work(10**9)
    hubs = [[0, *(j for j in range(1, 150) if rng.random() < 0.7)] for _ in range(rng.randint(1, 4))]
    inside = [[0, *sorted(rng.sample(range(1, 6), rng.randint(0, 2)))] for _ in range(5)]
    outside = [[j for j in range(1, 150) if rng.random() < 0.5] for _ in range(10)]
    sets = sorted(map(list, {*map(tuple, hubs + inside + outside)}))
    for least in 1, 2, 3, 4:
        halves = AllRows(sets, columns_of(sets, work), work).divided(0, 1)
        expected = {j for j in range(1, 150) if min(map(len, parts(parts([sets], 0), j))) >= least}
        assert halves.survivors(set(range(1, 150)), set(), least, 0) == expected


@pytest.mark.parametrize("seed", range(20))
def test_the_points_of_a_hub_are_counted_without_reading_it_through(seed):
    rng = random.Random(seed)
    small = [rng.sample(range(1, 9), rng.randint(1, 4)) for _ in range(6)]
    borderline = 5 + 4 * sum(len(points) + 1 for points in small)  # just too small to count as a hub
    sizes = rng.sample([10, 20, borderline, 200, 300], 2)
    hubs = [[*rng.sample(range(1, 9), 4), *range(10, size)] for size in sizes]
    outside = [rng.sample(range(1, 9), 4) for _ in range(20)]
    # The first point chosen is 9, so a hub need not hold the least of the points.
    inside = [sorted([9, *points]) for points in small + hubs]
    sets, work = inside + list(map(sorted, outside)), Work(float("inf"))
    root = AllRows(sets, columns_of(sets, work), work)
    for least in 1, 2, 3:
        expected = {
            j
            for j in root.columns
            if all(least <= sum(j in S for S in cell) <= len(cell) - least for cell in (inside, outside))
        }
        assert root.divided(9, least).survivors(set(root.columns), set(), least, 0) == expected
