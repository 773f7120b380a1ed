"""Which checker judges a certificate: the verified program where it is installed, or else the Python one."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import checker
from checker.installed import find_installed
from checker.opinions.lean import ask_lean
from checker.results import CONFIRMED, Opinion
from checker.statement import read_statement

Checker = Literal["lean", "python"]


class Judgement(NamedTuple):
    verdict: checker.Verdict
    by: Checker


def judge(data: bytes, *, limit_work: bool, parts: str | None = None) -> Judgement:
    """The verified program's word counts if it confirms every claim of the statement that Python reads.

    Otherwise the Python checker decides, and gives the reason; but it cannot overrule a rejection.
    `parts` is the folder of the certificate's parts, if it has any.
    """
    rejections = []
    if find_installed() and (statement := read_statement(data)) is not None:
        opinions = _ask(data, statement, limit_work, parts)
        if [opinion.outcome for opinion in opinions] == [CONFIRMED] * len(statement.claims):
            return Judgement(replace(statement, status="VERIFIED", reason=""), "lean")
        rejections = [opinion.detail for opinion in opinions if opinion.outcome == "REJECTED"]
    verdict = checker.check_bytes(data, limit_work=limit_work, parts=parts)
    if rejections and verdict.status != "REJECTED":
        return Judgement(replace(verdict, status="REJECTED", reason=rejections[0]), "lean")
    return Judgement(verdict, "python")


def _ask(data: bytes, statement: checker.Verdict, limit_work: bool, parts: str | None) -> list[Opinion]:
    try:
        with TemporaryDirectory() as folder:
            path = Path(folder, "certificate.json")
            path.write_bytes(data)
            if parts is not None:
                Path(checker.parts_folder(path)).symlink_to(Path(parts).absolute())
            return ask_lean(str(path), statement, limit_work)
    except OSError:  # no room for a temporary file, which the Python checker does not need
        return []
