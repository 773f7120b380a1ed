"""Make docs/proof.png again: `python -m tools.picture`. It needs Chromium."""

import re
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import certify

DOCS = Path(__file__).parent.parent / "docs"


def main() -> None:
    pets = re.findall(r"(?s)```csv\n(.*?)```", (DOCS / "show.md").read_text("utf-8"))[0]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        (table := Path(folder, "pets.csv")).write_text(pets, "utf-8")
        markup = certify.prove(certify.read_class(table)).render("html", name="pets")
        (path := Path(folder, "pets.html")).write_text(markup, "utf-8")
        browser = playwright.chromium.launch(executable_path=which("chromium"))
        page = browser.new_page(viewport={"width": 1040, "height": 1000}, offline=True)
        page.goto(path.as_uri() + "#step-4")
        page.locator(".stepper").screenshot(path=DOCS / "proof.png")


if __name__ == "__main__":
    main()
