"""Cells for two labels and ℓ = 1, where the only pseudo-cube is the cube, so that every cell must be there.

A column is the list of the rows with its rarer label, so sparse classes stay sparse. Those rows of the first
coordinate chosen are the window. Within it columns are dense, and are kept as bit sets: the few smallest
cells there refuse most candidates in a word or two. The others are settled by counting along their lists.
"""

from typing import NamedTuple

import numpy as np

from certify.dimensions.compiled.kernels import (
    EMPTY,
    Array,
    always_confirmed,
    bit_count,
    inlined,
    kernel,
    sort_pairs,
    view,
)

WATCHED = 8  # cells of the window kept as bit sets
WINDOW_WORDS = 2**23  # of all the columns in a window together; past this, lists alone are used
HUB_FACTOR = 16  # a row is a hub if it is this many times as long as all the shorter rows of a window
WORDS, MARKED, CURRENT, TOUCHED = range(4)

confirm = always_confirmed


class Shared(NamedTuple):
    column_starts: Array
    column_rows: Array
    row_starts: Array
    row_columns: Array


class Space(NamedTuple):
    column_starts: Array
    column_rows: Array
    row_starts: Array
    row_columns: Array
    spent: Array
    # WORDS in the window. Depths MARKED in `pattern`, of which the first CURRENT agree with `chosen`.
    # Columns TOUCHED by the window.
    state: Array
    chosen: Array
    marked: Array
    pattern: Array  # of each row, one bit a depth
    sizes: Array  # of the cell with pattern p at depth d, at 2^d + p
    counts: Array
    overlap: Array  # of each column with the window
    touched: Array
    places: Array  # of each column in the latest list of candidates at depth 1, counted from its end
    touched_places: Array
    offset: Array  # of each column in `window`
    window: Array
    watched: Array
    watched_sizes: Array
    half_sizes: Array
    halves: Array


def prepare(starts: Array, rows: Array, m: int) -> Shared:
    """From the lists of the rows with each column's rarer label. The rows are renumbered, longest first."""
    owners = np.repeat(np.arange(len(starts) - 1, dtype=np.uint32), np.diff(starts))
    lengths = np.bincount(rows, minlength=m)
    order = np.argsort(-lengths, kind="stable")
    rows = np.sort(owners.astype(np.int64) * m + order.argsort()[rows]) % m
    row_starts = np.append(0, lengths[order].cumsum())
    return Shared(starts, rows.astype(np.uint32), row_starts, owners[rows.argsort(kind="stable")])


def workspace(shared: Shared, size: int) -> Space:
    n, m = len(shared.column_starts) - 1, len(shared.row_starts) - 1
    words = int(np.diff(shared.column_starts).max(initial=0)) // 64 + 1
    return Space(
        **shared._asdict(),
        spent=np.zeros(1, np.int64),
        state=np.zeros(4, np.int64),
        chosen=np.zeros(size, np.int64),
        marked=np.zeros(size, np.int64),
        pattern=np.zeros(m, np.uint32),
        sizes=np.full(1 << size, m, np.int32),
        counts=np.empty(1 << size, np.int32),
        overlap=np.zeros(n, np.int32),
        touched=np.empty(n + 1, np.uint32),
        places=np.zeros(n, np.int64),
        touched_places=np.empty(n, np.int64),
        offset=np.empty(n, np.int64),
        window=np.empty(min(n * words, WINDOW_WORDS), np.uint64),
        watched=np.empty((size, WATCHED, words), np.uint64),
        watched_sizes=np.empty((size, WATCHED), np.int64),
        half_sizes=np.empty(2 * WATCHED, np.int64),
        halves=np.empty(2 * WATCHED, np.int32),
    )


@view
def _column(space: Space, j: int) -> Array:
    return space.column_rows[space.column_starts[j] : space.column_starts[j + 1]]


@view
def _row(space: Space, u: int) -> Array:
    return space.row_columns[space.row_starts[u] : space.row_starts[u + 1]]


@view
def _bits(space: Space, j: int) -> Array:
    return space.window[space.offset[j] : space.offset[j] + space.state[WORDS]]


@inlined
def _common(column: Array, cell: Array) -> int:
    count = 0
    for w in range(len(column)):
        count += bit_count(column[w] & cell[w])
    return count


@inlined
def _smallest_of_four(space: Space, j: int) -> int:
    both, m = space.overlap[j], len(space.pattern)
    first, second = len(_column(space, space.chosen[0])), len(_column(space, j))
    return int(min(both, first - both, second - both, m - first - second + both))


@inlined
def _count(space: Space, depth: int, j: int) -> None:
    column, counts, pattern = _column(space, j), space.counts, space.pattern
    for p in range(1 << depth):
        counts[p] = 0
    for i in range(len(column)):
        counts[pattern[column[i]]] += 1
    space.spent[0] += 2 * len(column) + (1 << depth)


@kernel
def _mark(space: Space, depth: int) -> None:
    """Bring `pattern` and `sizes` up to this depth. It is put off, since most nodes never need them."""
    for d in range(space.state[CURRENT], space.state[MARKED]):
        for u in _column(space, space.marked[d]):
            space.pattern[u] ^= 1 << d
    for d in range(space.state[CURRENT], depth):
        _count(space, d, space.chosen[d])
        for p in range(1 << d):
            space.sizes[(2 << d) + p] = space.sizes[(1 << d) + p] - space.counts[p]
            space.sizes[(3 << d) + p] = space.counts[p]
        for u in _column(space, space.chosen[d]):
            space.pattern[u] ^= 1 << d
        space.marked[d] = space.chosen[d]
    space.state[CURRENT] = space.state[MARKED] = depth


