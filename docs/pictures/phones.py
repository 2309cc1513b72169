"""Takes phones.png from the example saves, with the system's Chromium.

usage: python docs/pictures/phones.py
"""

import os
import shutil
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))

from referee import Table  # noqa: E402
from support.browser import Phone, chromium  # noqa: E402
from support.phones import Served, new_table  # noqa: E402

STYLE = "body { display: flex; gap: 24px; margin: 0 } img { width: 360px; border: 8px solid #222; border-radius: 26px }"


def example(name, line):
    table = Table.open(shutil.copy(HERE.parents[1] / "saves" / f"{name}.toml", "."))
    assert table.send(line).accepted, line
    return table


def shot(phone, table, player, scheme, *taps):
    os.environ["REFEREE_HOME"] = tempfile.mkdtemp(dir=".")  # so that no seat is taken from an earlier picture
    served = Served(table)
    phone.page.emulate_media(color_scheme=scheme)
    phone.sit(served, player).press(*taps)
    picture = phone.page.screenshot()
    phone.page.goto("about:blank")
    served.stop()
    return picture


def main():
    scores = new_table("star-realms", lines=["ann: -7", "bob: -4", "ann: +2"], track="score")
    with chromium() as browser:
        phone = Phone(browser)
        pictures = [
            shot(phone, example("star-realms", "no; play imperial fighter"), "Bob", "light"),
            shot(phone, example("sternenkinder", "set phase movement"), "Bob", "dark", "move"),
            shot(phone, scores, "Ann", "light"),
        ]
        page = browser.new_page(viewport={"width": 1176, "height": 716})
        images = "".join(f'<img src="data:image/png;base64,{b64encode(it).decode()}">' for it in pictures)
        page.set_content(f"<style>{STYLE}</style>{images}")
        page.screenshot(path=HERE / "phones.png", omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
