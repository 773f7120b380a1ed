"""Results as JSON, as JUnit XML and as GitHub annotations."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict

from checker.core.syntax.parsing import Json
from checker.reports.text import describe, escaped
from checker.results import Result, worst


def as_json(results: Sequence[Result]) -> str:
    verdict = worst(result.status for result in results)
    text = json.dumps({"verdict": verdict, "results": [_entry(result) for result in results]})
    return text.replace("##", r"#\u0023")  # the same JSON, and no command to a CI runner


def _entry(result: Result) -> Json:
    found, pinned, shape = result.statement, result.pinned, result.shape
    return {
        "path": result.path,
        "verdict": result.status,
        "reason": result.reason,
        "class_sha256": found.class_sha256 if found else None,
        "statement_sha256": found.sha256 if found else None,
        "claims": found.claims if found else [],
        **{key: getattr(shape, key, None) for key in ("rows", "coordinates", "alphabet_size")},
        "class_kind": shape.kind if shape else None,
        "pinned": vars(pinned) if pinned else None,
        "opinions": [asdict(opinion) for opinion in result.opinions],
        "queries": result.queries,
        "formulas": result.formulas or [],
    }


def as_junit(results: Sequence[Result]) -> bytes:
    """A rejection is a failure. Whatever else is not verified is an error, and never a skip."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    failures = sum(result.status == "REJECTED" for result in results)
    errors = sum(not result for result in results) - failures
    counts = {"tests": str(len(results)), "failures": str(failures), "errors": str(errors)}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, name="certify-check", skipped="0")
    for result in results:
        case = SubElement(suite, "testcase", classname="certify-check", name=escaped(result.path))
        if result:
            SubElement(case, "system-out").text = describe(result)
        else:
            tag = "failure" if result.status == "REJECTED" else "error"
            SubElement(case, tag, type=result.status, message=escaped(result.reason)).text = describe(result)
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def as_annotation(result: Result) -> str:
    """A workflow command that marks the file of a result that is not verified.

    >>> print(as_annotation(Result("a,b:100%.json", "REJECTED", "why")))
    ::error file=a%2Cb%3A100%25.json,title=REJECTED::REJECTED a,b:100%25.json%0A  reason   why
    """
    path = escaped(os.path.normpath(result.path).replace(os.sep, "/"))
    file = _encoded(path).replace(":", "%3A").replace(",", "%2C")
    return f"::error file={file},title={result.status}::{_encoded(describe(result))}"


def _encoded(text: str) -> str:
    return text.replace("%", "%25").replace("\n", "%0A")
