"""Lines at the table: one from the command line, or many from a pipe."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from referee import Reply, Table
from referee.blocks import Line
from referee_cli import recent_games
from referee_cli.printable import printable
from referee_cli.screen import EXIT_STATUS, print_reply


@contextmanager
def shielded() -> Iterator[list[Exception]]:
    """Catches a fault of our own, which must never cost the game. REFEREE_DEBUG shows its traceback instead."""
    faults: list[Exception] = []
    try:
        yield faults
    except Exception as fault:
        if os.environ.get("REFEREE_DEBUG"):
            raise
        faults.append(fault)


def answer(table: Table, line: str) -> Reply:
    with shielded() as faults:
        return table.send(line)
    text = f"The referee has a bug and could not finish that line ({faults[0]!r}). `show` and `log` say what stands."
    return Reply(status="invalid", blocks=[Line(text, "error")])


def is_skipped(line: str) -> bool:
    return line.lstrip("\ufeff").strip()[:1] in ("", "#")


def read_pipe(table: Table, as_json: bool) -> int:
    """Returns the exit status, which is 0 unless the save has failed."""
    from referee_cli.phones import Phones

    bad_file, phones = False, Phones(table)
    for raw in sys.stdin.buffer:
        line = raw.decode("utf-8", "surrogateescape")
        if not is_skipped(line):
            reply = phones.answer(line) or answer(table, line)
            bad_file |= reply.bad_file
            if not print_reply(reply, as_json):
                break
    phones.stop()
    parting = table.host.parting()
    if parting.blocks:  # not among the replies, of which each line has one
        print(printable(parting.text), file=sys.stderr)
    recent_games.keep_last_answer(table)
    return EXIT_STATUS["invalid" if bad_file or parting.bad_file else "ok"]
