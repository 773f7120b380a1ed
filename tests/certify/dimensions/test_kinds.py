"""Each kind of dimension against its definition. Every certificate here has passed the checker."""

import random
from functools import partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import certify
import checker
from certify import HypothesisClass, InputError, dimension, families
from certify.dimensions import plain
from certify.dimensions.natarajan import natarajan_rule
from certify.model.classes import SetFamily
from certify.running.clock import Clock, OutOfTime
from tests.brute_force import ds_dimension, neighbours, projection
from tests.one_inclusion import exponential_dimension
from tests.shattering import (
    as_lists,
    classes_with_twins,
    contains_cube,
    graph_dimension,
    natarajan_dimension,
    shattered_around,
)

KINDS = ["natarajan", "exponential", "graph"]
list_sizes = st.sampled_from([1, 1, 2, 3])


def exact(rows, k, ell, kind):
    H = HypothesisClass.from_labels(rows, k)
    found = dimension(H, ell, kind=kind, certificate=True)
    assert [(c["kind"], c["value"]) for c in found.certificate.claims] == [
        (f"{kind}-at-least", found.lower),
        (f"{kind}-at-most", found.upper),
    ]
    assert checker.check_bytes(found.certificate.data)  # within the usual limit on work, too
    assert dimension(H, ell, kind=kind).upper == found.upper == found.lower == len(found.coordinates)
    return found


@settings(max_examples=150)
@given(classes_with_twins(max_rows=70), list_sizes, st.sampled_from([{}, {"workers": 1}]))
def test_the_witness_is_shattered_whether_or_not_the_class_is_too_small_to_search(drawn, ell, options):
    rows, H = drawn[0], HypothesisClass.from_labels(*drawn)
    found = dimension(H, ell, **options)
    cube = set(found.pseudo_cube)
    assert found.lower == found.upper == len(found.coordinates) == ds_dimension(rows, ell)
    assert cube <= projection(rows, found.coordinates)
    assert all(len(neighbours(p, cube, i)) >= ell for p in cube for i in range(found.lower))
    found = dimension(H, ell, kind="natarajan", **options)
    assert [len(set(side)) for side in found.cube] == [ell + 1] * natarajan_dimension(rows, ell)
    assert set(product(*found.cube)) <= projection(rows, found.coordinates)
    found = dimension(H, ell, kind="graph", **options)
    assert found.lower == found.upper == graph_dimension(as_lists(rows), repeats=False)
    assert shattered_around(as_lists(rows), found.coordinates, found.pivot)


@pytest.mark.parametrize("top", [127, 128, 255, 256])
def test_a_tiny_class_with_large_labels(top):
    H = HypothesisClass.from_labels([[0, 0], [0, top], [top, 0], [top, top]], top + 1)
    assert [dimension(H, kind=kind).lower for kind in ["ds", *KINDS]] == [2] * 4


@settings(max_examples=100)
@given(classes_with_twins(max_rows=90), list_sizes)
def test_the_natarajan_dimension_is_that_of_section_1(drawn, ell):
    found = exact(*drawn, ell, "natarajan")
    assert found.lower == natarajan_dimension(drawn[0], ell)
    assert [len(set(side)) for side in found.cube] == [ell + 1] * found.lower
    assert set(product(*found.cube)) <= projection(drawn[0], found.coordinates)


@pytest.mark.parametrize(("n", "k", "ell"), [(2, 7, 1), (2, 6, 2), (3, 4, 1), (3, 4, 2), (4, 3, 1)])
@pytest.mark.parametrize("seed", range(2))
def test_a_class_that_any_further_row_gives_a_cube(n, k, ell, seed):
    """Such a class holds pseudo-cubes, so its proof has to go through the labels."""
    rows, refused = set(), []
    for row in random.Random(seed).sample(list(product(range(k), repeat=n)), k**n):
        if contains_cube(rows | {row}, ell):
            refused.append(row)
        else:
            rows.add(row)
    found = exact(sorted(rows), k, ell, "natarajan")
    assert found.lower == n - 1
    assert b'{"coordinate"' in found.certificate.data
    assert [exact([*rows, row], k, ell, "natarajan").lower for row in refused[-3:]] == [n] * 3


@settings(max_examples=100)
@given(classes_with_twins(max_n=5, max_k=5, max_rows=70), list_sizes)
def test_the_exponential_dimension_is_definition_3_5(drawn, ell):
    found = exact(*drawn, ell, "exponential")
    assert found.lower == exponential_dimension(drawn[0], ell)
    assert len(projection(drawn[0], found.coordinates)) >= (ell + 1) ** found.lower


@pytest.mark.parametrize("seed", range(25))
def test_the_exponential_dimension_of_skewed_tables(seed):
    """With rare labels the number of rows decides nothing, and the bound on each cell does."""
    draw = np.random.default_rng(seed)
    table = draw.geometric(draw.uniform(0.5, 0.9, 8), (120, 8)).clip(max=4) - 1
    rows = sorted(set(map(tuple, table.tolist())))
    for ell in (1, 2):
        assert exact(rows, 4, ell, "exponential").lower == exponential_dimension(rows, ell)


