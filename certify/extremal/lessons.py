"""The clauses that the solver learns from its own candidates, for the bounds that the formula leaves open.

Every measure only falls when rows are removed. So a class whose measure is too high rules out all that
contain it, and one whose measure is too low rules out all that lie within it. A measure needs no more to be
a bound in `find`. For the DS dimension a pseudo-cube gives a shorter clause than a class would.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np

from certify.dimensions.prover import Effort
from certify.extremal.clauses import choices, cubes, encoding_of, lines
from certify.extremal.encoding import Formula
from certify.extremal.gadgets import Clause, Coordinates
from certify.extremal.question import AT_LEAST, AT_MOST, Bound, Question
from certify.extremal.tasks import Forbidden, Listed
from certify.model.classes import HypothesisClass
from certify.model.spaces import Word
from certify.running.runner import Runner

SEEDED_CUBES = 20_000  # up to here, every cube is forbidden from the start under a bound on `ds`


class Lessons:
    def __init__(self, question: Question, formula: Formula) -> None:
        self.question, self.seen = question, formula.seen
        self.words = np.array(question.space.words, np.int64)
        self.effort = Effort(Runner(workers=1))
        self.watched: list[tuple[int, list[Coordinates]]] = []  # a list size, and where it has no pseudo-cube
        self.unencoded: list[int] = []  # places among the question's bounds
        for i, bound in enumerate(question.bounds):
            encoding = encoding_of(bound.measure)
            if (encoding.at_most if bound.side == AT_MOST else encoding.at_least) is None:
                self.unencoded.append(i)
            elif bound.side == AT_MOST and encoding.forbids:
                self.watched.append((bound.list_size, [S for S in self.seen if len(S) == bound.value + 1]))

    def first_forbidden(self) -> Iterator[Forbidden]:
        for ell, sets in self.watched:
            if sum(choices(self.seen[S], ell) for S in sets) <= SEEDED_CUBES:
                yield from ((S, cube) for S in sets for cube in cubes(self.seen[S], ell))

    def forbidden(self, true: set[int]) -> Iterator[Forbidden]:
        """The pseudo-cubes in a candidate's projections, each wherever else it could be shown too."""
        for ell, sets in self.watched:
            shown = (tuple([p for p, v in self.seen[S].items() if v in true]) for S in sets)
            met = (_least_pseudo_cube(patterns, ell) for patterns in dict.fromkeys(shown))
            for cube in dict.fromkeys(filter(None, met)):
                yield from ((S, cube) for S in sets if all(map(self.seen[S].__contains__, cube)))

    def listed(self, rows: list[int]) -> Iterator[Listed]:
        """For each bound that a candidate breaks, a class that breaks it too and rules out the most."""
        for i in self.unencoded:
            bound = self.question.bounds[i]
            if self._obeys(rows, bound):
                continue
            # Rows are taken away under an upper bound, and added under a lower one, while it stays broken.
            breaker = set(rows)
            for u in rows[::-1] if bound.side == AT_MOST else sorted(set(range(len(self.words))) - breaker):
                if (changed := breaker ^ {u}) and not self._obeys(changed, bound):
                    breaker = changed
            yield i, sorted(breaker)

    def clauses(self, forbidden: Sequence[Forbidden], listed: Sequence[Listed]) -> Iterator[Clause]:
        for S, patterns in forbidden:
            seen = self.seen[tuple(S)]
            yield [-seen[tuple(pattern)] for pattern in patterns]
        for i, rows in listed:
            if self.question.bounds[i].side == AT_MOST:
                yield [-1 - u for u in rows]
            else:
                yield [1 + u for u in sorted(set(range(len(self.words))).difference(rows))]

    def entry(self, listed: Listed) -> list[Any]:
        """As a leaf writes it: with the value of the measure, and the proof that the class has it."""
        bound, H = self.question.bounds[listed[0]], self._class(listed[1])
        value = bound.measure.prover(H, bound.list_size).settle(self.effort, proving=False).lower
        broken = bound._replace(side=AT_LEAST if bound.side == AT_MOST else AT_MOST, value=value)
        claim = broken.claim(H, self.effort)
        assert claim is not None
        return [f"{self.question.key(bound)}-{bound.side}", claim["value"], listed[1], claim["proof"]]

    def _obeys(self, rows: Collection[int], bound: Bound) -> bool:
        return bound.holds(self._class(rows), self.effort)

    def _class(self, rows: Collection[int]) -> HypothesisClass:
        return HypothesisClass.from_labels(self.words[list(rows)], self.question.space.alphabet_size)


def _least_pseudo_cube(patterns: Sequence[Word], list_size: int) -> tuple[Word, ...]:
    """One that holds no other, and so gives a short clause. Empty if the patterns hold none."""
    every_line = list(map(set, lines(patterns)))

    def core(alive: set[Word]) -> set[Word]:
        before = None
        while len(alive) != before:
            before = len(alive)
            for line in every_line:
                if len(line & alive) <= list_size:
                    alive -= line
        return alive

    cube = core(set(patterns))
    for pattern in sorted(cube, reverse=True):
        if pattern in cube:
            cube = core(cube - {pattern}) or cube
    return tuple(sorted(cube))
