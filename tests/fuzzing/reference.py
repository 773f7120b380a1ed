"""A second checker that follows docs/format.md and sets.md to the letter: no shortcut, limit or message."""

import json
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import isqrt

from tests.brute_force import neighbours
from tests.fuzzing.arithmetic import Field, is_irreducible


@lru_cache(2**14)
def accepts(data):
    """Whether the bytes are a certificate of the three claims that keeps every rule."""
    try:
        hooks = dict.fromkeys(("parse_int", "parse_float", "parse_constant"), unsigned)
        file = json.loads(data.decode("utf-8-sig"), object_pairs_hook=without_repeats, **hooks)
        assert type(file) is dict
        assert type(file.pop("note", "")) is str
        name, version, H, claims = fields(file, "format version class claims")
        assert (name, number(version)) == ("ds-certificate", 1)
        (rows, k, n), rules = (read_sets(H), SET_RULES) if "kind" in H else (read_class(H), RULES)
        for claim in listed(claims, 1):
            assert number(claim["list_size"]) >= 1
            rules[claim["kind"]](rows, k, n, claim)
    except (AssertionError, LookupError, TypeError, ValueError, ZeroDivisionError):
        return False
    return True


def unsigned(text):
    assert set(text) <= set("0123456789")
    return int(text)


def without_repeats(pairs):
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


def fields(part, keys):
    assert type(part) is dict
    assert sorted(part) == sorted(keys.split())
    return [part[key] for key in keys.split()]


def number(value, below=2**53):
    assert type(value) is int
    assert value < below
    return value


def listed(value, least=0):
    assert type(value) is list
    assert len(value) >= least
    return value


def ascending(values):
    assert all(a < b for a, b in pairwise(values))
    return values


def read_class(H):
    k, n, rows = fields(H, "alphabet_size coordinates rows" + " names" * ("names" in H))[:3]
    assert number(k) >= 1
    rows = ascending([tuple(number(a, k) for a in listed(row)) for row in listed(rows, 1)])
    assert {len(row) for row in rows} == {number(n)}
    if "names" in H:
        assert type(H["names"]) is dict
        assert {*H["names"]} in ({"coordinates"}, {"labels"}, {"coordinates", "labels"})
        assert all(len(listed(entries)) == n for entries in H["names"].values())
        assert all(type(name) is str for name in H["names"].get("coordinates", []))
        for names in H["names"].get("labels", []):
            assert len(listed(names)) <= k
            assert all(type(name) is str for name in names)
    return rows, k, n


def read_field(named, k):
    if named == {"characteristic": 0}:
        return Field(number(named["characteristic"])), None
    p = number(fields(named, "characteristic" + " modulus" * ("modulus" in named))[0], 2**31)
    assert p >= 2
    assert all(p % q for q in range(2, isqrt(p) + 1))
    size = p
    if "modulus" in named:
        modulus = tuple(number(c, p) for c in listed(named["modulus"], 3))
        size = p ** (len(modulus) - 1)
        assert size <= 2**16
        assert modulus[-1] == 1
        assert is_irreducible(p, modulus)
    assert size >= k
    return Field(**named), size


def sauer(rows, k, n, claim):
    _, ell, degree, named, proof = fields(claim, "kind list_size degree field proof")
    (F, size), [steps] = read_field(named, k), fields(proof, "steps")
    steps = [fields(step, "row direction terms") for step in listed(steps)]
    assert number(degree) <= n
    assert sorted(number(row) for row, _, _ in steps) == list(range(len(rows)))
    for t, (_, direction, terms) in enumerate(steps):
        assert direction is None if degree == n else number(direction) < n
        later = [rows[row] for row, _, _ in steps[t:]]
        Q = [0] * len(later)
        for text, factors in map(listed, listed(terms, 1)):
            coefficient = Fraction(text) if size is None else int(text)
            assert str(coefficient) == text
            assert coefficient != 0 if size is None else 0 < coefficient < size
            values, high = [coefficient] * len(later), []
            for j, v, *roots in map(listed, listed(factors)):
                assert number(j) < n
                assert number(v) < k
                if roots:
                    [roots] = roots
                    for a in ascending([number(a, k) for a in listed(roots, 1)]):
                        assert a != v
                        scaled = [F.multiply(y, F.invert(F.add(v, a, -1))) for y in values]
                        values = [
                            F.multiply(y, F.add(h[j], a, -1)) for y, h in zip(scaled, later, strict=True)
                        ]
                else:
                    values = [y if h[j] == v else 0 for y, h in zip(values, later, strict=True)]
                high += [j] * ((len(roots) if roots else k - 1) >= ell)
            assert len({factor[0] for factor in factors}) == len(factors)
            assert len(high) <= degree
            assert direction not in high
            Q = list(map(F.add, Q, values))
        assert Q[0] == 1
        assert not any(Q[1:])


