"""Symmetries of a box, and the swaps among them that map a statement onto itself."""

from collections.abc import Callable, Iterator
from functools import partial

from checker.claims.spaces.space import Space
from checker.core.compute.counting import Pattern
from checker.core.compute.work import Work
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items

Symmetry = Callable[[Pattern], Pattern]
Swap = dict[Pattern, Pattern]  # each word of the space, in order, with its image


def read_permutation(value: Json, what: str, size: int) -> list[int]:
    """A list that holds each number below `size` once."""
    numbers = [integer(item, "each of " + what) for item in items(value, what)]
    whole = len(numbers) == size and sorted(numbers) == list(range(size))
    require(whole, what + " must list each number below {} once, not {}", size, value)
    return numbers


def read_symmetry(value: Json, space: Space) -> Symmetry:
    """[π, ρ] takes the label at coordinate π[j], renames it by ρ[j], and puts it at j."""
    require(
        type(value) is list and len(value) == 2, "a symmetry must be [coordinates, labels], not {}", value
    )
    pi = read_permutation(value[0], "a symmetry's coordinates", space.n)
    lists = items(value[1], "a symmetry's labels")
    require(len(lists) == space.n, "a symmetry needs {} lists of labels, not {}", space.n, lists)
    rho = [read_permutation(lists[j], "a symmetry's labels", space.alphabet(j)) for j in range(space.n)]
    for j, i in enumerate(pi):
        same = space.alphabet(i) == space.alphabet(j)
        require(same, "a symmetry moves coordinate {} to {}, which has another alphabet", i, j)
    return lambda word: tuple([renamed[word[i]] for i, renamed in zip(pi, rho, strict=True)])


def swaps(space: Space, listed: Json, work: Work) -> Iterator[Swap]:
    """The exchanges of neighbours that are swaps, and then the listed symmetries, which must be."""
    words = space.words(work)
    for exchange in exchanges(space):
        if swap := as_swap(exchange, words, space.required, work):
            yield swap
    for value in items(listed, "symmetries"):
        swap = as_swap(read_symmetry(value, space), words, space.required, work)
        message = "the symmetry {} must be its own inverse, and keep the allowed and the required words"
        require(bool(swap), message, value)
        yield swap


def as_swap(symmetry: Symmetry, words: list[Pattern], required: list[Pattern], work: Work) -> Swap:
    """Empty unless the symmetry is its own inverse, and keeps the words and the required ones."""
    work.spend(20 + len(words) * (15 + len(words[0])))
    image = {word: symmetry(word) for word in words}
    pairs_off = all(image.get(image[word]) == word for word in words)
    return image if pairs_off and {image[word] for word in required} == set(required) else {}


def exchanges(space: Space) -> Iterator[Symmetry]:
    """Of adjacent labels at one coordinate, and then of adjacent coordinates with one alphabet."""
    for j in range(space.n):
        yield from (partial(exchange_labels, j, a) for a in range(space.alphabet(j) - 1))
    for j in range(space.n - 1):
        if space.alphabet(j) == space.alphabet(j + 1):
            yield partial(exchange_coordinates, j)


def exchange_labels(j: int, a: int, word: Pattern) -> Pattern:
    label = {a: a + 1, a + 1: a}.get(word[j], word[j])
    return (*word[:j], label, *word[j + 1 :])


def exchange_coordinates(j: int, word: Pattern) -> Pattern:
    return (*word[:j], word[j + 1], word[j], *word[j + 2 :])
