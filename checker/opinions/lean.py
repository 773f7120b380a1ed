"""The verified program's opinion, which counts only if it read the same statement as this checker."""

import os

from checker import Verdict, verified
from checker.core.syntax.parsing import Json
from checker.results import CONFIRMED, Opinion


def ask_lean(path: str, verdict: Verdict, limit_work: bool = True) -> list[Opinion]:
    """Either every claim is confirmed, or one opinion on the whole file says why not."""
    if not os.path.isfile(path):
        return [Opinion("Lean", None, "UNDECIDED", "--lean reads the file again, so it cannot take a pipe")]
    # /dev/stdin would mean another file to another process.
    report = verified.run(os.path.realpath(path), limit_work=limit_work)
    if not report:
        detail = f"the verified program answers {report.status}: {report.reason}"
        return [Opinion("Lean", None, report.status, detail)]
    read = [set(claim.statement.split(", ")) for claim in report.claims]
    if report.class_sha256 != verdict.class_sha256 or read != list(map(_phrases, verdict.claims)):
        return [Opinion("Lean", None, "UNDECIDED", "the verified program read another statement")]
    return [Opinion("Lean", i, CONFIRMED) for i in range(len(read))]


def _phrases(claim: Json) -> set[str]:
    """The parts of the program's text for a claim, as in `sauer, list size 1, degree 2, over Q`.

    Every key gives its own part, so one that the program did not read makes the two differ.
    """
    phrases = set()
    for key, value in claim.items():
        name = key.replace("_", " ")
        if key == "kind":
            phrases.add(value)
        elif key == "field":
            phrases.add(f"over {_field(value)}")
        elif type(value) is dict:
            phrases |= {f"{name} {measure} {bound}" for measure, bound in value.items()}
        else:
            phrases.add(f"{name} {value}")
    return phrases


def _field(field: Json) -> str:
    match field:
        case {"characteristic": 0, **rest} if not rest:
            return "Q"
        case {"characteristic": p, **rest} if not rest:
            return f"GF({p})"
        case {"characteristic": p, "modulus": [*modulus], **rest} if not rest:
            return f"GF({p})[x] modulo {' '.join(map(str, modulus))}"
    return "an unknown field"
