"""A formula under construction: named variables, clauses, and the gadgets that know nothing of classes."""

from collections.abc import Hashable, Iterable

from checker.core.compute.counting import Pattern
from checker.core.compute.work import Work
from checker.core.syntax.limits import within

FORMULA_LITERALS = 2**22  # a few seconds to build, and a quarter of a gibibyte to hold

Literal = int  # 2v is the variable v, and 2v + 1 its negation
Clause = tuple[Literal, ...]
Literals = dict[Pattern, Literal]  # each under the word or pattern that it speaks of, in increasing order
Numeral = list[Literal]  # for a number that is at most its length: literal i says that the number is above i


def negated(literal: Literal) -> Literal:
    return literal ^ 1


class Formula:
    """Until `numbering` is applied, variables are numbered as their names are first asked for."""

    def __init__(self, work: Work) -> None:
        self.work = work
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

    def counter(self, target: int, counted: Literals) -> Clause:
        """A totalizer. Its root, of one literal or none, is true only if `target` of the literals are."""
        tag, keys, literals = object(), list(counted), list(counted.values())

        def count(t: int, part: range) -> Clause:
            if t > len(part):
                return ()
            return (literals[part[0]] if len(part) == 1 else self.variable(tag, t, part),)

        nodes = [range(len(literals))]  # a stack, since a chain of nodes is as long as the alphabet
        while nodes:
            M = nodes.pop()
            if len(M) < 2:
                continue
            first, last = keys[M[0]], keys[M[-1]]
            place = next(i for i, label in enumerate(first) if label != last[i])
            self.work.spend(place + len(M))
            split = sum(keys[u][place] != last[place] for u in M)
            Q, R = M[:split], M[split:]
            for t in range(max(1, target + len(M) - len(literals)), min(target, len(M)) + 1):
                [enough] = count(t, M)
                for i in range(max(0, t - 1 - len(R)), min(t - 1, len(Q)) + 1):
                    self.add(negated(enough), *count(i + 1, Q), *count(t - i, R))
            nodes += [R, Q]
        return count(target, range(len(literals)))

    def at_least(self, target: int, counted: Literals) -> None:
        self.add(*self.counter(target, counted))

    def at_most(self, most: int, counted: Literals) -> None:
        if most < len(counted):
            self.at_least(len(counted) - most, {key: negated(literal) for key, literal in counted.items()})

    def sum(self, A: Numeral, B: Numeral, top: int) -> Numeral:
        """The sum of two numbers, which the caller knows to be below `top`."""
        tag = object()
        U = [self.variable(tag, i) for i in range(min(top, len(A) + len(B)))]
        for i in range(len(A) + 1):
            for j in range(len(B) + 1):
                if i + j < len(U):
                    self.add(negated(U[i + j]), *A[i : i + 1], *B[j : j + 1])
                if i + j > 0:
                    reached = [negated(X[t - 1]) for X, t in ((A, i), (B, j)) if t > 0]
                    self.add(U[min(i + j, len(U)) - 1], *reached)
        return U

    def tally(self, literals: list[Literal], top: int) -> Numeral:
        """The number of true literals, which the caller knows to be below `top`."""
        if len(literals) < 2:
            return literals
        half = len(literals) // 2
        return self.sum(self.tally(literals[:half], top), self.tally(literals[half:], top), top)

    def between(self, U: Numeral, least: int, most: int) -> None:
        if least > 0:
            self.add(*U[least - 1 : least])
        if most < len(U):
            self.add(negated(U[most]))


def numbering(clauses: Iterable[Clause]) -> dict[Literal, Literal]:
    """What each literal becomes when the variables are numbered in the order of their first appearance."""
    new: dict[Literal, Literal] = {}
    for clause in clauses:
        for literal in clause:
            if literal not in new:
                number = len(new) + literal % 2
                new[literal], new[negated(literal)] = number, negated(number)
    return new
