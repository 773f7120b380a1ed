"""Cells for any k and ℓ: a list of the rows that are still in some cell, each with its cell's number.

Refining counts the pairs (cell, label). The parts that are large enough are then peeled. For that, each cell
knows the number of its line in every direction, so a part's line is the pair (its cell's line, its label).
"""

from typing import NamedTuple

import numpy as np

from certify.dimensions.compiled.kernels import EMPTY, Array, always_confirmed, bit_count, inlined, kernel
from certify.dimensions.compiled.sieve import MAX_RUNGS, Sieve, label_bits, sieve_for, sift

DIRECT_PAIRS = 2**22  # with more pairs (cell, label) than this, they are hashed
UNUSED = -1

confirm = always_confirmed


class Shared(NamedTuple):
    columns: Array  # the labels, numbered from 0 in each column
    labels: int
    list_size: int
    shows: Array  # for the sieve


class Space(NamedTuple):
    columns: Array
    labels: int
    list_size: int
    sieve: Sieve
    spent: Array
    asked: Array  # the candidates of a node, one bit each
    # By depth.
    chosen: Array
    least: Array  # rows that a part needs
    fewest: Array  # parts in a pseudo-cube
    row_count: Array
    cell_count: Array
    first_cell: Array  # in `cell_lines`
    rows: Array
    cell_of: Array
    cell_lines: Array
    # One count for each pair, all 0 between uses.
    counts: Array
    keys: Array  # of the hash table, which is empty if pairs are their own slots
    slots: Array
    # By part, in the latest refinement.
    cell: Array
    label: Array
    size: Array
    lines: Array  # a line is numbered by its first part
    line_sizes: Array
    next_on_line: Array
    leaving: Array


def prepare(columns: Array, list_size: int) -> Shared:
    labels = int(columns.max(initial=0)) + 1
    # In sorted order, each row's count would have to wait for that of the row before, which shares its cell.
    order = np.random.default_rng(0).permutation(columns.shape[1])
    columns = np.ascontiguousarray(columns[:, order], np.uint8 if labels <= 256 else np.uint32)
    return Shared(columns, labels, list_size, label_bits(columns, labels))


