import io
import sys

from referee.chance.progress import progress, watching
from referee_cli.screen import ProgressBar


class Terminal(io.StringIO):
    def isatty(self):
        return True


def drawn(monkeypatch, stream, patience):
    monkeypatch.setattr(sys, "stderr", stream)
    with watching(ProgressBar(patience)), progress() as report:
        for share in (0, 0.5, 0.5):
            report(share)
    return stream.getvalue()


def test_a_long_computation_draws_a_bar_and_wipes_it(monkeypatch):
    bar, wiped = filter(None, drawn(monkeypatch, Terminal(), 0).split("\r"))
    assert bar.endswith(" 50%")
    assert wiped == " " * len(bar)


def test_a_quick_one_and_a_pipe_get_none(monkeypatch):
    assert drawn(monkeypatch, Terminal(), 60) == drawn(monkeypatch, io.StringIO(), 0) == ""
