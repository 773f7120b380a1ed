"""Why the patterns in one case of a `natarajan-at-most` proof hold no cube, worked out again for a reader."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from certify.model.classes import HypothesisClass
from certify.model.peeling import peel

Pattern = tuple[int, ...]


def patterns_left(H: HypothesisClass, coordinates: Sequence[int], size: int, list_size: int) -> set[Pattern]:
    """The patterns on these coordinates that survive the search for a pseudo-cube on `size` coordinates.

    >>> H = HypothesisClass.from_labels([[0, 0], [0, 1], [1, 0], [1, 1], [2, 2]])
    >>> sorted(patterns_left(H, [0, 1], size=2, list_size=1))
    [(0, 0), (0, 1), (1, 0), (1, 1)]
    """
    rows: list[Pattern] = list(map(tuple, H.rows[:, list(coordinates)].tolist()))
    for depth in range(1, len(coordinates) + 1):
        counts = Counter(row[:depth] for row in rows)
        enough = {pattern for pattern, count in counts.items() if count >= (list_size + 1) ** (size - depth)}
        core = enough - peel(enough, list_size).keys()
        rows = [row for row in rows if row[:depth] in core]
    return set(rows)


def slices(patterns: Iterable[Pattern]) -> dict[int, set[Pattern]]:
    """For each label at the first coordinate, what follows it."""
    found: dict[int, set[Pattern]] = defaultdict(set)
    for pattern in patterns:
        found[pattern[0]].add(pattern[1:])
    return dict(found)


def partial_cubes(
    patterns: set[Pattern], labels: Iterable[int], list_size: int
) -> Iterator[tuple[list[list[int]], int]]:
    """Every choice of the first sides of a cube that leaves enough common continuations, with their number.

    With r coordinates to come, (ℓ+1)^r are enough. `labels` is the verified entry of the proof, which says in
    what order to try the labels: its search is exhaustive, and no longer than the certificate.

    >>> hexagon = {(0, 0), (0, 2), (1, 0), (1, 1), (2, 1), (2, 2)}
    >>> list(partial_cubes(hexagon, [0, 1], list_size=1))
    []
    """
    side = list_size + 1
    # Each case has the sides so far, the last of them unfinished, and the labels still open for that one.
    stack: list[tuple[list[list[int]], dict[int, set[Pattern]]]] = []
    dimension = len(next(iter(patterns)))

    def push(sides: list[list[int]], sets: dict[int, set[Pattern]]) -> None:
        enough = side ** (dimension - len(sides))
        stack.append((sides, {a: rests for a, rests in sets.items() if len(rests) >= enough}))
        while stack and len(stack[-1][0][-1]) + len(stack[-1][1]) < side:
            stack.pop()

    push([[]], slices(patterns))
    for a in labels:
        (*earlier, last), sets = stack[-1]
        sides, common = [*earlier, sorted([*last, a])], sets.pop(a)
        if len(sides[-1]) < side:
            push(sides, {b: rests & common for b, rests in sets.items()})
        else:
            yield sides, len(common)
            push([*sides, []], slices(common))
