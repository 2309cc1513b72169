"""Terminals that can't move their cursor (TERM=dumb). All they can do is write over the row that it is on."""

import shutil
import sys

from referee.render import cells
from referee_cli.printable import printable


class Row:
    """The cursor's row, on which nothing stays."""

    def __init__(self) -> None:
        self._shown = ""

    @property
    def width(self) -> int:
        return max(2, shutil.get_terminal_size().columns - 1)

    def show(self, text: str) -> None:
        """Of a text that is too long, the end."""
        text = printable(text)[-self.width :]
        while cells.width(text) > self.width:
            text = text[1:]
        if text.startswith(self._shown):
            sys.stdout.write(text.removeprefix(self._shown))
        else:
            sys.stdout.write(f"\r{' ' * cells.width(self._shown)}\r{text}")
        sys.stdout.flush()
        self._shown = text
