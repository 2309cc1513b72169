"""`referee` alone: the last game, or a walk through a new one."""

import os
from collections.abc import Callable
from typing import TypeVar

from prompt_toolkit import prompt

from referee import BadFile, RefereeError, Reply, Table
from referee.common.reference import seats
from referee.games import find_game, game_ids
from referee.views import Grid, Line
from referee_cli import home
from referee_cli.games import start
from referee_cli.screen import print_reply

T = TypeVar("T")


def welcome() -> Table:
    """The last game if it is unfinished, else a new one."""
    if any(map(os.path.isfile, home.recent()[:1])):
        table = home.open_table(None)
        if not table.send("get winners").value:
            return table
        print_reply(Reply(blocks=[Line(f"The last game is over ({table.status()}).", "quiet")]))
    ids = game_ids()
    rows = [(number, find_game(each).title, seats(find_game(each))) for number, each in enumerate(ids, 1)]
    print_reply(Reply(blocks=[Line("Which game is on the table?", "heading"), Grid(rows)]))
    numbered = {str(number): each for number, each in enumerate(ids, 1)}
    game = _until_understood("Game (number or name): ", lambda typed: find_game(numbered.get(typed, typed)))
    return _until_understood(
        "Players in turn order, such as Ann, Bob: ",
        lambda typed: start(game.id, [name for name in typed.split("," if "," in typed else None) if name.strip()]),
    )


def _until_understood(question: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            return read(prompt(question).strip())
        except BadFile:
            raise
        except RefereeError as error:
            print_reply(Reply.turning_down(error))
