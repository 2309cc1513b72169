"""What the tests share."""

import contextlib
import io
import json
from pathlib import Path

from referee import Table
from referee.rules.questions import rulebook
from referee_cli.main import run

ROOT = Path(__file__).parents[2]


def command(*arguments):
    """Runs `referee ARGUMENTS` in this process, and returns its exit status and output."""
    output = io.StringIO()
    with contextlib.redirect_stdout(output):
        status = run([str(argument) for argument in arguments])
    return status, output.getvalue()


def command_json(*arguments):
    return json.loads(command(*arguments, "--json")[1])


def accepted(table, *lines):
    """Sends lines that must stand, and returns the last reply."""
    for line in lines:
        reply = table.send(line)
        assert reply.accepted, f"{line}: {reply.text}"
    return reply


def turned_down(table, line, status):
    """Sends a line that must end in that status and change nothing. A refusal must name an entry."""
    before = table.position.saved(), table.log
    reply = table.send(line)
    assert reply.status == status, f"{line}: {reply.text}"
    assert (table.position.saved(), table.log) == before
    assert status != "refused" or reply.rule in rulebook(table.position.game).by_id, reply.text
    return reply


def value(table, path):
    return accepted(table, f"get {path}").value


def started(game, *lines, players=("Ann", "Bob"), **settings):
    """A seeded game with those lines played."""
    table = Table.new(game, players, **{"seed": 1} | settings)
    for line in lines:
        accepted(table, line)
    return table
