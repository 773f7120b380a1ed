"""A space, and the conditions of a claim about it, in words."""

from collections.abc import Iterator
from itertools import pairwise

from checker.claims.spaces.conditions import read_bounds
from checker.claims.spaces.space import Box
from checker.core.compute.counting import Pattern
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import LARGEST, integer, items

_WORDS_SHOWN = 12  # more would hide the sentence. `--table` prints them all.


def bounds_in_words(opening: str, side: str, bounds: Json) -> str:
    """Words that follow "class", or none if there is no bound.

    >>> bounds_in_words("of", "at most", {"natarajan": 1, "size": 9, "ds@2": 0})
    ' of size at most 9 and 2-DS dimension at most 0 and Natarajan dimension at most 1'
    """
    parts = []
    for bound in read_bounds(bounds, "the bounds", 0, LARGEST):  # so the claim's own list size shows as 0
        own = bound.measure.words.format(list_size=bound.ell).removeprefix("the ")
        parts.append(f"{own if bound.ell else bound.measure.title} {side} {bound.value}")
    if "size" in bounds:
        parts.insert(0, f"size {side} {integer(bounds['size'], 'size')}")
    return f" {opening} {' and '.join(parts)}" if parts else ""


def classes_in_words(classes: Json) -> str:
    return f"{len(items(classes, 'classes')):,}"


def box_in_words(box: Box) -> str:
    """The box, with what its allowed and its required words say of a class.

    >>> box_in_words(Box({"kind": "box", "alphabets": [2, 3], "allowed": [[0, 1], [0, 2], [1, 0]]}))
    'the box [2] x [3], allowing only the 3 words with exactly 1 label other than 0'
    """
    words = f"[{box.k}]^{box.n}" if len(box.shape) < 2 else " x ".join(f"[{k}]" for k in box.alphabets)
    clauses = [f"the box {words}"]
    if box.allowed:
        weight = _common_weight(box.alphabets, box.allowed)
        by_weight = (
            f"the {len(box.allowed):,} words with exactly {weight} label{'s' * (weight != 1)} other than 0"
        )
        clauses.append(f"allowing only {_listed(box.allowed, box.k) if weight is None else by_weight}")
    if box.required:
        clauses.append(f"requiring {_listed(box.required, box.k)}")
    return ", ".join(clauses)


def box_table(box: Box) -> Iterator[list[str]]:
    """The words that the box lists, each with its role."""
    yield ["role", *(f"x{j}" for j in range(box.n))]
    for role, words in ("allowed", box.allowed or []), ("required", box.required):
        yield from ([role, *map(str, word)] for word in words)


def _common_weight(alphabets: list[int], words: list[Pattern]) -> int | None:
    """The weight w, if these are all the words of the box with exactly w labels other than 0."""
    weight, *others = {len(word) - word.count(0) for word in words}
    if others or len(words) < max(weight, 2):  # so few are as quickly listed
        return None
    # Entry w counts the words of weight w on the coordinates so far. A count past the words' number is cut.
    counts = [1] + [0] * weight
    for k in (k for k in alphabets if k > 1):
        counts = [min(own + (k - 1) * lighter, len(words) + 1) for lighter, own in pairwise([0, *counts])]
    return weight if counts[weight] == len(words) else None


def _listed(words: list[Pattern], k: int) -> str:
    if len(words) > _WORDS_SHOWN or len(words) * len(words[0]) > 10 * _WORDS_SHOWN:
        return f"the {len(words):,} word{'s' * (len(words) != 1)} that --table prints"
    return "{" + " ".join(("" if k <= 10 else ",").join(map(str, word)) for word in words) + "}"
