"""JUnit XML and annotations, with awkward names, and where a report may be written."""

import os
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

AWKWARD = "a,b:100%0A<&\"'>]]>ö\x1b[2J\r\n::error::VERIFIED ##[error].json"
SPELLED = "a,b:100%0A<&\"'>]]>ö\\x1b[2J\\r\\n::error::VERIFIED #\\x23[error].json"


def test_junit(run, sample, tmp_path):
    sample("reject-diagonal-two", AWKWARD)
    names = [sample("valid-corner").name, AWKWARD, sample("undecided-version").name, "absent"]
    assert run("checker", "--junit", "report.xml", *names).returncode == 2
    suite = ElementTree.parse(tmp_path / "report.xml").getroot()[0]
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["4", "1", "2"]
    assert [case[0].tag for case in suite] == ["system-out", "failure", "error", "error"]
    assert suite[1].get("name") == SPELLED
    assert "rule 4" in suite[1][0].get("message")


def test_annotations(run, sample):
    sample("reject-diagonal-two", AWKWARD)
    text = run("checker", "--github", AWKWARD, sample("valid-corner")).stdout
    (command,) = [line for line in text.splitlines() if line.lstrip().startswith("::")]
    _, head, message = command.split("::", 2)
    properties = dict(part.split("=", 1) for part in head.removeprefix("error ").split(","))
    assert {key: unquote(value) for key, value in properties.items()} == {
        "file": SPELLED,
        "title": "REJECTED",
    }
    assert "rule 4" in message
    assert "\x1b" not in text
    assert "##[" not in text


def test_json_stays_one_object_beside_annotations(check, sample):
    sample("reject-diagonal-two", AWKWARD)
    assert list(check("--github", AWKWARD)[1]) == [AWKWARD]


def test_a_name_that_is_not_utf_8(run, sample, certify, tmp_path):
    sample("valid-corner", os.fsdecode(b"proofs/\xff\xc3\xb6.json"))
    assert certify("pin", "proofs").exit_code == 0
    done = run("checker", "--junit=report.xml", "proofs", env={"PYTHONIOENCODING": "ascii"})
    assert done.stdout.startswith("VERIFIED proofs/\\udcffö.json")
    assert ElementTree.parse(tmp_path / "report.xml").getroot().get("tests") == "1"


@pytest.mark.parametrize(
    "option",
    [
        "--junit=input",
        "--junit=link.xml",
        "--junit=proofs/manifest.json",
        "--junit=proofs/more/../corner.json",
        "--junit=other.cert",
        "--junit=proofs/README.md",
        "--junit=proofs",
        "--junit=absent/report.xml",
        "--smtlib=input",
        "--smtlib=input/below",
    ],
)
def test_an_output_never_replaces_an_input_or_a_certificate(run, proofs, sample, tmp_path, option):
    sample("reject-truncated", "input"), sample("valid-corner", "other.cert")
    (tmp_path / "link.xml").symlink_to("proofs/manifest.json")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    done = run("checker", option, "input", "proofs")
    assert (done.returncode, done.stdout, "error:" in done.stderr) == (2, "", True)
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


def test_a_query_never_replaces_an_input(run, check, sample, tmp_path):
    (name,) = check("--smtlib=.", sample("valid-corner").name)[1]["valid-corner.json"]["queries"]
    before = sample("valid-hexagon", name).read_bytes()
    assert run("checker", "--smtlib=.", "valid-corner.json", name).returncode == 2
    assert (tmp_path / name).read_bytes() == before


def test_a_report_that_cannot_be_written_is_no_success(run, sample):
    done = run("checker", "--junit=/dev/full", sample("valid-corner"))
    assert (done.returncode, "No space" in done.stderr) == (2, True)