@given(classes_with_twins(max_rows=24), list_sizes)
def test_the_graph_dimension_is_that_of_section_3_3_2_for_every_list_size(drawn, ell):
    found = exact(*drawn, ell, "graph")
    assert found.lower == graph_dimension(as_lists(drawn[0]), repeats=len(drawn[0][0]) < 4)
    assert shattered_around(as_lists(drawn[0]), found.coordinates, found.pivot)


def test_twins_and_constants_count_towards_an_exponentially_shattered_set():
    assert exact([(a, a, 0, 0) for a in range(8)], 8, 1, "exponential").lower == 3


def test_a_subset_of_an_exponentially_shattered_set_need_not_be_shattered():
    rows = [(a, 0) for a in range(4)]
    assert len(projection(rows, [1])) < 2
    assert exact(rows, 4, 1, "exponential").coordinates == (0, 1)


@pytest.mark.parametrize(
    ("H", "natarajan", "ds"),
    [(families.hexagon(), 1, 2), (families.torus(), 1, 3), (families.projective_plane(2), 1, 2)],
)
def test_classes_whose_natarajan_dimension_is_below_their_ds_dimension(H, natarajan, ds):
    assert dimension(H, kind="natarajan", certificate=True).upper == natarajan
    assert dimension(H).lower == ds


def test_example_2_the_fano_plane_exceeds_the_ds_bound_for_its_natarajan_dimension():
    H = families.projective_plane(2)
    assert dimension(H, kind="natarajan").upper == 1
    assert len(H) == 21 > 13 == certify.ds_bound(2, 7, 1, 1)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(5))
def test_a_family_of_sets_has_its_vc_dimension(kind, seed):
    table = np.random.default_rng(seed).random((40, 7)) < 0.3
    family = SetFamily.from_pairs(*table.nonzero(), table.shape)
    expected = ds_dimension(table.astype(int).tolist(), 1)
    assert dimension(family, kind=kind).upper == expected
    assert dimension(family, kind=kind, certificate=True).upper == expected


@pytest.mark.parametrize("kind", KINDS)
def test_a_sparse_graph_is_never_written_out_as_a_table(kind):
    n = 20_000  # a table of its neighbourhoods is past the size limit
    points = np.arange(n).repeat(3)
    cycle = SetFamily.from_pairs(points, (points + np.tile([-1, 0, 1], n)) % n, (n, n))
    assert dimension(cycle, kind=kind).upper == 2


@pytest.mark.parametrize("kind", KINDS)
def test_a_search_cut_into_tasks_gives_the_same_certificate(kind, monkeypatch):
    H = np.random.default_rng(1).geometric(0.7, (70, 7)).clip(max=3) - 1
    whole = dimension(H, kind=kind, certificate=True).certificate.data
    monkeypatch.setattr(plain, "run", partial(plain.run, seconds=0))
    assert dimension(H, kind=kind, certificate=True).certificate.data == whole


@pytest.mark.parametrize("kind", KINDS)
def test_huge_labels_and_list_sizes(kind):
    top = 2**53 - 2
    rows = [*product([0, top], repeat=2), (7, 7)]
    assert exact(rows, top + 1, 1, kind).lower == 2
    assert exact(rows, top + 1, top, kind).lower == (2 if kind == "graph" else 0)


def test_one_long_search_for_a_cube_heeds_the_time_limit():
    H = certify.as_class(np.argwhere(np.random.default_rng(0).random((200, 200)) < 0.5))
    found = dimension(H, 13, kind="natarajan", certificate=True, time_limit=0.2)
    assert found.lower < found.upper == 2
    assert [claim["kind"] for claim in found.certificate.claims] == ["natarajan-at-least"]
    rule = natarajan_rule(H, 13)
    rule.clock = Clock(0)
    patterns = rule.refine(rule.refine(rule.root(), 0, 0, 2), 1, 1, 2)
    with pytest.raises(OutOfTime):
        rule.confirms(patterns, 1)


def test_an_unknown_kind_is_refused():
    with pytest.raises(
        InputError, match=r"ds, natarajan, exponential, graph, .*littlestone, not graph-distinct"
    ):
        dimension([[0]], kind="graph-distinct")


@pytest.mark.parametrize("kind", KINDS)
def test_seven_columns_of_the_zoo(kind, data_folder):
    H = certify.read_class(data_folder / "tables" / "zoo.data", drop="animal name").hypotheses
    rows = sorted(projection(H.rows.tolist(), [0, 2, 3, 5, 6, 12, 16]))
    expected = {
        "natarajan": lambda: natarajan_dimension(rows, 1),
        "exponential": lambda: exponential_dimension(rows, 1),
        "graph": lambda: graph_dimension(as_lists(rows)),
    }
    assert exact(rows, H.alphabet_size, 1, kind).lower == expected[kind]()
