"""A made-up measure, added by the steps of docs/contributing.md: how many coordinates are not constant.

`python -m tests.made_up_measure certify …` and `… checker …` run the two commands with it.
"""

import runpy
import sys

import checker.claims.measures as checked
from certify.dimensions.prover import Prover
from certify.measures.record import AtMost, Measure
from certify.measures.table import MEASURES
from certify.report.document import Paragraph
from certify.report.explained import Explained
from checker.core.syntax.errors import require
from checker.core.syntax.shapes import integer, proof_of, record
from checker.kinds import KINDS
from checker.records import bounds_on


def check(holds):
    def check_claim(H, claim, work):
        value = integer(record(claim, "the claim", {"kind", "value", "proof"})["value"], "value")
        proof_of(claim, set())
        count = sum(len(set(column)) > 1 for column in zip(*H.rows, strict=True))
        require(holds(count, value), "{} coordinates vary", count)

    return check_claim


class Counting(Prover):
    def __init__(self, H, list_size):
        self.ceiling, rows = H.coordinates, H.table().rows
        self.count = int((rows != rows[0]).any(axis=0).sum())

    def reach(self, value, effort):
        return True if self.count >= value else None

    def proof(self, example):
        return {}

    def refute(self, value, effort):
        return {} if self.count <= value else None


def explain(subject, claim):
    return [Paragraph("Count the columns that show two labels.")]


SHOWN = Explained(("A coordinate varies if it shows two labels.",), ("Enough", explain), ("No more", explain))

if __name__ == "__main__":
    checks = check(int.__ge__), check(int.__le__)
    checked.MEASURES["spread"] = checked.Measure("spread", "the spread", *checks, False, above=("ds",))
    # The table of kinds was built from the records when the checker was imported, which was too early.
    KINDS[None].claims.extend(bounds_on({"spread": checked.MEASURES["spread"]}, {}))
    report, order = "tests.made_up_measure:SHOWN", (AtMost("ds", "spread", "By definition"),)
    MEASURES.append(Measure("spread", "spread", "S", Counting, report, order=order))
    runpy.run_module(sys.argv.pop(1), run_name="__main__")
