"""The teaching dimension, and the recursive teaching dimension."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial

from certify.dimensions.cells import cube_ceiling
from certify.dimensions.narrowing import Bound, Effort, Proof
from certify.dimensions.pairs import Pairs
from certify.dimensions.teaching_sets import Refutation, Teacher
from certify.model.classes import HypothesisClass


def narrow_teaching(H: HypothesisClass, list_size: int, effort: Effort) -> Iterator[Bound]:
    """Give each row a greedy teaching set. Then shorten the longest, until one of them cannot be."""
    lower, upper = 0, min(H.coordinates, len(H) - 1)
    yield Bound("at-least", lower, partial(dict, row=0, steps=[]))
    yield Bound("at-most", upper, None)
    pairs = Pairs(H)
    teacher, sets = Teacher(pairs, effort), []

    def refuted(u: int, refutation: Refutation) -> Bound:
        return Bound("at-least", refutation.size, partial(dict, row=u, steps=refutation.steps))

    for u in range(len(H)):
        others = pairs.everything ^ 1 << u
        sets.append(teacher.greedy(u, others))
        # A first lower bound costs little, and a search that is stopped in this loop has no other.
        if len(sets[u]) > lower and (refutation := teacher.plain_refutation(u, others)).size > lower:
            lower = refutation.size
            yield refuted(u, refutation)
    # The sets only get shorter, so the proof of a bound stays true as they change.
    above: Callable[[], Proof] = partial(dict, sets=sets)
    for u in sorted(range(len(H)), key=lambda u: -len(sets[u])):
        if len(sets[u]) <= lower:
            break
        yield Bound("at-most", len(sets[u]), above)
        while len(sets[u]) > lower:
            found = teacher.search(u, pairs.everything ^ 1 << u, lower)
            if isinstance(found, Refutation):
                lower = found.size
                yield refuted(u, found)
            else:
                sets[u] = found
    yield Bound("at-most", lower, above)


def narrow_recursive_teaching(H: HypothesisClass, list_size: int, effort: Effort) -> Iterator[Bound]:
    """Remove rows that have small teaching sets among the rest. Allow a larger size when none is left.

    Removing a row never makes another harder to teach, so the order of removal does not matter.
    """
    yield Bound("at-least", 0, partial(dict, rows=[0], steps=[[]]))
    # The rows with the rarest label at a coordinate are at most half, and can be taught first.
    yield Bound("at-most", min(H.coordinates, cube_ceiling(len(H), 1)), None)
    peeling, size = _Peeling(Pairs(H), effort), 0
    while stuck := peeling.remove_rows(size):
        size = min(refutation.size for refutation in stuck.values())
        yield Bound("at-least", size, partial(_stuck_subclass, dict(stuck)))
    yield Bound("at-most", size, partial(dict, order=peeling.order, sets=peeling.sets))


def _stuck_subclass(stuck: dict[int, Refutation]) -> Proof:
    rows = sorted(stuck)
    return {"rows": rows, "steps": [stuck[u].steps for u in rows]}


class _Peeling:
    """A row that cannot be removed is tried again only when a rival in its refutation has been."""

    def __init__(self, pairs: Pairs, effort: Effort) -> None:
        self.teacher, self.effort, self.left = Teacher(pairs, effort), effort, pairs.everything
        self.order: list[int] = []
        self.sets: list[list[int]] = []
        self.stuck = {u: Refutation(0) for u in range(len(pairs.H))}

    def remove_rows(self, size: int) -> dict[int, Refutation]:
        """Remove rows while one has a teaching set of this size. Return the others, with the reasons."""
        stuck, entries = self.stuck, 0
        untried = deque(u for u, refutation in stuck.items() if refutation.size <= size)
        for u in untried:
            del stuck[u]
        waiting = defaultdict(list)  # for each row, those whose refutations have named it
        for u, refutation in stuck.items():
            for v in refutation.rivals:
                waiting[v].append(u)
        while untried:
            u = untried.popleft()
            found = self.teacher.search(u, self.left ^ 1 << u, size)
            if isinstance(found, Refutation):
                stuck[u] = found
                entries += len(found.steps)
                self.effort.hold(entries)
                for v in found.rivals:
                    waiting[v].append(u)
                continue
            self.left ^= 1 << u
            self.order.append(u)
            self.sets.append(found)
            for w in waiting.pop(u, ()):
                if w in stuck and u in stuck[w].rivals:
                    entries -= len(stuck.pop(w).steps)
                    untried.append(w)
        return stuck
