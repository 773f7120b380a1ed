"""The rule for the ℓ-DS dimension: `refine` of the certificate format, with cells as sets of rows."""

from collections import Counter

import numpy as np

from certify.dimensions.cells import LabelSets, cube_ceiling, untwinned
from certify.dimensions.prover import Proof
from certify.dimensions.rule import Rule
from certify.dimensions.tasks import Choices, Compiled, Costs
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.peeling import Pattern, peel, pseudo_cube

Cells = dict[Pattern, int]
ENTRY_COST = 4  # a checker's steps for an entry of the tree, whatever its cells
SIEVE_LABELS = 8  # with more, the sieve has too many counters to gain much
PLAIN_BITS = 2**28  # rows × coordinates × labels, past which the plain engine's sets are too slow to build
PLAIN_PAIRS = 2**22  # coordinates × labels²: one node tries every label on every cell, and cannot hand over
PLAIN_SPARSE_CELLS = 2**18  # the plain engine writes a family of sets out as a table, so only a small one


def cell_cost(rows: int, labels: int) -> int:
    """A checker's steps to split one cell."""
    return min(labels, 8) * (12_000 + rows) // 12_000


def sieve_gain(H: HypothesisClass | SetFamily, candidates: int) -> int:
    """A checker's sieve takes about as long for all of a node's candidates as a refinement by eight."""
    return min(max(candidates // 8, 1), 20) if H.alphabet_size <= SIEVE_LABELS else 1


def refined(state: Cells, column: dict[int, int], depth: int, least: int, ell: int) -> Cells | None:
    """Split the cells by a column, and keep the core of the parts with `least` rows or more."""
    parts = {}
    for pattern, cell in state.items():
        line = [(a, part) for a, rows in column.items() if (part := cell & rows).bit_count() >= least]
        if len(line) > ell:
            for a, part in line:
                parts[(*pattern, a)] = part
    return core(parts, depth, ell)


def core(parts: Cells, depth: int, ell: int) -> Cells | None:
    """The core of patterns on depth + 1 coordinates, given that each has ℓ neighbours along the last."""
    count = len(parts)
    if count < (ell + 1) ** (depth + 1):  # no pseudo-cube has fewer patterns
        return None
    for i in range(depth):  # most refinements end in this one sweep
        rests = [p[:i] + p[i + 1 :] for p in parts]
        sizes = Counter(rests)
        parts = {p: parts[p] for p, rest in zip(parts, rests, strict=True) if sizes[rest] > ell}
    if 0 < len(parts) < count:
        for p in peel(parts, ell):
            del parts[p]
    return parts or None


class DSRule(Rule[Cells]):
    def __init__(self, H: HypothesisClass | SetFamily, list_size: int) -> None:
        self.H, self.list_size, self.columns = H, list_size, LabelSets(H)
        self.candidates = untwinned(self.columns)
        self.ceiling = min(len(self.candidates), cube_ceiling(len(H), list_size))
        if list_size >= H.alphabet_size:
            self.ceiling = 0
        peeling = int(H.alphabet_size > list_size + 1)  # with ℓ+1 labels there is nothing to peel
        self.costs = Costs(ENTRY_COST, cell_cost(len(H), H.alphabet_size), peeling)
        self.sieve_gain = sieve_gain(H, len(self.candidates)) if self.may_have_leaves else 1

    def root(self) -> Cells:
        return {(): (1 << len(self.H)) - 1}

    def refine(self, state: Cells, j: int, depth: int, size: int) -> Cells | None:
        least = (self.list_size + 1) ** (size - depth - 1)
        return refined(state, self.columns[j], depth, least, self.list_size)

    def promise(self, state: Cells) -> int:
        return min(map(int.bit_count, state.values())) * (len(self.H) + 1) + len(state)

    def cost(self, state: Cells, depth: int) -> int:
        return self.costs.steps(len(state), depth)

    def proof(self, choices: Choices) -> Proof:
        return {"coordinates": choices, "rows": pseudo_cube(self.H.table(), choices, self.list_size)}

    def needs_compiled(self) -> bool:
        if isinstance(self.H, SetFamily):
            return len(self.H) * self.H.coordinates > PLAIN_SPARSE_CELLS
        labels = min(int(np.max(self.H.rows, initial=0)) + 1, len(self.H))
        sets = len(self.candidates) * labels
        return sets * len(self.H) > PLAIN_BITS or sets * labels > PLAIN_PAIRS

    def compiled(self) -> Compiled | None:
        from certify.dimensions.compiled.choice import ds_engine

        return ds_engine(self.H, self.list_size, self.costs)
