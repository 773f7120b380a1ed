"""`certify-check` on files: its words, its exit statuses, and how it starts."""

import csv
import io
import json
import shutil
import subprocess
import sys
import tomllib
from fractions import Fraction
from itertools import product

import pytest

from checker import bundle, cli, words
from tests.brute_force import allowed_exponents
from tests.conftest import ROOT

CONFORMANCE = ROOT / "tests" / "conformance"
DIGEST = "b9aa896bf4a15aaf1be473d5a6a7700451ad63553694ae991f44260a0b2cf554"


@pytest.mark.parametrize(
    ("names", "status"),
    [
        (["valid-corner"], 0),
        (["reject-truncated"], 1),
        (["undecided-version"], 3),
        (["valid-corner", "undecided-claim-kind"], 3),
        (["undecided-version", "reject-truncated", "valid-corner"], 1),
        (["reject-truncated", "absent", "undecided-version"], 2),
    ],
)
def test_the_exit_status_is_the_worst(run, names, status):
    assert run("checker", *(CONFORMANCE / f"{name}.json" for name in names)).returncode == status


def test_conformance_in_parallel_and_in_order(check):
    with (CONFORMANCE / "expected.tsv").open() as file:
        expected = {
            str(CONFORMANCE / row["file"]): row["exit"] for row in csv.DictReader(file, delimiter="\t")
        }
    _, results = check("--jobs", 3, *expected)
    exits = {"VERIFIED": "0", "REJECTED": "1", "UNDECIDED": "3"}
    assert [(path, exits[result["verdict"]]) for path, result in results.items()] == list(expected.items())
    assert check("--jobs", 1, *expected)[1] == results


def test_the_statement_in_words(run, sample):
    text = run("checker", sample("valid-corner").name).stdout
    assert text.startswith(f"VERIFIED valid-corner.json\n  class    {DIGEST}\n")
    for part in ("3 rows, n = 2, k = 2", "over the rationals", "monomials, 3\n", "Theorem 2.1", "exactly 1"):
        assert part in text


def test_no_more_is_concluded_than_the_claims_give(run, sample, edit):
    weak = {"value": 0, "proof": {"coordinates": [], "rows": [0]}}
    text = run("checker", edit(sample("valid-corner"), lambda file: file["claims"][1].update(weak))).stdout
    assert text.startswith("VERIFIED")
    assert "Theorem" not in text
    assert "exactly" not in text
    rejected = run("checker", sample("reject-diagonal-two")).stdout
    assert rejected.count("(claimed)") == 3
    assert "Theorem" not in rejected


def test_json(check, sample):
    result = check(sample("valid-corner").name)[1]["valid-corner.json"]
    assert (result["verdict"], result["reason"], result["class_sha256"]) == ("VERIFIED", "", DIGEST)
    assert result["claims"][2] == {"kind": "ds-at-most", "list_size": 1, "value": 1}


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["-h", "x"],
        ["x", "--version"],
        ["--js", "x"],
        ["--jobs=0", "x"],
        ["--z3", "--z3-timeout=nan", "x"],
    ],
)
def test_bad_arguments_and_help_among_others_exit_2(run, sample, arguments):
    sample("valid-corner", "x")
    assert run("checker", *arguments).returncode == 2


def test_the_version_is_the_project_s(run):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert run("checker", "--version").stdout == f"certify-check {version}\n"


def test_output_that_is_lost_is_no_success(run, sample):
    with open("/dev/full", "w") as full:
        done = run(
            "checker", sample("valid-corner"), capture_output=False, stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, "cannot write the output: No space" in done.stderr) == (2, True)


def test_a_reader_may_leave_after_the_first_write(sample, monkeypatch):
    class Head(io.StringIO):
        def write(self, text):
            if text and self.getvalue():
                raise BrokenPipeError
            return super().write(text)

    monkeypatch.setattr(sys, "argv", ["certify-check", str(sample("valid-corner"))])
    monkeypatch.setattr(sys, "stdout", Head())
    assert cli.run(cli.parse_arguments()) == 0


def test_paths_may_stand_on_both_sides_of_an_option(check, sample):
    status, results = check(sample("valid-corner"), "--jobs=1", sample("reject-diagonal-two"))
    assert (status, [result["verdict"] for result in results.values()]) == (1, ["VERIFIED", "REJECTED"])


def test_a_dash_is_told_the_name_of_standard_input(check):
    assert "/dev/stdin" in check("-")[1]["-"]["reason"]


