"""Patterns packed into integers, and the core of a set of them."""

from collections import Counter, defaultdict
from collections.abc import Set
from functools import cache, lru_cache

Packed = int  # a pattern, with the same number of bits for each label and the last label lowest
Line = tuple[Packed, ...]  # the patterns of a set that agree outside one direction
REMEMBERED = 64  # the most patterns in a set whose core and lines are kept for next time


class Packing:
    """The packing for labels below k."""

    def __init__(self, k: int) -> None:
        self.k, self.width = k, k.bit_length()
        self.blanks = cache(self._blanks)
        # Shortcut: in a regular class the same small sets of patterns come up again and again.
        self._known_core = lru_cache(2**12)(self._core)
        self._known_lines = lru_cache(2**10)(self._lines_through)

    def by_first_label(self, patterns: Set[Packed], later: int) -> dict[int, set[Packed]]:
        """For each first label, what follows it. Each pattern has `later` labels after its first."""
        rests = defaultdict(set)
        for p in patterns:
            label, rest = divmod(p, 1 << (self.width * later))
            rests[label].add(rest)
        return rests

    def core(self, patterns: frozenset[Packed], length: int, ell: int) -> Set[Packed]:
        return (self._known_core if len(patterns) <= REMEMBERED else self._core)(patterns, length, ell)

    def lines_through(self, patterns: frozenset[Packed], length: int) -> dict[Packed, list[Line]]:
        """For each pattern, its line in each direction."""
        return (self._known_lines if len(patterns) <= REMEMBERED else self._lines_through)(patterns, length)

    def _lines_through(self, patterns: frozenset[Packed], length: int) -> dict[Packed, list[Line]]:
        through = defaultdict(list)
        for blank in self.blanks(length):
            lines = defaultdict(list)
            for p in patterns:
                lines[p & blank].append(p)
            for line in map(tuple, lines.values()):
                for p in line:
                    through[p].append(line)
        return through

    def _core(self, given: frozenset[Packed], length: int, ell: int) -> Set[Packed]:
        """What is left after deleting, for as long as there is one, a pattern with too few neighbours.

        A line is the patterns that agree outside one direction. A pattern has fewer than ℓ neighbours in a
        direction exactly when its line has ℓ members or fewer, so such lines are deleted whole. The order
        of the deletions makes no difference.
        """
        # Shortcut: in the whole cube, every line has k members.
        if self.k > ell and len(given) == self.k**length:
            return given
        # Shortcut: one sweep in each direction makes most of the deletions, and needs no table of lines.
        blanks, patterns = self.blanks(length), set(given)
        for blank in blanks:
            sizes = Counter(map(blank.__and__, patterns))
            patterns = {p for p in patterns if sizes[p & blank] > ell}
        lines = defaultdict(set)
        for p in patterns:
            for blank in blanks:
                lines[blank, p & blank].add(p)
        short = [line for line in lines.values() if len(line) <= ell]
        for line in short:  # grows as lines become short
            for p in list(line):
                patterns.remove(p)
                for blank in blanks:
                    lines[blank, p & blank].remove(p)
                    if len(lines[blank, p & blank]) == ell:
                        short.append(lines[blank, p & blank])
        return patterns

    def _blanks(self, length: int) -> list[int]:
        """For each direction, the mask that erases its label: `p & blank` names the line through p."""
        label = (1 << self.width) - 1
        return [~(label << (self.width * i)) for i in range(length)]
