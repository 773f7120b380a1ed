"""Induction over boxes: the most rows in each smaller box limits the slices of a class in a larger one.

Only the upper bounds go into a proof. The classes that are found on the way say where to stop refuting.
"""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import prod

from certify.extremal.deciding import Decision
from certify.extremal.encoding import Count, Plan, sizes
from certify.extremal.inequalities import most_rows
from certify.extremal.proofs import Argument, Entry, Lemma, Limit
from certify.extremal.question import Question
from certify.extremal.solvers import Solvers, Tick
from certify.extremal.swaps import further_swaps
from certify.extremal.tasks import Task
from certify.model.spaces import Space, Word

MAX_BOXES = 500

Sides = tuple[int, ...]


@dataclass
class _Box:
    """What is known of the largest class in a box, whose sides are in falling order."""

    question: Question
    rows: Sequence[Word]  # the largest class so far
    lemma: Lemma | None = None

    @property
    def upper(self) -> int:
        return self.lemma.value if self.lemma else prod(self.question.space.sides)

    def limit(self, value: int, argument: Argument) -> None:
        if value < self.upper:
            self.lemma = Lemma(self.question.space.sides, value, argument)


def smaller_boxes(sides: Sides) -> list[Sides] | None:
    """Those with fewer labels, from the smallest up, or None if there are too many."""
    boxes = [_falling(sides)]
    for box in boxes:  # grows as smaller ones are met
        for j in _wide(box):
            if (smaller := _falling(_with(box, j, box[j] - 1))) not in boxes:
                boxes.append(smaller)
        if len(boxes) > MAX_BOXES:
            return None
    return sorted(boxes[1:], key=lambda box: (sum(box), box))


def count(entry: Entry, question: Question) -> Count:
    """How many rows each label has, in a class that meets the conditions."""
    fewest, most = sizes(question)
    least = max(fewest - entry.rest.rows, 0)
    return Count(entry.j, least, min(entry.slice.rows, max(most - (entry.k - 1) * least, 0)))


class Lemmas:
    """The lemmas about the smaller `boxes`, under the upper bounds of a question."""

    def __init__(self, question: Question, boxes: list[Sides]) -> None:
        self.boxes: dict[Sides, _Box] = {}
        for sides in boxes:
            box = _Box(Question(Space.box(sides), question.list_size, question.upper), [(0,) * len(sides)])
            box.limit(most_rows(box.question), Argument())
            self.boxes[sides] = box

    def entries(self, sides: Sides) -> list[Entry]:
        def limit(part: Sides) -> Limit:
            box = self.boxes[_falling(part)]
            return Limit(box.upper, box.lemma, _order(part))

        parts = ((j, _with(sides, j, 1), _with(sides, j, sides[j] - 1)) for j in _wide(sides))
        return [Entry(j, sides[j], limit(one), limit(others)) for j, one, others in parts]

    def by_counts(self, question: Question) -> Argument | None:
        """The proof that there is no class, if the counts alone give one."""
        for entry in self.entries(question.space.sides):
            _, least, most = count(entry, question)
            if least > most or entry.k * most < (question.least_rows or 1):
                return Argument((entry,))
        return None

    def most_by_counts(self, question: Question, upper: int) -> tuple[int, Argument] | None:
        """A bound on the size that is below `upper`, if the counts alone give one."""

        def argument(rows: int) -> Argument | None:
            return self.by_counts(question.with_size_at_least(rows))

        refuted = bisect_left(range(upper + 1), True, 1, key=lambda rows: argument(rows) is not None)
        return (refuted - 1, found) if refuted <= upper and (found := argument(refuted)) else None

    def decision(self, question: Question) -> Decision:
        entries = self.entries(question.space.sides)
        counts = tuple(count(entry, question) for entry in entries)
        return Decision(Plan(question, counts, further_swaps(question.space)), entries)

    def inherit(self, sides: Sides, rows: Sequence[Word]) -> None:
        """Cut a class down to every smaller box, by removing its lightest slices one after another."""
        self._cut(sides, rows)
        for smaller, box in reversed(self.boxes.items()):
            self._cut(smaller, box.rows)

    def prove(self, conflicts: int, solvers: Solvers, tick: Tick, enough: Callable[[], bool]) -> None:
        """Settle the boxes from the smallest up, by runs of so many conflicts, until it is `enough`."""
        for _, level in groupby(self.boxes, key=sum):
            self._recount()
            if enough():
                return
            self._settle([self.boxes[sides] for sides in level], conflicts, solvers, tick)
        self._recount()

    def _settle(self, boxes: list[_Box], conflicts: int, solvers: Solvers, tick: Tick) -> None:
        """Refute one size after another, from above. These boxes do not depend on each other."""
        tasks: deque[Task] = deque()
        asked: deque[tuple[_Box, Decision]] = deque()

        def ask(box: _Box) -> None:
            if box.upper > len(box.rows):
                asked.append((box, self.decision(box.question.with_size_at_least(box.upper))))
                tasks.append(asked[-1][1].task(conflicts))

        for box in boxes:
            ask(box)
        with solvers.outcomes(tasks, tick) as outcomes:
            for _, outcome in outcomes:
                box, decision = asked.popleft()
                if isinstance(answer := decision.answer(outcome), Argument):
                    box.limit(box.upper - 1, answer)
                    ask(box)
                elif answer is not None:
                    box.rows = answer
        tick(len(boxes) / len(self.boxes))

    def _recount(self) -> None:
        """Pass on what is known of each box to the larger ones."""
        for sides, box in self.boxes.items():
            for j in _wide(sides):
                part = _with(sides, j, sides[j] - 1)
                if len(rows := self.boxes[_falling(part)].rows) > len(box.rows):
                    places = [_order(part).index(i) for i in range(len(sides))]
                    box.rows = [tuple(row[i] for i in places) for row in rows]
            if box.upper > len(box.rows) and (better := self.most_by_counts(box.question, box.upper)):
                box.limit(*better)

    def _cut(self, sides: Sides, rows: Sequence[Word]) -> None:
        for j in _wide(sides):
            weights, part = Counter(row[j] for row in rows), _with(sides, j, sides[j] - 1)
            lightest, box, order = (
                min(range(sides[j]), key=weights.__getitem__),
                self.boxes[_falling(part)],
                _order(part),
            )
            if len(rows) - weights[lightest] > len(box.rows):
                rest = (_with(row, j, row[j] - (row[j] > lightest)) for row in rows if row[j] != lightest)
                box.rows = [tuple(row[i] for i in order) for row in rest]


def _wide(sides: Sides) -> Iterator[int]:
    return (j for j, k in enumerate(sides) if k > 1)


def _with(items: tuple[int, ...], j: int, value: int) -> tuple[int, ...]:
    return (*items[:j], value, *items[j + 1 :])


def _falling(sides: Sides) -> Sides:
    return tuple(sorted(sides, reverse=True))


def _order(sides: Sides) -> tuple[int, ...]:
    """The coordinates, from the one with the most labels down."""
    return tuple(sorted(range(len(sides)), key=lambda j: -sides[j]))
