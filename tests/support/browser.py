"""The system's Chromium as phones, which reach nothing but loopback."""

import os
import shutil
from contextlib import contextmanager

from support.phones import NAME

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND",
]
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
# Each tap is a second after the last, as far as the page can tell, unless `window.hurried` is set.
UNHURRIED = """
const now = Date.now; let late = 0;
Date.now = () => (window.hurried ? window.hurried : now() + late);
for (const kind of ["click", "submit"]) addEventListener(kind, () => (late += 1000), true);
navigator.vibrate = () => (window.buzzes = (window.buzzes ?? 0) + 1);
"""
SETTLED = """version => {
  const keypad = document.getElementById("keypad");
  return document.body.dataset.version == version && keypad.dataset.version == version && keypad.ariaBusy === "false";
}"""


def browser_path():
    return os.environ.get("REFEREE_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path(), args=FLAGS)
        yield browser
        browser.close()


class Phone:
    """`faults` are the page's errors, and whatever its security policy has blocked."""

    def __init__(self, browser, **settings):
        self.context = browser.new_context(**PHONE | settings)
        self.context.add_init_script(UNHURRIED)
        self.page, self.faults, self.served = self.context.new_page(), [], None
        self.page.set_default_timeout(6000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda it: "Security Policy" in it.text and self.faults.append(it.text))

    def join(self, served, player):
        self.served = served
        self.page.goto(served.addresses["join"])
        self.page.tap(f'button[value="{player}"]')
        return self.settle()

    def sit(self, served, player):
        self.served = served
        self.page.goto(served.addresses["seats"][player])
        return self.settle()

    def settle(self, version=None):
        """Waits until the page shows the game as it stands."""
        self.page.wait_for_selector("#keypad[data-version]", state="attached")
        self.page.wait_for_function(SETTLED, arg=self.served.table.version if version is None else version)
        return self

    def tap(self, *selectors):
        for selector in selectors:
            self.page.locator(selector).first.tap()
            self.page.wait_for_selector('#keypad[aria-busy="false"]', state="attached")
            self.settle()

    def press(self, *texts):
        """The keypad's buttons that lead to those lines."""
        self.tap(*(f'#keypad :is([data-line="{it}" i], [data-tap="{it}" i])' for it in texts))

    def say(self, text):
        self.page.fill("#say input", text)
        self.tap("#say button")

    def text(self, selector):
        return " ".join(self.page.inner_text(selector).split())

    def close(self):
        self.context.close()
