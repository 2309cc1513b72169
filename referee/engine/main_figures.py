"""The few values that sum a player up, for the top of their page and for the report's standings."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from referee.engine.game import Game
from referee.engine.paths import Found, Path, plain
from referee.english import as_label

MOST_FIGURES_GUESSED = 6


def main_paths(game: Game[Any], state: Any, player: str) -> Iterator[tuple[str, Found]]:
    """Each with its label, secret ones included."""
    labels = game.main_figures(state)
    return _paths(game, state, player, _guessed(game, state) if labels is None else labels)


@lru_cache(maxsize=32)
def _by_pattern(game: Game[Any]) -> dict[str, Path]:
    return {path.pattern: path for path in reversed(game.paths)}


def _paths(game: Game[Any], state: Any, player: str, labels: Mapping[str, str]) -> Iterator[tuple[str, Found]]:
    """Those that this form of the game has. One that names no player is listed for whoever has the turn."""
    paths = _by_pattern(game)
    for pattern, label in labels.items():
        if (path := paths.get(pattern)) and pattern.startswith("PLAYER."):
            yield label, Found(path, [path.slots["player"].read(player, state)])
        elif path and game.turn(state) == player:
            yield label, Found(path, [])


def _guessed(game: Game[Any], state: Any) -> dict[str, str]:
    """For a game that names none: the first few numbers that each player has."""
    words = (re.fullmatch(r"PLAYER\.([a-z-]+)", path.pattern) for path in game.paths)
    labels = {word[0]: as_label(word[1]) for word in words if word}
    found = _paths(game, state, state.names[0], labels)
    numbers = [(it.path.pattern, label) for label, it in found if type(plain(it.read(state))) is int]
    return dict(numbers[:MOST_FIGURES_GUESSED])
