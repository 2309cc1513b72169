"""`referee` alone: the last game, or a walk through a new one."""

import inspect
import os
import re
from collections.abc import Callable, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any, TypeVar

from prompt_toolkit import prompt

from referee import Invalid, RefereeError, Reply, Table
from referee.blocks import Block, Grid, Line
from referee.engine.game import Game
from referee.games import BrokenGame, working_games
from referee.language.keys import Field, fields_of
from referee.language.names import resolve
from referee.setup.options import Setup, TableOptions, guided_options, tracked
from referee.setup.players import player_count, player_names
from referee_cli import recent_games
from referee_cli.games import start
from referee_cli.screen import print_reply

T = TypeVar("T")
OPTIONS_PER_SCREEN = 9
TRACKS = {
    "full": "Full: it checks each move and does the sums",
    "score": "Score: only the scores, with rule look-ups and sums on request",
    "ledger": "Ledger: only income, upkeep and purchases, with no map or turn order",
}


def welcome() -> Table:
    """The last game if it is unfinished, else a new one."""
    if os.path.isfile(recent_games.last_game() or ""):
        try:
            table = recent_games.open_table(None)
        except BrokenGame:
            return walk_through()  # which says what is wrong
        if not table.send("get winners").value:
            _show(Line("Going on with the last game. `referee new` starts another.", "quiet"))
            recent_games.mark_recent(table)
            return table
        _show(Line(f"The last game is over: {table.status()}", "quiet"))
    return walk_through()


def walk_through(save: Path | None = None, seed: int | None = None, given: Sequence[str] = ()) -> Table:
    """`given` are the command line's options, as KEY=VALUE."""
    options = {name.lower(): value for name, _, value in (pair.partition("=") for pair in given)}
    games, broken = working_games()
    if broken:
        _show(*(Line(str(error), "warning") for error in broken))
    game = games[
        _pick("Which game is on the table?", {each: f"{it.title}, {player_count(it)}" for each, it in games.items()})
    ]
    Setup(game, given)  # a bad option is turned down before anything more is asked
    tracks = {track: text for track, text in TRACKS.items() if track != "ledger" or game.ledger()}
    options["track"] = options.get("track") or _pick("How much shall the referee track?", tracks, default="full")
    game = tracked(game, options["track"])
    options = guided_options(game) | options
    for name, field in fields_of(game.options).items():
        if field.question and name not in options:
            options[name] = _pick(field.question, {choice: choice for choice in field.choices})

    def pairs() -> list[str]:
        return [f"{name}={value}" for name, value in options.items() if value]

    def seated(typed: str) -> list[str]:
        """How many may play can depend on the options."""
        names = player_names(game, _names(typed))
        Setup(games[game.id], pairs()).set_up(names)
        return names

    players = _until_understood("Players in turn order, such as Ann, Bob: ", seated)

    fields = _fields(game)
    rows = [
        (number, f"{name}={options.get(name) or field.default or '-'}", field.meaning)
        for number, (name, field) in enumerate(fields.items(), 1)
    ]
    pages = cycle([rows[first : first + OPTIONS_PER_SCREEN] for first in range(0, len(rows), OPTIONS_PER_SCREEN)])

    def begin(typed: str) -> Table | None:
        if not typed:
            return start(game.id, players, save, seed, pairs())
        if typed.lower() == "more":
            _show(Grid(next(pages)))
            return None
        key, _, value = map(str.strip, typed.partition("="))
        name = _numbered(key, list(fields))
        options[name] = _checked(fields[name], value) or _value(name, fields[name])
        _show(Line(f"{name}={options[name] or fields[name].default or '-'}"))
        return None

    _show(Line(f"Options ({len(rows)}):", "heading"), Grid(next(pages)))
    more = " `more` for more," if len(rows) > OPTIONS_PER_SCREEN else ""
    while not (table := _until_understood(f"A number to change one,{more} or Enter to start: ", begin)):
        pass
    return table


def _fields(game: Game[Any]) -> dict[str, Field]:
    """Inherited options, such as those of a game's battles, come after its own."""
    own = inspect.get_annotations(game.options)
    fields = dict(sorted(fields_of(game.options).items(), key=lambda it: it[1].attribute not in own))
    house = {name: field for name, field in fields_of(TableOptions).items() if name != "track"}
    return fields | ({} if game.track == "score" else house)


def _value(name: str, field: Field) -> str:
    if len(field.choices) > 1:
        return _pick(f"{name}: {field.meaning}", {choice: choice for choice in field.choices})
    return _until_understood(f"{name} (Enter for the default): ", lambda typed: _checked(field, typed))


def _checked(field: Field, typed: str) -> str:
    if typed:
        field.slot.read(typed, None)
    return typed


def _names(typed: str) -> list[str]:
    typed = re.sub(r" (and|&) ", "," if "," in typed else " ", typed)
    return [name for name in typed.split("," if "," in typed else None) if name.strip()]


def _pick(question: str, choices: dict[str, str], default: str = "") -> str:
    _show(Line(question, "heading"), Grid(list(enumerate(choices.values(), 1))))
    ask = f"A number{', or Enter for 1' if default else ' or a name'}: "
    return _until_understood(ask, lambda typed: _numbered(typed or default, list(choices)))


def _numbered(typed: str, names: Sequence[str]) -> str:
    if not typed.isdecimal() and typed:
        return resolve(typed, names, "choice")
    if not 1 <= int(typed[:9] or 0) <= len(names):
        raise Invalid(f"Type a number from 1 to {len(names)}.")
    return names[int(typed) - 1]


def _until_understood(question: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            return read(prompt(question).strip())
        except RefereeError as error:
            print_reply(Reply.turning_down(error))


def _show(*blocks: Block) -> None:
    print_reply(Reply(blocks=list(blocks)))
