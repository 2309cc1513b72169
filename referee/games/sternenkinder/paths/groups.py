"""All the paths of the game, outside its battles."""

from copy import copy
from typing import Any

from msgspec.structs import replace

from referee.engine.paths import Paths, Setter, insist_possible
from referee.games.sternenkinder.data.tables import RESOURCES
from referee.games.sternenkinder.model.state import Stern
from referee.games.sternenkinder.model.turns import end_reaction_time, in_game
from referee.games.sternenkinder.paths import book, course, hexes, players, powers, wars

_ACCOUNTS = [f"PLAYER.{resource}" for resource in RESOURCES]  # to correct one hides no deed from the referee


def _guarded(pattern: str, setter: Setter) -> Setter:
    def put(play: Stern, *arguments: Any) -> None:
        insist_possible(play, in_game(play.state), "A skirmish has only its battles.")
        end_reaction_time(play.state)
        play.state.watched &= pattern in _ACCOUNTS
        setter.put(play, *arguments)

    return replace(setter, put=put)


def _of_a_whole_game(group: Paths) -> Paths:
    """Its values can't be set in a skirmish, and setting one is a line like any other."""
    guarded = copy(group)
    guarded.setters = {pattern: _guarded(pattern, setter) for pattern, setter in group.setters.items()}
    return guarded


GROUPS = [_of_a_whole_game(module.paths) for module in (course, players, powers, hexes, book, wars)]
