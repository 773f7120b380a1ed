"""The checker's formula has the models that the definitions give it, and z3's query the same answer."""

import random
from itertools import combinations, product

import pytest
import z3
from pysat.solvers import Minisat22

from checker.claims.spaces.bounds import check_bounds, sauer_bound
from checker.claims.spaces.conditions import Conditions
from checker.claims.spaces.formula import build
from checker.claims.spaces.gadgets import Formula, numbered
from checker.core.compute.work import Work
from checker.core.syntax.errors import Rejected
from checker.opinions.spaces import query
from tests import all_classes
from tests.brute_force import allowed_exponents, contains_pseudo_cube, projection


def signed(literal):
    return -(literal // 2 + 1) if literal % 2 else literal // 2 + 1


def solver_for(clauses):
    return Minisat22(bootstrap_with=[list(map(signed, clause)) for clause in clauses])


def questions(n, k, ell, count):
    """Each bound alone, and then seeded mixes."""
    for measure in all_classes.MEASURES:
        for value in range(k**n + 1 if measure == "size" else n + 1):
            yield Conditions(k, n, ell, {measure: value}, {})
            yield Conditions(k, n, ell, {}, {measure: value + 1})
    rng = random.Random(f"{n} {k} {ell}")
    for _ in range(count):
        yield Conditions(k, n, ell, *all_classes.random_conditions(rng, n, k))


def solutions(c):
    return all_classes.solutions(c.n, c.k, c.ell, c.at_most, c.at_least)


def every_pseudo_cube(c):
    s = c.at_most.get("ds", c.n) + 1
    classes = all_classes.every_class(s, c.k, c.ell).items() if s <= c.n else ()
    found = [rows for rows, measured in classes if measured["ds"] == s]
    return [(S, patterns) for S in combinations(range(c.n), s) for patterns in found]


def is_greatest(c, *sets):
    """Whether no swap makes the string of bits greater."""
    words = list(product(range(c.k), repeat=c.n))
    renamings = [(j, {a: a + 1, a + 1: a}) for j in range(c.n) for a in range(c.k - 1)]
    images = [[(*w[:j], new.get(w[j], w[j]), *w[j + 1 :]) for w in words] for j, new in renamings]
    images += [[(*w[:j], w[j + 1], w[j], *w[j + 2 :]) for w in words] for j in range(c.n - 1)]
    string = [w in rows for rows in sets for w in words]
    return all(string >= [w in rows for rows in sets for w in image] for image in images)


def is_pseudo_cube(patterns, ell):
    lines = ([p[:i] + p[i + 1 :] for p in patterns] for i in range(len(next(iter(patterns)))))
    return contains_pseudo_cube(patterns, ell) and all(rests.count(r) > ell for rests in lines for r in rests)


def survivors(c):
    """The solutions that the rule against symmetry lets pass."""
    if "ds" not in c.at_least:
        return [H for H in solutions(c) if is_greatest(c, H)]
    sets = list(combinations(range(c.n), c.at_least["ds"]))
    everything = all_classes.every_class(c.n, c.k, c.ell)
    witnesses = [W for W in everything if any(is_pseudo_cube(projection(W, S), c.ell) for S in sets)]
    witnesses = [W for W in witnesses if is_greatest(c, W)]
    return [H for H in solutions(c) if any(set(W) <= set(H) and is_greatest(c, W, H) for W in witnesses)]


@pytest.mark.parametrize("space", all_classes.CRAMPED + all_classes.ROOMY, ids=str)
def test_the_models_are_exactly_the_solutions_that_no_swap_makes_greater(space):
    n, k, _ = space
    words = list(product(range(k), repeat=n))
    for c in questions(*space, count=8):
        models = set()
        with solver_for(build(c, every_pseudo_cube(c), Work(10**9))[0]) as solver:
            while solver.solve():
                chosen = solver.get_model()[: len(words)]
                models.add(tuple(words[v - 1] for v in chosen if v > 0))
                solver.add_clause([-v for v in chosen])
        assert models == set(survivors(c)), c
        assert bool(models) == bool(solutions(c)), c


@pytest.mark.parametrize("k", [2, 3])
def test_a_counter_reaches_its_target_exactly_when_enough_literals_are_true(k):
    for size in range(1, 8):
        for target in range(1, size + 2):
            F = Formula(k, Work(10**9))
            literals = [F.variable(i) for i in range(size)]
            F.at_least(target, literals)
            with solver_for(F.clauses) as solver:
                for signs in product((0, 1), repeat=size):
                    chosen = [signed(literal + sign) for literal, sign in zip(literals, signs, strict=True)]
                    assert solver.solve(chosen) == (signs.count(0) >= target)


def test_variables_are_numbered_as_they_first_appear():
    assert numbered([(9, 4), (), (8, 5, 0)]) == ([(1, 2), (), (0, 3, 4)], 3)


@pytest.mark.parametrize("space", all_classes.CRAMPED + all_classes.ROOMY, ids=str)
def test_the_method_of_bounds_accepts_nothing_false(space):
    accepted = 0
    for c in questions(*space, count=150):
        try:
            check_bounds(c)
        except Rejected:
            continue
        accepted += 1
        assert not solutions(c), c
    assert accepted > 10


def test_the_bound_counts_the_allowed_monomials():
    for n, k, ell in product(range(4), range(1, 5), range(1, 6)):
        for d in range(n + 1):
            assert sauer_bound(Conditions(k, n, ell, {}, {}), d) == len(allowed_exponents(n, k, ell, d))


@pytest.mark.parametrize("space", [(0, 2, 1), (2, 1, 1), (1, 4, 2), *all_classes.ROOMY], ids=str)
def test_z3_agrees_with_brute_force(space):
    n, k, ell = space
    rng = random.Random(5)
    for _ in range(25):
        c = Conditions(k, n, ell, *all_classes.random_conditions(rng, n, k))
        most = max(map(len, solutions(c)), default=0)
        for question, expected in (c, most > 0), (c.with_more_rows_than(most) if most else c, False):
            solver = z3.Solver()
            solver.from_string(query(question))
            assert solver.check() == (z3.sat if expected else z3.unsat), question
