"""z3's query about a space has the answer that brute force gives."""

import random

import pytest
import z3

from checker.claims.spaces.space import Box
from checker.opinions.spaces import no_class_query
from tests import boxes


def is_satisfiable(space, claim):
    solver = z3.Solver()
    solver.from_string(no_class_query(Box(space), claim).text())
    return {"sat": True, "unsat": False}[str(solver.check())]


@pytest.mark.parametrize("name", boxes.MEASURES)
def test_z3_agrees_with_brute_force(name):
    rng = random.Random(name)
    for _ in range(25):
        space = boxes.random_box(rng, most_words=7)
        claim = boxes.random_claim(rng, space, [name, name, name, rng.choice(list(boxes.MEASURES))])
        sizes = [len(H) for H in boxes.solutions(space, claim)]
        assert is_satisfiable(space, claim) == bool(sizes), (space, claim)
        for kind, best in ("largest", max), ("smallest", min):
            for value in {best(sizes), rng.choice(sizes)} if sizes else ():
                better = is_satisfiable(space, claim | {"kind": kind, "value": value})
                assert better == (value != best(sizes)), (space, claim, kind, value)


@pytest.mark.parametrize(
    ("alphabets", "at_most", "asked"),
    [
        ([2] * 5, {"natarajan": 1}, True),
        ([3, 3, 4], {"natarajan": 1}, False),
        ([4, 4], {"ds": 1}, True),
        ([3, 6], {"ds": 1}, False),
        ([2, 5], {"density": "1/2"}, True),
        ([2, 6], {"density": "1/2"}, False),
        ([7], {}, False),
        ([1] * 7, {}, False),
        ([2] * 70, {}, False),
    ],
)
def test_only_a_small_question_is_asked(alphabets, at_most, asked):
    claim = {"kind": "none", "list_size": 1, "at_most": at_most, "at_least": {}}
    query = no_class_query(Box({"kind": "box", "alphabets": alphabets}), claim)
    assert (query.text is not None, query.why_not == "", "/" in query.name) == (asked, asked, False)
