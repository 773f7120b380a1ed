"""Random edits of a certificate. Most keep it well formed, so that it is the proof rules that must object."""

import json
from fractions import Fraction

from checker.claims.measures import MEASURES, MEASURES_OF_LISTS
from tests.fuzzing import spaces

ODD = [None, True, False, 0, 1, -1, 0.5, 2**53 - 1, 2**53, "", "0", "1", "-1", "2", "1/2", [], [[]], [0], {}]
KEYS = ["kind", "method", "names", "note", "modulus", "labels", "coordinates", "value"]
FIELDS = [
    (0,),
    (2,),
    (3,),
    (4,),
    (5,),
    (7,),
    (2, [1, 1, 1]),
    (2, [1, 0, 1]),
    (2, [1, 1, 0, 1]),
    (3, [1, 0, 1]),
]
SIZES = ["value", "degree", "list_size", "max_outdegree"]


def slots(part):
    """Each container below this part, with each of its keys."""
    for key in part if type(part) is dict else range(len(part)) if type(part) is list else ():
        yield part, key
        yield from slots(part[key])


def pick(rng, part, *types):
    return rng.choice(
        [(parent, key) for parent, key in slots(part) if not types or type(parent[key]) in types]
    )


def strengthen(rng, H, claim):
    key = rng.choice([key for key in SIZES if type(claim.get(key)) is int])
    claim[key] += rng.choice([-1, 1])


def renumber(rng, H, claim):
    parent, key = pick(rng, claim["proof"], int)
    parent[key] = rng.choice([parent[key] + 1, abs(parent[key] - 1), rng.randrange(5)])


def rearrange(rng, H, claim):
    parent, key = pick(rng, claim["proof"], list)
    items = parent[key]
    item = items.pop(rng.randrange(len(items)))
    for _ in range(rng.randrange(3)):  # dropped, moved or doubled
        items.insert(rng.randint(0, len(items)), item)


def change_class(rng, H, claim):
    """Add, remove or change a row, which can make a true claim false under an unchanged proof."""
    old, labels = [*H["rows"]], range(min(H["alphabet_size"], 5))
    u = rng.randrange(len(old))
    row = [*old[u]]
    for j in rng.choices(range(len(row)), k=rng.randint(1, 2)):
        row[j] = sorted(rng.sample(labels, rng.randint(0, 2))) if "kind" in H else rng.choice(labels)
    replaced, added = [*old[:u], row, *old[u + 1 :]], [*old, row]
    new = rng.choice([replaced, added, added, old[:-1]]) if row not in old else old
    H["rows"], proof = sorted(new), claim["proof"]
    moved = [H["rows"].index(row) for row in new]
    if claim["kind"] == "sauer":
        proof["steps"] = [
            step | {"row": moved[step["row"]]} for step in proof["steps"] if step["row"] < len(new)
        ]
        if new is added:
            indicator = [[j, v] for j, v in enumerate(row) if rng.random() < 0.7]
            step = rng.choice(proof["steps"]) | {"row": moved[-1], "terms": [["1", indicator]]}
            proof["steps"].insert(0, step)
    elif "sets" in proof and new is added:
        place = rng.randint(0, len(old)) if "order" in proof else moved[-1]
        proof["sets"].insert(place, rng.choice(proof["sets"]))
        if "order" in proof:
            proof["order"] = [moved[u] for u in proof["order"]]
            proof["order"].insert(place, moved[-1])
    elif "rows" in proof:
        proof["rows"] = sorted(moved[u] for u in proof["rows"])


def change_sets(rng, H, claim):
    """Add or change a few sets, as `change_class` does with rows."""
    sets = {tuple(points) for points in H["sets"]}
    for old in rng.choices(H["sets"], k=rng.randint(1, 4)):
        sets -= {tuple(old)} if rng.random() < 0.3 else set()
        sets.add(tuple(sorted({*old} ^ {rng.randrange(int(H["coordinates"]))})))
    H["sets"] = sorted(sets)


def widen(rng, H, claim):
    """Unused labels change no dimension, but they do change how the checker goes about it."""
    H["alphabet_size"] = rng.choice([H["alphabet_size"] + 1, H["alphabet_size"] - 1, 8, 5000, 2**53 - 1])


