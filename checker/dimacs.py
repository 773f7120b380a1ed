"""Each refutation in a certificate as a DIMACS formula and an LRAT proof, for other people's checkers."""

import math
import os
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

from checker import parts_folder, read_file
from checker.claims.spaces.parts import read_part
from checker.claims.spaces.refutation import Refutation
from checker.core.compute.work import Work
from checker.core.syntax.parsing import parse
from checker.kinds import KINDS
from checker.output import write_output


def export_dimacs(path: str, folder: str, *, force: bool = False) -> list[str]:
    """Write NAME.cnf and NAME.lrat for each refutation of a verified certificate.

    A name ends in a digest of the two files, so those of different proofs never replace each other.

    Parameters
    ----------
    path
        The certificate, which the caller has checked.
    folder
        An existing folder for the files.
    force
        Whether to replace a file that holds something else.

    Returns
    -------
    list of str
        The paths of the formulas.

    Raises
    ------
    OSError
        If a file cannot be read or written.

    Examples
    --------
    >>> export_dimacs("largest.json", "refutations")  # doctest: +SKIP
    """
    written = []
    for i, refutation in enumerate(_refutations(path)):
        formula = _formula(refutation)
        proof = read_part(parts_folder(path), refutation.part) if refutation.part else _proof(refutation)
        digest = sha256(formula)
        digest.update(proof)
        name = os.path.join(folder, f"{i:04}-{digest.hexdigest()[:12]}")
        write_output(f"{name}.cnf", formula, force=force)
        write_output(f"{name}.lrat", proof, force=force)
        written.append(f"{name}.cnf")
    return written


def _refutations(path: str) -> Iterator[Refutation]:
    file = parse(read_file(path))
    class_kind = KINDS[file["class"].get("kind")]
    subject: Any = class_kind.read(file["class"])
    for claim in file["claims"]:
        kind = class_kind.named(claim["kind"])
        if kind and kind.refutations:
            yield from kind.refutations(subject, claim, Work(math.inf))


def _formula(refutation: Refutation) -> bytes:
    lines = [f"p cnf {refutation.variables} {len(refutation.clauses)}"]
    lines += [_ended(map(_signed, clause)) for clause in refutation.clauses]
    return "".join(f"{line}\n" for line in lines).encode()


def _proof(refutation: Refutation) -> bytes:
    """The steps in the text form of LRAT."""
    steps = enumerate(refutation.steps, len(refutation.clauses) + 1)
    lines = (
        f"{number} {_ended(map(_signed, clause))} {_ended(hints)}\n" for number, (clause, hints) in steps
    )
    return "".join(lines).encode()


def _signed(literal: int) -> int:
    variable, negative = divmod(literal, 2)
    return -(variable + 1) if negative else variable + 1


def _ended(numbers: Iterable[int]) -> str:
    return " ".join([*map(str, numbers), "0"])
