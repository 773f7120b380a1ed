"""The search for all DS-maximum classes, up to symmetry.

A projection of a maximum class is maximum, so classes grow one coordinate at a time: each row of the smaller
class goes on with a set of ℓ labels or more. Rows are taken in turn, and after each only one of any
isomorphic partial classes is kept. A choice of labels is dropped if:

- it makes a pseudo-cube on d+1 coordinates;
- it has fewer than ℓ labels. The allowed monomials are independent on a maximum class, and those of degree
  below ℓ in the new coordinate number ℓ for each old row, so they need ℓ points on each line;
- the class, or one of its projections on d+1 coordinates, can no longer have the size of the bound; or
- a word that was left out shows only patterns on d+1 coordinates that the class shows. Adding it would keep
  the dimension and pass the bound.
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial, reduce
from itertools import combinations, count, product
from math import factorial
from operator import and_
from typing import NamedTuple

from certify.model.bounds import ds_bound
from certify.model.peeling import Pattern
from certify.structure.labelling import Labelling, symmetries
from certify.support.errors import InputError, NotVerifiedError
from certify.support.progress import announce, progress
from certify.support.text import duration

MAX_COORDINATES, MAX_LABELS, MAX_ROWS = 16, 10, 256
MAX_CLASSES = 200_000  # held at one time, whole or partial
WORTH_A_NOTE = 20  # seconds
SAMPLES = (25, 100, 400)  # how many partial classes a trial run follows

Rows = tuple[Pattern, ...]
Classes = dict[Rows, int]  # canonical rows, and the number of labelled classes that they stand for


class Turn(NamedTuple):
    """One row of the smaller class, as seen from each set of d old coordinates with the new one.

    Sets are bit masks, in lexicographic order. A pattern is on those d+1 coordinates, and a word is a row of
    the smaller class with a label at the new one.
    """

    row: Pattern
    places: tuple[int, ...]  # of the row's pattern with label 0
    alike: tuple[int, ...]  # the words that show this pattern
    later: tuple[int, ...]  # the patterns that later rows could show


class Partial(NamedTuple):
    """A class whose first rows have their labels at the new coordinate."""

    done: Rows
    labelled: float  # the partial classes that it stands for: an integer, except in the trial run
    waiting: tuple[Turn, ...] = ()
    patterns: tuple[int, ...] = ()  # those that are shown, for each set of coordinates
    covered: tuple[int, ...] = ()  # the words that show one of them

    def labelling(self, n: int, k: int) -> Labelling:
        return Labelling([*self.done, *(turn.row for turn in self.waiting)], n, k)


def maximum_classes(n: int, k: int, list_size: int, d: int) -> list[tuple[Rows, int]]:
    """The canonical rows of each class and its number of automorphisms, the most symmetric first."""
    search = Enumeration(n, k, list_size, d)
    if (seconds := search.estimate()) > WORTH_A_NOTE:
        announce(f"by a sample of its search, listing this census will take roughly {duration(seconds)}")
    found = [(rows, Labelling(rows, n, k).automorphisms, copies) for rows, copies in search.run().items()]
    # The search has counted each class's copies by the ways to reach them. Its group must agree.
    if any(order * copies != symmetries(n, k) for _, order, copies in found):
        raise NotVerifiedError("the two counts of the census disagree, which is a fault in sauercert")
    return sorted(((rows, order) for rows, order, _ in found), key=lambda pair: (-pair[1], pair[0]))


class Enumeration:
    def __init__(self, n: int, k: int, list_size: int, d: int) -> None:
        if n > MAX_COORDINATES or k > MAX_LABELS or ds_bound(n, k, list_size, d) > MAX_ROWS:
            limits = f"n ≤ {MAX_COORDINATES}, k ≤ {MAX_LABELS} and classes of {MAX_ROWS} rows"
            raise InputError(f"the search for maximum classes is limited to {limits}")
        list_size, d = min(list_size, k), min(d, n)
        self.seconds = 0.0  # that the whole search would take, as far as the sample has gone
        self.n, self.k, self.list_size, self.d = n, k, list_size, d
        self.sizes = [ds_bound(j, k, list_size, d) for j in range(max(n, d + 1) + 1)]
        self.cube = tuple(product(range(k), repeat=d))
        self.has_pseudo_cube = lru_cache(2**18)(pseudo_cube_test(d + 1, k, list_size))

    def run(self) -> Classes:
        classes = {self.cube: 1}
        for n in range(self.d + 1, self.n + 1):
            level = [self._start(rows, copies) for rows, copies in classes.items()]
            for _ in range(self.sizes[n - 1]):
                with closing(self._grown(level, n)) as children:
                    merged = self._merged(children, n)
                level = list(merged.values())
            classes = {rows: int(whole.labelled) for rows, whole in merged.items()}
        return classes

    def draw(self, generator: random.Random) -> Rows:
        """One maximum class, by random choices.

        A search that is slow to get out of a dead end starts again.
        """
        for patience in (2**attempt for attempt in count(6)):
            stack = [Partial(self.cube, 1)]
            for _ in range(patience * self.sizes[self.n]):
                parent = stack.pop()
                if not parent.waiting:
                    if len(parent.done[0]) == self.n:
                        return parent.done
                    parent = self._start(tuple(sorted(parent.done)), 1)
                children = list(self._children(parent, len(parent.waiting[0].row) + 1))
                stack += generator.sample(children, len(children))
        raise AssertionError("the attempts do not run out")

    def estimate(self) -> float:
        """The seconds that `run` will take, by a sample. It is refused if it has too many partial classes."""
        level, generator = [Partial(self.cube, 1.0)], random.Random(0)
        for n in range(self.d + 1, self.n + 1):
            starts = [self._start(tuple(sorted(whole.done)), whole.labelled) for whole in level]
            # A narrow sample may run into dead ends only.
            level = next(filter(None, (self._sample(starts, n, width, generator) for width in SAMPLES)), [])
        return self.seconds

    def _sample(self, level: list[Partial], n: int, width: int, generator: random.Random) -> list[Partial]:
        """Some classes on n coordinates. Each partial class also stands for those that were passed over."""
        while level and level[0].waiting:
            weights = [self._weight(p, n) for p in level]
            if (held := sum(weights)) > MAX_CLASSES:
                raise _too_many("by a sample of its search, it would hold")
            if len(level) > width:
                drawn = generator.choices(list(zip(level, weights, strict=True)), weights, k=width)
                level = [p._replace(labelled=p.labelled * held / (width * weight)) for p, weight in drawn]
            start, parents = time.monotonic(), len(level)
            level = list(self._merged((child for p in level for child in self._children(p, n)), n).values())
            self.seconds += (time.monotonic() - start) * held / parents
        return level

    def _weight(self, p: Partial, n: int) -> float:
        """How many partial classes of the whole search a sampled one stands for.

        In the whole search, copies times automorphisms is the order of the group that keeps the new
        coordinate in its place, divided by the number of images of the rows done in the smaller class.
        """
        k, done, waiting = self.k, {row[:-1] for row in p.done}, [turn.row for turn in p.waiting]
        marked = Labelling([*((*row, 0) for row in done), *waiting], n, k).automorphisms
        images = Labelling([*done, *waiting], n - 1, k).automorphisms * factorial(k - bool(done)) / marked
        return p.labelled * p.labelling(n, k).automorphisms * images * n / symmetries(n, k)

    def _start(self, rows: Rows, labelled: float) -> Partial:
        k, sets = self.k, list(combinations(range(len(rows[0])), self.d))
        places = [
            tuple(sum(row[j] * k ** (self.d - i) for i, j in enumerate(S)) for S in sets) for row in rows
        ]
        words: Counter[tuple[int, int]] = Counter()
        for u, row_places in enumerate(places):
            words.update(dict.fromkeys(enumerate(row_places), 1 << u * k))
        nothing = later = (0,) * len(sets)
        turns = []
        for row, own in zip(reversed(rows), reversed(places), strict=True):
            turns.append(Turn(row, own, tuple(words[key] for key in enumerate(own)), later))
            later = tuple(mask | 2**k - 1 << place for mask, place in zip(later, own, strict=True))
        return Partial((), labelled, tuple(reversed(turns)), nothing, nothing)

    def _grown(self, level: Sequence[Partial], n: int) -> Generator[Partial, None, None]:
        rows = self.sizes[n - 1]
        title = f"Coordinate {n} of {self.n}, row {rows - len(level[0].waiting) + 1} of {rows}"
        with progress(title, len(level)) as advance:
            for parent in level:
                yield from self._children(parent, n)
                advance(1)

    def _children(self, parent: Partial, n: int) -> Iterator[Partial]:
        """Every way to go on with the next row that leaves room for a maximum class."""
        turn, waiting, full = parent.waiting[0], parent.waiting[1:], self.sizes[self.d + 1]
        missing = self.sizes[n] - len(parent.done)
        least = max(self.list_size, missing - self.k * len(waiting))
        most = missing - self.list_size * len(waiting)
        decided = 2 ** (self.k * (self.sizes[n - 1] - len(waiting))) - 1
        for labels, patterns in self._label_sets((), parent.patterns, turn, least, most):
            # Each projection on d+1 coordinates must become maximum.
            if any((p | later).bit_count() < full for p, later in zip(patterns, turn.later, strict=True)):
                continue
            # A word whose patterns are all shown can be added for free, so it must not have been left out.
            chosen = sum(1 << a for a in labels)
            covered = tuple(c | alike * chosen for c, alike in zip(parent.covered, turn.alike, strict=True))
            if reduce(and_, covered, decided).bit_count() == len(parent.done) + len(labels):
                done = (*parent.done, *((*turn.row, a) for a in labels))
                yield Partial(done, parent.labelled, waiting, patterns, covered)

    def _label_sets(
        self, labels: Pattern, patterns: tuple[int, ...], turn: Turn, least: int, most: int
    ) -> Iterator[tuple[Pattern, tuple[int, ...]]]:
        """The sets of `least` to `most` labels that begin with these and make no pseudo-cube."""
        if len(labels) >= least:
            yield labels, patterns
        if len(labels) < most:
            for a in range(labels[-1] + 1 if labels else 0, min(self.k, self.k + len(labels) + 1 - least)):
                more = tuple([p | 1 << place + a for p, place in zip(patterns, turn.places, strict=True)])
                if not any(map(self.has_pseudo_cube, more)):
                    yield from self._label_sets((*labels, a), more, turn, least, most)

    def _merged(self, partials: Iterable[Partial], n: int) -> dict[Rows, Partial]:
        """One of each isomorphism class, which stands for them all."""
        kept: dict[Rows, Partial] = {}
        for p in partials:
            key = p.labelling(n, self.k).canonical_rows()
            twin = kept.get(key)
            kept[key] = p if twin is None else twin._replace(labelled=twin.labelled + p.labelled)
            if len(kept) > MAX_CLASSES:
                raise _too_many("its search holds")
        return kept


def _too_many(how: str) -> InputError:
    return InputError(
        f"this census is too large: {how} over {MAX_CLASSES:,} partial classes at once; try a smaller n or k"
    )


def pseudo_cube_test(size: int, k: int, list_size: int) -> Callable[[int], bool]:
    """Whether a subset of [k]^size, as a bit mask, holds an (ℓ+1)-pseudo-cube."""
    directions = []
    for stride in (k**i for i in range(size)):
        starts = sum(1 << place for place in range(k**size) if place // stride % k == 0)
        shifts = range(0, k * stride, stride)
        directions.append((starts, shifts, sum(1 << shift for shift in shifts)))
    return partial(_survives_peeling, directions, list_size)


def _survives_peeling(directions: list[tuple[int, range, int]], list_size: int, mask: int) -> bool:
    """All the lines of one direction are counted at once, each in the bit of its first word."""
    before, counts = 0, range(list_size + 1, 0, -1)
    while mask and mask != before:
        before = mask
        for starts, shifts, line in directions:
            at_least = [starts] + [0] * (list_size + 1)
            for shift in shifts:
                for i in counts:
                    at_least[i] |= at_least[i - 1] & mask >> shift
            mask &= at_least[-1] * line
    return bool(mask)