def forge(rng, H, claim):
    """Edit a proof in its own terms."""
    proof, n = (
        claim["proof"],
        H["coordinates"] if "sets" in H and H["coordinates"] < 99 else len(H["rows"][0]),
    )
    if "tree" in proof:
        nodes = [proof["tree"]]
        for node in nodes:
            nodes += [entry[1] for entry in node if type(entry) is list]
        node, j = rng.choice(nodes), rng.randrange(n + 1)
        if node and rng.random() < 0.6:
            entry = node.pop(rng.randrange(len(node)))
            j = entry["coordinate"] if type(entry) is dict else entry[0] if type(entry) is list else entry
        others = rng.sample(range(n), rng.randint(0, n))
        closed = {"coordinate": j, "labels": rng.choices(range(3), k=rng.randrange(4))}
        node.insert(rng.randint(0, len(node)), rng.choice([j, j, j, [j, []], [j, others], closed]))
    elif "steps" in proof:
        terms, k = rng.choice(proof["steps"])["terms"], min(H["alphabet_size"], 5)
        factors = [[j, rng.randrange(k)] for j in range(n) if rng.random() < 0.4]
        for factor in [*factors, *rng.choice(terms)[1][:1]]:
            if rng.random() < 0.5:
                factor[2:] = [[a for a in range(k) if a != factor[1] and rng.random() < 0.7]]
        terms += [
            [text, factors] for text in rng.choice([[], ["1"], ["1", "-1"], ["2", "3"], ["1/2", "-1/2"]])
        ]
    else:
        key = rng.choice([key for key in ("rows", "coordinates") if key in proof])
        proof[key] = sorted({*proof[key]} ^ {rng.randrange(len(H["rows"]) if key == "rows" else 4)})
        if key == "coordinates":
            claim["value"] = len(proof[key])


def overclaim(rng, H, claim):
    """Claim one more than is proved of a measure that is not about shattered sets, and stretch the proof."""
    proof, (name, side) = claim["proof"], claim["kind"].split("-at-")
    n, m, step = H["coordinates"], len(H["rows"]), 1 if side == "least" else -1
    if name == "density":
        claim["value"] = str(
            Fraction(claim["value"]) + Fraction(step * rng.choice([1, 1, -1]), rng.randint(1, 30))
        )
        return
    claim["value"] += step
    if "sets" in proof:
        proof["sets"] = [sorted(rng.sample(T, min(len(T), claim["value"]))) for T in proof["sets"]]
    elif "levels" in proof:
        labels = range(min(H["alphabet_size"], 5))
        parts = [[0, j, a] for j in range(n) for a in labels if rng.random() < 0.6]
        proof["levels"] = [parts, *proof["levels"]][: claim["value"]]
    elif name != "littlestone":
        for steps in proof["steps"] if "rows" in proof else [proof["steps"]]:
            i, rivals = rng.randint(0, len(steps)), sorted(rng.sample(range(m), rng.randint(0, m)))
            steps[i : i + 1] = rng.choice([[rivals], [rng.randrange(n), *steps[i : i + 1], rivals]])


def change_field(rng, H, claim):
    claim["field"].clear()
    claim["field"].update(zip(("characteristic", "modulus"), rng.choice(FIELDS), strict=False))


def change_kind(rng, H, claim):
    """A proof about one dimension, offered for another."""
    name = rng.choice([*MEASURES, *MEASURES_OF_LISTS])
    claim["kind"] = name + claim["kind"][claim["kind"].index("-at-") :]


def change_conditions(rng, H, claim):
    """Loosen or drop a condition, or enlarge the space, so that more classes meet the conditions."""
    side = rng.choice(["at_most", "at_least"])
    measure, how = rng.choice(sorted(claim[side])), rng.randrange(4)
    if how == 0:
        del claim[side][measure]
    elif how == 1:
        H[rng.choice(["alphabet_size", "coordinates"])] += 1
    else:
        claim[side][measure] += 1 if side == "at_most" else -1


def damage(rng, file):
    parent, key = pick(rng, file)
    if rng.random() < 0.2:
        del parent[key]
    else:
        parent[rng.choice(KEYS) if type(parent) is dict and rng.random() < 0.4 else key] = rng.choice(ODD)


WEIGHTS = {
    strengthen: 3,
    renumber: 3,
    rearrange: 3,
    change_class: 6,
    change_sets: 6,
    widen: 1,
    forge: 6,
    overclaim: 3,
    change_field: 1,
    change_kind: 1,
    change_conditions: 3,
    damage: 3,
    **spaces.EDITS,
}


def edited(rng, data):
    """The file after one to three edits. An edit that does not apply to it is passed over."""
    data, separator, part = data.partition(b"\0")
    if separator and rng.random() < 0.7:
        return data + separator + spaces.edited_part(rng, part)
    wanted = rng.choice([1, 1, 1, 2, 3])
    for edit in rng.choices([*WEIGHTS], weights=WEIGHTS.values(), k=15):
        try:
            file = json.loads(data)
            edit(rng, file) if edit is damage else edit(rng, file["class"], rng.choice(file["claims"]))
        except (AttributeError, LookupError, TypeError, ValueError):
            continue
        data, wanted = json.dumps(file).encode(), wanted - 1
        if not wanted:
            break
    return data + separator + part