def ds_at_least(rows, k, n, claim):
    _, ell, value, proof = fields(claim, "kind list_size value proof")
    T, witness = fields(proof, "coordinates rows")
    assert len(ascending([number(j, n) for j in listed(T)])) == number(value)
    chosen = [rows[number(u)] for u in ascending(listed(witness, 1))]
    patterns = [tuple(row[j] for j in T) for row in chosen]
    assert len(set(patterns)) == len(patterns)
    assert all(len(neighbours(p, patterns, i)) >= ell for p in patterns for i in range(value))


def refine(rows, ell, s, cells, j):
    parts = {}
    for pattern, cell in cells.items():
        for u in cell:
            parts.setdefault((*pattern, rows[u][j]), []).append(u)
    parts = {p: part for p, part in parts.items() if len(part) >= (ell + 1) ** (s - len(p))}
    while lonely := [p for p in parts if any(len(neighbours(p, parts, i)) < ell for i in range(len(p)))]:
        del parts[lonely[0]]
    return parts


def untwinned(rows):
    groups = [[[a == b for a in column] for b in column] for column in zip(*rows, strict=True)]
    return [j for j, split in enumerate(groups) if split not in groups[:j]]


def ds_at_most(rows, k, n, claim):
    _, ell, value, proof = fields(claim, "kind list_size value proof")
    has_leaves = "method" not in proof
    s, tree = number(value, n + 1) + 1, fields(proof, "tree" if has_leaves else "tree method")[0]
    assert has_leaves or proof["method"] == "branches"

    def check(node, depth, cells, candidates):
        if not has_leaves:
            candidates = [j for j in candidates if refine(rows, ell, s, cells, j)]
            assert len(candidates) >= s - depth or node == []
        for entry in listed(node):
            j, inner = entry if type(entry) is list else (entry, None)
            candidates.remove(number(j))
            refined = refine(rows, ell, s, cells, j)
            assert bool(refined) == (type(entry) is list)
            if refined:
                assert depth + 1 < s
                check(inner, depth + 1, refined, list(candidates))
        assert len(candidates) < s - depth

    check(tree, 0, {(): range(len(rows))}, untwinned(rows))


RULES = {"sauer": sauer, "ds-at-least": ds_at_least, "ds-at-most": ds_at_most}


def read_sets(H):
    kind, n, sets = fields(H, "kind coordinates sets" + " names" * ("names" in H))[:3]
    assert kind == "sets"
    sets = ascending(
        [ascending([number(j, number(n)) for j in listed(points)]) for points in listed(sets, 1)]
    )
    if "names" in H:
        [names] = fields(H["names"], "coordinates")
        assert [type(name) for name in listed(names)].count(str) == len(names) == n
    return [Counter(points) for points in sets], 2, number(n)  # row[j] is 1 at its points, and 0 elsewhere


def branches(rows, k, n, claim):
    _, ell, value, proof = fields(claim, "kind list_size value proof")
    method, tree = fields(proof, "method tree")
    assert method in ("branches", "merged-branches")
    s = number(value, n + 1) + 1

    def first_candidates(rows):
        held = sorted(set().union(*rows))  # no other point can survive
        columns = [[row[j] for row in rows] for j in held]
        return [j for i, j in enumerate(held) if columns[i] not in columns[:i] and ell == 1]

    def check(node, r, cells, candidates):
        def parts(j):
            return [[row for row in cell if row[j] == a] for cell in cells for a in (0, 1)]

        candidates = [j for j in candidates if min(map(len, parts(j))) >= 2 ** min(r - 1, 64)]
        assert listed(node) == [] if len(candidates) < r else r > 1
        for j, inner in map(listed, node):
            candidates.remove(number(j))
            check(inner, r - 1, parts(j), candidates)
        assert len(candidates) < r

    if method == "merged-branches":
        least = 2 ** min(s - 1, 64)
        kept = [
            j for j in first_candidates(rows) if least <= sum(row[j] for row in rows) <= len(rows) - least
        ]
        rows = [Counter(points) for points in {tuple(j for j in kept if row[j]) for row in rows}]
    check(tree, s, [rows], first_candidates(rows))


SET_RULES = {"ds-at-least": ds_at_least, "ds-at-most": branches}
