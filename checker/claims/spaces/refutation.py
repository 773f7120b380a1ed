"""Replaying an LRAT proof that uses unit propagation only."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from checker.claims.spaces.gadgets import Clause
from checker.core.compute.work import Work
from checker.core.syntax.errors import rejection, require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import increasing, items


@dataclass(frozen=True)
class Refutation:
    """Clauses that a claim needs to be unsatisfiable, with the proof that the file offers for that.

    The proof is in the part of that name, or else it is `steps`. Neither has been looked at yet.
    """

    clauses: list[Clause]
    variables: int
    steps: Json
    part: str | None
    place: str = ""  # opens the reason for a rejection, as in "lemma 3: "


def replay(formula: list[Clause], variables: int, steps: Json, work: Work) -> None:
    """Each step's clause follows from earlier ones. The last is empty, and no other is."""
    clauses = dict(enumerate(formula, 1))
    for t, step in enumerate(items(steps, "steps", least=1)):
        require(type(step) is list and len(step) == 2, "step {} must be [clause, hints], not {}", t, step)
        clause = read_clause(step[0], t, variables)
        last = t == len(steps) - 1
        require(last or len(clause) > 0, "step {} has the empty clause, but is not the last", t)
        require(not last or len(clause) == 0, "the last step has the clause {}, not the empty one", step[0])
        hints = read_hints(step[1], t, len(clauses))
        work.spend(20 + 3 * len(clause) + sum(map(len, map(clauses.__getitem__, hints))))
        propagate(clause, hints, clauses, t)
        clauses[len(clauses) + 1] = clause


def read_clause(value: Json, t: int, variables: int) -> Clause:
    """Literals of the formula's variables, with the variables strictly increasing."""
    clause = increasing(value, f"the literals of step {t}", 2 * variables)
    distinct = len({literal // 2 for literal in clause}) == len(clause)
    require(distinct, "step {} has a literal and its negation: {}", t, value)
    return clause


def read_hints(value: Json, t: int, known: int) -> list[int]:
    """One or more numbers of earlier clauses."""
    hints: list[int] = items(value, f"the hints of step {t}", least=1)
    earlier = set(map(type, hints)) == {int} and min(hints) >= 1 and max(hints) <= known
    require(earlier, "the hints of step {} must be integers from 1 to {}, not {}", t, known, hints)
    return hints


def propagate(clause: Clause, hints: Iterable[int], clauses: Mapping[int, Clause], t: int) -> None:
    """Make the clause false. Each hint then forces its one open literal, until a hint has none."""
    false = set(clause)
    for hint in hints:
        if hint not in clauses:
            raise rejection("in step {}, hint {} names no clause that is present", t, hint)
        forced = None
        for literal in clauses[hint]:
            if literal not in false:
                if forced is not None:
                    raise rejection("in step {}, hint {} has two literals that are not false", t, hint)
                forced = literal
        if forced is None:
            return
        false.add(forced ^ 1)
    raise rejection("in step {}, the hints run out before one is false", t)
