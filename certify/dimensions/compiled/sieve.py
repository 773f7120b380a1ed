"""The refinement of a node by 64 candidates at once, with one bit of a word for each.

Counting is done on a ladder of words. A candidate's bit is set on rung i once its count has passed i. The
rows of each part are counted like this, and so are the parts on each line, which is all that peeling needs.
Only small counts are quick this way, but most nodes are deep in the tree, where a part needs few rows.
"""

from typing import NamedTuple

import numpy as np

from certify.dimensions.compiled.kernels import LANES, Array, inlined, kernel, or_and

MAX_LABELS = 16  # the work on a row grows with the number of labels
MAX_WORDS = 2**25
MAX_RUNGS = 8


class Sieve(NamedTuple):
    """A cell, a line or a row takes `lanes` words on each rung: one for each label, and some spare."""

    shows: Array  # by block of 64 coordinates, then by row and label: where the row has that label
    lanes: int
    ladders: Array  # all 0 between uses
    alive: Array  # by cell and label: the candidates for which that part is still there
    cells: Array  # those that have such a part
    across: Array  # one ladder of single words, for the parts of one cell


def label_bits(columns: Array, labels: int) -> Array:
    """The array `shows` of a sieve. It is empty where a sieve would not pay."""
    (n, m), lanes = columns.shape, -(-labels // LANES) * LANES
    blocks = -(-n // 64)
    if labels > MAX_LABELS or blocks * m * lanes > MAX_WORDS:
        return np.empty((0, 0), np.uint64)
    shows = np.zeros((blocks, m, lanes * 8), np.uint8)
    for label in range(labels):
        for block in range(blocks):
            bits = np.packbits(columns[64 * block : 64 * block + 64] == label, axis=0, bitorder="little")
            shows[block, :, 8 * label : 8 * label + len(bits)] = bits.T
    return shows.view("<u8").astype(np.uint64, copy=False).reshape(blocks, m * lanes)


def sieve_for(shows: Array, rows: int, most_cells: int, list_size: int) -> Sieve:
    lanes = shows.shape[1] // rows
    rungs = min(list_size + 1, MAX_RUNGS)
    return Sieve(
        shows,
        lanes,
        ladders=np.zeros(most_cells * MAX_RUNGS * lanes, np.uint64),
        alive=np.empty(most_cells * lanes, np.uint64),
        cells=np.empty(most_cells, np.uint32),
        across=np.empty(rungs, np.uint64),
    )


@inlined
def _climb(ladders: Array, foot: np.int64, rungs: int, lanes: int, words: Array, first: np.int64) -> None:
    """Add 1 to the count of each candidate whose bit is set in `words`, for every label."""
    for lane in range(0, lanes, LANES):
        for rung in range(rungs - 1, 0, -1):
            at = foot + rung * lanes + lane
            or_and(ladders, at, ladders, at - lanes, words, first + lane)
        or_and(ladders, foot + lane, words, first + lane, words, first + lane)


@inlined
def _count_rows(sieve: Sieve, block: int, rows: Array, cell_of: Array, rungs: int, lanes: int) -> None:
    ladders, shows = sieve.ladders, sieve.shows[block]
    for r in range(len(rows)):
        _climb(ladders, np.int64(cell_of[r]) * rungs * lanes, rungs, lanes, shows, np.int64(rows[r]) * lanes)


@inlined
def _sweep_cells(sieve: Sieve, count: int, side: int, lanes: int) -> tuple[int, np.uint64]:
    """Drop the parts of each cell that has under `side`. Returns the cells left, and their candidates."""
    alive, across, kept, anywhere = sieve.alive, sieve.across, 0, np.uint64(0)
    for c in range(count):
        cell = sieve.cells[c]
        first = np.uint64(cell * lanes)
        for rung in range(side):
            across[rung] = 0
        for lane in range(lanes):
            word = alive[first + np.uint64(lane)]
            for rung in range(side - 1, 0, -1):
                across[np.uint64(rung)] |= across[np.uint64(rung - 1)] & word
            across[0] |= word
        enough = across[side - 1]
        for lane in range(lanes):
            alive[first + np.uint64(lane)] &= enough
        sieve.cells[np.uint64(kept)] = cell
        kept += enough != 0
        anywhere |= enough
    return kept, anywhere


@inlined
def _sweep_lines(sieve: Sieve, count: int, line_of: Array, side: int, lanes: int) -> np.uint64:
    """Drop the parts on each line that has under `side`. Returns the candidates that lost a part."""
    alive, ladders, cells, lost = sieve.alive, sieve.ladders, sieve.cells[:count], np.uint64(0)
    for cell in cells:
        _climb(ladders, np.int64(line_of[cell]) * side * lanes, side, lanes, alive, np.int64(cell) * lanes)
    for cell in cells:
        first, top = np.uint64(cell * lanes), np.uint64(((line_of[cell] + 1) * side - 1) * lanes)
        for lane in range(lanes):
            word, enough = alive[first + np.uint64(lane)], ladders[top + np.uint64(lane)]
            lost |= word & ~enough
            alive[first + np.uint64(lane)] = word & enough
    for cell in cells:
        foot = np.uint64(line_of[cell] * side * lanes)
        for at in range(side * lanes):
            ladders[foot + np.uint64(at)] = 0
    return lost


@inlined
def _peel(sieve: Sieve, lines: Array, depth: int, side: int, lanes: int) -> np.uint64:
    """A candidate that loses no part in a whole round of sweeps has its core, and is peeled no further."""
    count, passed = len(lines), np.uint64(0)
    while True:
        count, anywhere = _sweep_cells(sieve, count, side, lanes)
        lost = np.uint64(0)
        for direction in range(depth):
            lost |= _sweep_lines(sieve, count, lines[:, direction], side, lanes)
        passed |= anywhere & ~lost
        if not lost:
            return passed
        for cell in sieve.cells[:count]:
            for lane in range(lanes):
                sieve.alive[np.uint64(cell * lanes + lane)] &= lost


@kernel
def sift(
    sieve: Sieve,
    block: int,
    asked: np.uint64,
    rows: Array,
    cell_of: Array,
    lines: Array,
    depth: int,
    least: int,
    side: int,
) -> np.uint64:
    """Those of the `asked` candidates in this block whose refinement is not empty.

    `lines` has the number of each cell's line in each direction. A part needs `least` rows, and a line `side`
    parts. Neither is over MAX_RUNGS.
    """
    lanes, ladders = sieve.lanes, sieve.ladders
    # The usual sizes are spelled out, so that the compiler can unroll the loops over them.
    if (lanes, least) == (LANES, 1):
        _count_rows(sieve, block, rows, cell_of, 1, LANES)
    elif (lanes, least) == (LANES, 2):
        _count_rows(sieve, block, rows, cell_of, 2, LANES)
    else:
        _count_rows(sieve, block, rows, cell_of, least, lanes)
    for cell in range(len(lines)):
        sieve.cells[cell] = cell
        for lane in range(lanes):
            top = np.uint64(((cell + 1) * least - 1) * lanes + lane)
            sieve.alive[np.uint64(cell * lanes + lane)] = ladders[top] & asked
    ladders[: len(lines) * least * lanes] = 0
    if (lanes, side) == (LANES, 2):
        return _peel(sieve, lines, depth, 2, LANES)
    return _peel(sieve, lines, depth, side, lanes)
