"""Run `verified-check`, the checker that is proved sound in Lean. docs/lean.md says how to build it."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from checker.core.syntax.parsing import Json
from checker.installed import VARIABLE as VARIABLE
from checker.installed import find_installed

BUILD_FOLDER = Path(__file__).parent / "lean" / ".lake" / "build" / "bin"
_STATUS_OF_EXIT = {0: "VERIFIED", 1: "REJECTED", 3: "UNDECIDED"}
# The program frees many small objects at once, and runs a sixth faster if glibc keeps more of them at hand.
_ALLOCATOR = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=4000"}


@dataclass(frozen=True)
class _Answer:
    status: str
    reason: str = ""

    def __bool__(self) -> bool:
        return self.status == "VERIFIED"


@dataclass(frozen=True)
class ClaimReport(_Answer):
    """The answer for one claim, true only when verified.

    `statement` is the claim without its proof, as the program understood it. It is None for an unknown kind.
    """

    statement: Json = None


@dataclass(frozen=True)
class Report(_Answer):
    """The answer for a file, true only when verified. `claims` is empty if they were not reached."""

    class_sha256: str | None = None
    output: str = ""
    claims: tuple[ClaimReport, ...] = ()


def find_program() -> str | None:
    """The installed program, or else the one that `make lean` built, unless the variable names one."""
    if found := find_installed():
        return found
    return None if os.environ.get(VARIABLE) else shutil.which(str(BUILD_FOLDER / "verified-check"))


def run(path: str | os.PathLike[str], *, limit_work: bool = True) -> Report:
    """Check one certificate. A program that is missing or fails gives UNDECIDED, with the cause.

    Without `limit_work` the program's limit on work is lifted.
    """
    program = find_program()
    if program is None:
        if named := os.environ.get(VARIABLE):
            return Report("UNDECIDED", f"{VARIABLE} is {named!a}, which is not a program")
        remedy = f"install the wheel sauercert-verified, run `make lean`, or set {VARIABLE}"
        return Report("UNDECIDED", f"verified-check is not installed: {remedy}")
    command = [program, "--json", *([] if limit_work else ["--no-work-limit"]), "--", os.fspath(path)]
    try:
        done = subprocess.run(
            command, capture_output=True, encoding="ascii", errors="replace", env=_ALLOCATOR | os.environ
        )
    except OSError as error:
        return Report("UNDECIDED", f"verified-check did not start: {error}")
    # A crash can exit 1 and another program can exit 0, so the answer has to agree with the exit status.
    status = _STATUS_OF_EXIT.get(done.returncode)
    report = _read_report(status, done.stdout) if status else None
    if report is None:
        cause = f"exit status {done.returncode}, {done.stderr.strip()[:200]!a}"
        return Report("UNDECIDED", f"verified-check gave no verdict: {cause}", output=done.stdout)
    return report


def _read_report(status: str, output: str) -> Report | None:
    """None unless the output is a whole report with this status."""
    try:
        answer = json.loads(output)
        claims = tuple(ClaimReport(**claim) for claim in answer["claims"])
        reason = "; ".join(f"claim {i}: {claim.reason}" for i, claim in enumerate(claims) if not claim)
        report = Report(answer["status"], reason or answer["reason"], answer["class_sha256"], output, claims)
    except (ValueError, KeyError, TypeError):
        return None
    all_verified = len(claims) > 0 and all(claims)
    return report if report.status == status and bool(report) == all_verified else None
