"""The games. Each folder here is one, and gives its declaration as `GAME`. Only the one asked for is imported."""

from importlib import import_module
from pathlib import Path
from typing import Any

from referee.engine.game import Game
from referee.language.names import resolve


def game_ids() -> list[str]:
    return sorted(marker.parent.name.replace("_", "-") for marker in Path(__file__).parent.glob("*/__init__.py"))


def find_game(typed: str) -> Game[Any]:
    """By its id, or a unique prefix or word of it."""
    found = resolve(typed, game_ids(), "game")
    game: Game[Any] = import_module(f"{__name__}.{found.replace('-', '_')}").GAME
    return game
