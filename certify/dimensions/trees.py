"""The case tree of a proof, put together from the entries that the tasks of a search have recorded."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from certify.dimensions.tasks import BRANCH, COORDINATE_SHIFT, DEPTH_SHIFT, KIND, LEAF
from certify.running.clock import PastLimit
from checker.core.syntax.limits import FILE_BYTES

# A tree keeps its leaves up to this many entries, about a megabyte, since every checker reads that form.
MOST_WITH_LEAVES = 2**18
MAX_ENTRIES = FILE_BYTES // 8


class GrowingTree:
    def __init__(self, has_leaves: bool) -> None:
        self.has_leaves, self.entries = has_leaves, array("q")

    def extend(self, entries: Sequence[int]) -> None:
        if self.has_leaves and len(self.entries) + len(entries) > MOST_WITH_LEAVES:
            self.has_leaves, self.entries = False, _without_leaves(self.entries)
        self.entries.extend(entries if self.has_leaves else _without_leaves(entries))
        if len(self.entries) > MAX_ENTRIES:
            raise PastLimit(f"the case tree would pass the size limit of {MAX_ENTRIES:,} entries")

    def nested(self) -> list[Any]:
        """The tree as a proof holds it.

        A choice that was not confirmed is an object, for the rule to fill.
        """
        nodes: list[list[Any]] = [[]]
        for entry in self.entries:
            j, depth = entry >> COORDINATE_SHIFT, (entry & (1 << COORDINATE_SHIFT) - 1) >> DEPTH_SHIFT
            if entry & KIND == BRANCH:
                nodes[depth + 1 :] = [[]]
                nodes[depth].append([j, nodes[-1]])
            else:
                nodes[depth].append(j if entry & KIND == LEAF else {"coordinate": j})
        return nodes[0]


def _without_leaves(entries: Sequence[int]) -> "array[int]":
    numbers = np.asarray(entries, np.int64)
    return array("q", numbers[numbers & KIND != LEAF].tobytes())
