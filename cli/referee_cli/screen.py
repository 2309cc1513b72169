"""Printing replies: JSON, plain text for a pipe, or drawn for a terminal."""

import errno
import os
import sys
import time
from typing import TYPE_CHECKING

from referee import Reply
from referee.render.text import BAR_WIDTH, layout
from referee_cli.printable import printable

if TYPE_CHECKING:
    from rich.progress import Progress

EXIT_STATUS = {"ok": 0, "asks": 0, "refused": 1, "invalid": 2}


def print_reply(reply: Reply, as_json: bool = False) -> bool:
    """Returns False if the reader has closed the pipe, as `head` does."""
    try:
        _print(reply, as_json)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        stop_printing()
        return False
    return True


def _print(reply: Reply, as_json: bool) -> None:
    if as_json:
        import json

        print(json.dumps(reply.as_json()))
    elif sys.stdout.isatty():
        from referee_cli.drawing import console_on, draw

        draw(reply.blocks, console_on(sys.stdout))
    else:
        for line in layout(reply.blocks, _width_asked_for()):
            print(printable(line.text))
    sys.stdout.flush()


def _width_asked_for() -> int | None:
    columns = os.environ.get("COLUMNS", "")
    return (int(columns[:4]) or None) if columns.isdecimal() else None


def is_closed_pipe(error: BaseException | None) -> bool:
    """Windows calls writing to one an invalid argument."""
    codes = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes


def stop_printing() -> None:
    """Keeps Python from failing once more as it flushes on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class ProgressBar:
    """Appears on a terminal's standard error once a computation has taken `patience` seconds, and leaves no trace."""

    def __init__(self, patience: float = 0.4) -> None:
        self.patience = patience
        self._started: float | None = None
        self._bar: Progress | None = None

    def __call__(self, share: float) -> None:
        if share >= 1:
            if self._bar:
                self._bar.stop()
            self._started = self._bar = None
        elif self._bar:
            self._bar.update(self._bar.task_ids[0], completed=share)
        elif self._started is None:
            self._started = time.monotonic()
        elif time.monotonic() - self._started >= self.patience and sys.stderr.isatty():
            self._bar = _progress_bar(share)
            self._bar.start()


def _progress_bar(share: float) -> "Progress":
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    from referee_cli.drawing import console_on

    console = console_on(sys.stderr)
    columns = "Working", BarColumn(BAR_WIDTH), TaskProgressColumn()
    bar = Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_interactive,
    )
    bar.update(bar.add_task("", total=1), completed=share)
    return bar
