"""What CaDiCaL's LRAT trace gives: a trimmed refutation, or the variables to split a hard case on.

A line is `number literals 0 hints 0`, or `number d numbers 0` for a deletion, which is of no use here.
"""

import errno
from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from typing import IO

from certify.extremal.tasks import Refuted, Step, Task

SPLITTERS = 3  # so a case has eight parts
SAMPLED_EVERY = 8  # lines, in choosing them


def _derivations(trace: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    for line in trace:
        number, _, rest = line.partition(b" ")
        if not rest.startswith(b"d"):
            yield int(number), rest


def splitters(trace: IO[bytes], task: Task) -> list[int]:
    """The variables that the solver's lemmas mention most. A case is as hard as its hardest part."""
    mentions = Counter(dict.fromkeys(range(1, task.words + 1), 0))
    for _, text in islice(_derivations(trace), 0, None, SAMPLED_EVERY):
        mentions.update(abs(int(literal)) for literal in (b" " + text).partition(b" 0 ")[0].split())
    return [v for v, _ in mentions.most_common() if v not in map(abs, task.case)][:SPLITTERS]


def trimmed(trace: IO[bytes], task: Task) -> Refuted:
    """The steps that lead to the empty clause, each weakened so that it holds outside the case too."""
    derived = dict(_derivations(trace))
    # The solver may derive a clause while it is still being given others, which take the numbers left over.
    inputs = (number for number in count(1) if number not in derived)
    formula = list(islice(inputs, len(task.clauses)))
    forbidden = dict(zip(islice(inputs, len(task.forbidden)), task.forbidden, strict=True))
    needed = _needed(derived, set(task.case))

    used = set().union(*(hints for _, hints in needed.values()))
    forbidden = {number: cube for number, cube in forbidden.items() if number in used}
    place = {number: i for i, number in enumerate([*formula, *forbidden, *needed], 1)}
    denial = [-literal for literal in task.case]
    steps: list[Step] = [
        (array("i", {*clause, *denial}), array("i", filter(None, map(place.get, hints))))
        for clause, hints in needed.values()
    ]
    return Refuted(list(forbidden.values()), steps)


def _needed(derived: dict[int, bytes], case: set[int]) -> dict[int, Step]:
    """Each needed step, in order. One that the case makes true is not: its literal is assumed anyway."""
    empty = next((number for number, text in derived.items() if text.startswith(b"0 ")), None)
    if empty is None:
        raise OSError(errno.EIO, "the solver's proof was cut short; is the folder for temporary files full?")
    wanted, needed = {empty}, {}
    for number in filter(wanted.__contains__, reversed(derived)):
        numbers = array("i", map(int, derived[number].split()))
        end = numbers.index(0)
        clause, hints = numbers[:end], numbers[end + 1 : -1]
        if case.isdisjoint(clause):
            needed[number] = clause, hints
            wanted.update(hints)
    return dict(reversed(needed.items()))
