"""The user's recent games: their list, where one is saved without `--save`, and the last answer.

All but the saves are conveniences, so failing to write them never stops a game.
"""

import os
import re
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from referee import Invalid, Table
from referee.home import data_folder, write_quietly
from referee_cli.printable import printable

MOST_RECENT = 200


def fresh_save(game: str, players: Sequence[str]) -> Path:
    """An unused file name that says what it holds."""
    names = re.sub(r"\W+", "-", " ".join(players).lower())[:40].strip("-")
    stem = f"{game}-{time.strftime('%Y-%m-%d')}-{names}"
    paths = (data_folder() / "saves" / f"{stem}{f'-{number}' if number > 1 else ''}.toml" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def recent() -> list[Path]:
    """Games started or played, the last one first, wherever their files are."""
    try:
        return [Path(os.fsdecode(line)) for line in (data_folder() / "recent").read_bytes().splitlines() if line]
    except OSError:
        return []


def all_saves() -> list[Path]:
    """Newest first."""
    found = dict.fromkeys([*recent(), *(path.resolve() for path in (data_folder() / "saves").glob("*.toml"))])
    return sorted(filter(os.path.isfile, found), key=os.path.getmtime, reverse=True)


def last_game() -> Path | None:
    """The game last started or played, or where that is not on record, the newest save."""
    return next(iter(recent() or all_saves()), None)


def open_table(save: Path | None) -> Table:
    """That game or the last one, with what it last answered. Opening a game doesn't make it the last one."""
    path = save or last_game()
    if path is None:
        raise Invalid("No game has been started. Start one with `referee new GAME PLAYER...`, or name one with --save.")
    if save is None and not recent():
        print(printable(f"No game is on record as the last one, so this is the newest save: {path}"), file=sys.stderr)
    table = Table.open(path)
    with suppress(OSError):
        stamp, _, answer = (data_folder() / "last-answer").read_bytes().partition(b"\n")
        if stamp == _stamp(table):
            table.host.recall(answer)
    return table


def mark_recent(table: Table) -> None:
    if table.path and (paths := recent())[:1] != [table.path]:
        write_quietly(
            data_folder() / "recent",
            b"\n".join(map(os.fsencode, list(dict.fromkeys([table.path, *paths]))[:MOST_RECENT])),
        )


def keep_last_answer(table: Table) -> None:
    """Lets a bare `force` or `why` follow a refusal from one command to the next."""
    with suppress(OSError):
        write_quietly(data_folder() / "last-answer", b"%s\n%s" % (_stamp(table), table.host.last_answer()))


def _stamp(table: Table) -> bytes:
    return f"{table.path!a} {os.stat(table.path or '').st_mtime_ns} {table.version}".encode()
