"""A tiny class is held without NumPy. That changes neither its witness nor a byte of its certificate."""

from random import Random

import pytest

import certify
from certify.dimensions import exponential, graph, natarajan


@pytest.mark.parametrize("kind", ["natarajan", "exponential", "graph"])
def test_both_forms_give_one_certificate(kind, monkeypatch):
    def answers():
        random = Random(0)
        for _ in range(150):
            n, k, ell = random.randint(1, 4), random.randint(2, 4), random.randint(1, 2)
            rows = [[random.randrange(k) for _ in range(n)] for _ in range(random.randint(1, 16))]
            found = certify.dimension(rows, ell, kind=kind, certificate=True)
            yield found.lower, found.witness, found.certificate.data

    without_numpy = list(answers())
    assert {lower for lower, _, _ in without_numpy} >= {0, 1, 2}
    for module, name in (natarajan, "FEW_ROWS"), (exponential, "FEW_CELLS"), (graph, "FEW_CELLS"):
        monkeypatch.setattr(module, name, 0)
    assert list(answers()) == without_numpy
