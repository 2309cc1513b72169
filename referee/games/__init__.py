"""The games. Each folder here is one, and gives its declaration as `GAME`. Only the one asked for is imported.

Other packages add theirs by an entry point in the group `referee.games`.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from referee.components import RULEBOOKS
from referee.errors import BadFile
from referee.language.names import UnknownName, resolve

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from referee.engine.game import Game

_DECLARED = ("id", "title", "seats", "state_type", "options", "verbs", "path_groups")


class BrokenGame(BadFile):
    """An added game's package is installed, but doesn't work. The message is one line."""

    def __init__(self, game_id: str, cause: str) -> None:
        super().__init__(f'The game "{game_id}" is installed, but {" ".join(cause.split()).rstrip(".")}.')


@cache
def _own_ids() -> list[str]:
    return sorted(marker.parent.name.replace("_", "-") for marker in Path(__file__).parent.glob("*/__init__.py"))


def _added() -> dict[str, "EntryPoint"]:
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


def game_with_logs() -> "Game[Any]":
    """The game that can import another program's logs."""
    return find_game(next(it for it in _own_ids() if (code_folder(it) / "importing").is_dir()))


def working_games() -> tuple[dict[str, "Game[Any]"], list[BrokenGame]]:
    """Every game that loads, by id, and what is wrong with each of the others."""
    games, broken = {}, []
    for game_id in game_ids():
        try:
            games[game_id] = find_game(game_id)
        except BrokenGame as error:
            broken.append(error)
    return games, broken


def _own(game_id: str) -> Any:
    return import_module(f"{__name__}.{game_id.replace('-', '_')}").GAME


@contextmanager
def blaming_package(game_id: str, what: str, *expected: type[Exception]) -> Iterator[None]:
    """Turns whatever an added game's code raises, even an exit, into a BrokenGame that says `what` went wrong.

    The `expected` kinds of error pass as they are.
    """
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, (BrokenGame, *expected)) or game_id in _own_ids():
            raise
        raise BrokenGame(game_id, f"{what}: {type(error).__name__}: {error}".removesuffix(": ")) from error


def _load(point: "EntryPoint") -> "Game[Any]":
    """Checks all that a list of games reads."""
    from referee.engine.game import Game
    from referee.language.keys import described

    with blaming_package(point.name, f"{point.value} fails to load"):
        game = point.load()
        if not isinstance(game, Game):
            raise BrokenGame(point.name, f"{point.value} is not an instance of Game")
        if missing := [name for name in _DECLARED if not hasattr(game, name)]:
            raise BrokenGame(point.name, f"{point.value} lacks {', '.join(missing)}")
        if not (isinstance(game.seats, Sequence) and game.seats and all(isinstance(it, int) for it in game.seats)):
            raise BrokenGame(point.name, "its `seats` are no range of player counts")
    with blaming_package(point.name, "its `options` are no Struct of keys"):
        described(game.options)
    return game


def code_folder(game_id: str) -> Path:
    if game_id in _own_ids():
        return Path(__file__).parent / game_id.replace("-", "_")
    return Path(sys.modules[type(find_game(game_id)).__module__].__file__ or "").parent


def rulebook_folder(game_id: str) -> Path:
    """An added game keeps its TOML files in a folder `rulebook` beside its module."""
    return RULEBOOKS / game_id if game_id in _own_ids() else code_folder(game_id) / "rulebook"
