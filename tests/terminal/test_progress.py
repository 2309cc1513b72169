import io
import sys

import pyte
import pytest

from referee.chance.progress import progress, watching
from referee_cli.screen import ProgressBar


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def xterm(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")


def drawn(monkeypatch, stream, patience):
    monkeypatch.setattr(sys, "stderr", stream)
    with watching(ProgressBar(patience)), progress() as report:
        for share in (0, 0.5, 0.75):
            report(share)
    return stream.getvalue()


def test_a_long_computation_draws_a_bar_and_wipes_it(monkeypatch):
    output, screen = drawn(monkeypatch, Terminal(), 0), pyte.Screen(80, 24)
    pyte.Stream(screen).feed(output)
    assert "Working" in output and "50%" in output and "75%" in output
    assert ("".join(screen.display).strip(), screen.cursor.y, screen.cursor.hidden) == ("", 0, False)


def test_a_quick_one_and_a_pipe_get_none(monkeypatch):
    assert drawn(monkeypatch, Terminal(), 60) == drawn(monkeypatch, io.StringIO(), 0) == ""


def test_a_dumb_terminal_gets_none(monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    assert drawn(monkeypatch, Terminal(), 0) == ""
