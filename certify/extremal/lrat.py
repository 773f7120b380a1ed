"""Binary LRAT: the solver's trace, trimmed to a refutation that a checker can follow in little memory.

A trace has tens of millions of numbers, so they are handled as arrays. A literal or a clause's number x is
stored as the code 2|x|, plus 1 if it is negative. A line that adds a clause is
`a number literals 0 hints 0`, and one that deletes some is `d numbers 0`.
"""

import errno
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int32]
ADD, DELETE = b"ad"
BLOCK = 2**18  # bytes or codes that are converted at once, so that the temporary arrays stay in the cache
STEPS_PER_DELETION = 64  # a line of deletions follows so many steps
SAMPLED_EVERY = 8  # steps, in counting mentions


class _Steps(NamedTuple):
    """Where each line `a` starts among the codes, and where its literals and its hints end."""

    codes: Codes
    starts: NDArray[np.int64]
    middles: NDArray[np.int64]
    ends: NDArray[np.int64]


def decode(data: bytes) -> Codes:
    """Seven bits to a byte, the lowest first. The top bit says that more follow."""
    raw = np.frombuffer(bytes(4) + data, np.uint8)  # so that every code has four bytes before it
    blocks = [np.empty(0, np.int32)]
    for start in range(4, len(raw), BLOCK):
        window = raw[start - 4 : start + BLOCK]
        places = np.flatnonzero(window[4:] < 0x80) + 4
        codes = window[places].astype(np.int32)
        more = np.ones(len(places), bool)
        for back in range(1, 5):
            byte = window[places - back]
            more &= byte >= 0x80
            if not more.any():
                break
            codes = np.where(more, codes << 7 | byte & 0x7F, codes)
        blocks.append(codes)
    return np.concatenate(blocks)


def encode(codes: Codes) -> bytes:
    blocks = []
    for start in range(0, len(codes), BLOCK):
        block = codes[start : start + BLOCK]
        width = max(1, -(-int(block.max()).bit_length() // 7))
        digits, written = np.empty((len(block), width), np.uint8), np.ones((len(block), width), bool)
        for i in range(width):
            more = block >= 0x80
            digits[:, i] = block & 0x7F | more << np.uint8(7)
            written[:, i + 1 : i + 2] = more[:, None]
            block = block >> 7
        blocks.append(digits[written].tobytes())
    return b"".join(blocks)


def _steps(data: bytes) -> _Steps:
    codes = decode(data)
    zeros = np.flatnonzero(codes == 0)
    starts = np.concatenate([[0], zeros[:-1] + 1])
    # A list of hints can begin with the code of a letter, so the lists must be told apart in order.
    added, after_literals = [], False
    for i, first in enumerate(codes[starts[: len(zeros)]].tolist()):
        if after_literals:
            added.append(i - 1)
        after_literals = first == ADD and not after_literals
    places = np.array(added, np.int64)
    return _Steps(codes, starts[places], zeros[places], zeros[places + 1])


def most_mentioned(trace: bytes) -> list[int]:
    """The variables of a sample of the derived clauses, with the most frequent first."""
    codes, starts, middles, _ = _steps(trace)
    sample = codes[_ranges(starts[::SAMPLED_EVERY] + 2, middles[::SAMPLED_EVERY])]
    mentions = np.bincount(sample >> 1)
    return list(np.argsort(-mentions, kind="stable")[: np.count_nonzero(mentions)].tolist())


def trimmed(trace: bytes, inputs: int, optional: range) -> tuple[bytes, list[int]]:
    """The steps that lead to the empty clause, with each clause deleted soon after its last use.

    The solver was given so many `inputs`. Those at the `optional` places are left out unless a step uses
    them, and all clauses are numbered afresh with no gap. Also returns which of the optional ones stay.
    """
    codes, starts, middles, ends = _steps(trace)
    numbers = codes[starts + 1] >> 1
    empty = np.flatnonzero(middles == starts + 2)
    if not len(empty):
        raise OSError(
            errno.ENOSPC, "the solver's proof was cut short; is the folder for temporary files full?"
        )

    # From here on a clause is known by its code, as a hint names it. 0 marks one that no step uses.
    last_use = np.zeros(2 * max(int(numbers.max()), inputs + len(numbers)) + 1, np.int32)
    last_use[2 * numbers[empty[0]]] = -1
    backwards = zip(
        *(column[empty[0] :: -1].tolist() for column in (2 * numbers, middles + 1, ends)), strict=True
    )
    for code, first, end in backwards:
        if last_use[code]:
            last_use[codes[first:end]] = 1
    needed = np.flatnonzero(last_use[2 * numbers])

    # The solver may derive a clause while it is still being given others, which take the numbers left over.
    given = 2 * np.setdiff1d(np.arange(1, inputs + len(numbers) + 1), numbers)[:inputs]
    used = np.flatnonzero(last_use[given[optional.start : optional.stop]])
    kept = [
        given[: optional.start],
        given[optional.start + used],
        given[optional.stop :],
        2 * numbers[needed],
    ]
    old = np.concatenate(kept)
    new = np.zeros(len(last_use), np.int32)
    new[old] = 2 * np.arange(1, len(old) + 1)

    blocks = []
    for count, start in enumerate(range(0, len(needed), STEPS_PER_DELETION), 1):
        steps = needed[start : start + STEPS_PER_DELETION]
        hints = _ranges(middles[steps] + 1, ends[steps])
        last_use[codes[hints]] = count
        codes[hints] = new[codes[hints]]
        codes[starts[steps] + 1] = new[codes[starts[steps] + 1]]
        blocks.append(codes[_ranges(starts[steps], ends[steps] + 1)])
    derived = 2 * numbers[needed[:-1]]
    return encode(
        np.concatenate(list(_with_deletions(blocks, new[derived], last_use[derived])))
    ), used.tolist()


def _with_deletions(blocks: list[Codes], clauses: Codes, last_blocks: Codes) -> Iterator[Codes]:
    """After each block but the last, delete the clauses that no later one uses. Blocks count from 1."""
    order = np.argsort(last_blocks, kind="stable")
    dying = np.split(clauses[order], np.searchsorted(last_blocks[order], np.arange(2, len(blocks) + 1)))
    for block, dead in zip(blocks[:-1], dying, strict=False):
        yield block
        if len(dead):
            yield from (np.array([DELETE], np.int32), dead, np.zeros(1, np.int32))
    yield blocks[-1]


def by_empty_clause(place: int, inputs: int, optional: range) -> tuple[bytes, list[int]]:
    """As `trimmed`, for inputs of which the one at `place` is empty."""
    return trimmed(encode(np.array([ADD, 2 * inputs + 2, 0, 2 * place + 2, 0], np.int32)), inputs, optional)


def as_steps(refutation: bytes) -> list[tuple[list[int], list[int]]]:
    """A trimmed refutation as the `steps` of a leaf, whose variables count from 0."""
    codes, *places = _steps(refutation)
    literals, numbers = (codes - 2).tolist(), (codes >> 1).tolist()
    lines = zip(*(column.tolist() for column in places), strict=True)
    return [(sorted(literals[start + 2 : middle]), numbers[middle + 1 : end]) for start, middle, end in lines]


def _ranges(starts: NDArray[np.int64], stops: NDArray[np.int64]) -> NDArray[np.int64]:
    """All the places from each start up to its stop."""
    lengths = stops - starts
    return np.asarray(np.arange(lengths.sum()) + np.repeat(stops - lengths.cumsum(), lengths))
