"""Rows of table talk: a position, what was said, and what it meant. They are model-written.

What was meant is a strict line, `~ PATTERN` for a question's answer, or `-` for talk that must change nothing.
"""

import re
import shlex
from functools import cache

from referee import Table
from referee.record import GameRecord
from support import accepted


def rows_of(path):
    return [tuple(row.split("\t")) for row in path.read_text(encoding="utf-8").splitlines() if row]


@cache
def _played(position):
    earlier, bar, line = position.rpartition(" | ")
    if bar:
        table = table_at(earlier)
        accepted(table, line)
        return table
    _, game, *words = shlex.split(position)
    return Table.new(game, [it for it in words if "=" not in it], seed=1, options=[it for it in words if "=" in it])


def table_at(position):
    """A table of its own, without playing the position's lines again."""
    played = _played(position)
    record = GameRecord(played.position, None)
    record.log, record.notices = played.entries, []
    return Table(record)


def _state(table):
    return table.position.saved()["state"]


def judge(position, said, meant):
    """Right, missed (nothing changed, or not the answer) or wrong (the game changed, and not as meant)."""
    table, strict = table_at(position), table_at(position)
    before, reply = _state(strict), table.send(said)
    if meant == "-" or meant.startswith("~ "):
        is_answered = meant == "-" or (reply.accepted and re.search(meant[2:], reply.text[:300], re.I | re.S))
        return "wrong" if _state(table) != before else "right" if is_answered else "missed"
    ending = accepted(strict, meant).text[-40:]
    if reply.accepted and _state(table) == _state(strict) and (_state(table) != before or ending in reply.text):
        return "right"
    return "missed" if _state(table) == before else "wrong"
