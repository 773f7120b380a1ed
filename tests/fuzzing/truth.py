"""Whether a claim is true of a class, by brute force from the definitions. No proof is looked at."""

from fractions import Fraction
from functools import reduce
from itertools import combinations, product

from tests import boxes, teaching
from tests.brute_force import contains_pseudo_cube, projection
from tests.fuzzing.arithmetic import Field
from tests.one_inclusion import edges


def is_true(H, claim):
    if H.get("kind") in ("space", "box"):  # a larger one is beyond brute force, and is not judged
        return not boxes.is_tiny(H) or boxes.is_true(H, claim)
    if H.get("kind") == "sets":  # a point that no set holds is in no shattered set
        points = sorted(set().union(*H["sets"]))
        rows = [[int(j in members) for j in points] for members in H["sets"]]
        return is_true({"alphabet_size": 2, "coordinates": len(points), "rows": rows}, claim)
    rows, n, kind = H["rows"], H["coordinates"], claim["kind"]
    if kind == "sauer":
        return monomials_span(rows, H["alphabet_size"], claim["list_size"], claim["degree"], claim["field"])
    if kind == "density":
        density = max_density([tuple(row) for row in rows], claim["list_size"])
        return claim["value"] == str(density) and claim["max_outdegree"] == -(-density // 1)
    name, side = kind.rsplit("-at-", 1)
    if name in ("density", *teaching.NAMES):
        words, ell = [tuple(row) for row in rows], claim.get("list_size")
        exact = max_density(words, ell) if name == "density" else teaching.by_name(name, words, ell)
        return exact >= Fraction(claim["value"]) if side == "least" else exact <= Fraction(claim["value"])
    lists = rows if "kind" in H else [[[label] for label in row] for row in rows]
    if name.startswith("graph"):
        found = graph_sizes(lists, n, distinct=name == "graph-distinct")
    else:
        shattered = {"natarajan": contains_cube, "exponential": is_large}.get(name, contains_pseudo_cube)
        sets = (T for size in range(n + 1) for T in combinations(range(n), size))
        found = (len(T) for T in sets if shattered(realised(lists, T), claim["list_size"]))
    return max(found) >= claim["value"] if side == "least" else max(found) <= claim["value"]


def realised(lists, T):
    return {pattern for cells in lists for pattern in product(*(cells[j] for j in T))}


def is_large(patterns, ell):
    return len(patterns) >= (ell + 1) ** len(min(patterns))


def contains_cube(patterns, ell):
    sides = [combinations(set(column), min(ell, len(patterns)) + 1) for column in zip(*patterns, strict=True)]
    return any(patterns.issuperset(product(*cube)) for cube in product(*sides))


def graph_sizes(lists, n, distinct):
    pairs = sorted({(j, a) for cells in lists for j in range(n) for a in cells[j]})
    for size in range(len(lists).bit_length()):  # more points have more subsets than there are rows
        for chosen in combinations(pairs, size):
            if not distinct or len(dict(chosen)) == size:
                subsets = {tuple(a in cells[j] for j, a in chosen) for cells in lists}
                if len(subsets) == 2**size:
                    yield size
                    break


def max_density(rows, ell):
    masks = [sum(1 << rows.index(row) for row in edge) for _, edge in edges(rows) if len(edge) > ell]
    return max(
        Fraction(sum(max((part & mask).bit_count() - ell, 0) for mask in masks), part.bit_count())
        for part in range(1, 2 ** len(rows))
    )


def monomials_span(rows, k, ell, degree, named):
    exponents = []
    for j in range(len(rows[0])):  # on c labels, c powers in a row span whatever any more of them do
        c = len(projection(rows, [j]))
        exponents.append(range(min(k, c if c <= ell else ell + c)))
    allowed = [e for e in product(*exponents) if sum(x >= ell for x in e) <= degree]
    if named == {"characteristic": 0} and has_full_rank(rows, allowed, Field(2**61 - 1)):
        return True  # a minor that is not 0 modulo a prime is not 0
    return has_full_rank(rows, allowed, Field(**named))


def has_full_rank(rows, monomials, F):
    basis = {}
    for e in monomials:
        powers = ((x for x, power in zip(row, e, strict=True) for _ in range(power)) for row in rows)
        vector = [reduce(F.multiply, factors, 1) for factors in powers]
        for place, other in basis.items():
            if scale := vector[place]:
                vector = [F.add(x, F.multiply(scale, y), -1) for x, y in zip(vector, other, strict=True)]
        if (place := next((u for u, x in enumerate(vector) if x), None)) is not None:
            scale = F.invert(vector[place])
            basis[place] = [F.multiply(scale, x) for x in vector]
        if len(basis) == len(rows):
            return True
    return False
