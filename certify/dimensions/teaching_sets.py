"""Teaching sets for one row: finding a small one, or proving that there is none (docs/claims.md).

A rival is another row that agrees with the row on the coordinates chosen so far. A teaching set must tell
every rival apart, so this is a search for a hitting set. It chooses among the row's own pairs, each of which
stands for its coordinate.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from certify.dimensions.meter import Meter, require_proof_fits
from certify.dimensions.pairs import Pairs, members

Step = int | list[int]  # a coordinate to branch on, or the rivals that close a case


@dataclass(slots=True)
class Refutation:
    """Every teaching set has `size` coordinates or more, in any subclass that holds the `rivals`."""

    size: int
    rivals: set[int] = field(default_factory=set)
    steps: list[Step] = field(default_factory=list)  # the proof, if the teacher is recording


class Teacher:
    """A teaching set is a list of coordinates, in increasing order."""

    def __init__(self, pairs: Pairs, meter: Meter, recording: bool) -> None:
        self.pairs, self.meter, self.recording = pairs, meter, recording
        self.showing, self.of_row = pairs.showing, pairs.of_row

    def greedy(self, u: int, rivals: int) -> list[int]:
        """Some teaching set for row u. Each choice tells the last rival apart, and as many more as it can."""
        showing, chosen = self.showing, []
        while rivals:
            telling = list(members(self.of_row[u] & ~self.of_row[rivals.bit_length() - 1]))
            self.meter.spend(10 + 3 * len(telling) * self.pairs.cost)
            left = [(rivals & showing[p]).bit_count() for p in telling]
            chosen.append(telling[left.index(min(left))])
            rivals &= showing[chosen[-1]]
        return self._coordinates(chosen)

    def plain_refutation(self, u: int, rivals: int) -> Refutation:
        """A bound that takes no search: rivals that each need a coordinate of their own."""
        self.meter.spend(20 + 6 * len(self.pairs.columns) * self.pairs.cost)
        disjoint = self._disjoint_rivals(rivals, self.of_row[u])
        return Refutation(len(disjoint), set(disjoint), [sorted(disjoint)])

    def search(self, u: int, rivals: int, size: int) -> list[int] | Refutation:
        """A teaching set for row u of at most `size` coordinates, or a proof that there is none."""
        showing, coordinate, spend = self.showing, self.pairs.coordinate, self.meter.spend
        refutation = Refutation(size + 1)
        steps, recording = refutation.steps, self.recording
        # A case has its rivals, its candidates, the pairs chosen, and the pairs still to branch on. Those
        # are None until the case is first met, and end with the rival that they tell apart.
        cases: list[tuple[int, int, tuple[int, ...], list[int] | None]] = [(rivals, self.of_row[u], (), None)]
        while cases:
            rivals, candidates, chosen, branches = cases.pop()
            room = size - len(chosen)
            if branches is None:
                if not rivals:
                    return self._coordinates(chosen)
                if room == 1:
                    spend(20 * self.pairs.cost)
                    closing, last = self._last_choice(rivals, candidates)
                    if last is not None:
                        return self._coordinates([*chosen, last])
                else:
                    spend(20 + 6 * candidates.bit_count() * self.pairs.cost)
                    closing = self._disjoint_rivals(rivals, candidates)
                    if len(closing) <= room:
                        branches = self._branches(closing[0], rivals, candidates)
                    elif not chosen:
                        refutation.size = len(closing)
            if branches is not None and len(branches) > 1:
                p = branches.pop()
                candidates ^= 1 << p
                cases.append((rivals, candidates, chosen, branches))
                cases.append((rivals & showing[p], candidates, (*chosen, p), None))
                if recording:
                    steps.append(coordinate[p])
                continue
            closing = branches or closing
            refutation.rivals.update(closing)
            if recording:
                steps.append(sorted(closing))
                require_proof_fits(len(steps))
        return refutation

    def _last_choice(self, rivals: int, candidates: int) -> tuple[list[int], int | None]:
        """A candidate that tells all the rivals apart, or else some rivals for which there is none."""
        showing, of_row, closing, left = self.showing, self.of_row, [], rivals
        while left:
            v = left.bit_length() - 1
            closing.append(v)
            candidates &= ~of_row[v]
            if not candidates:
                return closing, None
            p = candidates.bit_length() - 1
            left = rivals & showing[p]
        return closing, p

    def _disjoint_rivals(self, rivals: int, candidates: int) -> list[int]:
        """Rivals of which no candidate tells two apart. The first is one that the fewest candidates do."""
        showing = self.showing
        digits = [0] * candidates.bit_count().bit_length()  # in binary, at how many each rival agrees
        for p in members(candidates):
            carry, i = rivals & showing[p], 0
            while carry:
                digit = digits[i]
                digits[i] = digit ^ carry
                carry &= digit
                i += 1
        digits.reverse()
        found = []
        while rivals:
            nearest = rivals
            for digit in digits:
                nearest = nearest & digit or nearest
            v = nearest.bit_length() - 1
            found.append(v)
            if not (telling := candidates & ~self.of_row[v]):
                break
            for p in members(telling):
                rivals &= showing[p]
        return found

    def _branches(self, v: int, rivals: int, candidates: int) -> list[int]:
        """The rival v, then the candidates that tell it apart. The last leaves the fewest rivals."""
        showing, telling = self.showing, members(candidates & ~self.of_row[v])
        return [v, *sorted(telling, key=lambda p: -(rivals & showing[p]).bit_count())]

    def _coordinates(self, chosen: Iterable[int]) -> list[int]:
        return sorted(self.pairs.coordinate[p] for p in chosen)
