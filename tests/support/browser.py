"""The system's Chromium as phones, which reach nothing but loopback."""

import os
import shutil
from contextlib import contextmanager

import pytest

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
# Resolves once the keypad is idle and, if a version is given, the whole page shows that one.
SETTLED = """version => new Promise((resolve, reject) => {
  const keypad = document.getElementById("keypad");
  const isThere = (it) => version === null || it.dataset.version == version;
  const look = () => {
    if (keypad.ariaBusy === "false" && isThere(keypad) && isThere(document.body)) resolve(watch.disconnect());
  };
  const watch = new MutationObserver(look);
  watch.observe(document.body, { attributes: true, subtree: true });
  setTimeout(reject, 60000, `the page has not come to version ${version}`);
  look();
})"""
# For long games: a click on whatever a finger would hit, which spares the browser the drawing that a touch waits for.
CLICK_FIRST_FITTING = """wishes => {
  const keys = [...document.querySelectorAll("#keypad [data-move]")].filter((it) => !it.closest("details:not([open])"));
  const lines = keys.map((it) => it.dataset.line ?? `${it.dataset.tap} …`);
  const found = wishes.map((wish) => lines.findIndex((it) => new RegExp(`^(${wish})$`).test(it))).find((n) => n >= 0);
  if (found === undefined) throw new Error(`no button fits, of ${lines}`);
  keys[found].scrollIntoView({ block: "center" });
  const box = keys[found].getBoundingClientRect();
  document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).closest("button").click();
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


def needed_chromium():
    """For a test, which is skipped where there is no browser."""
    if not browser_path():
        reason = "No browser: install Chromium (`apt-get install chromium`), or name one in REFEREE_BROWSER."
        (pytest.fail if os.environ.get("REFEREE_NEEDS_BROWSER") else pytest.skip)(reason)
    return chromium()


class Phone:
    """`faults` are the page's errors, and whatever its security policy has blocked."""

    def __init__(self, browser, **settings):
        self.context = browser.new_context(**PHONE | settings)
        self.context.add_init_script(UNHURRIED)
        self.page, self.faults, self.served = self.context.new_page(), [], None
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda it: "Security Policy" in it.text and self.faults.append(it.text))

    def join(self, served, player):
        self.served = served
        self.page.goto(served.addresses["join"])
        self.page.tap(f'button[value="{player}"]')
        self.page.wait_for_url("**/s/*")
        return self.settle()

    def sit(self, served, player):
        self.served = served
        self.page.goto(served.addresses["seats"][player])
        return self.settle()

    def settle(self):
        """Waits until the page shows the game as it stands."""
        self.page.evaluate(SETTLED, self.served.table.version)
        return self

    def tap(self, *selectors):
        for selector in selectors:
            self.page.locator(selector).first.tap()
            self.page.evaluate(SETTLED, None)
            self.settle()

    def press(self, *texts):
        """The keypad's buttons that lead to those lines, by way of "Other moves" if need be."""
        for text in texts:
            button = f'#keypad :is([data-line="{text}" i], [data-tap="{text}" i])'
            if not self.page.locator(button).first.is_visible():
                self.page.tap("#keypad summary")
            self.tap(button)

    def press_first(self, wishes):
        """The first button that fits the first wish that any fits. The line of one that goes on ends in " …"."""
        self.page.evaluate(f"async wishes => {{ ({CLICK_FIRST_FITTING})(wishes); await ({SETTLED})(null); }}", wishes)

    def say(self, text):
        self.page.fill("#say input", text)
        self.tap("#say button")

    def text(self, selector):
        return " ".join(self.page.inner_text(selector).split())

    def close(self):
        self.context.close()
