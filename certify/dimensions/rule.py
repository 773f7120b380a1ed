"""What the search needs to know about one kind of dimension, for one class and list size."""

import time
from abc import ABC, abstractmethod
from math import inf
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from certify.dimensions.tasks import Compiled
from certify.running.clock import OutOfTime as OutOfTime
from certify.running.clock import PastLimit as PastLimit

if TYPE_CHECKING:
    from certify.model.certificate import Claim

State = TypeVar("State")


class Rule(ABC, Generic[State]):
    """The search chooses coordinates one by one, looking for a shattered set of a given `size`.

    A state holds what is still possible after the choices so far. It must be true that every subset of a
    shattered set survives, in any order, and that a set of `size` coordinates that survives is shattered.
    A rule is pickled to reach a cluster's workers.
    """

    kind: str  # its claims are KIND-at-least and KIND-at-most
    list_size: int
    candidates: list[int]  # the coordinates to choose among
    ceiling: int  # a bound on the dimension that takes no search
    deadline = inf  # by the wall clock, which a cluster shares

    @abstractmethod
    def root(self) -> State:
        """The state before any choice."""

    @abstractmethod
    def refine(self, state: State, j: int, depth: int, size: int) -> State | None:
        """Choose j after `depth` other coordinates. None if no shattered set of this size can follow."""

    def restrict(self, state: State, candidates: list[int], depth: int, size: int) -> State:
        """The state of a node, told that all further choices are among these candidates."""
        return state

    def mind_the_time(self) -> None:
        """Called between tasks and between refinements, and within any refinement that can take long."""
        if time.time() > self.deadline:
            raise OutOfTime

    @abstractmethod
    def promise(self, state: State) -> int:
        """Larger where a shattered set is more likely. Refutations start low, and the hunt for one high."""

    @abstractmethod
    def cost(self, state: State, depth: int) -> int:
        """The steps that a checker takes to refine this state once. A step is about a microsecond."""

    @abstractmethod
    def witness(self, coordinates: tuple[int, ...]) -> dict[str, Any]:
        """The `proof` that these coordinates, in increasing order, are shattered."""

    def recorded(self, entries: NDArray[np.int64]) -> NDArray[np.int64]:
        """Those of the tree's entries that the proof lists."""
        return entries

    def refutation(self, tree: list[Any]) -> dict[str, Any]:
        """The `proof` that no larger set is shattered."""
        return {"tree": tree}

    def compiled(self) -> Compiled | None:
        """A faster engine that gives exactly the plain one's results, where there is one."""
        return None

    def needs_compiled(self) -> bool:
        """Whether the class is too large for the plain engine even to start."""
        return False

    def claim(self, side: str, value: int, proof: dict[str, Any]) -> "Claim":
        return {"kind": f"{self.kind}-{side}", "list_size": self.list_size, "value": value, "proof": proof}
