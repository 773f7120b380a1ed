"""A formula under construction: named variables, clauses, and the gadgets that know nothing of classes."""

from collections.abc import Hashable, Iterable

from checker.core.compute.work import Work
from checker.core.syntax.limits import within

FORMULA_LITERALS = 2**22  # a few seconds to build, and a quarter of a gibibyte to hold

Literal = int  # 2v is the variable v, and 2v + 1 its negation
Clause = tuple[Literal, ...]


def negated(literal: Literal) -> Literal:
    return literal ^ 1


class Formula:
    """Until `numbered` is called, variables are numbered as their names are first asked for."""

    def __init__(self, k: int, work: Work) -> None:
        self.k, self.work = k, work
        self.names: dict[Hashable, Literal] = {}
        self.clauses: list[Clause] = []
        self.literals = 0

    def variable(self, *name: Hashable) -> Literal:
        return self.names.setdefault(name, 2 * len(self.names))

    def add(self, *clause: Literal) -> None:
        self.literals += len(clause)
        within(self.literals, FORMULA_LITERALS, "the literals of a formula")
        self.work.spend(2 * len(clause))
        self.clauses.append(clause)

    def define(self, variable: Literal, disjuncts: list[Literal]) -> None:
        """The variable is true exactly when one of the disjuncts is."""
        self.add(negated(variable), *disjuncts)
        for literal in disjuncts:
            self.add(variable, negated(literal))

    def counter(self, target: int, literals: list[Literal]) -> Clause:
        """A totalizer. Its root, of one literal or none, is true only if `target` of the literals are."""
        tag = object()  # no two counters have a list in common, so a part is named by its place

        def count(t: int, part: range) -> Clause:
            if t > len(part):
                return ()
            return (literals[part[0]] if len(part) == 1 else self.variable(tag, t, part),)

        nodes = [range(len(literals))]  # a stack, since a chain of nodes is as long as the alphabet
        while nodes:
            M = nodes.pop()
            if len(M) <= 1:
                continue
            block = 1
            while block * self.k < len(M):
                block *= self.k
            Q, R = M[:-block], M[-block:]
            for t in range(max(1, target + len(M) - len(literals)), min(target, len(M)) + 1):
                [enough] = count(t, M)
                for i in range(max(0, t - 1 - len(R)), min(t - 1, len(Q)) + 1):
                    self.add(negated(enough), *count(i + 1, Q), *count(t - i, R))
            nodes += [R, Q]
        return count(target, range(len(literals)))

    def at_least(self, target: int, literals: list[Literal]) -> None:
        self.add(*self.counter(target, literals))

    def at_most(self, most: int, literals: list[Literal]) -> None:
        if most < len(literals):
            self.at_least(len(literals) - most, list(map(negated, literals)))


def numbered(clauses: Iterable[Clause]) -> tuple[list[Clause], int]:
    """The clauses with their variables numbered in the order of first appearance, and how many there are."""
    new: dict[Literal, Literal] = {}
    result = []
    for clause in clauses:
        for literal in clause:
            if literal not in new:
                number = len(new) + literal % 2
                new[literal], new[negated(literal)] = number, negated(number)
        result.append(tuple(map(new.__getitem__, clause)))
    return result, len(new) // 2
