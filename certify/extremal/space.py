"""The space of a question, from the options that describe it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import comb, prod
from typing import Any

from certify.io.reading import read_class
from certify.labels.conversion import as_class
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.spaces import Space, Word
from certify.support.errors import InputError
from certify.support.parameters import LARGEST_INTEGER, require_count
from certify.support.wording import option

MAX_CELLS = 2**22  # of a list of words in a certificate, which is then 8 MB or so


class TooLargeError(InputError):
    """The question is well formed, but too large for `find`."""


def space_of(
    n: int | None,
    k: int | None,
    alphabets: Iterable[int] | None = None,
    within: Sequence[Word] | None = None,
    weight: int | None = None,
    containing: Sequence[Word] | None = None,
) -> Space:
    """The space in one spelling: [k]^n is never a box, and a list that allows every word is left out."""
    space = _box(n, k, alphabets, within)
    if within is None and weight is None and containing is None:
        return space
    allowed = within
    if within is not None:
        require_in(space, within, option("within"))
    sides = as_box(space).sides
    if weight is not None:
        allowed = _of_weight(sides, require_count(weight, option("weight")), within)
    if allowed is not None and len(allowed) == word_count(space):
        allowed = None
    if allowed is None and containing is None:
        return space
    require_in(Space.box(sides, allowed), containing or (), option("containing"))
    return Space.box(sides, allowed, containing or ())


def as_box(space: Space) -> Space:
    """The same space, to be written with the kind `box`, which lists its coordinates."""
    if space.coordinates > MAX_CELLS:
        raise InputError(f"a question of this form is limited to {MAX_CELLS:,} coordinates")
    return space if space.alphabets is not None else Space.box(space.sides)


def word_count(space: Space) -> int:
    """How many words the space has, or 2^53 if that is fewer. It is quick for any space."""
    if space.allowed is not None:
        return len(space.allowed)
    enough = LARGEST_INTEGER.bit_length()
    wide = [space.alphabet_size] * min(space.coordinates, enough)
    if space.alphabets is not None:
        wide = [k for k in space.alphabets if k > 1][:enough]
    return min(prod(wide), LARGEST_INTEGER + 1)


def words_of(given: Any, name: str) -> list[Word]:
    """The words that a class names. The labels of a file or of rows are taken as they are spelled."""
    if isinstance(given, HypothesisClass | SetFamily):
        return list(given.table())
    H = as_class(read_class(given) if isinstance(given, str | os.PathLike) else given).table()
    # Reading numbers the labels from 0, and keeps how they were spelled as their names.
    spellings = [{a: H.label_name(j, a) for a in set(column)} for j, column in enumerate(H.rows.T.tolist())]
    for label in (label for spelling in spellings for label in spelling.values()):
        if not re.fullmatch(r"0|[1-9][0-9]{0,14}", label):
            raise InputError(
                f"{name} has the label {label!r}, but labels here are the space's own numbers, from 0 up"
            )
    return sorted(tuple(int(spelling[a]) for spelling, a in zip(spellings, row, strict=True)) for row in H)


def require_in(space: Space, words: Sequence[Word], name: str) -> None:
    """Each of the words must be a word of the space."""
    if words and len(words[0]) != space.coordinates:
        raise InputError(f"{name} has {len(words[0]):,} coordinates, and the space has {space.coordinates:,}")
    holds = set(words_in(space, words))
    if (stranger := next((word for word in words if word not in holds), None)) is not None:
        raise InputError(f"{name} has the row {spelled(stranger)}, which is not a word of the space {space}")


def words_in(space: Space, words: Iterable[Word]) -> Iterator[Word]:
    """Those of the words, each of n labels, that are words of the space."""
    if space.allowed is not None:
        return filter(set(space.allowed).__contains__, words)
    sides = space.sides
    return (word for word in words if all(map(int.__lt__, word, sides)))


def spelled(word: Word) -> str:
    return " ".join(map(str, word))


def _box(
    n: int | None, k: int | None, alphabets: Iterable[int] | None, within: Sequence[Word] | None
) -> Space:
    if alphabets is not None:
        if n is not None or k is not None:
            raise InputError(f"{option('alphabets')} takes the place of n and k, so give one or the other")
        if isinstance(alphabets, str) or not isinstance(alphabets, Iterable):
            raise InputError(
                f"alphabets must list the labels at each coordinate, as in [4, 7], not {alphabets!r}"
            )
        sides = [require_count(side, f"each of {option('alphabets')}", 1) for side in alphabets]
    elif within is not None and k is None and n in (None, len(within[0])):
        sides = [max(column) + 1 for column in zip(*within, strict=True)]
    elif within is not None:
        most = max(max(word, default=0) for word in within) + 1
        n = len(within[0]) if n is None else require_count(n, "n")
        return Space(most if k is None else require_count(k, "k", 1), n)
    elif n is None or k is None:
        raise InputError(f"give the space: both n and k, or {option('alphabets')}, or {option('within')}")
    else:
        return Space(require_count(k, "k", 1), require_count(n, "n"))
    return Space.box(sides) if len(set(sides)) > 1 else Space(max(sides, default=1), len(sides))


def _of_weight(sides: tuple[int, ...], weight: int, within: Sequence[Word] | None) -> list[Word]:
    """The words with so many labels other than 0."""
    if within is None:
        words = sorted(_all_of_weight(sides, weight))
    else:
        words = [word for word in within if len(word) - word.count(0) == weight]
    if not words:
        raise InputError(f"no word of the space has {weight:,} labels other than 0")
    return words


def _all_of_weight(sides: tuple[int, ...], weight: int) -> Iterator[Word]:
    wide = [j for j, k in enumerate(sides) if k > 1]
    room = MAX_CELLS // max(len(sides), 1)
    too_many = InputError(
        f"the words of weight {weight:,} are past the limit of {MAX_CELLS:,} cells for a list of words"
    )
    if weight > len(wide):
        return
    if comb(len(wide), min(weight, len(wide) - weight, MAX_CELLS.bit_length())) > room:
        raise too_many
    for support in combinations(wide, weight):
        if (room := room - prod(sides[j] - 1 for j in support)) < 0:
            raise too_many
        word = [0] * len(sides)
        for labels in product(*(range(1, sides[j]) for j in support)):
            for j, label in zip(support, labels, strict=True):
                word[j] = label
            yield tuple(word)
