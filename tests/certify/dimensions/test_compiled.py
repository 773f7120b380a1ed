"""The compiled engine gives the plain engine's tree, steps and witness, wherever its tasks are cut."""

import os
import subprocess
import sys
from dataclasses import replace
from functools import partial

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certify
from certify import families
from certify.dimensions import engines, plain
from certify.dimensions.compiled import binary, general
from certify.dimensions.compiled.walk import CompiledEngine
from certify.dimensions.ds import DSRule
from certify.dimensions.tasks import Task
from certify.model.classes import HypothesisClass, SetFamily
from certify.running.runner import Runner
from tests.brute_force import classes, ds_dimension
from tests.conftest import ROOT


def drain(engine, task):
    line, entries, steps, witness = [task], [], 0, None
    while line and witness is None:
        result = engine(line.pop(0))
        entries, steps, witness = entries + list(result.entries), steps + result.steps, result.witness
        line[:0] = [half for rest in result.rest for half in rest.halves()]
    return entries, steps, witness


def largest_size_found_by_both(H, ell, efforts=(0, 10**9)):
    rule, largest = DSRule(H, ell), 0
    engine = rule.compiled()
    for size in range(1, rule.ceiling + 2):
        for width in (2, 0):
            task = Task(size, width, True, (), rule.candidates)
            expected = drain(partial(plain.run, rule), task)
            for effort in efforts:
                assert drain(replace(engine, effort=effort), task) == expected
        if expected[2] is not None:
            largest = size
    return largest


def neighbourhoods(graph):
    pairs = np.array([(u, v) for u in graph for v in [u, *graph[u]]])
    return SetFamily.from_pairs(*pairs.T, (len(graph), len(graph)))


@given(classes(max_n=5, max_k=4, max_rows=120), st.integers(1, 3))
def test_small_classes_against_brute_force(drawn, ell):
    rows, k = drawn
    H = HypothesisClass.from_labels(np.array(rows, int), k)
    assert largest_size_found_by_both(H, ell) == ds_dimension(rows, ell)


@given(classes(max_n=8, max_k=2, max_rows=120))
def test_binary_classes_as_tables_and_as_sets(drawn):
    rows = np.array(drawn[0], int)
    expected = ds_dimension(drawn[0], 1)
    assert largest_size_found_by_both(HypothesisClass.from_labels(rows), 1) == expected
    assert largest_size_found_by_both(SetFamily.from_pairs(*rows.nonzero(), rows.shape), 1) == expected


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("window_words", [binary.WINDOW_WORDS, 20])
def test_windows_of_several_words_and_windows_that_do_not_fit(seed, window_words, monkeypatch):
    monkeypatch.setattr(binary, "WINDOW_WORDS", window_words)
    assert largest_size_found_by_both(families.random_class(300, 11, 2, seed), 1) >= 6
    assert largest_size_found_by_both(neighbourhoods(nx.barabasi_albert_graph(150, 4, seed)), 1) >= 3


@pytest.mark.parametrize(("k", "ell"), [(3, 1), (5, 1), (5, 2), (12, 1)])
def test_hashed_pairs(k, ell, monkeypatch):
    monkeypatch.setattr(general, "DIRECT_PAIRS", 0)
    H = families.random_class(150, 6, k, seed=k)
    assert largest_size_found_by_both(H, ell) == ds_dimension(H.rows.tolist(), ell)


def test_thousands_of_labels_and_a_long_cascade():
    cycle = families.cycle(3000)
    assert largest_size_found_by_both(cycle, 1) == 2
    assert largest_size_found_by_both(HypothesisClass.from_labels(cycle.rows[1:]), 1) == 1  # a path


def test_the_certificate_does_not_depend_on_the_engine_or_the_workers(monkeypatch):
    H = families.random_class(150, 12, 3, seed=1)
    monkeypatch.setattr(engines, "PLAIN_SECONDS", float("inf"))
    expected = {budget: certify.prove(H, budget=budget).data for budget in (3000, 10**9)}
    assert len(set(expected.values())) == 2
    compiled = DSRule.compiled
    monkeypatch.setattr(DSRule, "compiled", lambda rule: replace(compiled(rule), effort=5000))
    for seconds, threads in [(0, 1), (0, 2), (0, 7), (0.002, 3)]:
        monkeypatch.setattr(engines, "PLAIN_SECONDS", seconds)
        assert {
            budget: certify.prove(H, budget=budget, workers=threads).data for budget in expected
        } == expected


def test_a_large_graph_is_never_written_out_as_a_table(monkeypatch):
    monkeypatch.delattr(SetFamily, "table")
    # In a tree two vertices can be shattered. Three would need a cycle through their pairs' neighbours.
    assert certify.dimension(neighbourhoods(nx.balanced_tree(3, 8))).upper == 2


def test_small_inputs_import_no_heavy_library(tmp_path):
    (tmp_path / "c.csv").write_text("0,0\n0,1\n1,0\n")
    heavy = {"numba", "sympy", "galois", "scipy", "pandas", "networkx", "matplotlib", "jinja2", "z3"}
    command = [sys.executable, "-X", "importtime", "-m", "certify", "prove", "c.csv"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not heavy & imported


def test_thousands_of_labels_start_on_the_compiled_engine():
    assert DSRule(families.cycle(3000), 1).needs_compiled()
    assert not DSRule(families.cycle(300), 1).needs_compiled()


def test_a_search_waits_longer_before_compiling_than_before_loading(monkeypatch):
    rule = DSRule(families.warmuth(), 1)
    task = Task(1, 0, False, (), rule.candidates)
    rule.compiled()(task)
    assert rule.compiled().is_cached()
    for cached in (True, False):
        monkeypatch.setattr(CompiledEngine, "is_cached", lambda engine, cached=cached: cached)
        choice = engines.Engines(rule)
        choice.plain_seconds = 2 * engines.PLAIN_SECONDS
        with Runner(1) as runner:
            assert [result.witness for _, result in choice.results(task, runner, print)] == [(0,)]
        assert (choice.work is not None) == cached
