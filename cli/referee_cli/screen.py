"""Printing replies: JSON, plain text for a pipe, or wrapped and coloured for a terminal."""

import json
import os
import shutil
import sys
import time
from typing import Any

import typer

from referee import Reply
from referee.blocks import Tone
from referee.render import cells
from referee.render.text import BAR_WIDTH, layout

EXIT_STATUS = {"ok": 0, "asks": 0, "refused": 1, "invalid": 2}
WIDEST = 100
STYLES: dict[Tone, dict[str, Any]] = {
    "heading": {"bold": True},
    "quiet": {"dim": True},
    "tip": {"dim": True},
    "hint": {"dim": True},
    "hands": {"fg": "cyan"},
    "question": {"fg": "yellow", "bold": True},
    "standing": {"fg": "green"},
    "warning": {"fg": "magenta"},
    "error": {"fg": "red"},
}
_ASCII = str.maketrans({"→": "->", "»": ">>", "…": "...", "−": "-", "×": "x", "█": "#", "·": "-"})
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], "?")


def printable(text: str) -> str:
    """Text that this terminal can show, and that can't steer it."""
    text = text.translate(_CONTROLS)
    encoding = sys.stdout.encoding or "ascii"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return text.translate(_ASCII).encode(encoding, "replace").decode(encoding)
    return text


def fitted(text: str, width: int) -> str:
    """One printable line, cut short if it is too wide."""
    text = printable(text)
    return text if cells.width(text) <= width else f"{cells.cut(text, width - 3)}..."


def print_reply(reply: Reply, as_json: bool = False) -> None:
    if as_json:
        print(json.dumps(reply.as_json()), flush=True)
        return
    terminal = sys.stdout.isatty()
    colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    for line in layout(reply.blocks, min(shutil.get_terminal_size().columns, WIDEST) if terminal else None):
        text = printable(line.text)
        print(typer.style(text, **STYLES[line.tone]) if colour and line.tone in STYLES else text)
    sys.stdout.flush()


class ProgressBar:
    """Appears on a terminal's standard error once a computation has taken `patience` seconds, and leaves no trace."""

    def __init__(self, patience: float = 0.4) -> None:
        self.patience = patience
        self._started: float | None = None
        self._shown = ""

    def __call__(self, share: float) -> None:
        if share >= 1:
            self._show("")
            self._started = None
        elif self._started is None:
            self._started = time.monotonic()
        elif time.monotonic() - self._started >= self.patience and sys.stderr.isatty():
            self._show(printable(f"Working {('█' * int(share * BAR_WIDTH)).ljust(BAR_WIDTH, '·')} {int(share * 100)}%"))

    def _show(self, text: str) -> None:
        if text != self._shown:
            print(f"\r{text.ljust(len(self._shown))}\r", end="", file=sys.stderr, flush=True)
            self._shown = text
