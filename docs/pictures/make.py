"""Makes the README's pictures from the real program, in a pseudo-terminal and in Chromium. Needs the `test` extra.

usage: python docs/pictures/make.py [terminal | report]
"""

import os
import shutil
import sys
import tempfile
from base64 import b64encode
from contextlib import suppress
from html import escape
from itertools import groupby
from pathlib import Path

import pexpect

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))
from support import command  # noqa: E402
from support.browser import chromium  # noqa: E402
from support.scenario import Scenario  # noqa: E402
from support.terminal import Terminal  # noqa: E402

CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 19, 12
INK, PAPER = "#dcdcdc", "#1c1e24"
COLOURS = {"red": "#ff7b72", "green": "#7ee787", "brown": "#f2cc60", "cyan": "#76e3ea", "magenta": "#d2a8ff"}
COLOURS |= {"black": "#000", "white": "#ccc", "brightblack": "#808080", "brightblue": "#79c0ff"}
FIRST_TURNS = [
    "I played two scouts and a viper, bought a cutter, hit Bob, and I'm done",
    "play five scouts and buy the flagship",
    "who's winning?",
]


def colour(name, default):
    return default if name == "default" else COLOURS.get(name, f"#{name}")


def svg(screen):
    parts = []
    for row in range(screen.lines):
        cells = enumerate(screen.buffer[row][column] for column in range(screen.columns))
        for look, run in groupby(cells, lambda cell: cell[1]._replace(data="")):
            columns, characters = zip(*((column, cell.data) for column, cell in run), strict=True)
            ink, paper = colour(look.fg, INK), colour(look.bg, PAPER)
            ink, paper = (paper, ink) if look.reverse else (ink, paper)
            x, y, text = MARGIN + CELL_WIDTH * columns[0], MARGIN + CELL_HEIGHT * row, "".join(characters).rstrip()
            if paper != PAPER:
                size = f'width="{CELL_WIDTH * len(columns)}" height="{CELL_HEIGHT}"'
                parts.append(f'<rect x="{x}" y="{y}" {size} fill="{paper}"/>')
            if text:
                style = f'fill="{ink}" textLength="{CELL_WIDTH * len(text)}"' + ' font-weight="bold"' * look.bold
                parts.append(f'<text x="{x}" y="{y + 14}" {style}>{escape(text).replace(" ", "&#160;")}</text>')
    width, height = 2 * MARGIN + CELL_WIDTH * screen.columns, 2 * MARGIN + CELL_HEIGHT * screen.lines
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {font}>'
    return "\n".join([head, f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>', *parts, "</svg>\n"])


def picture(example, *keys):
    """The screen after typing in the game that is saved under that name."""
    terminal = Terminal("play", "--save", f"{example}.toml")
    terminal.sees("Tab completes")
    for typed in keys:
        terminal.program.send(typed)
        with suppress(pexpect.TIMEOUT):
            while True:
                terminal.stream.feed(terminal.program.read_nonblocking(4096, timeout=4))
    (HERE / f"{example}.svg").write_text(svg(terminal.screen), "utf-8")
    terminal.program.close(force=True)


def report():
    """The top of a report, beside its battle and the round of that battle."""
    scenario = Scenario()
    scenario.play(HERE.parents[1] / "tests" / "scenarios" / "sternenkinder" / "46-eight-rounds.txt")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 880, "height": 1840})
        page.set_content(scenario.table.report())
        shots = [page.screenshot()]
        page.add_style_tag(content="header, #points, #standings, .round:not(:nth-of-type(7)) { display: none }")
        shots.append(page.screenshot())
        page.set_viewport_size({"width": 1224, "height": 1258})
        images = "".join(f'<img src="data:image/png;base64,{b64encode(it).decode()}">' for it in shots)
        style = "body { display: flex; gap: 20px; margin: 0 } img { width: 600px; border: 1px solid #999 }"
        page.set_content(f"<style>{style}</style>{images}")
        page.screenshot(path=HERE / "report.png", omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["REFEREE_HOME"] = folder
        if sys.argv[1:] != ["report"]:
            assert command("new", "star-realms", "Ann", "Bob", "--save", "star-realms.toml")[0] == 0
            picture("star-realms", *(line + "\r" for line in FIRST_TURNS), "I play five scouts and buy a freighter")
            shutil.copy(HERE.parents[1] / "saves" / "sternenkinder.toml", ".")
            picture("sternenkinder", "show map\r")
        if sys.argv[1:] != ["terminal"]:
            report()
