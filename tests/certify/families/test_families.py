"""Each built-in class against its definition or its published figures."""

from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import certify
from certify import families
from certify.cli import certify as cli
from tests.brute_force import allowed_exponents, ds_dimension, neighbours, projection


def rows_of(H):
    return list(map(tuple, H.rows.tolist()))


def weights(H):
    return Counter((H.rows != 0).sum(axis=1).tolist())


@pytest.mark.parametrize(("n", "k"), list(product(range(1, 5), range(1, 5))))
def test_example_1_meets_the_bound_exactly(n, k):
    for ell, d in product(range(1, k + 2), range(n + 1)):
        H = families.extremal(n, k, ell, d)
        assert rows_of(H) == allowed_exponents(n, k, ell, d)
        assert len(H) == certify.ds_bound(n, k, ell, d)
        assert certify.prove(H, ell).claim("ds-at-most")["value"] == (d if ell < k else 0)


def test_the_hexagon_is_the_papers():
    H = families.hexagon()
    named = {tuple(int(H.label_name(j, a)) for j, a in enumerate(row)) for row in rows_of(H)}
    assert named == {(1, 2), (3, 2), (3, 4), (5, 4), (5, 6), (1, 6)}


@pytest.mark.parametrize(
    ("H", "size", "dimensions"),
    [
        (families.cycle(5), 10, [2, 1]),
        (families.cube(3, 3), 27, [3, 3, 0]),
        (families.warmuth(), 10, [2, 0]),
        (families.torus(), 54, [3, 2, 1]),
        (families.thresholds(6), 7, [1]),
        (families.intervals(6), 22, [2]),
        (families.product(families.hexagon(), families.thresholds(2)), 18, [3]),
        (families.power(families.hexagon(), 2), 36, [4, 2]),
    ],
)
def test_sizes_and_dimensions(H, size, dimensions):
    assert len(H) == size
    assert [ds_dimension(rows_of(H), ell + 1) for ell in range(len(dimensions))] == dimensions


def test_the_torus_has_no_square():
    rows = rows_of(families.torus())
    assert all(len(neighbours(row, rows, i)) == 1 for row in rows for i in range(3))
    for T in combinations(range(3), 2):
        pairs = projection(rows, T)
        assert not any(
            (a, d) in pairs and (c, b) in pairs for a, b in pairs for c, d in pairs if a != c and b != d
        )


def test_tic_tac_toe_has_the_counts_of_the_uci_table():
    assert Counter(families.tic_tac_toe().rows[:, 9].tolist()) == {1: 626, 0: 332}


def test_codes_have_their_published_weights():
    assert weights(families.hamming(3)) == {0: 1, 3: 7, 4: 7, 7: 1}
    assert weights(families.hamming(2, 3)) == {0: 1, 3: 8}
    assert weights(families.golay(2)) == {0: 1, 7: 253, 8: 506, 11: 1288, 12: 1288, 15: 506, 16: 253, 23: 1}
    assert weights(families.golay(3)) == {0: 1, 5: 132, 6: 132, 8: 330, 9: 110, 11: 24}


@pytest.mark.parametrize(("q", "d", "n"), [(4, 2, 4), (5, 3, 4)])
def test_any_d_points_fix_a_reed_solomon_word(q, d, n):
    rows = rows_of(families.reed_solomon(q, d, n))
    assert {len(projection(rows, T)) for T in combinations(range(n), d)} == {len(rows)} == {q**d}


@pytest.mark.parametrize("q", [2, 4])
def test_two_points_of_a_plane_share_one_line(q):
    H = families.projective_plane(q)
    lines = [{line for p, line in rows_of(H) if p == point} for point in range(q * q + q + 1)]
    assert len(H) == (q + 1) * len(lines)
    assert {len(a & b) for a, b in combinations(lines, 2)} == {1}


@settings(max_examples=20)
@given(
    st.sampled_from([(4, 2, 1, 2), (3, 3, 1, 1), (3, 3, 1, 2), (2, 4, 2, 1), (2, 3, 2, 0)]),
    st.integers(0, 99),
)
def test_no_row_can_join_a_maximal_class(shape, seed):
    n, k, ell, d = shape
    rows = rows_of(families.random_maximal(*shape, seed))
    assert ds_dimension(rows, ell) == d
    assert all(ds_dimension([*rows, word], ell) > d for word in set(product(range(k), repeat=n)) - set(rows))


@pytest.mark.parametrize("rows", [1, 10, 20, 27])
def test_a_seed_names_one_random_class(rows):
    drawn = [rows_of(families.random_class(rows, 3, 3, seed)) for seed in (1, 1, 2)]
    assert len(drawn[0]) == rows
    assert drawn[0] == drawn[1]
    assert (drawn[0] == drawn[2]) == (rows == 27)


