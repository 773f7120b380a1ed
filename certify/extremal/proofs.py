"""The proof that there is no class, as a search holds it and as a certificate writes it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from certify.extremal import lrat
from certify.extremal.swaps import Symmetry
from certify.extremal.tasks import Case, Refuted
from certify.extremal.workspace import Workspace
from certify.model.parts import Parts
from certify.model.spaces import Space

INLINE_BYTES = 2**21  # of refutations in binary. Up to here they go into the certificate, which is then 6 MB.

Proof = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Lemma:
    """No class in the box with more than `value` rows obeys the upper bounds. Its sides never rise."""

    sides: tuple[int, ...]
    value: int
    argument: "Argument"


class Limit(NamedTuple):
    """The most rows in a part of a box: all its words, or by a lemma with the coordinates in this order."""

    rows: int
    lemma: Lemma | None = None
    coordinates: tuple[int, ...] = ()


class Entry(NamedTuple):
    """The limits of the slice and of the rest of each of the k labels at coordinate j."""

    j: int
    k: int
    slice: Limit
    rest: Limit


@dataclass(frozen=True)
class Argument:
    """With no `leaves` it is the method `counts`, and with no `entries` either, the method `bounds`.

    The cases of the leaves are those of a tree that splits on one variable at each node.
    """

    entries: tuple[Entry, ...] = ()
    symmetries: tuple[Symmetry, ...] = ()
    leaves: Mapping[Case, Refuted] = field(default_factory=dict)


class Writer:
    """Writes one argument with the lemmas that it rests on. A large one leaves its refutations in `parts`."""

    def __init__(self, argument: Argument, workspace: Workspace) -> None:
        self.argument, self.workspace = argument, workspace
        self.numbers: dict[Lemma, int] = {}
        self._number(argument)
        arguments = [argument, *(lemma.argument for lemma in self.numbers)]
        large = sum(leaf.size for each in arguments for leaf in each.leaves.values()) > INLINE_BYTES
        self.parts = Parts(workspace.folder, workspace) if large else None

    def proof(self) -> Proof:
        """The `proof` of a claim `none`."""
        if not self.numbers:
            return self._proof(self.argument)
        lemmas = [
            {
                "space": Space.box(lemma.sides).to_json(),
                "value": lemma.value,
                "proof": self._proof(lemma.argument),
            }
            for lemma in self.numbers
        ]
        return {"method": "lemmas", "lemmas": lemmas, "proof": self._proof(self.argument)}

    def tree(self, argument: Argument) -> Any:
        splitter = {case[:i]: abs(case[i]) for case in argument.leaves for i in range(len(case))}

        def below(case: Case) -> Any:
            if case not in splitter:
                return self._leaf(argument.leaves[case])
            v = splitter[case]
            return [v - 1, below((*case, v)), below((*case, -v))]

        return below(())

    def _number(self, argument: Argument) -> None:
        """Each lemma comes after those that it uses."""
        for lemma in _lemmas(argument):
            if lemma not in self.numbers:
                self._number(lemma.argument)
                self.numbers[lemma] = len(self.numbers)

    def _proof(self, argument: Argument) -> Proof:
        counts = [[j, [self._use(part)] * k, [self._use(rest)] * k] for j, k, part, rest in argument.entries]
        if not argument.leaves:
            return {"method": "counts", "counts": counts} if counts else {"method": "bounds"}
        tree = self.tree(argument)
        if not (counts or argument.symmetries) and "steps" in tree and not tree["listed"]:
            return {"forbidden": tree["forbidden"], "steps": tree["steps"]}  # which release 0.2.0 reads too
        return {"method": "cases", "counts": counts, "symmetries": argument.symmetries, "tree": tree}

    def _use(self, limit: Limit) -> list[Any] | None:
        return None if limit.lemma is None else [self.numbers[limit.lemma], limit.coordinates]

    def _leaf(self, leaf: Refuted) -> Proof:
        lessons = {"forbidden": leaf.forbidden, "listed": leaf.listed}
        if self.parts is not None:
            return lessons | {"part": leaf.part}
        return lessons | {"steps": lrat.as_steps(self.workspace.refutation(leaf))}


def _lemmas(argument: Argument) -> Iterator[Lemma]:
    limits = (limit for entry in argument.entries for limit in (entry.slice, entry.rest))
    return (limit.lemma for limit in limits if limit.lemma is not None)
