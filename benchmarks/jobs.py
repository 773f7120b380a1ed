"""What the timings of whole jobs share: making their input, checking their answers, and wording a row."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from benchmarks.measuring import Run, process, spelled
from checker.installed import VARIABLE
from checker.verified import find_program

Row = tuple[str, str]
BY_LEAN, NOT_BUILT = "… checked by the verified program", "skipped: run `make lean`"
NO_DATA = "skipped: not under SAUERCERT_DATA"


def made(folder: Path, recipe: str) -> Path:
    path = folder / "class.csv"
    process("certify", "make", *recipe.split(), "-o", path, "--force", repeat=False)
    return path


def expect(run: Run, **expected: Any) -> Run:
    if not json.loads(run.answer).items() >= expected.items():
        sys.exit(f"expected {expected}, and got {run.answer}")
    return run


def prove_and_check(source: Path, folder: Path, **expected: Any) -> tuple[Run, Run, Path]:
    path = folder / "certificate.json"
    proved = expect(process("certify", "prove", source, "-o", path, "--json"), **expected)
    return proved, process("certify-check", path), path


def with_memory(run: Run) -> str:
    return f"{spelled(run.seconds)}, {run.gigabytes:.2g} GB"


def against(run: Run | None, other: Run | None, name: str) -> str:
    if run is None or other is None:
        return NOT_BUILT
    return f"{spelled(run.seconds)} ({run.seconds / other.seconds:.2g} × {name})"


def total(runs: list[Run]) -> Run:
    return Run(sum(run.seconds for run in runs), None, max(run.gigabytes for run in runs))


def verified_program() -> Path | None:
    return Path(program).absolute() if (program := find_program()) else None


def by_lean(path: Path) -> Run | None:
    return process(program, path) if (program := verified_program()) else None


def outside_data(name: str) -> Path | None:
    folder = os.environ.get("SAUERCERT_DATA")
    return Path(folder, name) if folder and Path(folder, name).exists() else None


def with_lean() -> dict[str, Any]:
    """The environment in which `certify` checks with the verified program, if that is built."""
    return {VARIABLE: str(verified_program() or "none")}


def megabytes(certificate: Path) -> str:
    """The size of a certificate, with its parts."""
    files = [certificate, *certificate.parent.glob(f"{certificate.name}.parts/*")]
    size = sum(file.stat().st_size for file in files) / 1e6
    return f"{size:.0f} MB" if size >= 10 else f"{size:.2g} MB"
