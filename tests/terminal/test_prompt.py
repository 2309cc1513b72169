"""The prompt in a real pseudo-terminal of 80 by 24."""

import os
import sys

import pexpect
import pyte
import pytest

from referee import Table
from support import command, value

UP, TAB, CTRL_C, CTRL_D = "\x1b[A", "\t", "\x03", "\x04"


class Terminal:
    def __init__(self, *arguments):
        environment = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"}
        self.program = pexpect.spawn(
            sys.executable, ["-m", "referee_cli", *arguments], env=environment, dimensions=(24, 80), timeout=60
        )
        self.screen = pyte.Screen(80, 24)
        self.screen.write_process_input = self.program.send
        self.stream = pyte.ByteStream(self.screen)

    def sees(self, text, *, at_cursor=False):
        while not any(text in row for row in self._rows(at_cursor)):
            try:
                self.stream.feed(self.program.read_nonblocking(4096, timeout=60))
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


def test_completion_the_status_bar_and_history_across_restarts():
    command("new", "realms", "Ann", "Bob", "--save", "game.toml")
    terminal = Terminal("play")
    terminal.sees("Ann 50, Bob 50 | round 1, main, Ann to act")
    terminal.types("nonsense", at="Ann>")
    terminal.types(CTRL_C, at="Ann> nonsense")
    terminal.types("play vi" + TAB, at="Ann>    ")
    terminal.types("; attack\r", at="play Viper")
    terminal.sees("Ann 50, Bob 49 | round 1")
    terminal.leaves()

    terminal = Terminal()
    terminal.sees("Ann 50, Bob 49 | round 1")
    terminal.types(UP, at="Ann>")
    terminal.types("\r", at="play Viper; attack")
    terminal.sees("Ann 50, Bob 48 | round 1")
    terminal.leaves()
    assert value(Table.open("game.toml"), "bob.authority") == 48


def test_referee_alone_walks_through_a_new_game():
    terminal = Terminal()
    terminal.types("realms\r", at="Game")
    terminal.types("Ann\r", at="Players")
    terminal.sees("takes 2 players")
    terminal.types("Ann, Mary Lou\r", at="Players")
    terminal.sees("Mary Lou draws 5")
    terminal.leaves()
