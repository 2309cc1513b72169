"""Opening a game's rulebook for look-ups."""

import sys
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from referee import lookup
from referee.engine.game import Game
from referee.games import find_game
from referee.home import data_folder
from referee.lookup.entries import COMMON, RULEBOOKS, whole_rulebook
from referee.lookup.index import Index
from referee.lookup.search import Rulebook


@cache
def open_rulebook(game: Game[Any]) -> Rulebook:
    game = find_game(game.id)  # a lighter form of a game has the same rules
    file = data_folder() / "cache" / f"{game.id}.index"
    return Rulebook(Index.cached(file, _stamp(game), lambda: whole_rulebook(game.id, game.entries())))


def _stamp(game: Game[Any]) -> str:
    """Changes with any file that the index is made from."""
    code = [Path(module.__file__ or "").parent for module in (sys.modules[type(game).__module__], lookup)]
    files = [file for folder in (RULEBOOKS / game.id, RULEBOOKS / COMMON) for file in folder.rglob("*.toml")]
    files += [file for folder in code for file in folder.rglob("*.py")]
    return str(crc32(ascii(sorted((str(file), file.stat().st_mtime_ns) for file in files)).encode()))
