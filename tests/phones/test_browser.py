"""The pages in the system's Chromium, as phones of 360 px on plain http."""

import os

import pytest

from support.browser import Phone, browser_path, chromium

HOMES = {"Ann": "Terra Sol", "Bob": "Nova Vega", "Cy": "Pax Mira", "Dee": "Ur Lyra"}


@pytest.fixture(scope="module")
def open_phones():
    if not browser_path():
        reason = "No browser: install Chromium (`apt-get install chromium`), or name one in REFEREE_BROWSER."
        (pytest.fail if os.environ.get("REFEREE_NEEDS_BROWSER") else pytest.skip)(reason)
    with chromium() as browser:
        yield [Phone(browser) for _ in HOMES]


@pytest.fixture
def phones(open_phones, serve):
    """They are put down before the server stops."""
    yield open_phones
    for phone in open_phones:
        phone.page.goto("about:blank")
    faults = [phone.faults.pop() for phone in open_phones for _ in list(phone.faults)]
    assert not faults


def seated(served, phones):
    return {name: phone.sit(served, name) for name, phone in zip(served.table.players, phones, strict=False)}


def value(served, path):
    return served.table.send(f"get {path}").value
