"""The timings of questions about all classes, each proved and checked."""

import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks.jobs import BY_LEAN, Row, by_lean, expect, megabytes, with_lean, with_memory
from benchmarks.measuring import process, spelled

# The most rows of Natarajan dimension 1, by n, k and ℓ. Those with n = 2 are Zarankiewicz's numbers.
LARGEST = {(3, 5, 1): 20, (4, 4, 1): 19, (3, 7, 1): 42, (2, 13, 1): 52, (2, 10, 2): 60, (3, 6, 1): 29}
CAKE_LPR = "SAUERCERT_CAKE_LPR"


def all_classes(folder: Path) -> Iterator[Row]:
    path, work = (
        folder / "largest.json",
        "The largest class of Natarajan dimension 1, with the verified program:",
    )
    for (n, k, ell), rows in LARGEST.items():
        question = "-n", n, "-k", k, "--list-size", ell, "--at-most", "natarajan=1", "--largest"
        run = process(
            "certify", "find", *question, "--json", "-o", path, "--force", repeat=False, **with_lean()
        )
        measured = f"{spelled(expect(run, lower=rows, upper=rows).seconds)}, {megabytes(path)}"
        yield f"{work} [{k}]^{n}" + f" at ℓ = {ell}" * (ell > 1), measured
        work = "…"
    yield from _beside_cake_lpr(path, folder / "refutations")
    census = "certify", "census", "-n", 4, "-k", 3, "-d", 1, "--json"
    run = expect(process(*census), count=632)
    yield "The census of [3]^4 for d = 1: 632 classes, each proved and checked", spelled(run.seconds)
    run = process(*census, "--certificate", folder / "census.json", repeat=False)
    yield "… and the list proved complete", spelled(run.seconds)


def _beside_cake_lpr(certificate: Path, folder: Path) -> Iterator[Row]:
    """cake_lpr gets each refutation in turn, in files that are written beforehand."""
    if (ours := by_lean(certificate)) is None:
        return
    yield f"… that last proof, {BY_LEAN.removeprefix('… ')}", with_memory(ours)
    if not (cake_lpr := os.environ.get(CAKE_LPR)):
        yield "… by cake_lpr", f"skipped: {CAKE_LPR} does not name it"
        return
    process("certify-check", certificate, "--dimacs", folder, repeat=False)
    runs = [process(cake_lpr, cnf, cnf.with_suffix(".lrat"), repeat=False) for cnf in folder.glob("*.cnf")]
    if not all("VERIFIED UNSAT" in run.answer for run in runs):
        raise SystemExit("cake_lpr did not verify every refutation")
    seconds = sum(run.seconds for run in runs)
    yield "… by cake_lpr, on one core", f"{spelled(seconds)} ({seconds / ours.seconds:.2g} ×)"


TIMINGS = [all_classes]