def test_shuffling_labels_keeps_the_shape():
    H = families.extremal(4, 4, 1, 2)
    shuffled = families.shuffle_labels(H, 1)
    assert rows_of(shuffled) != rows_of(H)
    assert (len(shuffled), ds_dimension(rows_of(shuffled), 1)) == (len(H), 2)


@pytest.mark.parametrize("name", ["made.csv", "made.json"])
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("hexagon", families.hexagon),
        ("tic-tac-toe", families.tic_tac_toe),
        ("warmuth --power 2", lambda: families.power(families.warmuth(), 2)),
        ("extremal -n 3 -k 5 --list-size 2 -d 0", lambda: families.extremal(3, 5, 2, 0)),
        ("random -m 2 -n 3 -k 9 --seed 4", lambda: families.random_class(2, 3, 9, 4)),
        ("cube -n 1 -k 12", lambda: families.cube(1, 12)),
    ],
)
def test_a_written_class_reads_back(tmp_path, name, arguments, expected):
    assert CliRunner().invoke(cli, ["make", *arguments.split(), "-o", str(tmp_path / name)]).exit_code == 0
    H, wanted = certify.read_class(tmp_path / name).hypotheses, expected()
    assert (rows_of(H), H.alphabet_size) == (rows_of(wanted), wanted.alphabet_size)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cube -n 1000000 -k 1000000", "size limit"),
        ("cube -n 0", "n must be an integer from 1"),
        ("extremal -n 1000000 -k 2 -d 999999", "size limit"),
        ("extremal -n 3 -d -1", "d must be an integer from 0"),
        ("warmuth --power 1000000", "size limit"),
        ("intervals -n 100000", "size limit"),
        ("hamming -r 1000000", "size limit"),
        ("hamming -q 6", "prime power"),
        ("golay -q 5", "GF(2) and GF(3)"),
        ("reed-solomon -q 5 -d 6", "d ≤ n ≤ q"),
        ("random -m 9 -n 3", "distinct rows"),
        ("random -m 1 -n 3 --seed -1", "seed"),
        ("maximal -n 20 -d 9", "past the limit"),
    ],
)
def test_impossible_requests_are_refused(arguments, message):
    result = CliRunner().invoke(cli, ["make", *arguments.split()])
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("family", "arguments", "size"),
    [
        (families.cube, (6, 3), 3**6),
        (families.extremal, (6, 3, 1, 6), 3**6),
        (families.cycle, (3,), 6),
        (families.thresholds, (255,), 256),
        (families.intervals, (4,), 11),
        (families.random_class, (100, 30, 8, 1), 100),
        (families.random_maximal, (2, 17, 17, 1), 17**2),
        (families.hamming, (3, 2), 2**4),
        (families.golay, (3,), 3**6),
        (families.reed_solomon, (3, 2), 3**2),
        (families.projective_plane, (2,), 21),
    ],
)
def test_numpy_integers_do_not_overflow_and_fractions_are_refused(family, arguments, size):
    for kind in (np.uint8, np.int64):
        assert len(family(*map(kind, arguments))) == size
    for i, value in enumerate(arguments):
        with pytest.raises(certify.InputError, match="must be an integer"):
            family(*arguments[:i], value + 0.5, *arguments[i + 1 :])


def test_products_and_shuffles_take_plain_rows():
    square = list(product((0, 1), repeat=2))
    assert rows_of(families.product([[0], [1]], np.array([[0], [1]]))) == square
    assert rows_of(families.power([[0], [1]], 2)) == rows_of(families.shuffle_labels(square)) == square


@pytest.mark.parametrize(("k", "ell"), [(2, 1), (3, 1), (3, 2), (4, 2), (5, 2), (6, 3)])
def test_words_without_repeats_part_the_dimensions(k, ell):
    H = families.no_repeats(k, ell)
    assert rows_of(H) == [word for word in product(range(k), repeat=k - ell) if len(set(word)) == k - ell]
    assert [certify.dimension(H, ell, kind=kind).lower for kind in ("natarajan", "ds")] == [1, k - ell]


@pytest.mark.parametrize(("k", "ell", "reason"), [(2, 2, "more than ℓ"), (2**20, 1, "size limit")])
def test_words_without_repeats_are_refused(k, ell, reason):
    with pytest.raises(certify.InputError, match=reason):
        families.no_repeats(k, ell)


def test_seven_labels_part_the_dimensions():
    H = families.seven_labels()
    assert (H.shape(), ds_dimension(rows_of(H), 1)) == ((42, 3, 7), 3)
    assert certify.dimension(H, kind="natarajan").lower == 1
