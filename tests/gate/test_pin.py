"""`certify pin`, and writes that fail halfway."""

import json
import resource
import signal

import pytest


def test_the_manifest_holds_each_statement_one_claim_a_line(proofs):
    text = (proofs / "manifest.json").read_text()
    entries = json.loads(text)["certificates"]
    assert list(entries) == ["corner.json", "hexagon.json", "more/warmuth.json"]
    assert entries["corner.json"] == {
        "class_sha256": "b9aa896bf4a15aaf1be473d5a6a7700451ad63553694ae991f44260a0b2cf554",
        "claims": [
            {"kind": "sauer", "list_size": 1, "degree": 1, "field": {"characteristic": 0}},
            {"kind": "ds-at-least", "list_size": 1, "value": 1},
            {"kind": "ds-at-most", "list_size": 1, "value": 1},
        ],
    }
    assert '    {"kind": "ds-at-least", "list_size": 1, "value": 1},' in text.splitlines()


def test_the_same_statements_give_the_same_bytes(proofs, certify, edit):
    before = (proofs / "manifest.json").read_bytes()
    edit(proofs / "corner.json", lambda f: f.update(claims=[dict(reversed(c.items())) for c in f["claims"]]))
    assert certify("pin", "proofs").stdout == "proofs/manifest.json pins 3 certificates: no change\n"
    assert (proofs / "manifest.json").read_bytes() == before


def test_it_shows_what_changed(proofs, certify, sample, edit, check):
    edit(proofs / "corner.json", lambda file: file["claims"].pop())
    (proofs / "hexagon.json").unlink()
    sample("valid-gf9", "proofs/new.json")
    text = certify("pin", "proofs").stdout
    for part in ("added new.json", "GF(3^2)", "changed corner.json", "claim 2 is dropped", "removed hexagon"):
        assert part in text
    assert check("proofs")[0] == 0
    (proofs / "new.json").unlink()
    assert json.loads(certify("pin", "proofs", "--json").stdout)["removed"] == ["new.json"]


def test_nothing_is_pinned_unless_all_verify(proofs, certify, sample):
    before = (proofs / "manifest.json").read_bytes()
    for name in ("valid-gf9", "reject-diagonal-two", "undecided-claim-kind"):
        sample(name, f"proofs/{name}.json")
    done = certify("pin", "proofs")
    assert (done.exit_code, "rule 4" in done.stderr, "unknown claim kind" in done.stderr) == (1, True, True)
    assert (proofs / "manifest.json").read_bytes() == before


@pytest.mark.parametrize(
    "text", ['{"name": "a web app"}', '{"format": "ds-manifest", "version": 2}', "<<<<<<<"]
)
def test_a_manifest_that_it_cannot_read_is_kept(proofs, certify, text):
    (proofs / "manifest.json").write_text(text)
    assert certify("pin", "proofs").exit_code == 2
    assert (proofs / "manifest.json").read_text() == text


def test_folders_that_the_gate_would_refuse(proofs, certify, sample, tmp_path):
    (tmp_path / "empty").mkdir()
    (proofs / "link.json").symlink_to("corner.json")
    sample("valid-corner", "odd/a\\b.json")
    reasons = {"empty": "no certificate", "absent": "not a folder", "proofs": "link", "odd": "Windows"}
    for folder, reason in reasons.items():
        done = certify("pin", folder)
        assert (done.exit_code, reason in done.stderr) == (2, True)


def room_for_100_bytes():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


@pytest.mark.parametrize("killed", [False, True], ids=["full disk", "killed"])
@pytest.mark.parametrize(
    "command", [["pin", "proofs"], ["prove", "a.csv", "-o", "proofs/corner.json"]], ids=str
)
def test_a_write_that_stops_halfway_leaves_the_old_file(proofs, tmp_path, run, check, command, killed):
    (tmp_path / "a.csv").write_text("0,0\n1,1\n")
    (proofs / "hexagon.json").rename(tmp_path / "away")  # so that the manifest has to change
    before = {path: path.read_bytes() for path in proofs.glob("*.*")}
    # Past the limit the kernel either fails the write, as on a full disk, or ends the process within it.
    (tmp_path / "start.py").write_text(
        "import signal, certify.cli\n"
        f"signal.signal(signal.SIGXFSZ, signal.SIG_{'DFL' if killed else 'IGN'})\n"
        "certify.cli.main()"
    )
    done = run("start", *command, preexec_fn=room_for_100_bytes, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert done.returncode == (-signal.SIGXFSZ if killed else 2)
    assert {path: path.read_bytes() for path in before} == before
    assert [path.stat().st_size for path in proofs.glob(".*")] == [100] * killed
    (tmp_path / "away").rename(proofs / "hexagon.json")
    assert check("proofs")[0] == 0


def test_a_manifest_means_the_same_files_in_every_locale(run, proofs, sample, certify):
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    sample("valid-corner", "proofs/größe.json")
    assert run("certify", "pin", "proofs", env=ascii_locale).returncode == 0
    assert "größe.json" in json.loads((proofs / "manifest.json").read_bytes())["certificates"]
    assert run("checker", "proofs", env=ascii_locale).returncode == 0


def test_a_second_spelling_of_a_pinned_name_is_missing(check, proofs, sample, certify, edit):
    sample("valid-corner", "proofs/é.json")
    certify("pin", "proofs")
    for name in "\udcc3\udca9.json", "\ud800.json":  # the bytes of é, and no bytes at all
        pinned = json.loads((proofs / "manifest.json").read_bytes())["certificates"]
        more = {name: pinned["hexagon.json"]}
        edit(proofs / "manifest.json", lambda file, more=more: file["certificates"].update(more))
        assert check("proofs")[0] == 1
