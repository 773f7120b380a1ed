"""The teaching dimension, and the recursive teaching dimension."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from certify.dimensions.cells import cube_ceiling
from certify.dimensions.meter import Meter, require_proof_fits
from certify.dimensions.pairs import Pairs
from certify.dimensions.prover import Bounds, Effort, Proof, Prover, Witness
from certify.dimensions.teaching_sets import Refutation, Teacher
from certify.model.classes import HypothesisClass, SetFamily
from certify.support.display import Fields
from certify.support.text import counted

PRINTED = 12  # coordinates of one teaching set


def column_name(H: Any, j: int) -> str:
    """A coordinate within a sentence, where a bare number could be taken for a label."""
    return str(H.coordinate_name(j)) if H.coordinate_names else f"column {j}"


class TeachingSet(NamedTuple):
    """The row with this index is the only one that has these labels at these coordinates."""

    row: int
    coordinates: tuple[int, ...]
    labels: tuple[int, ...]

    def in_words(self, H: Any) -> str:
        pairs = zip(self.coordinates[:PRINTED], self.labels, strict=False)
        shown = [f"{column_name(H, j)} = {H.label_name(j, a)}" for j, a in pairs]
        more = [f"and {len(self.labels) - PRINTED:,} more"] if len(self.labels) > PRINTED else []
        return f"the row with {', '.join(shown + more)}" if shown else "the only row"


@dataclass(frozen=True)
class TeachingSets(Witness):
    """The row `hardest` needs as many coordinates as the lower bound.

    `sets` has a teaching set for each row, no longer than the upper bound, though not always the row's
    shortest. It is None if the search stopped before it had them all.
    """

    hardest: int
    sets: tuple[TeachingSet, ...] | None

    def fields(self, H: Any) -> Fields:
        if self.sets is None:
            return [("Hardest row", f"number {self.hardest} in sorted order, counting from 0")]
        return [("Hardest row", self.sets[self.hardest].in_words(H))]

    def as_json(self) -> dict[str, Any]:
        return {"hardest": self.hardest, "sets": self.sets and [entry._asdict() for entry in self.sets]}


@dataclass(frozen=True)
class TeachingOrder(Witness):
    """Within `subclass`, every row needs `size` coordinates, which is the lower bound.

    `order` has each row with a set that tells it from the later rows, no longer than the upper bound. It is
    None if the search stopped.
    """

    subclass: tuple[int, ...]
    size: int
    order: tuple[TeachingSet, ...] | None

    def fields(self, H: Any) -> Fields:
        rows = "the whole class" if len(self.subclass) == len(H) else counted(len(self.subclass), "row")
        fields = [("Hardest subclass", f"{rows}, where each row needs {counted(self.size, 'coordinate')}")]
        if self.order:
            fields.append(("Taught first", self.order[0].in_words(H)))
        return fields

    def as_json(self) -> dict[str, Any]:
        return {"subclass": self.subclass, "order": self.order and [entry._asdict() for entry in self.order]}


class _TeachingProver(Prover):
    """An example gives the refutation of each row that the lower bound speaks of."""

    def __init__(self, H: HypothesisClass | SetFamily, list_size: int) -> None:
        self.H = H
        self._pairs: Pairs | None = None

    def _teacher(self, effort: Effort, recording: bool = True) -> Teacher:
        meter = Meter(effort)
        self._pairs = self._pairs or Pairs(self.H, meter)
        return Teacher(self._pairs, meter, recording)

    def _labelled(self, rows: Iterable[int], sets: list[list[int]]) -> tuple[TeachingSet, ...]:
        assert self._pairs is not None  # a search has found the sets
        label = self._pairs.rows.item
        return tuple(
            TeachingSet(u, tuple(chosen), tuple(label(u, j) for j in chosen))
            for u, chosen in zip(rows, sets, strict=True)
        )


class TeachingProver(_TeachingProver):
    def __init__(self, H: HypothesisClass | SetFamily, list_size: int) -> None:
        super().__init__(H, list_size)
        self.ceiling = min(H.coordinates, len(H) - 1)

    def reach(self, value: int, effort: Effort) -> dict[int, Refutation] | None:
        if value == 0:
            return {0: Refutation(0)}
        for u, found in enumerate(self._each_row(value - 1, effort)):
            if isinstance(found, Refutation):
                return {u: found}
        return None

    def proof(self, example: dict[int, Refutation]) -> Proof:
        [(u, refutation)] = example.items()
        return {"row": u, "steps": refutation.steps}

    def refute(self, value: int, effort: Effort) -> Proof | None:
        sets = []
        for found in self._each_row(value, effort):
            if isinstance(found, Refutation):
                return None
            sets.append(found)
        return {"sets": sets}

    def _each_row(self, size: int, effort: Effort) -> Iterator[list[int] | Refutation]:
        teacher = self._teacher(effort)
        return (teacher.search(u, teacher.pairs.everything ^ 1 << u, size) for u in range(len(self.H)))

    def narrow(self, known: Bounds, effort: Effort, proving: bool) -> Iterator[Bounds]:
        """Give each row a greedy teaching set. Then shorten the longest, until one of them cannot be."""
        teacher, sets = self._teacher(effort, proving), []
        everything = teacher.pairs.everything
        for u in range(len(self.H)):
            sets.append(teacher.greedy(u, everything ^ 1 << u))
            # A first lower bound costs little, and a search that is stopped in this loop has no other.
            if len(sets[u]) > known.lower + 1:
                refutation = teacher.plain_refutation(u, everything ^ 1 << u)
                if refutation.size > known.lower:
                    yield (known := known._replace(lower=refutation.size, example={u: refutation}))
        # The sets only get shorter, so they go on proving each upper bound as they change.
        for u in sorted(range(len(sets)), key=lambda u: -len(sets[u])):
            if len(sets[u]) <= known.lower:
                break
            if len(sets[u]) <= known.upper:
                yield (known := known._replace(upper=len(sets[u]), refutation={"sets": sets}))
            while len(sets[u]) > known.lower:
                found = teacher.search(u, everything ^ 1 << u, known.lower)
                if isinstance(found, Refutation):
                    yield (known := known._replace(lower=found.size, example={u: found}))
                    teacher.meter.restart()
                else:
                    sets[u] = found
        yield known._replace(upper=known.lower, refutation={"sets": sets})

    def witness(self, bounds: Bounds) -> TeachingSets:
        [hardest], proof = bounds.example, bounds.refutation
        return TeachingSets(hardest, self._labelled(range(len(self.H)), proof["sets"]) if proof else None)


class RecursiveTeachingProver(_TeachingProver):
    """Removes rows that have small teaching sets among the rest, for as long as there are any.

    Removing a row never makes another harder to teach, so the order of removal does not matter.
    """

    def __init__(self, H: HypothesisClass | SetFamily, list_size: int) -> None:
        super().__init__(H, list_size)
        # The rows with the rarest label at a coordinate are at most half, and can be taught first.
        self.ceiling = min(H.coordinates, cube_ceiling(len(H), 1))

    def reach(self, value: int, effort: Effort) -> dict[int, Refutation] | None:
        if value == 0:
            return {0: Refutation(0)}
        if value > self.ceiling:
            return None
        if value == 1:  # each of two rows is a rival of the other
            return {0: Refutation(1, {1}, [[1]]), 1: Refutation(1, {0}, [[0]])}
        return _Peeling(self._teacher(effort)).remove_rows(value - 1) or None

    def proof(self, example: dict[int, Refutation]) -> Proof:
        rows = sorted(example)
        return {"rows": rows, "steps": [example[u].steps for u in rows]}

    def refute(self, value: int, effort: Effort) -> Proof | None:
        peeling = _Peeling(self._teacher(effort, recording=False))
        return None if peeling.remove_rows(value) else peeling.proof

    def narrow(self, known: Bounds, effort: Effort, proving: bool) -> Iterator[Bounds]:
        """One peeling serves for every size: it allows a larger one whenever it is stuck."""
        if known.lower == 0 < self.ceiling:
            yield (known := known._replace(lower=1, example=self.reach(1, effort)))
        peeling = _Peeling(self._teacher(effort, proving))
        while stuck := peeling.remove_rows(known.lower):
            size = min(refutation.size for refutation in stuck.values())
            yield (known := known._replace(lower=size, example=dict(stuck)))
            peeling.teacher.meter.restart()
        yield known._replace(upper=known.lower, refutation=peeling.proof)

    def witness(self, bounds: Bounds) -> TeachingOrder:
        proof = bounds.refutation
        order = self._labelled(proof["order"], proof["sets"]) if proof else None
        return TeachingOrder(tuple(sorted(bounds.example)), bounds.lower, order)


class _Peeling:
    """A row that cannot be removed is tried again only when a rival in its refutation has been."""

    def __init__(self, teacher: Teacher) -> None:
        self.teacher, self.left = teacher, teacher.pairs.everything
        self.proof: Proof = {"order": [], "sets": []}
        self.stuck = dict.fromkeys(range(len(teacher.pairs.rows)), Refutation(0))

    def remove_rows(self, size: int) -> dict[int, Refutation]:
        """Remove rows while one has a teaching set of this size. Return the others, with the reasons."""
        stuck, entries = self.stuck, 0
        untried = deque(u for u, refutation in stuck.items() if refutation.size <= size)
        for u in untried:
            del stuck[u]
        waiting = defaultdict(list)  # for each row, those whose refutations have named it
        for u, refutation in stuck.items():
            for v in refutation.rivals:
                waiting[v].append(u)
        while untried:
            u = untried.popleft()
            found = self.teacher.search(u, self.left ^ 1 << u, size)
            if isinstance(found, Refutation):
                stuck[u] = found
                entries += len(found.steps)
                require_proof_fits(entries)
                for v in found.rivals:
                    waiting[v].append(u)
                continue
            self.left ^= 1 << u
            self.proof["order"].append(u)
            self.proof["sets"].append(found)
            for w in waiting.pop(u, ()):
                if w in stuck and u in stuck[w].rivals:
                    entries -= len(stuck.pop(w).steps)
                    untried.append(w)
        return stuck