@inlined
def _divides_watched_cells(space: Space, depth: int, j: int) -> bool:
    least = 1 << len(space.chosen) - depth - 1
    for c in range(min(WATCHED, 1 << depth - 1) if space.state[WORDS] else 0):
        space.spent[0] += 4 + space.state[WORDS]
        inside = _common(_bits(space, j), space.watched[depth, c])
        if not least <= inside <= space.watched_sizes[depth, c] - least:
            return False
    return True


@kernel
def _touched_candidates(space: Space, candidates: Array, listed: Array) -> int:
    """List those that the window holds, in a time that does not grow with the number of the others.

    Within one task, each list of candidates at depth 1 is an end of the one before.
    """
    places, kept = space.places, 0
    if places[candidates[0]] == 0:
        for at, j in enumerate(candidates):
            places[j] = len(candidates) - at
    keys = space.touched_places
    for j in space.touched[: space.state[TOUCHED]]:
        if space.offset[j] != EMPTY and 0 < places[j] <= len(candidates):
            keys[kept], listed[kept] = -places[j], j
            kept += 1
    sort_pairs(keys, listed, kept)
    return kept


@inlined
def sieve(space: Space, depth: int, candidates: Array, listed: Array) -> int:
    if depth == 1:
        return _touched_candidates(space, candidates, listed)
    kept = 0
    for j in candidates:
        listed[kept] = j
        kept += depth == 0 or _divides_watched_cells(space, depth, j)
    return kept


@inlined
def refine(space: Space, depth: int, j: int) -> int:
    m, least = len(space.pattern), 1 << len(space.chosen) - depth - 1
    if depth == 0:
        smallest = len(_column(space, j))
    elif depth == 1:
        smallest = _smallest_of_four(space, j)
    else:
        if space.state[CURRENT] < depth:
            _mark(space, depth)
        _count(space, depth, j)
        smallest, sizes = m, space.sizes[1 << depth :]
        for p in range(1 << depth):
            smallest = min(smallest, space.counts[p], sizes[p] - space.counts[p])
    return smallest * (m + 1) + (2 << depth) if smallest >= least else EMPTY


@inlined
def _hubs(space: Space, rows: Array) -> int:
    """How many of the first rows to leave unread. A column that survives needs more rows than these."""
    shorter = 0
    for i in range(len(rows) - 1, -1, -1):
        length = len(_row(space, rows[i]))
        if i + 1 < 1 << len(space.chosen) - 2 and length > HUB_FACTOR * shorter:
            return i + 1
        shorter += length
    return 0


@inlined
def _holds(space: Space, u: int, j: int) -> bool:
    column, low = _column(space, j), 0
    high = len(column) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if column[middle] < u else (low, middle)
    return bool(column[low] == u)


@kernel
def _open_window(space: Space, j: int) -> None:
    rows, overlap, touched, count = _column(space, j), space.overlap, space.touched, 0
    for other in touched[: space.state[TOUCHED]]:
        overlap[other] = 0
    hubs = _hubs(space, rows)
    for u in rows[hubs:]:
        for other in _row(space, u):
            touched[count] = other
            count += overlap[other] == 0
            overlap[other] += 1
        space.spent[0] += 4 * len(_row(space, u))
    words, used = len(rows) // 64 + 1, 0
    for other in touched[:count]:
        for u in rows[:hubs]:
            overlap[other] += _holds(space, u, other)
        survives = _smallest_of_four(space, other) >= 1 << len(space.chosen) - 2
        space.offset[other] = used if survives else EMPTY
        used += words * survives
    space.state[TOUCHED], space.state[WORDS] = count, words if 0 < used <= len(space.window) else 0
    if space.state[WORDS]:
        space.window[:used] = 0
        space.watched[1, 0, :words] = 0
        space.watched_sizes[1, 0] = len(rows)
        for i, u in enumerate(rows):
            word, bit = i >> 6, np.uint64(1) << np.uint64(i & 63)
            space.watched[1, 0, word] |= bit
            for other in touched[:count] if i < hubs else _row(space, u):
                if space.offset[other] != EMPTY and (i >= hubs or _holds(space, u, other)):
                    space.window[space.offset[other] + word] |= bit


@inlined
def descend(space: Space, depth: int, j: int) -> None:
    space.chosen[depth], space.state[CURRENT] = j, min(space.state[CURRENT], depth)
    if depth == 0:
        _open_window(space, j)
    elif space.state[WORDS]:
        column, old, count = _bits(space, j), space.watched[depth], min(WATCHED, 1 << depth - 1)
        for c in range(count):
            inside = _common(column, old[c])
            space.half_sizes[2 * c], space.halves[2 * c] = inside, 2 * c
            space.half_sizes[2 * c + 1], space.halves[2 * c + 1] = (
                space.watched_sizes[depth, c] - inside,
                2 * c + 1,
            )
        sort_pairs(space.half_sizes, space.halves, 2 * count)
        for c in range(min(WATCHED, 2 * count)):
            cell, new = old[space.halves[c] >> 1], space.watched[depth + 1, c]
            flip = np.uint64(-(space.halves[c] & 1))
            for w in range(len(column)):
                new[w] = cell[w] & (column[w] ^ flip)
            space.watched_sizes[depth + 1, c] = space.half_sizes[c]
        space.spent[0] += count * (20 + 2 * len(column))


@inlined
def cells(space: Space, depth: int) -> int:
    return 1 << depth
