"""Chromium through Playwright and Firefox through Marionette, with the few verbs that both tests need."""

import base64
import socket
from contextlib import contextmanager

FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
FLAGS += ["--disable-component-update", "--disable-sync"]


@contextmanager
def chromium(program):
    path = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Chromium:
    def __init__(self, page):
        self.open, self.reload, self.back, self.click = page.goto, page.reload, page.go_back, page.click
        self.value, self.pdf = page.evaluate, page.pdf
        self.right = lambda: page.keyboard.press("ArrowRight")


class Firefox:
    def __init__(self, driver):
        self.driver = driver
        self.open, self.reload, self.back = driver.navigate, driver.refresh, driver.go_back

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def right(self):
        from marionette_driver.keys import Keys

        keys = self.driver.actions.sequence("key", "keyboard")
        keys.key_down(Keys.ARROW_RIGHT).key_up(Keys.ARROW_RIGHT).perform()

    def pdf(self):
        return base64.b64decode(self.driver._send_message("WebDriver:Print", {}, key="value"))


@contextmanager
def tab(name, program, folder):
    if name == "chromium":
        with chromium(program) as browser:
            yield Chromium(browser.new_page(offline=True))
        return
    path = program("firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette

    with socket.socket() as free:  # the usual port may be another Firefox's
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    offline = {"network.dns.disabled": True, "network.proxy.type": 0}
    driver = Marionette(
        port=port,
        bin=path,
        headless=True,
        prefs=offline,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
    )
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()
