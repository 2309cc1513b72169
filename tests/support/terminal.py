"""The program in a real pseudo-terminal of 80 by 24."""

import os
import sys

import pexpect
import pyte
import pytest

UP, TAB, CTRL_C, CTRL_D = "\x1b[A", "\t", "\x03", "\x04"
RIGHT, BACKSPACE, CTRL_T = "\x1b[C", "\x7f", "\x14"


class Terminal:
    def __init__(self, *arguments, kind="xterm"):
        environment = os.environ | {"TERM": kind, "PYTHONUTF8": "1"}
        self.program = pexpect.spawn(
            sys.executable, ["-m", "referee_cli", *arguments], env=environment, dimensions=(24, 80), timeout=60
        )
        self.screen = pyte.Screen(80, 24)
        self.screen.write_process_input = self.program.send
        self.output = b""
        self.stream = pyte.ByteStream(self.screen)

    def sees(self, text, *, at_cursor=False):
        while not any(text in row for row in self._rows(at_cursor)):
            try:
                self.output += (read := self.program.read_nonblocking(4096, timeout=60))
                self.stream.feed(read)
            except (pexpect.TIMEOUT, pexpect.EOF):
                pytest.fail(f"no {text!r} in:\n" + "\n".join(self.screen.display))

    def _rows(self, at_cursor):
        return [self.screen.display[self.screen.cursor.y]] if at_cursor else self.screen.display

    def types(self, keys, *, at):
        self.sees(at, at_cursor=True)
        self.program.send(keys)

    def leaves(self):
        self.types(CTRL_D, at=">    ")
        self.program.expect(pexpect.EOF)
        assert self.program.wait() == 0
