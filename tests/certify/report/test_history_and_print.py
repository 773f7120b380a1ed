"""The address, the history and the printed page, in Chromium and in Firefox."""

import re
import subprocess
import time

import pytest

from tests.certify.report import browsers

# The step according to the number box, the slider, the heading, the polynomial and the address.
EVERYWHERE = """[
    document.querySelector("[type=number]").value,
    document.querySelector("[type=range]").valueAsNumber + 1,
    document.querySelector(".peeled sub").textContent,
    document.querySelector(".factored .left sub").textContent,
    location.hash.replace("#step-", ""),
].map(Number)"""


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, program, tmp_path_factory):
    with browsers.tab(request.param, program, tmp_path_factory.mktemp("browser")) as tab:
        yield tab


@pytest.fixture
def address(tmp_path):
    def address(markup, name="page.html"):
        (tmp_path / name).write_text(markup, "utf-8")
        return (tmp_path / name).as_uri()

    return address


@pytest.fixture
def printed(tab, program, tmp_path):
    def printed(url):
        tab.open(url)
        (tmp_path / "page.pdf").write_bytes(tab.pdf())
        command = [program("pdftotext"), "-raw", tmp_path / "page.pdf", "-"]
        return "".join(subprocess.run(command, capture_output=True, check=True).stdout.decode().split())

    return printed


def settles_at(tab, step):
    """Events such as pageshow come a moment after the driver's command returns."""
    deadline = time.monotonic() + 30
    while (found := tab.value(EVERYWHERE)) != [step] * 5 and time.monotonic() < deadline:
        time.sleep(0.05)
    assert found == [step] * 5


def test_the_address_follows_the_step(tab, address, page_of):
    tab.open(address(page_of("fano")))
    for _ in range(3):
        tab.click(".next")
    settles_at(tab, 4)
    copied = tab.value("location.href")
    tab.reload()
    settles_at(tab, 4)
    tab.open("about:blank")
    tab.open(copied)
    settles_at(tab, 4)
    tab.right()
    settles_at(tab, 5)


def test_coming_back_shows_one_step_everywhere(tab, address, page_of):
    tab.open(address("<title>before</title>", "before.html"))
    tab.open(address(page_of("fano")) + "#step-4")
    for _ in range(3):
        tab.click(".next")
    tab.open(address("<title>after</title>", "after.html"))
    tab.back()
    settles_at(tab, 7)
    tab.back()
    assert tab.value("document.title") == "before"


def test_the_print_has_every_step_the_whole_tables_and_the_bars(
    printed, address, page_of, stored, program, tmp_path
):
    text, torus = printed(address(page_of("torus")) + "#step-4"), stored("torus")
    rows = torus.hypotheses.rows.tolist()
    for t, step in enumerate(torus.claims[0]["proof"]["steps"], 1):
        ((_, factors),) = step["terms"]
        row, Q = ",".join(map(str, rows[step["row"]])), "·".join(f"[x{j}={v}]" for j, v in sorted(factors))
        assert f"h{t}=({row}),row{step['row']}." in text
        assert f"Q{t}={Q}" in text
    assert all(f"{u}({','.join(map(str, row))})" in text for u, row in enumerate(rows))
    command = [program("pdftoppm"), "-r", "40", "-l", "2", tmp_path / "page.pdf"]
    pixels = subprocess.run(command, capture_output=True, check=True).stdout
    assert bytes.fromhex("b45309") * 60 in pixels  # the bar of the bound
    assert bytes.fromhex("e1ecfa") * 2 in pixels  # the shading of a high factor


def test_a_print_says_which_steps_it_leaves_out(printed, address, sample):
    text = printed(address(sample("pets").render("html", steps="1-2,5")))
    assert "outof5steps:1–2,5.Theothersareleftout" in text
    assert re.findall(r"Q(\d)=", text) == ["1", "2", "5"]
