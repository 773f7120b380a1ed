"""Seeds and edits for claims about spaces. A part follows its certificate in one input, after a zero byte."""

import json
from itertools import product

from tests import boxes
from tests.checker.claims.spaces import proving
from tests.checker.claims.spaces.examples import EXAMPLES, example

PART = "only"


def written_example(rng):
    return json.dumps(example(rng.choice(sorted(EXAMPLES)))).encode()


def lemma_about(part, sizes, claim):
    """The best lemma for some words, found by brute force."""
    space = {"kind": "box", "alphabets": sizes, "allowed": sorted(map(list, part))}
    upper = {key: value for key, value in claim["at_most"].items() if key != "size"}
    value = max(map(len, boxes.solutions(space, claim | {"at_most": upper, "at_least": {}})))
    return {"space": space, "value": value, "proof": proving.cases()}


def proof_from_lemmas(rng):
    """That no class is larger than the largest, with a lemma for each slice and rest along a coordinate."""
    while True:
        space = boxes.random_box(rng, most_words=7)
        claim = boxes.random_claim(rng, space, ["natarajan", "natarajan", "exponential", "graph"])
        sizes, words = boxes.alphabets(space), boxes.words(space)
        if sizes and (found := boxes.solutions(space, claim)):
            break
    claim["at_least"]["size"] = max(map(len, found)) + 1
    j, lemmas = rng.randrange(len(sizes)), []

    def use(part):
        if not part:
            return None
        lemmas.append(lemma_about(part, sizes, claim))
        return [len(lemmas) - 1, list(range(len(sizes)))]

    labels = range(sizes[j])
    slices = [use([(*w[:j], 0, *w[j + 1 :]) for w in words if w[j] == a]) for a in labels]
    rests = [use([(*w[:j], w[j] - (w[j] > a), *w[j + 1 :]) for w in words if w[j] != a]) for a in labels]
    tree = [rng.randrange(len(words)), proving.leaf(), proving.leaf()] if rng.random() < 0.5 else None
    proof = {"method": "lemmas", "lemmas": lemmas, "proof": proving.cases(tree, counts=[[j, slices, rests]])}
    return json.dumps(proving.completed(space, claim | {"proof": proof})).encode()


def with_a_part(rng, data):
    """The same proof, with the steps of one leaf moved into a part if there is such a leaf."""
    file = json.loads(data)
    leaves = [part for part in containers(file) if type(part) is dict and {"listed", "steps"} <= part.keys()]
    if not leaves:
        return data
    leaf = rng.choice(leaves)
    [refutation] = [each for each in proving.refutations(file) if each.steps is leaf["steps"]]
    del leaf["steps"]
    leaf["part"] = PART
    return json.dumps(file).encode() + b"\0" + proving.as_part(refutation)


def containers(part):
    if type(part) in (dict, list):
        yield part
        for inner in part.values() if type(part) is dict else part:
            yield from containers(inner)


def edited_part(rng, part):
    """A few bytes changed, dropped or added, mostly to those that a part is made of."""
    data = bytearray(part)
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(data))
        new = rng.choices([*b"ad\0\0\x80\xff", *part[:40], rng.randrange(256)], k=rng.randint(0, 2))
        data[at : at + rng.randint(0, 2)] = new
    return bytes(data)


def change_box(rng, H, claim):
    """Make room for more classes: a further label or allowed word, or one required word fewer."""
    how = rng.randrange(3)
    if how == 0:
        H["alphabets"][rng.randrange(len(H["alphabets"]))] += 1
    elif how == 1:
        word = [rng.randrange(k) for k in H["alphabets"]]
        H["allowed"] = sorted([*(other for other in H["allowed"] if other != word), word])
    elif len(H["required"]) == 1:
        del H["required"]
    else:
        del H["required"][rng.randrange(len(H["required"]))]


def change_list_size(rng, H, claim):
    """Move one bound to another list size."""
    bounds = claim[rng.choice(["at_most", "at_least"])]
    key = rng.choice(sorted(bounds))
    bounds[key.partition("@")[0] + rng.choice(["", "@1", "@2", "@3"])] = bounds.pop(key)


def change_lemma(rng, H, claim):
    """Strengthen a lemma, or widen its space, and keep its proof."""
    lemma = rng.choice([part for part in containers(claim) if type(part) is dict and "space" in part])
    if rng.random() < 0.5:
        lemma["value"] -= 1
    else:
        change_box(rng, lemma["space"], claim)


def change_census(rng, H, claim):
    """Drop a class together with its proof, or put another in its place."""
    i = rng.randrange(len(claim["classes"]))
    if rng.random() < 0.5:
        del claim["classes"][i], claim["proof"]["maximum"][i]
    else:
        words = list(product(range(min(H["alphabet_size"], 3)), repeat=min(H["coordinates"], 3)))
        claim["classes"][i] = sorted(rng.sample(words, len(claim["classes"][i])))


EDITS = {change_box: 3, change_list_size: 1, change_lemma: 3, change_census: 2}
