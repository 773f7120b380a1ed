"""One small true certificate for each form of claim and proof about a box. They owe nothing to `certify`."""

import json
from functools import cache
from itertools import combinations, permutations, product

from tests.checker.claims.spaces.proving import cases, completed, leaf

GONE = ...
SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
BY_BOUNDS = {"method": "bounds"}


def box(*alphabets, **words):
    return {"kind": "box", "alphabets": alphabets} | words


def claim(kind, at_most, at_least, proof, **value):
    return {"kind": kind, "list_size": 1, "at_most": at_most, "at_least": at_least, **value, "proof": proof}


def some():
    space = box(2, 3, allowed=[[0, 0], [0, 2], [1, 1]], required=[[0, 2]])
    return space, claim("some", {}, {"size": 2}, {"rows": [[0, 2], [1, 1]], "conditions": {}})


def smallest():
    witness, no_line_of_three = {"coordinates": [0, 1], "rows": [0, 1, 2, 3]}, {"tree": [0, 1]}
    proof = {"rows": SQUARE, "conditions": {"ds-at-least": witness, "ds@2-at-most": no_line_of_three}}
    return box(2, 3), claim("smallest", {"ds@2": 0}, {"ds": 2}, proof | {"none": cases()}, value=4)


def split():
    """Five of the six words hold a square. The proof splits on the word 10, and also exchanges 0 and 2."""
    squares = [[[0, 1], list(product([0, 1], side))] for side in combinations(range(3), 2)]
    proof = cases([5, leaf(squares), leaf(squares)], symmetries=[[[0, 1], [[0, 1], [2, 1, 0]]]])
    return box(2, 3), claim("none", {"ds": 1}, {"size": 5}, proof)


def listed():
    square = ["ds-at-most", 2, [0, 1, 2, 3], {"coordinates": [0, 1], "rows": [0, 1, 2, 3]}]
    return box(2, 2), claim("none", {"ds": 1}, {"size": 4}, cases(leaf(listed=[square])))


def listed_low():
    corner = ["ds-at-least", 1, [0, 1, 2], {"tree": [0]}]
    return box(2, 2), claim("none", {"size": 3}, {"ds": 2}, cases(leaf(listed=[corner])))


def without_a_label(lemma, *order):
    return [[None] * 3, [[lemma, order]] * 3]


def lemmas():
    """Zarankiewicz's problem: no square leaves 4 rows in [2] × [3], and so by the counts 6 in [3]^2."""
    first = {"space": box(2, 3), "value": 4, "proof": {"forbidden": [], "steps": []}}
    by_counts = {"method": "counts", "counts": [[0, *without_a_label(0, 0, 1)]]}
    second = {"space": box(3, 3), "value": 6, "proof": by_counts}
    last = cases(counts=[[0, *without_a_label(0, 0, 1)], [1, *without_a_label(0, 1, 0)]])
    proof = {"method": "lemmas", "lemmas": [first, second], "proof": last}
    return box(3, 3), claim("none", {"natarajan": 1}, {"size": 7}, proof)


def counts():
    first = {"space": box(2, 3), "value": 4, "proof": cases()}
    last = {"method": "counts", "counts": [[1, *without_a_label(0, 1, 0)]]}
    proof = {"method": "lemmas", "lemmas": [first], "proof": last}
    return box(3, 3), claim("none", {"natarajan": 1}, {"size": 7}, proof)


def census():
    """With two labels, the maximum classes of dimension 1 are trees: here the star and the path."""
    classes = [[[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 0]], [[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]]
    symmetries = product(permutations(range(3)), product(permutations(range(2)), repeat=3))
    copies = [[i, symmetry] for symmetry in symmetries for i in range(2)]
    proof = {"maximum": [{"tree": [0, 1]}, {"tree": [0, [1, [2]]]}], "copies": copies}
    statement = {"kind": "census", "list_size": 1, "degree": 1, "classes": classes}
    space = {"kind": "space", "alphabet_size": 2, "coordinates": 3}
    return space, statement | {"proof": proof | {"symmetries": [], "tree": leaf()}}


EXAMPLES = {
    make.__name__.replace("_", "-"): make
    for make in (some, smallest, split, listed, listed_low, lemmas, counts, census)
}


@cache
def _text(name):
    return json.dumps(completed(*EXAMPLES[name]()))


def example(name):
    return json.loads(_text(name))


def with_change(file, path, value):
    """The file with one place changed. A path that does not start at the class starts at the claim."""
    *way, last = [int(key) if key.lstrip("-").isdigit() else key for key in path.split()]
    part = file if path.split()[0] == "class" else file["claims"][0]
    for key in way:
        part = part[key]
    if value is GONE:
        del part[last]
    else:
        part[last] = value
    return file


def edited(name, path, value):
    return with_change(example(name), path, value)