def test_a_pipe_is_read(run, sample):
    path = sample("valid-corner")
    assert run("checker", "--jobs=2", "/dev/stdin", path, input=path.read_text()).returncode == 0


def test_no_work_limit(run, sample, tmp_path):
    sample("valid-corner")
    (tmp_path / "low.py").write_text(
        "import checker.cli\nchecker.WORK_AT_LEAST = checker.WORK_PER_BYTE = 0\nchecker.cli.main()"
    )
    limited = run("low", "valid-corner.json")
    assert (limited.returncode, "limit on work" in limited.stdout) == (3, True)
    assert run("low", "--no-work-limit", "valid-corner.json").returncode == 0


def alone(folder, *arguments):
    """Python with the standard library and nothing else."""
    command = [sys.executable, "-S", "-E", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("start", [["-m", "checker"], ["-I", "checker"], ["checker/__main__.py"]])
def test_a_copy_runs_with_no_installation(tmp_path, proofs, start):
    shutil.copytree(ROOT / "checker", tmp_path / "checker", ignore=shutil.ignore_patterns("lean"))
    assert alone(tmp_path, *start, "--junit=report.xml", "--jobs=2", "proofs").returncode == 0


def test_a_renamed_copy_says_so(tmp_path, proofs):
    shutil.copytree(ROOT / "checker", tmp_path / "copy", ignore=shutil.ignore_patterns("lean"))
    done = alone(tmp_path, "copy", "proofs")
    assert (done.returncode, "must be named checker" in done.stderr) == (2, True)


def test_the_zipapp(tmp_path, run, proofs, sample):
    assert run("checker.bundle", "dist/check.pyz").returncode == 0
    assert (tmp_path / "dist" / "check.pyz").read_bytes() == bundle.bundle()
    (tmp_path / "dist" / "checker.py").write_text("raise SystemExit(0)")
    assert alone(tmp_path, "dist/check.pyz", "--jobs=2", "proofs").stdout.endswith("3 checked: 3 verified\n")
    assert alone(tmp_path, "dist/check.pyz", sample("reject-diagonal-two")).returncode == 1
    without_z3 = alone(tmp_path, "dist/check.pyz", "--z3", "proofs")
    assert (without_z3.returncode, "z3 is not installed" in without_z3.stdout) == (3, True)
    assert run("checker.bundle", "proofs/corner.json").returncode == 2


def test_a_plain_check_imports_nothing_heavy(tmp_path, sample, run):
    imported = run("checker", sample("valid-corner"), env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    names = {line.split("|")[-1].strip().split(".")[0] for line in imported.splitlines()}
    assert "checker" in names
    assert not names & {"certify", "z3", "numpy", "multiprocessing", "subprocess", "xml", "difflib"}


def test_no_key_of_a_claim_is_hidden():
    claim = {"kind": "ds-at-most", "list_size": 1, "value": 1, "unless": "\x1b"}
    assert json.loads(words.claim_in_words(claim)) == claim
    for field in (None, {}, {"characteristic": True}, {"characteristic": 2, "modulus": [1, "1", 1]}):
        claim = {"kind": "sauer", "list_size": 1, "degree": 1, "field": field}
        assert words.claim_in_words(claim).startswith(f"over {json.dumps(field)}, ")


def test_the_bound_counts_the_allowed_monomials():
    for n, k, ell in product(range(5), range(1, 5), range(1, 6)):
        for d in range(n + 1):
            assert words.bound_in_words(n, k, ell, d) == str(len(allowed_exponents(n, k, ell, d)))
    assert words.bound_in_words(62, 3, 2, 62) == f"{3**62:,}"


def test_a_bound_of_over_4300_digits_prints(run, tmp_path):
    n, k = 400, 2**53 - 1
    proof = {"steps": [{"row": 0, "direction": None, "terms": [["1", []]]}]}
    claim = {"kind": "sauer", "list_size": 1, "degree": n, "field": {"characteristic": 0}, "proof": proof}
    H = {"alphabet_size": k, "coordinates": n, "rows": [[0] * n]}
    file = {"format": "ds-certificate", "version": 1, "class": H, "claims": [claim]}
    (tmp_path / "a.json").write_text(json.dumps(file))
    done = run("checker", "a.json")
    assert done.returncode == 0
    assert f"about {float(Fraction(k**n, 10**6381)):.3f}e+6381" in done.stdout
