"""The part of `verified-check` that is not proved: reading, limits, output and exit statuses."""

import hashlib
import json

import pytest


def with_unknown_claim(corner, text):
    """The corner, plus a claim that is parsed but not read: UNDECIDED if the text is allowed JSON."""
    corner["claims"].append({"kind": "later", "value": "HERE"})
    return json.dumps(corner).encode().replace(b'"HERE"', text)


def test_the_statement_is_printed(command, conformance):
    done = command(conformance / "valid-corner.json")
    assert done.returncode == 0
    assert done.stdout.splitlines()[1:] == [
        "  class b9aa896bf4a15aaf1be473d5a6a7700451ad63553694ae991f44260a0b2cf554",
        "  rows 3, coordinates 2, alphabet size 2, claims 3",
        "  claim 0 VERIFIED: sauer, list size 1, degree 1, over Q",
        "  claim 1 VERIFIED: ds-at-least, list size 1, value 1",
        "  claim 2 VERIFIED: ds-at-most, list size 1, value 1",
    ]


def test_the_digest_at_every_length_of_padding(check_all, corner):
    sizes = [(k, n) for k in (2, 10) for n in range(10, 42)]
    classes = [{"alphabet_size": k, "coordinates": n, "rows": [[1] * n]} for k, n in sizes]
    reports = check_all([json.dumps({**corner, "class": H}).encode() for H in classes])
    for (k, n), report in zip(sizes, reports, strict=True):
        text = f"{k} {n}\n{' '.join('1' * n)}\n"
        assert f"class {hashlib.sha256(text.encode()).hexdigest()}" in report


@pytest.mark.parametrize(
    ("names", "status"),
    [
        (["valid-corner", "valid-hexagon"], 0),
        (["valid-corner", "undecided-version"], 3),
        (["undecided-version", "reject-float", "valid-corner"], 1),
        (["reject-float", "absent", "valid-corner"], 2),
    ],
)
def test_several_files(command, conformance, names, status):
    done = command(*(conformance / f"{name}.json" for name in names))
    assert done.returncode == status
    assert done.stdout.count(str(conformance)) == len(set(names) - {"absent"})


@pytest.mark.parametrize(
    "arguments",
    [[], ["--"], ["--help"], ["--fast", "a.json"], ["--no-work-limit"]],
)
def test_checking_nothing_is_no_success(command, arguments):
    done = command(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert "usage" in done.stderr


def test_a_folder_is_not_read(command, tmp_path):
    done = command(tmp_path)
    assert done.returncode == 2
    assert "cannot read" in done.stderr


def test_outside_text_stays_text(command, corner, tmp_path):
    corner["claims"].append({"kind": "\x1b[2J\nVERIFIED"})
    path = tmp_path / "a\nVERIFIED b"
    path.write_text(json.dumps(corner))
    output = command(path).stdout
    assert "\\x1b[2J\\x0aVERIFIED" in output
    assert "\nVERIFIED" not in output


@pytest.mark.parametrize(
    ("bad", "good", "reason"),
    [
        (rb'{"a":1,"\u0061":1}', rb'{"a":1,"\u0062":1}', "repeated key"),
        (rb'{"\ud83d\ude00":1,"' + "😀".encode() + b'":1}', rb'{"\ud83d":1,"\ud83e":1}', "repeated key"),
        (b"-0", b"0", "sign"),
        (b"1.0", b"1", "fraction"),
        (b"1E2", b"9" * 10**5, "exponent"),
        (b"01", b"10", "not JSON"),
        (b"NaN", b"null", "not JSON"),
        (b"[1,]", b"[ 1\t,\r\n2 ]", "not JSON"),
        (b'{"a":1,}', b"{ }", "not JSON"),
        (b'"\n"', rb'"\n\"\\\/"', "not JSON"),
        (rb'"\u12g4"', rb'"\u12F4"', "not JSON"),
        (b'"\xe9"', '"é"'.encode(), "not UTF-8"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_json_is_strict_even_in_unknown_parts(check, corner, bad, good, reason):
    template = with_unknown_claim(corner, b"HERE")
    report = check(template.replace(b"HERE", bad))
    assert report.status == "REJECTED"
    assert reason in report.reason
    assert "out of scope" in check(template.replace(b"HERE", good)).reason


@pytest.mark.parametrize(("depth", "reason"), [(256, "out of scope"), (257, "nesting"), (10**6, "nesting")])
def test_the_limit_on_nesting(check, corner, depth, reason):
    inner = depth - 3  # the file, its claims and the claim
    report = check(with_unknown_claim(corner, b"[" * inner + b"]" * inner))
    assert report.status == "UNDECIDED"
    assert reason in report.reason


def test_the_limit_on_coefficient_digits(check, corner):
    terms = corner["claims"][0]["proof"]["steps"][-1]["terms"]
    terms += [["9" * 4000, []], ["-" + "9" * 4000, []]]
    assert check(corner)
    terms += [["9" * 4001, []], ["-" + "9" * 4001, []]]
    report = check(corner)
    assert report.status == "UNDECIDED"
    assert "coefficient digits, which is 4000" in report.reason
    corner["claims"][2]["value"] = 0
    assert check(corner).status == "REJECTED"


def test_the_limit_on_the_bits_of_a_step(check, corner):
    terms = corner["claims"][0]["proof"]["steps"][-1]["terms"]
    terms += [[str(2**4096), []], [str(-(2**4096)), []]] * 128
    assert check(corner)
    terms += [["2", []], ["-1", []], ["-1", []]]
    report = check(corner)
    assert report.status == "UNDECIDED"
    assert "bits of one step" in report.reason


def test_the_limit_on_file_size(command, tmp_path):
    with open(tmp_path / "large.json", "wb") as file:
        file.truncate(2**29 + 1)
    done = command(file.name)
    assert done.returncode == 3
    assert "file size in bytes, which is 536870912" in done.stdout


def test_huge_values_are_never_expanded(check, corner):
    largest = 2**53 - 1
    corner["class"]["alphabet_size"] = largest
    corner["claims"][2].update(list_size=largest, value=1, proof={"tree": [0, 1]})
    assert check(corner)
    corner["class"]["coordinates"] = largest
    assert f"row 0 has 2 labels, not {largest}" in check(corner).reason


def test_labels_far_above_the_number_of_rows(check, corner):
    corner["class"].update(alphabet_size=1001, coordinates=1, rows=[[300], [1000]])
    steps = [
        {"row": 0, "direction": None, "terms": [["1", [[0, 300, [1000]]]]]},
        {"row": 1, "direction": None, "terms": [["1", [[0, 1000]]]]},
    ]
    corner["claims"] = [{**corner["claims"][0], "proof": {"steps": steps}}]
    assert check(corner)
    steps[0]["terms"] = [["1", [[0, 300, [999]]]]]
    assert "Q is not 0 on the later row 1" in check(corner).reason
