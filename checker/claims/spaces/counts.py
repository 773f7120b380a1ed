"""Counts: what the lemmas about smaller spaces say of the sizes of a class's slices."""

from dataclasses import dataclass

from checker.claims.spaces.conditions import Conditions
from checker.claims.spaces.space import Space
from checker.claims.spaces.symmetries import read_permutation
from checker.core.compute.counting import Pattern
from checker.core.compute.work import Work
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import increasing, integer, items


@dataclass(frozen=True)
class Lemma:
    """No class in the space with more than `value` rows obeys the claim's upper bounds on measures."""

    space: Space
    value: int


@dataclass(frozen=True)
class Counts:
    """A class of N to T rows that meets the conditions has least[a] to most[a] with the label a at j."""

    j: int
    N: int
    T: int
    least: list[int]
    most: list[int]

    def leave_no_size(self) -> bool:
        return any(map(int.__gt__, self.least, self.most)) or sum(self.most) < self.N


def read_counts(value: Json, conditions: Conditions, lemmas: list[Lemma], work: Work) -> list[Counts]:
    """If any class meets the conditions, then one obeys all of these counts."""
    space = conditions.space
    words = space.words(work)
    for entry in items(value, "counts"):
        require(type(entry) is list and len(entry) == 3, "a count must be [j, slices, rests], not {}", entry)
    increasing([entry[0] for entry in value], "the coordinates of the counts", space.n)

    N, T = sizes(conditions, len(words))
    counts = []
    for j, slices, rests in value:
        k = space.alphabet(j)
        for limits in slices, rests:
            whole = len(items(limits, "slices and rests")) == k
            require(whole, "the count of coordinate {} needs {} limits, not {}", j, k, limits)
        work.spend(k * len(words) * (6 + space.n))
        least = [max(N - limit(rests[a], rest(words, j, a), lemmas), 0) for a in range(k)]
        left = [max(T - (sum(least) - own), 0) for own in least]
        most = [min(limit(slices[a], slice_at(words, j, a), lemmas), left[a]) for a in range(k)]
        counts.append(Counts(j, N, T, least, most))
    return counts


def sizes(conditions: Conditions, words: int) -> tuple[int, int]:
    """N and T. Where removing rows can break no other condition, a class of exactly N rows will do."""
    N = conditions.least_rows or 1
    T = words if conditions.most_rows is None else min(words, conditions.most_rows)
    can_shrink = not conditions.lower and len(conditions.space.required) <= N
    return N, min(T, N) if can_shrink else T


def slice_at(words: list[Pattern], j: int, a: int) -> list[Pattern]:
    """The words with the label a at j, which is renamed to 0."""
    return [(*w[:j], 0, *w[j + 1 :]) for w in words if w[j] == a]


def rest(words: list[Pattern], j: int, a: int) -> list[Pattern]:
    """The other words, with the gap that a leaves closed."""
    return [(*w[:j], w[j] - (w[j] > a), *w[j + 1 :]) for w in words if w[j] != a]


def limit(use: Json, part: list[Pattern], lemmas: list[Lemma]) -> int:
    """The most rows that a class has in a part: all its words, or the value of a lemma that covers them."""
    if use is None:
        return len(part)
    require(type(use) is list and len(use) == 2, "a limit must be null or [lemma, coordinates], not {}", use)
    number = integer(use[0], "a lemma's number")
    require(number < len(lemmas), "lemma {} is not proved before its use", number)
    lemma = lemmas[number]
    pi = read_permutation(use[1], "the coordinates of a limit", lemma.space.n)
    for word in part:
        image = tuple([word[i] for i in pi])
        require(lemma.space.holds(image), "the space of lemma {} lacks the word {}", number, list(image))
    return lemma.value
