"""Who may sit at the table."""

import re
from collections.abc import Sequence
from typing import Any

from referee import direction
from referee.engine.game import Game
from referee.errors import Invalid
from referee.interpreter.vocabulary import HINTS, giving_way, words_of
from referee.language.commands import tidy
from referee.language.names import fold

LONGEST_NAME = 24
MOST_WORDS = 3


def player_count(game: Game[Any]) -> str:
    least, most = game.seats[0], game.seats[-1]
    return f"{least} players" if least == most else f"{least} to {most} players"


def player_names(game: Game[Any], typed: Sequence[str]) -> list[str]:
    """The players' names, or a message that says why the table language could not work with one."""
    if len(typed) not in game.seats:
        raise Invalid(f"{game.title} takes {player_count(game)}, not {len(typed)}.")
    verbs = (word for word in words_of(game) if word not in giving_way(game))
    paths = (path.pattern.split(".")[0] for path in game.paths if not (path.of_the_table or path.rare))
    reserved = {fold(word) for word in (*verbs, *HINTS, *game.hints, "none", *paths) if not word.isupper()}
    reserved -= set(map(fold, game.words_free_as_names))
    names: dict[str, str] = {}
    for name in (" ".join(name.split()) for name in typed):
        if problem := _problem(name, reserved, names):
            raise Invalid(f'A player can\'t be called "{name}": {problem}.')
        names[fold(name)] = tidy(name)
    return list(names.values())


def _problem(name: str, reserved: set[str], seated: dict[str, str]) -> str:
    if direction.steers(name):
        return direction.UNFIT_FOR_A_NAME
    if mark := re.search(r'[:;,.=#?"|]', name):
        return f'"{mark[0]}" has its own meaning in a line'
    if not fold(name) or fold(name)[0].isdigit() or name.startswith("-"):
        return "a name can't be empty, or begin like a number"
    if len(name) > LONGEST_NAME or len(name.split()) > MOST_WORDS:
        return f"a name has at most {LONGEST_NAME} characters and {MOST_WORDS} words"
    if fold(name) in reserved:
        return "that is one of the referee's own words"
    if fold(name) in seated:
        return f"it reads the same as {seated[fold(name)]}, since case, accents and hyphens don't count"
    return ""
