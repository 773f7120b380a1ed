"""The verified program's opinion, which counts only if it read the same statement as this checker."""

import os

from checker import Verdict, verified
from checker.core.syntax.parsing import Json
from checker.results import CONFIRMED, NOT_ATTEMPTED, Opinion


def ask_lean(path: str, verdict: Verdict, limit_work: bool = True) -> list[Opinion]:
    if not os.path.isfile(path):
        return [Opinion("Lean", None, "UNDECIDED", "--lean reads the file again, so it cannot take a pipe")]
    # /dev/stdin would mean another file to another process.
    report = verified.run(os.path.realpath(path), limit_work=limit_work)
    if not report.passed:
        status = "REJECTED" if report.status == "REJECTED" else "UNDECIDED"
        return [Opinion("Lean", None, status, f"the verified program answers {status}: {report.reason}")]
    if not report.claims:
        return [Opinion("Lean", i, NOT_ATTEMPTED, report.reason) for i in range(len(verdict.claims))]
    pairs = list(zip(verdict.claims, report.claims, strict=False))
    if (
        report.class_sha256 != verdict.class_sha256
        or len(report.claims) != len(verdict.claims)
        or not all(_same_claim(claim, answer.statement) for claim, answer in pairs if answer)
    ):
        return [Opinion("Lean", None, "UNDECIDED", "the verified program read another statement")]
    return [
        Opinion("Lean", i, CONFIRMED if answer else NOT_ATTEMPTED, answer.reason)
        for i, answer in enumerate(report.claims)
    ]


def _same_claim(claim: Json, statement: str) -> bool:
    """Whether text such as `sauer, list size 1, degree 2, over Q` has every part of the claim."""
    parts = {f"{key.replace('_', ' ')} {value}" for key, value in claim.items() if type(value) is int}
    if type(claim.get("field")) is dict:
        p = claim["field"].get("characteristic")
        parts.add(f"over GF({p})" if p else "over Q")
    return parts | {claim["kind"]} <= set(statement.split(", "))
