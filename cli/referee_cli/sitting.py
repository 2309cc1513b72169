"""Lines at the table: one from the command line, or many from a pipe."""

import os
import sys

from referee import Reply, Table
from referee.views import Line
from referee_cli import home
from referee_cli.screen import print_reply


def answer(table: Table, line: str) -> Reply:
    """The table's reply. A fault of our own costs the line, never the game; REFEREE_DEBUG shows its traceback."""
    try:
        return table.send(line)
    except Exception as fault:
        if os.environ.get("REFEREE_DEBUG"):
            raise
        text = f"The referee has a bug and could not finish that line ({fault!r}). `show` and `log` say what stands."
        return Reply(status="invalid", blocks=[Line(text, "error")])


def is_skipped(line: str) -> bool:
    return line.lstrip("\ufeff").strip()[:1] in ("", "#")


def read_pipe(table: Table, as_json: bool) -> None:
    for raw in sys.stdin.buffer:
        line = raw.decode("utf-8", "surrogateescape")
        if not is_skipped(line):
            print_reply(answer(table, line), as_json)
    home.keep_last_answer(table)
