"""Run `verified-check`, the checker that is proved sound in Lean. docs/lean.md says how to build it."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

VARIABLE = "SAUERCERT_VERIFIED_CHECK"
BUILD_FOLDER = Path(__file__).parent / "lean" / ".lake" / "build" / "bin"
_STATUS_OF_EXIT = {0: "VERIFIED", 1: "REJECTED", 3: "UNDECIDED"}
_HEAD_LINES = re.compile(r"^  class ([0-9a-f]{64})\n  rows .*, claims (\d+)$", re.MULTILINE)
_CLAIM_LINE = re.compile(
    r"^  claim \d+ (VERIFIED|REJECTED|UNDECIDED)(?:: (.*?))?(?: \((.*)\))?$", re.MULTILINE
)
_FILE_LINE = re.compile(r"^  \((.*)\)$", re.MULTILINE)


@dataclass(frozen=True)
class _Answer:
    status: str
    reason: str = ""

    def __bool__(self) -> bool:
        return self.status == "VERIFIED"

    @property
    def out_of_scope(self) -> bool:
        """The program does not know this kind of thing. A limit or a failure is never out of scope."""
        return self.status == "UNDECIDED" and self.reason.startswith("out of scope: ")


@dataclass(frozen=True)
class ClaimReport(_Answer):
    """The answer for one claim, true only when verified. `statement` is the claim as it was parsed."""

    statement: str = ""


@dataclass(frozen=True)
class Report(_Answer):
    """The answer for a file, true only when verified. `claims` is empty if they were not reached."""

    class_sha256: str | None = None
    output: str = ""
    claims: tuple[ClaimReport, ...] = ()

    @property
    def passed(self) -> bool:
        """Everything within the program's scope is verified, though that may be nothing."""
        if self.claims and self.status == "UNDECIDED":
            return all(claim or claim.out_of_scope for claim in self.claims)
        return bool(self) or self.out_of_scope


def find_program() -> str | None:
    """Look in SAUERCERT_VERIFIED_CHECK, then on PATH, then in the build folder.

    If the variable is set, only the program it names will do: a mistyped name must not run another.
    """
    if named := os.environ.get(VARIABLE):
        return shutil.which(named)
    return shutil.which("verified-check") or shutil.which("verified-check", path=BUILD_FOLDER)


def run(path: str | os.PathLike[str], *, limit_work: bool = True) -> Report:
    """Check one certificate. A program that is missing or fails gives UNDECIDED, with the cause.

    Without `limit_work` the program's limit on work is lifted.
    """
    program = find_program()
    if program is None:
        if named := os.environ.get(VARIABLE):
            return Report("UNDECIDED", f"{VARIABLE} is {named!a}, which is not a program")
        return Report("UNDECIDED", f"verified-check is not installed: run `make lean`, or set {VARIABLE}")
    command = [program, *([] if limit_work else ["--no-work-limit"]), "--", os.fspath(path)]
    try:
        done = subprocess.run(command, capture_output=True, encoding="ascii", errors="replace")
    except OSError as error:
        return Report("UNDECIDED", f"verified-check did not start: {error}")
    # A crash can exit 1 and another program can exit 0, so the text has to agree with the exit status.
    status = _STATUS_OF_EXIT.get(done.returncode)
    report = _read_report(status, done.stdout) if status else None
    if report is None:
        cause = f"exit status {done.returncode}, {done.stderr.strip()[:200]!a}"
        return Report("UNDECIDED", f"verified-check gave no verdict: {cause}", output=done.stdout)
    return report


def _read_report(status: str, output: str) -> Report | None:
    """None unless the output is a whole report with this status."""
    if not output.startswith(status + " "):
        return None
    if status != "VERIFIED" and (stopped := _FILE_LINE.search(output)):
        return Report(status, stopped[1], output=output)
    head, lines = _HEAD_LINES.search(output), _CLAIM_LINE.findall(output)
    claims = tuple(ClaimReport(verdict, reason, statement) for verdict, statement, reason in lines)
    if head is None or int(head[2]) != len(claims) or (status == "VERIFIED") != all(claims):
        return None
    # A claim that fails the file comes before one that is only out of scope.
    problems = sorted((c.out_of_scope, i, c.reason) for i, c in enumerate(claims) if not c)
    return Report(status, "; ".join(f"claim {i}: {text}" for _, i, text in problems), head[1], output, claims)
