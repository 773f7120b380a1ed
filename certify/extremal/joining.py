"""The refutations of all the cases, joined into the one list of steps that the format has."""

from collections.abc import Mapping
from typing import Any

from certify.extremal.encoding import Formula
from certify.extremal.tasks import Clause, Refuted
from certify.families.products import all_words

Case = tuple[int, ...]


def joined(formula: Formula, cases: Mapping[Case, Refuted], k: int) -> dict[str, Any]:
    """The `proof`. The cases are the leaves of a tree that splits on one variable at each node."""
    cubes = sorted({cube for refuted in cases.values() for cube in refuted.forbidden})
    cube_number = {cube: i for i, cube in enumerate(cubes, len(formula.clauses) + 1)}
    inputs = len(formula.clauses) + len(cubes)
    splitter = {case[:i]: abs(case[i]) for case in cases for i in range(len(case))}
    steps: list[tuple[list[int], list[int]]] = []

    def deny(case: Case) -> int:
        """Add the steps that end in the denial of a case, and return that clause's number."""
        if case in splitter:
            halves = [deny((*case, sign * splitter[case])) for sign in (1, -1)]
            steps.append((_written([-literal for literal in case]), halves))
        else:
            refuted, first = cases[case], inputs + len(steps) + 1
            number = [*range(len(formula.clauses) + 1), *map(cube_number.__getitem__, refuted.forbidden)]
            number += range(first, first + len(refuted.steps))
            for clause, hints in refuted.steps:
                steps.append((_written(clause), list(map(number.__getitem__, hints))))
        return inputs + len(steps)

    deny(())
    sets = list(formula.watched)
    patterns = all_words(len(sets[0]), k).tolist() if sets else []
    return {"forbidden": [(sets[i], [patterns[p] for p in places]) for i, places in cubes], "steps": steps}


def most_bytes(formula: Formula, refuted: Refuted) -> int:
    """What a case adds to the file. Its hints get their numbers later, so each is given seven digits."""
    literal, hint, step = len(f"{2 * formula.variables},"), len("9999999,"), len("     [[],[]],\n")
    return sum(literal * len(clause) + hint * len(hints) + step for clause, hints in refuted.steps)


def _written(clause: Clause) -> list[int]:
    return sorted([2 * literal - 2 if literal > 0 else -2 * literal - 1 for literal in clause])
