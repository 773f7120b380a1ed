"""The ℓ-Littlestone dimension: the greatest depth of a full tree that the class shatters."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from certify.dimensions.cells import cube_ceiling
from certify.dimensions.narrowing import Bound, Effort, Proof
from certify.dimensions.pairs import MAX_BITS, Pairs
from certify.model.classes import HypothesisClass
from certify.running.clock import PastLimit

Column = list[int]  # for each label at one coordinate, the set of the rows that show it
BITS_FOR_AN_ANSWER = 1024  # that the memory takes beside the set of rows


def narrow_littlestone(H: HypothesisClass, list_size: int, effort: Effort) -> Iterator[Bound]:
    """Ask for a tree one level deeper, until there is none."""
    yield Bound("at-least", 0, partial(dict, tree=0))
    ceiling = min(H.coordinates, cube_ceiling(len(H), list_size))
    yield Bound("at-most", ceiling, partial(dict, levels=[]))
    trees, depth = _Trees(Pairs(H), list_size, effort), 0
    while depth < ceiling and trees.exists(trees.everything, depth + 1, trees.columns):
        depth += 1
        yield Bound("at-least", depth, partial(dict, tree=trees.tree(trees.everything, depth)))
    if depth < ceiling:
        yield Bound("at-most", depth, None)
        if effort.recording:
            yield Bound("at-most", depth, partial(dict, trees.refutation(depth)))


class _Trees:
    """A part of a subclass is the set of its rows that show one label at one coordinate.

    A subclass has a tree of depth d + 1 when, at some coordinate, more than ℓ parts have one of depth d.
    """

    def __init__(self, pairs: Pairs, list_size: int, effort: Effort) -> None:
        self.ell, self.effort, self.cost, self.everything = list_size, effort, pairs.cost, pairs.everything
        self.labelled = {j: column for j, column in pairs.columns.items() if len(column) > list_size}
        self.columns = [list(column.values()) for column in self.labelled.values()]
        self.answers: defaultdict[int, dict[int, bool]] = defaultdict(dict)  # by depth and subclass
        self.room = MAX_BITS // (len(pairs.H) + BITS_FOR_AN_ANSWER) // len(pairs.H).bit_length()

    def exists(self, rows: int, depth: int, columns: list[Column]) -> bool:
        """Whether the rows have a tree of this depth. Every coordinate with over ℓ parts is in `columns`."""
        if rows.bit_count() < (self.ell + 1) ** depth:
            return False
        if depth == 0 or depth == self.ell == 1:  # two rows differ somewhere
            return True
        answers = self.answers[depth]
        if (answer := answers.get(rows)) is None:
            answer = self._search(rows, depth, columns)
            if len(answers) >= self.room:
                answers.clear()
            answers[rows] = answer
        return answer

    def _search(self, rows: int, depth: int, columns: list[Column]) -> bool:
        ell, least = self.ell, (self.ell + 1) ** (depth - 1)
        splitting, choices = [], []
        self.effort.spend(20 + 3 * self.cost * sum(map(len, columns)))
        for column in columns:
            parts = [part for showing in column if (part := rows & showing)]
            if len(parts) > ell:
                splitting.append(parts)
                large = [part for part in parts if part.bit_count() >= least]
                if len(large) > ell:
                    large.sort(key=int.bit_count)
                    choices.append(large)
        if len(splitting) < depth:  # no path uses a coordinate twice
            return False
        # The most even split is the likeliest to succeed, and its smallest part the quickest to fail.
        choices.sort(key=lambda parts: -parts[-ell - 1].bit_count())
        for parts in choices:
            wanted, spare = ell + 1, len(parts) - ell - 1
            for part in parts[spare:] + parts[:spare][::-1]:
                if self.exists(part, depth - 1, splitting):
                    wanted -= 1
                    if wanted == 0:
                        return True
                elif (spare := spare - 1) < 0:
                    break
        return False

    def tree(self, rows: int, depth: int) -> Any:
        """The `tree` of `littlestone-at-least`, for rows that have one."""
        if depth == 0:
            return (rows & -rows).bit_length() - 1
        least = (self.ell + 1) ** (depth - 1)
        choices = [(j, parts) for j in self.labelled if len(parts := self._parts(rows, j, least)) > self.ell]
        choices.sort(key=lambda choice: -choice[1][-self.ell - 1][1].bit_count())
        for j, parts in choices:
            deep = (part for part in reversed(parts) if self.exists(part[1], depth - 1, self.columns))
            if len(taken := sorted(islice(deep, self.ell + 1))) > self.ell:
                return [j, [a for a, _ in taken], [self.tree(part, depth - 1) for _, part in taken]]
        raise AssertionError("the rows have no such tree")

    def refutation(self, value: int) -> Proof:
        """The proof of `littlestone-at-most`, for a value that is true."""
        levels: list[list[list[int]]] = []
        level = [self.everything]
        for depth in range(value, 0, -1):
            following: dict[int, list[int]] = {}
            for i, rows in enumerate(level):
                self._close(rows, i, depth, following)
                self.effort.hold(len(following) + sum(map(len, levels)))
                if len(following) * self.everything.bit_length() > MAX_BITS:
                    raise PastLimit(f"a level of the proof would pass the size limit of {MAX_BITS:,} bits")
            if not following:
                break
            levels.append(list(following.values()))
            level = list(following)
        return {"levels": levels}

    def _close(self, rows: int, i: int, depth: int, following: dict[int, list[int]]) -> None:
        """List parts of subclass i that have no tree of this depth, until no coordinate has over ℓ open."""
        split = {j: parts for j in self.labelled if len(parts := self._parts(rows, j, 1)) > self.ell}
        if len(split) <= depth:
            return
        least, columns = (self.ell + 1) ** depth, [[part for _, part in parts] for parts in split.values()]
        for j, parts in split.items():
            still_open = [
                (a, part) for a, part in parts if part.bit_count() >= least and part not in following
            ]
            shallow = ((a, part) for a, part in still_open if not self.exists(part, depth, columns))
            for a, part in islice(shallow, max(len(still_open) - self.ell, 0)):
                following[part] = [i, j, a]

    def _parts(self, rows: int, j: int, least: int) -> list[tuple[int, int]]:
        """Each label at j with its part, if that has `least` rows or more. The smallest comes first."""
        column = self.labelled[j]
        self.effort.spend(5 + 3 * self.cost * len(column))
        parts = [(a, part) for a, showing in column.items() if (part := rows & showing).bit_count() >= least]
        return sorted(parts, key=lambda labelled: labelled[1].bit_count())
