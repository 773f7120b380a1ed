"""Symmetries of [k]^n, by trying every one."""

from itertools import permutations, product


def images(rows, n, k):
    """The image of a class under each symmetry, repeats included."""
    for order in permutations(range(n)):
        for labels in product(permutations(range(k)), repeat=n):
            yield frozenset(tuple(labels[j][row[j]] for j in order) for row in rows)
