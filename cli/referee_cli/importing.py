"""Importing a log from a file or from standard input."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path

from referee import BadFile, Reply
from referee.blocks import Block, Drawing, Line
from referee.english import plural
from referee.importing import LARGEST_LOG, import_log
from referee_cli import recent_games


def import_game(log: str, save: Path | None) -> Reply:
    table, notes = import_log(_text_of(log), save or recent_games.fresh_save)
    recent_games.mark_recent(table)
    winners = table.send("get winners").value
    onward = "`referee report` and `referee do log` go through it." if winners else "`referee play` goes on with it."
    blocks: list[Block] = [
        Line(f"Imported {plural(len(table.log), 'line')}. The log agrees with our rules throughout.", "heading"),
        *(Line(note, "warning") for note in notes),
        Line(table.position.game.standing(table.position.state), "standing"),
        Drawing([f"Saved as {table.path}"]),
        Line(onward, "tip"),
    ]
    value = {"game": table.game, "players": table.players, "save": str(table.path), "winners": winners}
    return Reply(blocks=blocks, value=value)


def _text_of(log: str) -> str:
    name = "Standard input" if log == "-" else log
    if log == "-" and sys.stdin.isatty():
        print("Paste the log, then press Ctrl-D on a line of its own.", file=sys.stderr)
    try:
        with nullcontext(sys.stdin.buffer) if log == "-" else open(os.path.expanduser(log), "rb") as file:
            data = file.read(LARGEST_LOG + 1)
        if len(data) > LARGEST_LOG:
            raise BadFile(f"{name} is larger than {LARGEST_LOG // 2**20} MB, which is the most for a log.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise BadFile(f"Can't read {name}: {(error.strerror or str(error)).lower()}.") from None
    except UnicodeDecodeError:
        raise BadFile(f"{name} is not UTF-8 text. Save it as UTF-8, and import it again.") from None
