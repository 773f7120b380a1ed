"""The verified program's opinion, which counts only if it read the same statement as this checker."""

import os

from checker import Verdict, verified
from checker.results import CONFIRMED, Opinion, Statement


def ask_lean(path: str, verdict: Verdict, limit_work: bool = True) -> list[Opinion]:
    """Either every claim is confirmed, or one opinion on the whole file says why not."""
    if not os.path.isfile(path):
        return [Opinion("Lean", None, "UNDECIDED", "--lean reads the file again, so it cannot take a pipe")]
    # /dev/stdin would mean another file to another process.
    report = verified.run(os.path.realpath(path), limit_work=limit_work)
    if not report:
        detail = f"the verified program answers {report.status}: {report.reason}"
        return [Opinion("Lean", None, report.status, detail)]
    read = Statement(str(report.class_sha256), [claim.statement for claim in report.claims])
    if read != Statement(str(verdict.class_sha256), verdict.claims):
        return [Opinion("Lean", None, "UNDECIDED", "the verified program read another statement")]
    return [Opinion("Lean", i, CONFIRMED) for i in range(len(read.claims))]
