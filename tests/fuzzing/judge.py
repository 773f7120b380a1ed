"""Holds the checker's verdict on any bytes to the truth of the claims and to the letter of the format."""

import json
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import checker
from tests.checker.claims.spaces.proving import each_refutation, signed
from tests.fuzzing import reference, truth
from tests.fuzzing.reference_parts import refutes
from tests.fuzzing.spaces import PART


def judged(data):
    """The verdict, unless it is wrong or the checker failed."""
    data, has_part, part = data.partition(b"\0")
    verdict = judged_with_part(data, part) if has_part else checker.check_bytes(data)
    assert "the checker failed" not in verdict.reason, (verdict.reason, data)
    if verdict:
        file = json.loads(data)
        statement = [{key: claim[key] for key in claim if key != "proof"} for claim in file["claims"]]
        assert verdict.claims == statement, data
        for claim in statement:
            assert is_true(json.dumps([file["class"], claim])), ("VERIFIED, but false", claim, data)
        if {claim["kind"] for claim in statement} <= reference.RULES.keys():
            assert reference.accepts(data), ("VERIFIED, but against a rule", data)
    elif "past the limit" not in verdict.reason:
        assert not reference.accepts(data), ("a correct proof was not verified", verdict.reason, data)
    return verdict


def judged_with_part(data, part):
    with TemporaryDirectory() as folder:
        Path(folder, f"{PART}.lrat").write_bytes(part)
        verdict = checker.check_bytes(data, parts=folder, jobs=1)
    blamed = verdict.status == "REJECTED" and f"part '{PART}'" in verdict.reason
    if (verdict or blamed) and verdict.class_kind in ("space", "box") and len(verdict.claims) == 1:
        holds = (
            refutes([list(map(signed, clause)) for clause in each.clauses], each.variables, part)
            for each in each_refutation(json.loads(data))
            if each.part
        )
        assert all(holds) == bool(verdict), ("a part was misjudged", verdict.reason, data, part)
    return verdict


@lru_cache(2**14)
def is_true(text):
    return truth.is_true(*json.loads(text))
