"""The proofs show that the shortcuts accept nothing false. These tests show that they refuse nothing true."""

import itertools
import json
import random
from collections import Counter, defaultdict

import pytest

import certify
import checker


def refine(rows, cells, j, least, ell):
    """As docs/format.md words it."""
    parts = defaultdict(list)
    for pattern, cell in cells.items():
        for u in cell:
            parts[*pattern, rows[u][j]].append(u)
    kept, before = [p for p in parts if len(parts[p]) >= least], None
    while kept and kept != before:
        before = kept
        for i in range(len(kept[0])):
            sizes = Counter(p[:i] + p[i + 1 :] for p in kept)
            kept = [p for p in kept if sizes[p[:i] + p[i + 1 :]] > ell]
    return {p: parts[p] for p in kept}


def node(rows, cells, candidates, needed, ell):
    """The node for these cells, or None if a pseudo-cube lies below it."""
    entries = []
    for place, j in enumerate(candidates[: len(candidates) - needed]):
        refined = refine(rows, cells, j, (ell + 1) ** needed, ell)
        inner = node(rows, refined, candidates[place + 1 :], needed - 1, ell) if refined and needed else None
        if refined and inner is None:
            return None
        entries.append([j, inner] if refined else j)
    return entries


def upper_bound(rows, ell, rng):
    rows, first_twins = sorted(set(rows)), {}
    for j, column in enumerate(zip(*rows, strict=True)):
        first_twins.setdefault(tuple(map(column.index, column)), j)
    candidates = rng.sample(list(first_twins.values()), len(first_twins))
    trees = (node(rows, {(): range(len(rows))}, candidates, value, ell) for value in itertools.count())
    value, tree = next((value, tree) for value, tree in enumerate(trees) if tree is not None)
    return {
        "format": "ds-certificate",
        "version": 1,
        "class": {"alphabet_size": max(map(max, rows)) + 1, "coordinates": len(rows[0]), "rows": rows},
        "claims": [{"kind": "ds-at-most", "list_size": ell, "value": value, "proof": {"tree": tree}}],
    }


def classes(rng):
    for _ in range(150):
        k, n = rng.choice([2, 2, 3, 4, 6]), rng.randint(2, 6)
        weights = [rng.random() ** rng.choice([0, 3]) for _ in range(k)]
        shifts = [rng.choice([0, 0, 0, 62 - k, 63 - k, 10**9]) for _ in range(n)]  # masks hold 62 labels
        rows = [rng.choices(range(k), weights, k=n) for _ in range(rng.choice([8, 40, 200]))]
        yield [tuple(map(sum, zip(row, shifts, strict=True))) for row in rows], rng.choice([1, 1, 2, 3])
    for length, cycle in itertools.product([10, 61], [[], [(0, 2)]]):  # a path takes many sweeps to peel
        yield [(a, a + step) for a in range(length) for step in (0, 1)] + cycle, 1
    for _ in range(3):  # one cell with most of the rows, which is counted last
        rare = [(*rng.choices(range(3), [2, 1, 1], k=4), a) for a in range(rng.choice([10, 30, 60]))]
        yield rare + [(0, 0, 0, 0, a) for a in range(5000)], 1


def entries_of(tree):
    for place, entry in enumerate(tree):
        yield tree, place
        if isinstance(entry, list):
            yield from entries_of(entry[1])


def test_trees_from_the_definition(check_all):
    rng, valid, broken = random.Random(16), [], []
    for rows, ell in classes(rng):
        file = upper_bound(rows, ell, rng)
        valid.append(json.dumps(file).encode())
        if entries := list(entries_of(file["claims"][0]["proof"]["tree"])):
            tree, place = rng.choice(entries)
            branched = isinstance(tree[place], list)
            tree[place] = tree[place][0] if branched else [tree[place], []]
            broken.append((json.dumps(file).encode(), "is not empty" if branched else "refinement is empty"))
    assert [report for report in check_all(valid) if not report.startswith("VERIFIED ")] == []
    assert len(broken) > 100
    for report, (_, reason) in zip(check_all([data for data, _ in broken]), broken, strict=True):
        assert report.startswith("REJECTED ")
        assert reason in report


@pytest.mark.parametrize("list_size", [1, 2])
def test_steps_in_several_runs(check, list_size):
    rng = random.Random(list_size)
    rows = [[rng.randrange(k) for k in (3, 4, 5, 300)] for _ in range(2500)]
    file = json.loads(certify.prove(rows, list_size).data)
    assert check(file)
    steps = file["claims"][0]["proof"]["steps"]
    for t in 999, 1000, len(steps) - 1:
        steps[t]["terms"].append(["1", []])
        assert f"the step for row {steps[t]['row']}: rule 4" in check(file).reason
        steps[t]["terms"].pop()


def test_the_limit_on_work(command, corner, tmp_path):
    """A true claim, with two terms that cancel and take long to evaluate."""
    rows, slow = range(200), [[0, 0, list(range(200, 800))]]
    steps = [{"row": u, "direction": None, "terms": [["1", [[0, u]]]]} for u in rows]
    corner["class"].update(alphabet_size=2**53 - 1, coordinates=1, rows=[[u] for u in rows])
    corner["claims"] = [{**corner["claims"][0], "list_size": 1, "degree": 1, "proof": {"steps": steps}}]
    path = tmp_path / "slow.json"
    path.write_text(json.dumps(corner))
    assert checker.check(path)
    assert command(path).returncode == 0
    steps[0]["terms"] += [["1", slow], ["-1", slow]]
    path.write_text(json.dumps(corner))
    done = command(path)
    assert done.returncode == 3
    assert "past the limit on work" in done.stdout
    assert command("--no-work-limit", path).returncode == 0
