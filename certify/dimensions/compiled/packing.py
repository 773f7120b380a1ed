"""Rows packed into words, so that the rows which agree on some coordinates can be merged quickly."""

from typing import NamedTuple

import numpy as np

from certify.dimensions.compiled.kernels import Array, inlined, kernel

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, which spreads keys evenly


class Packed(NamedTuple):
    words: Array  # by row. Each holds the labels of 64 // bits coordinates.
    bits: int


class Merger(NamedTuple):
    words: Array
    bits: int
    mask: Array  # the bits of the coordinates that tell rows apart
    table: Array  # a hash table of rows, each stored as one more than its number


def pack(columns: Array) -> Packed:
    """From the labels of each coordinate, which are numbered from 0."""
    (n, m), bits = columns.shape, max(1, int(columns.max(initial=0)).bit_length())
    per_word = 64 // bits
    words = np.zeros((m, n // per_word + 1), np.uint64)
    for j, column in enumerate(columns):
        words[:, j // per_word] |= column.astype(np.uint64) << np.uint64(j % per_word * bits)
    return Packed(words, bits)


def merger(packed: Packed) -> Merger:
    m, width = packed.words.shape
    return Merger(*packed, np.zeros(width, np.uint64), np.empty(8 << m.bit_length(), np.uint32))


@inlined
def _include(merger: Merger, coordinates: Array) -> None:
    per_word, ones = 64 // merger.bits, np.uint64((1 << merger.bits) - 1)
    for j in coordinates:
        merger.mask[j // per_word] |= ones << np.uint64(j % per_word * merger.bits)


@kernel
def merge(merger: Merger, chosen: Array, candidates: Array, rows: Array, cell_of: Array) -> int:
    """Keep, in place, the first row of each pattern on these coordinates. Returns how many are kept."""
    words, mask, table = merger.words, merger.mask, merger.table
    mask[:] = 0
    _include(merger, chosen)
    _include(merger, candidates)
    size_bits = 2
    while 1 << size_bits < 4 * len(rows):
        size_bits += 1
    table[: 1 << size_bits] = 0
    kept, last_slot = 0, np.uint64((1 << size_bits) - 1)
    for r in range(len(rows)):
        u, key = rows[r], np.uint64(0)
        for w in range(len(mask)):
            key = (key ^ key >> np.uint64(29) ^ words[u, w] & mask[w]) * MULTIPLIER
        slot = key >> np.uint64(64 - size_bits)
        while table[slot]:
            v, difference = np.uint32(table[slot] - 1), np.uint64(0)
            for w in range(len(mask)):
                difference |= (words[u, w] ^ words[v, w]) & mask[w]
            if not difference:
                break
            slot = (slot + np.uint64(1)) & last_slot
        else:
            table[slot], rows[kept], cell_of[kept] = u + 1, u, cell_of[r]
            kept += 1
    return kept
