"""Opening a game's rulebook for look-ups."""

from functools import cache
from pathlib import Path
from zlib import crc32

from referee import lookup
from referee.games import code_folder, find_game, rulebook_folder
from referee.home import data_folder
from referee.lookup.entries import COMMON, RULEBOOKS, whole_rulebook
from referee.lookup.index import Index
from referee.lookup.search import Rulebook


@cache
def open_rulebook(game_id: str) -> Rulebook:
    file, folder = data_folder() / "cache" / f"{game_id}.index", rulebook_folder(game_id)
    return Rulebook(Index.cached(file, _stamp(game_id), lambda: whole_rulebook(folder, find_game(game_id).entries())))


def _stamp(game_id: str) -> str:
    """Changes with any file that the index is made from."""
    files = [file for folder in (rulebook_folder(game_id), RULEBOOKS / COMMON) for file in folder.rglob("*.toml")]
    files += [file for folder in (code_folder(game_id), Path(lookup.__file__).parent) for file in folder.rglob("*.py")]
    return str(crc32(ascii(sorted((str(file), file.stat().st_mtime_ns) for file in files)).encode()))
