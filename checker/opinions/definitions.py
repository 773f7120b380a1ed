"""The definition of each measure as a term of SMT-LIB, about a class whose rows the solver chooses."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, product
from typing import Any

SMALL = 32  # words in the space. Without symmetry to break, z3 slows steeply from there,
SMALL_TO_PEEL = 16  # and sooner when it has to put the rows in an order or to build a tree
SMALL_TO_LIST = 10  # for a definition that goes through every subclass

Pattern = tuple[int, ...]
Terms = dict[Pattern, str]  # a term for each of some words or patterns


class Unknown:
    """A class among these words. `rows` has, for each word, the constant that says that it is a row."""

    def __init__(self, words: list[Pattern]) -> None:
        self.n = len(words[0])
        self.constants: dict[str, str] = {}
        self.rows = self.fresh("row", words, "Bool")

    def fresh(self, what: str, patterns: Iterable[Pattern], sort: str) -> Terms:
        """A constant for each pattern, with a name that no earlier one has."""
        first = len(self.constants)
        names = {p: "_".join([f"{what}{first}", *map(str, p)]) for p in patterns}
        self.constants |= dict.fromkeys(names.values(), sort)
        return names

    def sets(self, s: int) -> Iterator[Pattern]:
        return combinations(range(self.n), min(s, self.n + 1))

    def projections(self, s: int) -> Iterator[Terms]:
        """For each set of s coordinates: the patterns that a word has there, each with "some row has it"."""
        for S in self.sets(s):
            above = {word: tuple(word[j] for j in S) for word in self.rows}
            yield {
                p: any_of(self.rows[w] for w in above if above[w] == p) for p in sorted(set(above.values()))
            }

    def rivals(self, word: Pattern, S: Pattern) -> list[Pattern]:
        """The other words that agree with this one on S."""
        return [other for other in self.rows if other != word and all(other[j] == word[j] for j in S)]


@dataclass(frozen=True)
class Definition:
    """Each function takes the class, ℓ and a value. Its term can be made true just when the bound holds."""

    at_least: Callable[[Unknown, int, Any], str]
    at_most: Callable[[Unknown, int, Any], str]
    most_words: dict[str, int] = field(default_factory=lambda: {"at-least": SMALL, "at-most": SMALL})


def _from_below(at_least: Callable[[Unknown, int, int], str], words: int = SMALL) -> Definition:
    """For a term that brings no constants of its own: at most d means not at least d + 1."""
    most_words = {"at-least": words, "at-most": words}
    return Definition(at_least, lambda H, ell, d: f"(not {at_least(H, ell, d + 1)})", most_words)


def _pseudo_cube(H: Unknown, ell: int, s: int) -> str:
    """On some s coordinates there are shown members, each with ℓ+1 on its line in every direction."""
    ways = []
    for shown in H.projections(s):
        member = H.fresh("member", shown, "Bool")
        rules = [any_of(member.values())]
        for p in shown:
            full = [f"(> {count_of(member[q] for q in line)} {ell})" for line in _lines(p, shown)]
            rules.append(f"(=> {member[p]} {all_of([shown[p], *full])})")
        ways.append(all_of(rules))
    return any_of(ways)


def _peeled(H: Unknown, ell: int, d: int) -> str:
    """On any d + 1 coordinates, each shown pattern leaves at a time when one of its lines has at most ℓ left.

    The first member of a pseudo-cube to leave could not. Where there is none, some pattern always can.
    """
    rules = []
    for shown in H.projections(d + 1):
        time = H.fresh("time", shown, "Int")
        for p in shown:
            left = ([f"(and {shown[q]} (>= {time[q]} {time[p]}))" for q in line] for line in _lines(p, shown))
            rules.append(f"(=> {shown[p]} {any_of(f'(<= {count_of(line)} {ell})' for line in left)})")
    return all_of(rules)


def _lines(p: Pattern, patterns: Terms) -> list[list[Pattern]]:
    return [[q for q in patterns if q[:i] + q[i + 1 :] == p[:i] + p[i + 1 :]] for i in range(len(p))]


def _cube(H: Unknown, ell: int, s: int) -> str:
    """On some s coordinates, a product of sets of ℓ+1 labels is shown whole."""
    ways = []
    for shown in H.projections(s):
        if (ell + 1) ** s <= len(shown):
            sides = (combinations(sorted(set(column)), ell + 1) for column in zip(*shown, strict=True))
            cubes = (list(product(*cube)) for cube in product(*sides))
            ways += [all_of(shown[p] for p in cube) for cube in cubes if shown.keys() >= set(cube)]
    return any_of(ways)


def _many_patterns(H: Unknown, ell: int, s: int) -> str:
    return any_of(f"(>= {count_of(shown.values())} {(ell + 1) ** s})" for shown in H.projections(s))


def _pivot(H: Unknown, ell: int, s: int) -> str:
    """For some pivot on s coordinates, each subset of them is where some shown pattern agrees with it."""

    def agreeing(shown: Terms, pivot: Pattern, subset: tuple[bool, ...]) -> str:
        return any_of(term for p, term in shown.items() if tuple(map(int.__eq__, p, pivot)) == subset)

    pivots = ((shown, pivot) for shown in H.projections(s) for pivot in shown)
    return any_of(all_of(agreeing(*way, A) for A in product((False, True), repeat=s)) for way in pivots)


def _untaught(H: Unknown, rows: Terms, word: Pattern, s: int) -> str:
    """On every set of fewer than s coordinates, another of these rows agrees with the word."""
    return all_of(any_of(rows[other] for other in H.rivals(word, S)) for S in H.sets(min(s - 1, H.n)))


def _hard_row(H: Unknown, ell: int, s: int) -> str:
    return any_of(f"(and {row} {_untaught(H, H.rows, word, s)})" for word, row in H.rows.items())


def _hard_subclass(H: Unknown, ell: int, s: int) -> str:
    """In some subclass, no row is taught by fewer than s coordinates."""
    W = H.fresh("member", H.rows, "Bool")
    rules = (f"(=> {W[word]} (and {row} {_untaught(H, W, word, s)}))" for word, row in H.rows.items())
    return all_of([any_of(W.values()), *rules])


def _teaching_order(H: Unknown, ell: int, d: int) -> str:
    """Each row has a time, and d coordinates teach it among the rows that are no earlier."""
    time = H.fresh("time", H.rows, "Int")
    rules = []
    for word, row in H.rows.items():
        left = {other: f"(and {H.rows[other]} (>= {time[other]} {time[word]}))" for other in H.rows}
        rules.append(f"(not (and {row} {_untaught(H, left, word, d + 1)}))")
    return all_of(rules)


def _mistake_tree(H: Unknown, ell: int, depth: int) -> str:
    """Some coordinate has ℓ+1 labels, under each of which the rows have a tree that is one less deep."""

    def tree(words: list[Pattern], depth: int) -> str:
        if depth == 0:
            return any_of(H.rows[word] for word in words)
        roots = []
        for j in range(H.n):
            labels = sorted({word[j] for word in words})
            if len(labels) > ell:
                below = (tree([word for word in words if word[j] == a], depth - 1) for a in labels)
                roots.append(f"(> {count_of(below)} {ell})")
        return any_of(roots)

    return tree(list(H.rows), depth)


def _holds_subclass(H: Unknown, ell: int, wanted: Callable[[Fraction], bool]) -> str:
    """The class holds a subclass whose ℓ-density is wanted."""
    ways = []
    for U in (U for size in range(1, len(H.rows) + 1) for U in combinations(H.rows, size)):
        edges = Counter((j, word[:j] + word[j + 1 :]) for word in U for j in range(H.n))
        if wanted(Fraction(sum(max(size - ell, 0) for size in edges.values()), len(U))):
            ways.append(all_of(H.rows[word] for word in U))
    return any_of(ways)


def _joined(operator: str, empty: str, terms: Iterable[str]) -> str:
    """The standard's operators take two or more arguments."""
    first, *others = list(terms) or [empty]
    return f"({operator} {first} {' '.join(others)})" if others else first


def any_of(terms: Iterable[str]) -> str:
    return _joined("or", "false", terms)


def all_of(terms: Iterable[str]) -> str:
    return _joined("and", "true", terms)


def count_of(terms: Iterable[str]) -> str:
    return _joined("+", "0", (f"(ite {term} 1 0)" for term in terms))


# A measure that is not here gets no opinion from z3.
DEFINITIONS = {
    "ds": Definition(_pseudo_cube, _peeled, {"at-least": SMALL, "at-most": SMALL_TO_PEEL}),
    "natarajan": _from_below(_cube),
    "exponential": _from_below(_many_patterns),
    "graph": _from_below(_pivot),
    "teaching": _from_below(_hard_row),
    "recursive-teaching": Definition(
        _hard_subclass, _teaching_order, {"at-least": SMALL, "at-most": SMALL_TO_PEEL}
    ),
    "littlestone": _from_below(_mistake_tree, SMALL_TO_PEEL),
    "density": Definition(
        lambda H, ell, value: _holds_subclass(H, ell, lambda density: density >= value),
        lambda H, ell, value: f"(not {_holds_subclass(H, ell, lambda density: density > value)})",
        {"at-least": SMALL_TO_LIST, "at-most": SMALL_TO_LIST},
    ),
}
