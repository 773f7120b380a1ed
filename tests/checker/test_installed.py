import os
import site

import pytest

from checker.installed import VARIABLE, find_installed


def stand_in(folder):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "verified-check"
    path.write_text("#!/bin/sh\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture(autouse=True)
def _nothing_installed(tmp_path, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.setattr(site, "ENABLE_USER_SITE", False)
    monkeypatch.setattr(site, "getsitepackages", lambda: [str(tmp_path / "site")])


def test_the_order_of_search(tmp_path, monkeypatch):
    assert find_installed() is None
    on_path = stand_in(tmp_path / "path")
    assert find_installed() == on_path
    assert stand_in(tmp_path / "site" / "sauercert_verified") == find_installed()
    monkeypatch.setenv(VARIABLE, "verified-check")
    assert find_installed() == on_path
    monkeypatch.setenv(VARIABLE, str(tmp_path / "named" / "verified-check"))
    assert find_installed() is None
    assert stand_in(tmp_path / "named") == find_installed()


def test_the_current_folder_is_not_tried(tmp_path, monkeypatch):
    here = tmp_path / "here"
    for folder in here, here / "bin", here / "sauercert_verified":
        stand_in(folder)
    monkeypatch.chdir(here)
    monkeypatch.syspath_prepend(here)
    monkeypatch.setenv("PATH", os.pathsep.join(["", ".", "bin"]))
    assert find_installed() is None
    monkeypatch.setenv("PATH", str(here))
    assert find_installed() == str(here / "verified-check")
