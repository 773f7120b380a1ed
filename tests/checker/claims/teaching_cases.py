"""Proofs written from the format's rules, and changes that each break one rule. Both checkers get them."""

import json

EVEN = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
CHAIN = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]
CORNER = [[0, 0], [0, 1], [1, 0]]
# Its first coordinate has two parts of five rows, and neither has a tree of depth 2.
STARS = sorted([a, *(int(i == j) for j in range(4))] for a in (0, 1) for i in range(5))


def valid(rows, /, kind, value, list_size=None, **proof):
    size = {"list_size": list_size} if list_size else {}
    return kind, (rows, {"kind": kind, **size, "value": value, "proof": proof})


SQUARE_STEPS = [[[1, 2, 3]], [[0, 2, 3]], [[0, 1, 3]], [[0, 1, 2]]]
TREE = [1, [0, 1], [[0, [0, 1], [0, 1]], [2, [0, 1], [2, 3]]]]
EDGES = [[0, [0, 2], [1, 2]], [1, [0, 1], [1, 2]]]
VALID = dict(
    [
        valid(EVEN, "teaching-at-least", 2, row=0, steps=[0, [1], [2, 3]]),
        valid(CHAIN, "teaching-at-most", 2, sets=[[0], [0, 1], [1, 2], [2]]),
        valid(EVEN, "recursive-teaching-at-least", 2, rows=[0, 1, 2, 3], steps=SQUARE_STEPS),
        valid(CHAIN, "recursive-teaching-at-most", 1, order=[0, 1, 2, 3], sets=[[0], [1], [2], []]),
        valid(CHAIN, "littlestone-at-least", 2, 1, tree=TREE),
        valid(STARS, "littlestone-at-most", 2, 1, levels=[[[0, 0, 0], [0, 0, 1]]]),
        valid(CORNER, "density-at-least", "2/3", 1, rows=[0, 1, 2]),
        valid(CORNER, "density-at-most", "7/10", 1, denominator=3, edges=EDGES),
    ]
)

