"""The verbs that can be typed at a table. The modules of this package add the common ones to `verbs`."""

from typing import Any

from referee.engine.game import Game
from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.engine.run import CORRECTING
from referee.engine.verbs import Verb, Verbs, in_scope
from referee.language.commands import Command, first_command

HINTS = dict.fromkeys(("quit", "exit"), "The game is saved after every line. Ctrl-D leaves the prompt.")
SPELT_IN_FULL = ("keep", "peek", "recount")  # rare verbs, which leave their prefixes to a game's own

# These get the draft in place of a play, and their slots get the position in place of the state.
verbs = Verbs()


def words_of(game: Game[Any]) -> list[str]:
    """Every verb that can be typed in this game."""
    return list(dict.fromkeys([*(verb.word for verb in (*game.verbs, *verbs)), *CORRECTING, *sorted(ANSWERS)]))


def usable(position: Position[Any]) -> list[Verb]:
    """The game's own verbs that are in scope now."""
    game = position.game
    return [
        verb
        for word in dict.fromkeys(it.word for it in game.verbs)
        for verb in in_scope(game.verbs, word, position.state)
    ]


def cut(position: Position[Any], line: str) -> tuple[Command, str]:
    """The line's first command, and the rest."""
    game = position.game
    words = [word for word in words_of(game) if word not in SPELT_IN_FULL or word in line.lower()]
    return first_command(line, words, game.speakers(position.state), {**HINTS, **game.hints})
