"""A slow prover for tiny claims about spaces, so that the checker's tests need no solver's traces."""

import json
import math

import checker
from checker.core.compute.work import Work
from checker.kinds import KINDS


def refute(clauses):
    """Steps that refute the clauses, by splitting on one variable after another, or else None."""
    clauses, steps = list(clauses), []

    def deny(case):
        """Derive the clause that denies the case, unless it has a model."""
        while True:
            false, hints, conflict = propagate(clauses, {literal ^ 1 for literal in case})
            if conflict:
                clauses.append(tuple(sorted(literal ^ 1 for literal in case)))
                steps.append([list(clauses[-1]), hints])
                return True
            open_clauses = (c for c in clauses if not any(literal ^ 1 in false for literal in c))
            free = [literal for clause in open_clauses for literal in clause if literal not in false]
            if not free or not deny([*case, min(free) & ~1]) or not deny([*case, min(free) | 1]):
                return False

    return steps if deny([]) else None


def propagate(clauses, false):
    hints = []
    while True:
        before = len(hints)
        for number, clause in enumerate(clauses, 1):
            left = [literal for literal in clause if literal not in false]
            if not left:
                return false, [*hints, number], True
            if len(left) == 1 and left[0] ^ 1 not in false:
                false.add(left[0] ^ 1)
                hints.append(number)
        if len(hints) == before:
            return false, hints, False


def leaf(forbidden=(), listed=()):
    """A leaf whose steps `completed` fills in."""
    return {"forbidden": list(forbidden), "listed": list(listed), "steps": []}


def cases(tree=None, counts=(), symmetries=()):
    return {"method": "cases", "counts": list(counts), "symmetries": list(symmetries), "tree": tree or leaf()}


def certificate(space, claim):
    return json.loads(
        json.dumps({"format": "ds-certificate", "version": 1, "class": space, "claims": [claim]})
    )


def refutations(file):
    return list(each_refutation(file))


def each_refutation(file):
    kind, [claim] = KINDS[file["class"]["kind"]], file["claims"]
    find = kind.named(claim["kind"]).refutations
    return find(kind.read(file["class"]), claim, Work(math.inf)) if find else []


def completed(space, claim):
    """The certificate, with the steps of every leaf found."""
    file = certificate(space, claim)
    for refutation in refutations(file):
        refutation.steps[:] = refute(refutation.clauses)
    return file


def verdict(file):
    return checker.check_bytes(json.dumps(file).encode())


def binary(*lines):
    """Lines of binary LRAT. Each is its letter and then its integers, the zeros included."""
    data = bytearray()
    for letter, *integers in lines:
        data += letter.encode()
        for number in (2 * abs(x) + (x < 0) for x in integers):
            while number >= 128:
                data.append(128 + number % 128)
                number //= 128
            data.append(number)
    return bytes(data)


def signed(literal):
    return -(literal // 2 + 1) if literal % 2 else literal // 2 + 1


def as_part(refutation):
    steps = enumerate(refutation.steps, len(refutation.clauses) + 1)
    return binary(*[("a", number, *map(signed, clause), 0, *hints, 0) for number, (clause, hints) in steps])
