"""Certificates that hold a family as its sets: written, matched, merged, profiled and shown with no table."""

import json
import random
from itertools import combinations

import pytest

import certify
import checker
from certify import Certificate, InputError
from certify.dimensions import ds
from certify.model.classes import SetFamily
from tests.fuzzing import reference, truth
from tests.fuzzing.seeds import random_family

PAIRS = SetFamily.from_lists([s for size in range(3) for s in combinations(range(6), size)], 6, "abcdef")


def as_sets(family, list_size=1, **options):
    return certify.dimension(family, list_size, certificate=True, form="sets", **options).certificate


def cycle(path, n):
    """The closed neighbourhoods of a long cycle have VC dimension 2: a path of three shows no (1, 0, 1)."""
    path.write_text("".join(f"v{i} v{(i + 1) % n}\n" for i in range(n)))
    return path


@pytest.fixture
def no_table(monkeypatch):
    monkeypatch.setattr(SetFamily, "table", lambda self: pytest.fail("a table was built"))


@pytest.mark.parametrize("seed", range(30))
def test_both_bounds_are_true_and_both_engines_give_one_file(seed, monkeypatch):
    family, ell = random_family(random.Random(seed)), 1 + (seed % 10 == 0)
    certificate = as_sets(family, ell)
    file = json.loads(certificate.data)
    assert len({claim["value"] for claim in file["claims"]}) == 1
    assert [truth.is_true(file["class"], claim) for claim in file["claims"]] == [True, True]
    assert reference.accepts(certificate.data)
    monkeypatch.setattr(ds, "PLAIN_SPARSE_CELLS", 0)
    assert as_sets(family, ell) == certificate


@pytest.mark.parametrize(
    ("n", "size", "sparse"), [(2048, 1, False), (2049, 1, True), (2049, 128, True), (2049, 129, False)]
)
def test_the_table_stays_unless_it_is_large_and_almost_empty(n, size, sparse):
    arcs = SetFamily.from_lists([[(u + i) % n for i in range(size)] for u in range(n)], n)
    assert arcs.is_sparse == sparse


def test_a_small_family_keeps_the_statement_of_its_table():
    table = certify.dimension(PAIRS.table(), certificate=True).certificate
    assert certify.dimension(PAIRS, certificate=True).certificate == table
    assert certify.dimension(PAIRS, certificate=True, form="table").certificate == table
    assert as_sets(PAIRS).statements == table.statements
    assert as_sets(PAIRS).verdict.class_sha256 != table.verdict.class_sha256


@pytest.mark.parametrize(
    ("rows", "options", "reason"),
    [
        (PAIRS, {"form": "dense"}, "form is table or sets, not 'dense'"),
        ([[0, 2]], {"form": "sets"}, "is for a graph or a family of sets"),
        (PAIRS, {"form": "sets", "kind": "graph"}, "has the kind ds, not graph"),
        (SetFamily.from_lists([[0], [1]], 2**27), {"kind": "graph"}, "one of the DS dimension can hold sets"),
    ],
)
def test_a_form_that_cannot_be_had(rows, options, reason):
    with pytest.raises(InputError, match=reason):
        certify.dimension(rows, certificate=True, **options)


def test_a_large_graph_from_its_file_to_its_report(tmp_path, no_table):
    graph = cycle(tmp_path / "cycle.txt", 2100)
    reading = certify.read_class(graph, input_format="edges")
    certify.dimension(reading, certificate=True).certificate.save(tmp_path / "a.json")
    verdict = checker.check(tmp_path / "a.json")
    assert (verdict.status, verdict.class_kind) == ("VERIFIED", "sets")
    assert [claim["value"] for claim in verdict.claims] == [2, 2]
    assert certify.match(tmp_path / "a.json", graph, names=True)
    loaded = Certificate.load(tmp_path / "a.json")
    assert certify.merge(loaded, loaded) == loaded
    for format in ("text", "latex", "html"):
        assert "exactly 2" in loaded.render(format)
    with pytest.raises(InputError, match="holds sets"):
        loaded.render("lean")
    with pytest.raises(InputError, match="holds sets"):
        loaded.render(argument="forests")

    graph.write_text(graph.read_text() + "v0 v5\n")
    assert certify.match(loaded, graph).differences == [
        "2 sets in the certificate only: {v0, v1, v2099}, {v4, v5, v6}",
        "2 sets in the file only: {v0, v1, v2099, v5}, {v0, v4, v5, v6}",
    ]
    (tmp_path / "small.csv").write_text("0,1\n1,0\n")
    assert certify.match(loaded, tmp_path / "small.csv", header=False).differences == [
        "the certificate has 2,100 rows on 2,100 columns, the file 2 rows on 2 columns"
    ]


def test_a_large_graph_is_profiled(tmp_path):
    reading = certify.read_class(cycle(tmp_path / "cycle.txt", 2100), input_format="edges")
    found = certify.profile(reading, certificate=True)
    assert {found.dimensions[kind].lower for kind in ("ds", "natarajan", "exponential", "graph")} == {2}
    assert [claim["kind"] for claim in found.certificate.statements] == ["ds-at-least", "ds-at-most"]
    assert any("the DS dimension alone" in note for note in found.notes)


def test_match_takes_either_form(tmp_path):
    graph = cycle(tmp_path / "cycle.txt", 7)
    family = certify.read_class(graph, input_format="edges").hypotheses
    certify.write_class(family, tmp_path / "table.csv")
    for form in ("table", "sets"):
        certificate = certify.dimension(family, certificate=True, form=form).certificate
        assert certify.match(certificate, graph, input_format="edges")
        assert certify.match(certificate, tmp_path / "table.csv", ignore_note=True)
        assert not certify.match(certificate, cycle(tmp_path / "other.txt", 8), input_format="edges")


def test_merging_the_two_forms_gives_the_table():
    loose = {"kind": "ds-at-most", "list_size": 1, "value": 5, "proof": {"method": "branches", "tree": []}}
    table = certify.dimension(PAIRS, kind="graph", certificate=True).certificate
    parts = [as_sets(PAIRS), table, as_sets(PAIRS, 2), Certificate(PAIRS, [loose])]
    merged = certify.merge(*parts)
    assert merged.verdict.class_sha256 == table.verdict.class_sha256
    assert list(merged.statements) == [statement for part in parts for statement in part.statements]
    with pytest.raises(InputError, match="different classes"):
        certify.merge(table, as_sets(SetFamily.from_lists([[0]], 6)))


def test_a_report_lists_the_sets_and_the_branches():
    lines = [" ".join(line.split()) for line in as_sets(PAIRS).render().splitlines()]
    assert {"0 {}", "2 {a, b}", "(nothing) a, b, c, d"} <= set(lines)