# A change replaces keys of the claim or of its proof. The key "class" replaces the rows.
BROKEN = [
    ("teaching-at-least", {"value": 4}, "value must be an integer from 0 to 3"),
    ("teaching-at-least", {"list_size": 1}, "unknown keys ['list_size']"),
    ("teaching-at-least", {"row": 4}, "the row must be an integer from 0 to 3"),
    ("teaching-at-least", {"steps": []}, "has 1 cases left"),
    ("teaching-at-least", {"steps": [0, [1]]}, "has 1 cases left"),
    ("teaching-at-least", {"steps": [0, [1], [2, 3], [1]]}, "no case left for step 3"),
    ("teaching-at-least", {"value": 0}, "no case left for step 0"),
    ("teaching-at-least", {"steps": [3, [1], [2, 3]]}, "coordinate must be an integer from 0 to 2"),
    ("teaching-at-least", {"steps": [True, [2], [1, 3]]}, "coordinate must be an integer"),
    ("teaching-at-least", {"steps": [0, [1], 0, [1], [2, 3]]}, "no candidate 0 at step 2"),
    ("teaching-at-least", {"class": [[0, 1], [1, 0]], "steps": [1, [1], [1]]}, "no candidate 1 at step 0"),
    ("teaching-at-least", {"steps": [0, 1, [1], [1], [2, 3]]}, "no room for coordinate 1"),
    ("teaching-at-least", {"steps": [0, [0], [2, 3]]}, "row 0 is no rival of row 0"),
    ("teaching-at-least", {"steps": [0, [2], [2, 3]]}, "row 2 is no rival of row 0"),
    ("teaching-at-least", {"steps": [0, [4], [2, 3]]}, "the rivals must be an integer from 0 to 3"),
    ("teaching-at-least", {"steps": [0, [1], [3, 2]]}, "strictly increasing"),
    ("teaching-at-least", {"steps": [0, [], [2, 3]]}, "0 rivals at step 1, and needs more than 0"),
    ("teaching-at-least", {"steps": [[2, 3]]}, "2 rivals at step 0, and needs more than 2"),
    ("teaching-at-least", {"value": 3}, "1 rivals at step 1, and needs more than 1"),
    ("teaching-at-most", {"value": 1}, "row 1 has 2 coordinates, above the value 1"),
    ("teaching-at-most", {"value": 4}, "value must be an integer from 0 to 3"),
    ("teaching-at-most", {"sets": [[0], [0, 1], [1, 2]]}, "3 sets for 4 rows"),
    ("teaching-at-most", {"sets": [[0], [0, 1], [1, 2], [2], []]}, "5 sets for 4 rows"),
    ("teaching-at-most", {"sets": [[0], [1, 0], [1, 2], [2]]}, "strictly increasing"),
    ("teaching-at-most", {"sets": [[0, 3], [0, 1], [1, 2], [2]]}, "from 0 to 2"),
    ("teaching-at-most", {"sets": [[0], [1], [1, 2], [2]]}, "row 0 agrees with row 1"),
    ("teaching-at-most", {"sets": [[0], [0, 1], [1], [2]]}, "row 3 agrees with row 2"),
    ("recursive-teaching-at-least", {"rows": [], "steps": []}, "a list of 1 or more"),
    ("recursive-teaching-at-least", {"rows": [0, 1, 3, 2]}, "strictly increasing"),
    ("recursive-teaching-at-least", {"rows": [0, 1, 2, 4]}, "from 0 to 3"),
    ("recursive-teaching-at-least", {"steps": SQUARE_STEPS[:3]}, "3 lists of steps for 4 rows"),
    ("recursive-teaching-at-least", {"rows": [0], "steps": SQUARE_STEPS[:1]}, "row 1 is no rival of row 0"),
    ("recursive-teaching-at-least", {"steps": [*SQUARE_STEPS[:3], []]}, "row 3 has 1 cases left"),
    ("recursive-teaching-at-least", {"value": 3}, "3 rivals at step 0, and needs more than 4"),
    ("recursive-teaching-at-most", {"value": 0}, "row 0 has 1 coordinates, above the value 0"),
    ("recursive-teaching-at-most", {"order": [0, 1, 2], "sets": [[0], [1], [2]]}, "each of the 4 rows once"),
    ("recursive-teaching-at-most", {"order": [0, 1, 2, 2]}, "each of the 4 rows once"),
    ("recursive-teaching-at-most", {"order": [0, 1, 2, 4]}, "from 0 to 3"),
    ("recursive-teaching-at-most", {"sets": [[0], [1], [2]]}, "3 sets for 4 rows"),
    ("recursive-teaching-at-most", {"order": [1, 0, 2, 3]}, "row 3 agrees with row 1"),
    ("recursive-teaching-at-most", {"sets": [[0], [1], [], []]}, "row 3 agrees with row 2"),
    ("littlestone-at-least", {"list_size": 0}, "list_size must be an integer from 1"),
    ("littlestone-at-least", {"list_size": 2}, "2 labels and 2 subtrees, and needs 3"),
    ("littlestone-at-least", {"value": 3}, "must have 3 parts, not 0"),
    ("littlestone-at-least", {"value": 1}, "a leaf, at depth 1, must be an integer"),
    ("littlestone-at-least", {"value": 0, "tree": 4}, "from 0 to 3"),
    ("littlestone-at-least", {"value": 1, "tree": [3, [0, 1], [0, 1]]}, "from 0 to 2"),
    ("littlestone-at-least", {"value": 1, "tree": [0, [0, 0], [0, 0]]}, "strictly increasing"),
    ("littlestone-at-least", {"value": 1, "tree": [0, [0, 2], [0, 1]]}, "from 0 to 1"),
    ("littlestone-at-least", {"value": 1, "tree": [0, [0, 1], [0]]}, "2 labels and 1 subtrees"),
    ("littlestone-at-least", {"value": 1, "tree": [0, [0], [0, 1]]}, "1 labels and 2 subtrees"),
    ("littlestone-at-least", {"value": 1, "tree": [0, [0, 1], [1, 0]]}, "row 1 does not show the path"),
    ("littlestone-at-least", {"tree": [*TREE[:2], [TREE[2][0]] * 2]}, "row 0 does not show the path"),
    ("littlestone-at-most", {"value": 6}, "value must be an integer from 0 to 5"),
    ("littlestone-at-most", {"levels": [[[0, 0, 0]], [], []]}, "3 levels, more than the value 2"),
    ("littlestone-at-most", {"levels": [[[0, 0]]]}, "must have 3 parts"),
    ("littlestone-at-most", {"levels": [[[1, 0, 0]]]}, "subclass must be an integer from 0 to 0"),
    (
        "littlestone-at-most",
        {"levels": [[[0, 0, 0], [0, 5, 0]]]},
        "coordinate must be an integer from 0 to 4",
    ),
    ("littlestone-at-most", {"levels": [[[0, 0, 0], [0, 0, 2]]]}, "label must be an integer from 0 to 1"),
    ("littlestone-at-most", {"levels": []}, "level 0 has 2 open parts at coordinate 0"),
    ("littlestone-at-most", {"levels": [[[0, 1, 1]]]}, "level 0 has 2 open parts at coordinate 0"),
    ("littlestone-at-most", {"levels": [[[0, 0, 0], [0, 1, 0]]]}, "subclass 1 of level 1 has 2 open parts"),
    ("littlestone-at-most", {"class": CHAIN, "value": 1, "levels": []}, "2 open parts at coordinate 1"),
    ("littlestone-at-most", {"class": [[0], [1]], "value": 0, "levels": []}, "2 open parts at coordinate 0"),
    ("recursive-teaching-at-most", {"order": [0, 1, 3, 3]}, "each of the 4 rows once"),
    ("teaching-at-least", {"steps": [0, 0, [1], [1], [2, 3]]}, "no candidate 0 at step 1"),
    ("littlestone-at-least", {"value": 1, "tree": [0, [0, 1]]}, "must have 3 parts"),
    ("littlestone-at-least", {"value": 1, "tree": [0, [0, 1], [0, 1], 0]}, "must have 3 parts"),
    ("littlestone-at-least", {"value": 1, "tree": [0, [0, 1], [0, 1, 2]]}, "2 labels and 3 subtrees"),
    ("littlestone-at-most", {"levels": [[[0, 0, 0, 0]]]}, "must have 3 parts"),
    ("density-at-least", {"list_size": 0}, "list_size must be an integer from 1"),
    ("density-at-most", {"edges": [EDGES[0], [1, [0, 1], [1, 2, 0]]]}, "2 rows, but 3 shares"),
    ("density-at-least", {"value": "7/10"}, "density 2/3, below the value 7/10"),
    ("density-at-least", {"rows": [0, 1]}, "density 1/2, below the value 2/3"),
    ("density-at-least", {"value": "0", "rows": []}, "a list of 1 or more"),
    ("density-at-least", {"value": 0}, "value must be a string"),
    *(
        ("density-at-most", {"value": text}, "must be a fraction in lowest terms from 0 to 2")
        for text in ["4/6", "1/1", "01", "-1", "1/0", "1.0", " 1", "", "5/2", f"{2**53}/{2**53 + 1}"]
    ),
    ("density-at-most", {"value": "13/20"}, "add up to 2, above 1"),
    ("density-at-most", {"denominator": 0}, "the denominator must be an integer from 1"),
    ("density-at-most", {"denominator": 4}, "add up to 3, not 4"),
    ("density-at-most", {"edges": EDGES[:1]}, "the proof has 1 edges, and the class 2"),
    ("density-at-most", {"edges": EDGES[::-1]}, "edge 0 is"),
    ("density-at-most", {"edges": [EDGES[0], [1, [0, 1], [0], [1, 2]]]}, "edge 1 must have 3 parts"),
    ("density-at-most", {"edges": [EDGES[0], [1, [0, 1], [2, 1]]]}, "row 0 add up to 3, above 2"),
]


def file_of(rows, *claims):
    part = {"alphabet_size": 2, "coordinates": len(rows[0]), "rows": rows}
    return json.dumps({"format": "ds-certificate", "version": 1, "class": part, "claims": claims}).encode()


def broken_file(kind, change):
    rows, original = VALID[kind]
    stated = {key: change[key] for key in ("value", "list_size") if key in change}
    proof = {key: value for key, value in change.items() if key not in ("class", *stated)}
    return file_of(change.get("class", rows), original | stated | {"proof": original["proof"] | proof})
