"""The words that can begin a command."""

import re
from collections.abc import KeysView, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from referee.engine.game import Game
from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.engine.run import CORRECTING
from referee.engine.seats import insist_own
from referee.engine.verbs import Verb, in_scope
from referee.language.commands import Command, first_command

HINTS = dict.fromkeys(("quit", "exit"), "The game is saved after every line. Ctrl-D leaves the prompt.")
# The words of `referee.verbs`, which every game has.
TABLE_WORDS = (
    "show", "moves", "check", "get", "why", "rule", "calc", "odds", "peek", "log", "help",
    "undo", "redo", "force", "note", "keep", "amend", "insert", "strike",
)  # fmt: skip
# The verbs that the engine reads itself.
BUILT_IN = {
    "set": ("set PATH VALUE", "corrects one value, and triggers nothing"),
    "adjust": ("adjust PATH +N", "changes a number by +N or -N, or a list by +NAME or -NAME; in short, `bob -7`"),
    "concede": ("[PLAYER:] concede", "a player leaves, and the rest play on"),
    "skip": ("skip", "passes over a turn that was played but not typed"),
    "finish": ("finish", "ends the game now, as it stands"),
    "recount": ("recount PLAYER", "goes through a player's figures, to bring them in line with the table"),
    "choose": ("choose X[, Y]", "answers a choice; the word `choose` can be left out"),
    "yes": ("yes", "takes an optional effect"),
    "no": ("no", "declines an optional effect, as the next action does too"),
    "dice": ("dice 6 2 5", "answers a roll with the real dice; the word `dice` can be left out"),
    "roll": ("roll", "has the referee roll"),
}
SPELT_IN_FULL = ("keep", "peek", "recount")  # rare verbs, which leave their prefixes to a game's own
# These give way to anything else that the word could be: a game's own verb, a player's name, or an answer.
MENDING_WORDS = ("amend", "insert", "strike", "adjust", "concede", "skip", "finish")
_FIRST_WORDS = re.compile(r"(?:([^ :;]*)[^:;]*: ?)?([^ ;]*)")


@lru_cache(maxsize=32)
def words_of(game: Game[Any]) -> tuple[str, ...]:
    """Every verb that can be typed in this game."""
    return tuple(dict.fromkeys([*game.verbs_by_chapter.words, *TABLE_WORDS, *CORRECTING, *sorted(ANSWERS)]))


def usable(position: Position[Any]) -> list[Verb]:
    """The game's own verbs that are in scope now."""
    game = position.game
    return [verb for word in game.verbs_by_chapter.words for verb in game.forms(word, position.state)]


def table_forms(verbs: Sequence[Verb], game: Game[Any], command: Command) -> list[Verb]:
    """Those of the table's verbs that the command is meant for."""
    if command.verb in MENDING_WORDS and command.verb in game.own_words:
        return []
    return [verb for verb in in_scope(verbs, command.verb, None) if not verb.claims or verb.claims(command.arguments)]


@lru_cache(maxsize=32)
def giving_way(game: Game[Any]) -> frozenset[str]:
    """The verbs that must be typed in full, and leave their words free for players' names."""
    return frozenset({*game.rare_verbs, *(set(MENDING_WORDS) - game.own_words)})


def cut(position: Position[Any], line: str) -> tuple[Command, str]:
    """The line's first command, and the rest."""
    return _cut(position.game, tuple(position.game.speakers(position.state)), line)


@lru_cache(maxsize=1024)
def _cut(game: Game[Any], speakers: tuple[str, ...], line: str) -> tuple[Command, str]:
    """Remembered, since the steps try much the same lines in every position."""
    lowered = line.lower()
    typed = next(_FIRST_WORDS.finditer(lowered)).groups()
    spelt = tuple(word for word in SPELT_IN_FULL if word in lowered)
    words = _words_meant(game, spelt, tuple(word for word in typed if word in giving_way(game)))
    return first_command(line, words, speakers, {**HINTS, **game.hints})


@lru_cache(maxsize=256)
def _words_meant(game: Game[Any], spelt: tuple[str, ...], typed: tuple[str, ...]) -> KeysView[str]:
    """Every verb, but of those that must be given in full only the ones `spelt` anywhere or `typed` first."""
    words = (word for word in words_of(game) if word not in SPELT_IN_FULL or word in spelt)
    return dict.fromkeys(word for word in words if word in typed or word not in giving_way(game)).keys()


def sent_from(seat: str | None, command: Command, position: Position[Any]) -> Command:
    """The command as that seat sends it. A seat speaks for its player, or for a side that is nobody's."""
    if seat is None:
        return command
    if command.speaker in position.state.names:
        insist_own(seat, command.speaker, f"speak for {command.speaker}")
    return replace(command, speaker=command.speaker or seat, seat=seat)
