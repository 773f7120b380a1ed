"""What the search needs to know about one kind of dimension, for one class and list size."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Generic, TypeVar

from certify.dimensions.prover import AnyClass, Proof, Witness
from certify.dimensions.tasks import Choices, Compiled
from certify.running.clock import Clock
from certify.support.display import Fields

State = TypeVar("State")
Cube = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Shattered(Witness):
    """A shattered set. At each coordinate, `cube` has the side of a Natarajan cube, and `pivot` a label."""

    coordinates: tuple[int, ...]
    cube: Cube | None = None
    pivot: tuple[int, ...] | None = None

    def fields(self, H: AnyClass) -> Fields:
        points = self.coordinates
        fields = [("Shattered", ", ".join(map(H.coordinate_name, points)) or "only the empty set")]
        if self.cube:
            sides = ([H.label_name(j, a) for a in side] for j, side in zip(points, self.cube, strict=True))
            fields.append(("Cube", " × ".join("{" + ", ".join(side) + "}" for side in sides)))
        if self.pivot:
            fields.append(("Pivot", ", ".join(map(H.label_name, points, self.pivot))))
        return fields

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}


class Rule(ABC, Generic[State]):
    """The search chooses coordinates one by one, looking for a shattered set of a given `size`.

    A state holds what is still possible after the choices so far. It must be true that every subset of a
    shattered set survives, in any order, and that a set of `size` coordinates that survives is shattered.
    A rule is pickled to reach a cluster's workers.
    """

    list_size: int
    candidates: list[int]  # the coordinates to choose among
    ceiling: int  # a bound on the dimension that takes no search
    best_first = False  # whether a refutation, like the hunt for a witness, starts with the most promising
    sieve_gain = 1  # how many times faster a checker is than `cost` says, by putting many candidates at once
    may_have_leaves = True  # whether the format lets the tree of a proof list its leaves
    clock = Clock()  # a refinement that can take long minds it

    def candidates_for(self, size: int) -> list[int]:
        """If any set of this size is shattered, then one among these choices is."""
        return self.candidates

    def candidates_in_proof(self, size: int) -> list[int]:
        """The candidates that a checker starts from."""
        return self.candidates_for(size)

    def at(self, coordinates: Sequence[int]) -> list[int]:
        """The choices that lie at these coordinates."""
        return list(coordinates)

    @abstractmethod
    def root(self) -> State:
        """The state before any choice."""

    @abstractmethod
    def refine(self, state: State, j: int, depth: int, size: int) -> State | None:
        """Choose j after `depth` other coordinates. None if no shattered set of this size can follow."""

    def confirms(self, state: State, depth: int) -> bool:
        """A dearer test of a state that `refine` gave. It is made only if enough candidates have survived."""
        return True

    def restrict(self, state: State, candidates: list[int], depth: int, size: int) -> State:
        """The state of a node, told that all further choices are among these candidates."""
        return state

    @abstractmethod
    def promise(self, state: State) -> int:
        """Larger where a shattered set is more likely.

        The hunt for one starts high, and most refutations low.
        """

    @abstractmethod
    def cost(self, state: State, depth: int) -> int:
        """The steps that a checker takes to refine this state once. A step is about a microsecond."""

    @abstractmethod
    def proof(self, choices: Choices) -> Proof:
        """The proof that these choices, in increasing order, are shattered."""

    def shattered(self, choices: Choices) -> Shattered:
        """What the result shows of these choices."""
        return Shattered(choices)

    def for_size(self, size: int) -> "Rule[Any]":
        """A rule for a simpler class that shatters the same sets of this size, or else this rule."""
        return self

    def shortcut(self, size: int) -> tuple[Choices | None, Proof | None] | None:
        """A shattered set of this size, or the proof that there is none, if either comes without a search."""
        return None

    def refutation(self, tree: list[Any], size: int, has_leaves: bool) -> Proof:
        """The proof that no set of this size is shattered."""
        return {"tree": tree} if has_leaves else {"method": "branches", "tree": tree}

    def compiled(self) -> Compiled | None:
        """A faster engine that gives exactly the plain one's results, where there is one."""
        return None

    def needs_compiled(self) -> bool:
        """Whether the class is too large for the plain engine even to start."""
        return False
