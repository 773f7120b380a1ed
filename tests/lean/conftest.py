import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from checker import verified

ROOT = Path(__file__).parents[2]
PROJECT = ROOT / "checker" / "lean"
LIBRARIES = ["Sauer", "SauerNative"]


@pytest.fixture(scope="session")
def missing():
    """Skip for want of Lean, except where it has been promised."""
    return pytest.fail if os.environ.get("SAUERCERT_REQUIRE_LEAN") == "1" else pytest.skip


@pytest.fixture(scope="session")
def program(missing):
    return verified.find_program() or missing("verified-check is not built: run `make lean`")


@pytest.fixture
def command(program):
    return lambda *arguments: subprocess.run([program, *arguments], capture_output=True, text=True)


@pytest.fixture(scope="session")
def conformance():
    return Path(__file__).parents[1] / "conformance"


@pytest.fixture
def corner(conformance):
    return json.loads((conformance / "valid-corner.json").read_bytes())


@pytest.fixture
def check(program, tmp_path):
    """The verified program's report on a certificate given as bytes or as a JSON value."""

    def run(certificate):
        path = tmp_path / "certificate.json"
        path.write_bytes(certificate if isinstance(certificate, bytes) else json.dumps(certificate).encode())
        return verified.run(path)

    return run


@pytest.fixture
def check_all(command, tmp_path):
    """The text printed for each of many certificates, given as bytes, from one run of the program."""

    def run(files):
        paths = [tmp_path / f"{i}.json" for i in range(len(files))]
        for path, data in zip(paths, files, strict=True):
            path.write_bytes(data)
        reports = re.split(r"\n(?=\S)", command(*paths).stdout)
        assert len(reports) == len(files)
        return reports

    return run


@pytest.fixture(scope="session")
def built(missing):
    libraries = PROJECT / ".lake" / "build" / "lib" / "lean"
    if not shutil.which("lake") or not all((libraries / f"{name}.olean").exists() for name in LIBRARIES):
        missing("exported files need lake on PATH, and `make lean`")


@pytest.fixture
def lean(built, tmp_path):
    """Lean's messages on several exported files, which are checked as one to save starting it for each."""

    def run(*texts, library="Sauer"):
        sections = "".join(f"namespace File{i}\n{text}\nend File{i}\n" for i, text in enumerate(texts))
        path = tmp_path / "Exported.lean"
        path.write_text(f"import {library}\n" + sections.replace(f"\nimport {library}\n", "\n"), "utf-8")
        done = subprocess.run(
            ["lake", "env", "lean", path], cwd=PROJECT, capture_output=True, encoding="utf-8"
        )
        assert (done.returncode != 0) == ("error" in done.stdout), done.stderr
        return done.stdout

    return run


@pytest.fixture
def project(built, tmp_path):
    """Makes the manual's Lake project in `tmp_path`, with one library of this name."""

    def make(name):
        page = (ROOT / "docs" / "lean-export.md").read_text("utf-8")
        lakefile = re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1].replace("Torus", name)
        (tmp_path / "lakefile.toml").write_text(lakefile.replace("../sauercert", ROOT.as_posix()))
        shutil.copy(PROJECT / "lean-toolchain", tmp_path)

    return make