def workspace(shared: Shared, size: int) -> Space:
    m, k, ell = shared.columns.shape[1], shared.labels, shared.list_size
    fewest = [min((ell + 1) ** depth, m + 1) for depth in range(size + 1)]
    least = fewest[size - 1 :: -1]
    most_cells = [1] + [min(m // rows, k ** (depth + 1)) for depth, rows in enumerate(least)]
    pairs, parts = max(most_cells[:size]) * k, max(most_cells) + 1
    hashed = 4 << m.bit_length() if pairs > DIRECT_PAIRS else 0
    rows, cell_of = np.empty((2, size, m + 1), np.uint32)
    rows[0], cell_of[0] = np.arange(m + 1), 0
    return Space(
        shared.columns,
        k,
        ell,
        sieve_for(shared.shows, m, max(most_cells[:size]) + 1, ell),
        asked=np.zeros(len(shared.shows), np.uint64),
        chosen=np.zeros(size, np.int64),
        spent=np.zeros(1, np.int64),
        least=np.array(least),
        fewest=np.array(fewest[1:]),
        row_count=np.full(size, m),
        cell_count=np.ones(size, np.int64),
        first_cell=np.cumsum([0, *most_cells]),
        rows=rows,
        cell_of=cell_of,
        cell_lines=np.empty((sum(most_cells[:size]), size), np.uint32),
        counts=np.zeros(hashed or pairs, np.uint32),
        keys=np.full(hashed, UNUSED),
        slots=np.empty(m, np.uint32),
        cell=np.empty(parts, np.uint32),
        label=np.empty(parts, np.uint32),
        size=np.empty(parts, np.uint32),
        lines=np.empty((parts, size), np.uint32),
        line_sizes=np.empty((parts, size), np.uint32),
        next_on_line=np.empty((parts, size), np.uint32),
        leaving=np.empty(parts, np.uint32),
    )


@inlined
def _slot(space: Space, number: int, label: int) -> np.uint32:
    pair, keys = np.int64(number) * space.labels + np.int64(label), space.keys
    if len(keys) == 0:
        return np.uint32(pair)
    slot = (pair * 0x2545F4914F6CDD1D >> 32) & (len(keys) - 1)
    while keys[slot] != pair and keys[slot] != UNUSED:
        slot = (slot + 1) & (len(keys) - 1)
    keys[slot] = pair
    return np.uint32(slot)


@inlined
def _clear(space: Space, used: int) -> None:
    for i in range(used):
        space.counts[space.slots[i]] = 0
    for i in range(used if len(space.keys) else 0):
        space.keys[space.slots[i]] = UNUSED


@inlined
def _line_slot(space: Space, depth: int, part: int, direction: int) -> np.uint32:
    if direction == depth:
        return _slot(space, space.cell[part], 0)
    return _slot(
        space, space.cell_lines[space.first_cell[depth] + space.cell[part], direction], space.label[part]
    )


@inlined
def _split(space: Space, depth: int, j: int) -> int:
    """List the parts that have enough rows, and return how many there are."""
    column, rows, cell_of = space.columns[j], space.rows[depth], space.cell_of[depth]
    counts, slots, found = space.counts, space.slots, space.leaving
    least, parts = space.least[depth], 0
    for r in range(space.row_count[depth]):
        slots[r] = slot = _slot(space, cell_of[r], column[rows[r]])
        counts[slot] = count = counts[slot] + 1
        found[np.uint32(parts)] = r  # here and below, writing always and advancing sometimes spares a branch
        parts += count == least
    for p in range(parts):
        r = found[p]
        space.cell[p], space.label[p], space.size[p] = cell_of[r], column[rows[r]], counts[slots[r]]
    _clear(space, space.row_count[depth])
    return parts


@inlined
def _sweep(space: Space, depth: int, parts: int, direction: int) -> int:
    """Drop the parts with too few neighbours in one direction."""
    counts, slots, cell, label, size = space.counts, space.slots, space.cell, space.label, space.size
    for p in range(parts):
        slots[p] = slot = _line_slot(space, depth, p, direction)
        counts[slot] += 1
    kept = 0
    for p in range(parts):
        at = np.uint32(kept)
        cell[at], label[at], size[at] = cell[p], label[p], size[p]
        kept += counts[slots[p]] > space.list_size
    _clear(space, parts)
    return kept


@kernel
def _peel(space: Space, depth: int, parts: int) -> int:
    """Number the lines, and set to 0 the size of each part outside the core. Returns the size of the core."""
    lines, line_sizes, following, size = space.lines, space.line_sizes, space.next_on_line, space.size
    leaving, ell, gone = space.leaving, space.list_size, 0
    for i in range(depth + 1):
        for p in range(parts):
            space.slots[p] = slot = _line_slot(space, depth, p, i)
            space.counts[slot] = after = space.counts[slot] if space.counts[slot] else p + 1
            line = np.uint32(after - 1)
            lines[p, i], line_sizes[p, i], following[p, i] = line, 0, p
            line_sizes[line, i] += 1
            following[p, i], following[line, i] = following[line, i], p
        _clear(space, parts)
    for p in range(parts):
        shortest = line_sizes[lines[p, 0], 0]
        for i in range(1, depth + 1):
            shortest = min(shortest, line_sizes[lines[p, i], i])
        if shortest <= ell:
            leaving[gone], size[p] = p, 0
            gone += 1
    done = 0
    while done < gone:
        p = leaving[done]
        done += 1
        for i in range(depth + 1):
            line_sizes[lines[p, i], i] -= 1
            q = following[p, i] if line_sizes[lines[p, i], i] == ell else p
            while q != p:
                if size[q]:
                    leaving[gone], size[q] = q, 0
                    gone += 1
                q = following[q, i]
    space.spent[0] += 10 * parts * (depth + 1)
    return parts - gone


@kernel
def core(space: Space, depth: int, j: int) -> int:
    """Refine. Returns how many parts are listed, some perhaps with size 0; or 0 if the core is empty."""
    parts = _split(space, depth, j)
    space.spent[0] += 2 * space.row_count[depth] + 4 * parts
    for direction in range(depth, -1, -1):  # most refinements end in these sweeps
        if parts < space.fewest[depth]:
            return 0
        parts = _sweep(space, depth, parts, direction)
    return parts if parts >= space.fewest[depth] and _peel(space, depth, parts) else 0


@kernel
def sieve(space: Space, depth: int, candidates: Array, listed: Array) -> int:
    asked, least, side = space.asked, space.least[depth], space.list_size + 1
    sifting = len(asked) > 0 and max(least, side) <= MAX_RUNGS
    if sifting:
        asked[:] = 0
        for j in candidates:
            asked[j >> 6] |= np.uint64(1) << np.uint64(j & 63)
        count, first = space.row_count[depth], space.first_cell[depth]
        rows, cell_of = space.rows[depth, :count], space.cell_of[depth, :count]
        lines = space.cell_lines[first : first + space.cell_count[depth]]
        for block in range(len(asked)):
            if bit_count(asked[block]) > 1:  # one candidate is refined as quickly by itself
                asked[block] = sift(
                    space.sieve, block, asked[block], rows, cell_of, lines, depth, least, side
                )
                space.spent[0] += 2 * least * count + 20 * len(lines) * depth
    kept = 0
    for j in candidates:
        listed[kept] = j
        kept += not sifting or asked[j >> 6] >> np.uint64(j & 63) & np.uint64(1) != 0
    return kept


@inlined
def refine(space: Space, depth: int, j: int) -> int:
    m, kept = space.columns.shape[1], 0
    smallest = m
    for size in space.size[: core(space, depth, j)]:
        smallest = min(smallest, size if size else m)
        kept += size > 0
    return smallest * (m + 1) + kept if kept else EMPTY


@kernel
def descend(space: Space, depth: int, j: int) -> None:
    space.chosen[depth] = j
    counts, slots, cell_count, first = space.counts, space.slots, 0, space.first_cell[depth + 1]
    parts = core(space, depth, j)
    for p in range(parts):
        if space.size[p]:
            for i in range(depth + 1):
                space.cell_lines[first + cell_count, i] = space.lines[p, i]
            cell_count += 1
            counts[_slot(space, space.cell[p], space.label[p])] = cell_count
    column, rows, cell_of = space.columns[j], space.rows[depth], space.cell_of[depth]
    new_rows, new_cell_of, kept = space.rows[depth + 1], space.cell_of[depth + 1], 0
    for r in range(space.row_count[depth]):
        slots[r] = slot = _slot(space, cell_of[r], column[rows[r]])
        new_rows[np.uint32(kept)], new_cell_of[np.uint32(kept)] = rows[r], counts[slot] - 1
        kept += counts[slot] > 0
    _clear(space, space.row_count[depth])
    space.row_count[depth + 1], space.cell_count[depth + 1] = kept, cell_count


@inlined
def cells(space: Space, depth: int) -> int:
    return int(space.cell_count[depth])
