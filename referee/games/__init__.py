"""The games. Each folder here is one, and gives its declaration as `GAME`. Only the one asked for is imported.

Other packages add theirs by an entry point in the group `referee.games`.
"""

import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from referee.components import RULEBOOKS
from referee.errors import Invalid
from referee.language.names import UnknownName, resolve

if TYPE_CHECKING:
    from referee.engine.game import Game


@cache
def _own_ids() -> list[str]:
    return sorted(marker.parent.name.replace("_", "-") for marker in Path(__file__).parent.glob("*/__init__.py"))


def _added() -> dict[str, Any]:
    """Slow to find, so our own games never wait for it."""
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="referee.games")}


def game_ids() -> list[str]:
    return list(dict.fromkeys([*_own_ids(), *sorted(_added())]))


def find_id(typed: str) -> str:
    """By the id, or a unique prefix or word of it."""
    with suppress(UnknownName):
        return resolve(typed, _own_ids(), "game")
    return resolve(typed, game_ids(), "game")


def find_game(typed: str) -> "Game[Any]":
    game_id = find_id(typed)
    game: Game[Any] = _own(game_id) if game_id in _own_ids() else _load(_added()[game_id])
    return game


def _own(game_id: str) -> Any:
    return import_module(f"{__name__}.{game_id.replace('-', '_')}").GAME


def _load(point: Any) -> Any:
    try:
        return point.load()
    except Exception as error:
        raise Invalid(f'The game "{point.name}" is installed, but {point.value} fails to load: {error!r}') from None


def code_folder(game_id: str) -> Path:
    if game_id in _own_ids():
        return Path(__file__).parent / game_id.replace("-", "_")
    return Path(sys.modules[type(find_game(game_id)).__module__].__file__ or "").parent


def rulebook_folder(game_id: str) -> Path:
    """An added game keeps its TOML files in a folder `rulebook` beside its module."""
    return RULEBOOKS / game_id if game_id in _own_ids() else code_folder(game_id) / "rulebook"
