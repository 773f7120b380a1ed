"""The formula of docs/spaces.md, for the solver. The checker builds its own, and the two must agree.

Literals are signed integers, as in DIMACS. Words and patterns are known by their places in lexicographic
order, and each table of variables is a range of consecutive numbers until the final renumbering.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product
from math import comb

import numpy as np

from certify.extremal.question import DIMENSIONS, Question
from certify.families.products import all_words
from certify.model.classes import Labels
from certify.support.errors import InputError

MAX_SPACE = 2**22  # of (n + 1) · k^(n+1), and
MAX_LITERALS = 2**22  # of the formula: the checker's limits

Clause = Sequence[int]
Coordinates = tuple[int, ...]


class TooLargeError(InputError):
    def __init__(self, question: Question, why: str) -> None:
        super().__init__(f"the question about [{question.k}]^{question.n} is too large to encode: {why}")


@dataclass(frozen=True)
class Formula:
    """Variable i + 1 says that word i is in the class."""

    clauses: list[Clause]
    variables: int
    symmetric: int  # so many clauses come before those that break symmetry
    watched: dict[Coordinates, list[int]]  # where no pseudo-cube may be: the variable of each pattern


def require_encodable(question: Question) -> None:
    """Refuse at once what is plainly past a limit. `encode` holds to the exact count."""
    n, k, side = question.n, question.k, question.list_size + 1
    if n >= MAX_SPACE.bit_length() or (n + 1) * max(k, 2) ** (n + 1) > MAX_SPACE:
        raise TooLargeError(question, f"(n + 1)·k^(n+1) is past the limit of {MAX_SPACE:,}")
    literals = 9 * (n * (k - 1) * k**n // k + max(n - 1, 0) * (k**n - k**n // k) // 2)  # against symmetry
    sizes = [(m, d + 1) for m, d in question.at_most.items()] + list(question.at_least.items())
    for measure, s in sizes:
        if measure != "size" and s <= n:
            boxes = {"natarajan": (comb(k, side) * side) ** s, "graph": 3 * k ** (2 * s)}
            literals += comb(n, s) * (3 * k**n + boxes.get(measure, 0))
    _require_few(question, literals)


def _require_few(question: Question, literals: int) -> None:
    if literals > MAX_LITERALS:
        raise TooLargeError(question, f"its formula has more than the limit of {MAX_LITERALS:,} literals")


def encode(question: Question) -> Formula:
    require_encodable(question)
    encoder = _Encoder(question)
    encoder.conditions()
    symmetric = len(encoder.clauses)
    encoder.break_symmetry()

    order = dict.fromkeys(map(abs, chain.from_iterable(encoder.clauses)))
    number = {sign * old: sign * new for new, old in enumerate(order, 1) for sign in (1, -1)}
    clauses: list[Clause] = [tuple(map(number.__getitem__, clause)) for clause in encoder.clauses]
    watched = encoder.subsets(question.at_most.get("ds", question.n) + 1)
    patterns = {S: [number[v] for v in encoder.tables["H", S]] for S in watched}
    return Formula(clauses, len(order), symmetric, patterns)


def places(words: Labels, k: int) -> list[int]:
    """Where each word stands in lexicographic order."""
    return list((words.astype(np.int64) @ k ** np.arange(words.shape[1])[::-1]).tolist())


def cubes(k: int, side: int, s: int) -> Iterator[list[int]]:
    """The places of the patterns of each cube in [k]^s."""
    for sides in product(combinations(range(k), min(side, k + 1)), repeat=s):
        cube = [0]
        for labels in sides:
            cube = [place * k + a for place in cube for a in labels]
        yield cube


def lines(k: int, s: int) -> list[range]:
    """The places of the patterns on each line of [k]^s, direction by direction."""
    strides = [k ** (s - 1 - i) for i in range(s)]
    return [range(p, p + k * step, step) for step in strides for p in range(k**s) if p // step % k == 0]


class _Encoder:
    def __init__(self, question: Question) -> None:
        self.question, self.k, self.side = question, question.k, question.list_size + 1
        self.words = all_words(question.n, question.k).astype(np.int64)
        self.clauses: list[Clause] = []
        self.variables = self.literals = 0
        self.tables: dict[tuple[str, Coordinates], range] = {}
        self.members = {name: self.fresh(len(self.words)) for name in "HW"}

    def fresh(self, count: int) -> range:
        self.variables += count
        return range(self.variables - count + 1, self.variables + 1)

    def table(self, name: str, S: Coordinates, count: int) -> range:
        """Variables that two conditions share."""
        if (name, S) not in self.tables:
            self.tables[name, S] = self.fresh(count)
        return self.tables[name, S]

    def add(self, *clauses: Clause) -> None:
        self.clauses += clauses
        self.literals += sum(map(len, clauses))
        _require_few(self.question, self.literals)

    def subsets(self, s: int) -> list[Coordinates]:
        return list(combinations(range(self.question.n), min(s, self.question.n + 1)))

    def conditions(self) -> None:
        at_most, at_least, H = self.question.at_most, self.question.at_least, self.members["H"]
        self.add(H)
        if "size" in at_most:
            self.no_more(at_most["size"], H)
        if "size" in at_least:
            self.add(self.reaches(at_least["size"], H))
        for measure in filter(at_most.__contains__, DIMENSIONS):
            for S in self.subsets(at_most[measure] + 1):
                self.not_shattered(measure, S)
        for measure in filter(at_least.__contains__, DIMENSIONS):
            if measure == "ds":
                W = self.members["W"]
                self.add(*((-w, h) for w, h in zip(W, H, strict=True)), W)
            self.add([v for S in self.subsets(at_least[measure]) for v in self.shattered(measure, S)])

    def not_shattered(self, measure: str, S: Coordinates) -> None:
        seen = self.projection("H", S)
        if measure == "exponential":
            self.no_more(self.side ** len(S) - 1, seen)
        elif measure != "ds":
            self.add(*([-v for v in box] for box in self.boxes(measure, S, seen)))

    def shattered(self, measure: str, S: Coordinates) -> Sequence[int]:
        """Variables, each of which implies that S is shattered."""
        seen = self.projection("W" if measure == "ds" else "H", S)
        if measure == "exponential":
            return self.reaches(self.side ** len(S), seen)
        if measure == "ds":
            [carries] = self.fresh(1)
            for line in lines(self.k, len(S)):
                full = self.reaches(self.side, [seen[p] for p in line])
                self.add(*((-carries, -seen[p], *full) for p in line))
            return [carries]
        boxes = self.boxes(measure, S, seen)
        wholes = self.fresh(len(boxes))
        self.add(*((-whole, v) for whole, box in zip(wholes, boxes, strict=True) for v in box))
        return wholes

    def disjunctions(self, results: range, inputs: range, feeds: list[int]) -> None:
        """Each result is the disjunction of the inputs that feed it."""
        groups: list[list[int]] = [[] for _ in results]
        for v, place in zip(inputs, feeds, strict=True):
            groups[place].append(v)
        for result, group in zip(results, groups, strict=True):
            self.add((-result, *group), *((result, -v) for v in group))

    def projection(self, name: str, S: Coordinates) -> range:
        seen = self.table(name, S, self.k ** len(S))
        self.disjunctions(seen, self.members[name], places(self.words[:, S], self.k))
        return seen

    def boxes(self, measure: str, S: Coordinates, seen: range) -> Sequence[Sequence[int]]:
        if measure == "natarajan":
            return [[seen[p] for p in cube] for cube in cubes(self.k, self.side, len(S))]
        patterns, width = all_words(len(S), self.k), 2 ** len(S)
        agrees = self.table("agrees", S, len(patterns) * width)
        boxes = [agrees[start : start + width] for start in range(0, len(agrees), width)]
        for pivot, box in zip(patterns, boxes, strict=True):
            self.disjunctions(box, seen, places(patterns == pivot, 2))
        return boxes

    def no_more(self, most: int, literals: Sequence[int]) -> None:
        if most < len(literals):
            self.add(self.reaches(len(literals) - most, [-v for v in literals]))

    def reaches(self, target: int, literals: Sequence[int]) -> Clause:
        """A totalizer, whose parts follow the slices of the space. Returns its root."""
        if target > len(literals):
            return ()
        slack = len(literals) - target

        def counts(part: Sequence[int]) -> dict[int, Clause]:
            """For each count that matters, the literal that claims it, or none where it is out of reach."""
            needed = range(max(1, len(part) - slack), min(target, len(part)) + 1)
            claims = part if len(part) == 1 else self.fresh(len(needed))
            return {t: (v,) for t, v in zip(needed, claims, strict=True)}

        root = counts(literals)
        pending = [(literals, root)]
        while pending:
            part, whole = pending.pop()
            if len(part) > 1:
                last = max(self.k**e for e in range(len(part).bit_length()) if self.k**e < len(part))
                left, right = counts(part[:-last]), counts(part[-last:])
                for t, [claim] in whole.items():
                    splits = range(max(1, t - last), min(t, len(part) - last + 1) + 1)
                    self.add(*((-claim, *left.get(i, ()), *right.get(t + 1 - i, ())) for i in splits))
                pending += [(part[-last:], right), (part[:-last], left)]
        return root[target]

    def break_symmetry(self) -> None:
        sets = [self.members[name] for name in ("WH" if "ds" in self.question.at_least else "H")]
        for moves in self.swaps():
            pairs = [(members[u], members[v]) for members in sets for u, v in moves]
            tied = self.fresh(len(pairs) + 1)
            self.add(tied[:1])
            for (a, b), so_far, still in zip(pairs, tied, tied[1:], strict=False):
                self.add((-so_far, a, -b), (-so_far, a, still), (-so_far, -b, still))

    def swaps(self) -> Iterator[list[tuple[int, int]]]:
        """For each swap, the words that it moves forward, with their images."""
        n, k, words = self.question.n, self.k, self.words
        for j, a in product(range(n), range(k - 1) if n else ()):
            yield [(u, u + k ** (n - 1 - j)) for u in np.flatnonzero(words[:, j] == a).tolist()]
        for j in range(n - 1):
            images = places(words[:, [*range(j), j + 1, j, *range(j + 2, n)]], k)
            yield [(u, v) for u, v in enumerate(images) if u < v]
